"""One input, read once from start to end: as bytes, as text or as lines, unpacked and within the limits."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property
from pathlib import Path, PurePath
from typing import Any, AnyStr

from paperatlas.errors import AtlasError
from paperatlas.files import encoding_of
from paperatlas.readers import limits
from paperatlas.readers.options import ReadOptions
from paperatlas.records import Problem

_HEAD = 1 << 16  # bytes by which a format is told
_GZIP = b"\x1f\x8b"
_FENCE = re.compile(r"^```\w*$", re.M)  # around data that was copied from a chat or a README
COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")  # what a program that prints for a terminal leaves in a pipe
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_MOST_NOT_TEXT = 0.02  # of a text's characters


class _TooLarge(Exception):
    pass


class _Metered(io.RawIOBase):
    """Counts the bytes that pass. If they are unpacked from another metered stream, it limits their growth."""

    def __init__(self, stream: Any, packed: "_Metered | None" = None) -> None:
        self.size = 0
        self._stream, self._packed = stream, packed

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        added: int = self._stream.readinto(buffer)
        self.size += added
        if self._packed and (self.size > limits.UNPACKED or limits.is_bomb(self._packed.size, self.size)):
            raise _TooLarge
        return added


class Source:
    """`start` and `head` are the first bytes and characters. After them, call one of `data`, `text` and `lines`.

    `path` is None for standard input.
    """

    def __init__(self, name: str, stream: Any, options: ReadOptions, path: Path | None = None) -> None:
        self.name, self.options, self.path = name, options, path
        unpacked = PurePath(name.lower().removesuffix(".gz"))
        self.stem, self.suffix = unpacked.stem, unpacked.suffix
        #: Set once the input has been read as text in an encoding that is not Unicode's and was not named.
        self.guessed_encoding = ""
        self._stream = io.BufferedReader(_Metered(stream), limits.ENCODING_SAMPLE)
        with self._reading():
            if self._stream.peek().startswith(_GZIP):
                packed = _Metered(self._stream)
                self._stream = io.BufferedReader(_Metered(gzip.open(packed), packed), limits.ENCODING_SAMPLE)  # noqa: SIM115
            self._sample = self._stream.peek()
        self.start = self._sample[:_HEAD]

    @cached_property
    def head(self) -> str:
        head = self._raw_head
        if len(_NOT_TEXT.findall(head)) > max(1, _MOST_NOT_TEXT * len(head)):
            raise self.error("is a binary file, not text, PDF or xlsx")
        return self._tidied(head)

    def data(self) -> bytes:
        with self._reading():
            return b"".join(self.limited(iter(self._stream.read1, b"")))

    def text(self) -> str:
        reader = self._decoded()
        with self._reading():
            return self._tidied("".join(self.limited(iter(lambda: reader.read(limits.MIB), ""))))

    def lines(self) -> Iterator[str]:
        """Each line with its line feed."""
        reader = self._decoded()
        with self._reading():
            while line := reader.readline(limits.DOCUMENT + 1):
                self._check_size(len(line), "has a line longer")
                yield self._tidied(line)

    def limited(self, pieces: Iterable[AnyStr]) -> Iterator[AnyStr]:
        """Pass on the pieces of something that will be held in memory as a whole."""
        size = 0
        for piece in pieces:
            size += len(piece)
            self._check_size(size, "is larger")
            yield piece

    def count(self, text: str, marks: str, most: int, things: str) -> None:
        """Refuse a text of too many parts, told by their `marks`: parsed, each takes far more room than its bytes."""
        if len(text) > most and sum(map(text.count, marks)) > most:
            raise self.error(f"has more than the limit of {most:,} {things}; split it into several files")

    def error(self, cause: str) -> AtlasError:
        return AtlasError(f"{self.name}: {one_line(cause)}")

    def skip(self, place: str, cause: str) -> Problem:
        return Problem(self.name, place, one_line(cause), skipped=True)

    def warning(self, place: str, cause: str) -> Problem:
        return Problem(self.name, place, one_line(cause), skipped=False)

    def _check_size(self, size: int, fault: str) -> None:
        if size > limits.DOCUMENT:
            raise self.error(f"{fault} than the limit of {limits.DOCUMENT // limits.MIB} MiB for its format")

    @cached_property
    def _encoding(self) -> str:
        return self.options.encoding or encoding_of(self._sample)

    @cached_property
    def _raw_head(self) -> str:
        return io.TextIOWrapper(io.BytesIO(self.start), self._encoding, "replace").read().lstrip("\ufeff")

    @cached_property
    def _fenced(self) -> bool:
        return bool(_FENCE.match(self._raw_head))

    def _decoded(self) -> io.TextIOWrapper:
        if not self.options.encoding and not self._encoding.lower().startswith("utf"):
            self.guessed_encoding = self._encoding
        return io.TextIOWrapper(self._stream, self._encoding)

    def _tidied(self, text: str) -> str:
        """Also without the byte-order marks that joining files leaves in a text."""
        text = COLOUR.sub("", text).replace("\ufeff", "")
        return _FENCE.sub("", text) if self._fenced else text

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except UnicodeError as error:
            raise self.error(f"is not valid {self._encoding} text; if it is text, name its --encoding") from error
        except EOFError as error:
            raise self.error("is a gzip file that was cut short") from error
        except (gzip.BadGzipFile, zlib.error) as error:
            raise self.error("is a damaged gzip file") from error
        except _TooLarge:
            most = f"{limits.UNPACKED >> 30} GiB or {limits.RATIO} times its size"
            raise self.error(f"unpacks to more than the limit of {most}") from None


@contextmanager
def opened(name: str, path: Path | None, options: ReadOptions, data: bytes | None = None) -> Iterator[Source]:
    """A file, or standard input; or its `data`, if that has been read already."""
    if data is not None:
        yield Source(name, io.BytesIO(data), options, path)
        return
    try:
        with path.open("rb") if path else nullcontext(sys.stdin.buffer) as stream:
            yield Source(name, stream, options, path)
    except FileNotFoundError as error:
        raise AtlasError(f"{name}: no such file or folder") from error
    except OSError as error:
        raise AtlasError(f"{name}: cannot read: {error.strerror or error}") from error


def encoding_warning(source: Source) -> list[Problem]:
    cause = f"not valid UTF-8, so read as {source.guessed_encoding}; if letters look wrong, name the --encoding"
    return [source.warning("", cause)] if source.guessed_encoding else []


def one_line(text: str) -> str:
    """Text that may quote a user's file, made safe to print on one line of a terminal."""
    return "".join(char if char.isprintable() else " " if char.isspace() else "\ufffd" for char in text)
