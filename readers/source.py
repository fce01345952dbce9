"""One input, read once from start to end: as bytes, as text or as lines, unpacked and within the limits."""

import re
import zlib
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import chain
from pathlib import Path, PurePath
from typing import AnyStr, BinaryIO

from paperatlas.errors import AtlasError
from paperatlas.readers import limits
from paperatlas.readers.decoding import decode, is_binary
from paperatlas.readers.options import ReadOptions
from paperatlas.records import Problem

_CHUNK = 1 << 16
_GZIP = b"\x1f\x8b"
_FENCE = re.compile(r"^\ufeff?```\w*$", re.M)
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")  # what a program that prints for a terminal leaves in a pipe


class Source:
    """`start` and `head` are the first bytes and characters. After them, call one of `data`, `text` and `lines`."""

    def __init__(self, name: str, stream: BinaryIO, options: ReadOptions, path: Path | None = None) -> None:
        self.name = name
        self.path = path
        self.options = options
        unpacked = PurePath(name.lower().removesuffix(".gz"))
        self.stem, self.suffix = unpacked.stem, unpacked.suffix
        self.guessed_encoding = ""
        chunks: Iterator[bytes] = iter(partial(stream.read, _CHUNK), b"")
        self.start = next(chunks, b"")
        if self.start.startswith(_GZIP):
            chunks = self._gunzip(chain([self.start], chunks))
            self.start = b""
            while len(self.start) < _CHUNK and (chunk := next(chunks, b"")):
                self.start += chunk
        self._chunks = chain([self.start], chunks)
        self._texts = self._decode()

    @cached_property
    def head(self) -> str:
        head = next(self._texts).lstrip("\ufeff")
        if is_binary(head):
            raise self.error("is a binary file, not text, PDF or xlsx")
        return head

    def data(self) -> bytes:
        return b"".join(self.limited(self._chunks))

    def text(self) -> str:
        return "".join(self.limited(chain([self.head], self._texts)))

    def lines(self) -> Iterator[str]:
        """Each line with its line feed, and without the byte-order mark that joining files leaves in it."""
        parts: list[str] = []
        size = 0
        for text in chain([self.head], self._texts):
            *ended, rest = text.split("\n")
            for line in ended:
                yield "".join([*parts, line, "\n"]).lstrip("\ufeff")
                parts, size = [], 0
            parts.append(rest)
            size += len(rest)
            if size > limits.DOCUMENT:
                raise self.error(f"has a line longer than the limit of {limits.DOCUMENT // limits.MIB} MiB")
        if size:
            yield "".join(parts).lstrip("\ufeff")

    def limited(self, pieces: Iterable[AnyStr]) -> Iterator[AnyStr]:
        """Pass on the pieces of something that will be held in memory as a whole."""
        size = 0
        for piece in pieces:
            size += len(piece)
            if size > limits.DOCUMENT:
                raise self.error(f"is larger than the limit of {limits.DOCUMENT // limits.MIB} MiB for its format")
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

    def _decode(self) -> Iterator[str]:
        def guessed(encoding: str) -> None:
            self.guessed_encoding = encoding

        try:
            fenced = False  # data that was copied from a chat or a README, with its Markdown fence
            for number, text in enumerate(decode(self._chunks, self.options.encoding, guessed)):
                text = _COLOUR.sub("", text)
                fenced = fenced or (number == 0 and bool(_FENCE.match(text)))
                yield _FENCE.sub("", text) if fenced else text
        except UnicodeError as error:
            encoding = getattr(error, "encoding", self.options.encoding)
            raise self.error(f"is not valid {encoding} text; if it is text, name its --encoding") from error

    def _gunzip(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        packed = unpacked = 0
        member = zlib.decompressobj(wbits=31)
        for chunk in chunks:
            packed += len(chunk)
            while chunk := chunk.lstrip(b"\0") if member.eof else chunk:
                if member.eof:
                    member = zlib.decompressobj(wbits=31)
                try:
                    data = member.decompress(chunk, _CHUNK)
                except zlib.error as error:
                    raise self.error("is a damaged gzip file") from error
                unpacked += len(data)
                if unpacked > limits.UNPACKED or limits.is_bomb(packed, unpacked):
                    most = f"{limits.UNPACKED >> 30} GiB or {limits.RATIO} times its size"
                    raise self.error(f"unpacks to more than the limit of {most}")
                if data:
                    yield data
                chunk = member.unused_data if member.eof else member.unconsumed_tail
        if not member.eof:
            raise self.error("is a gzip file that was cut short")


def one_line(text: str) -> str:
    """Text that may quote a user's file, made safe to print on one line of a terminal."""
    return "".join(char if char.isprintable() else " " if char.isspace() else "\ufffd" for char in text)
