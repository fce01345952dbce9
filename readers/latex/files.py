"""The files that a source may read: those of its own folder or archive, and no others."""

import io
import posixpath
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Protocol

from paperatlas.readers.latex import limits
from paperatlas.readers.limits import MIB
from paperatlas.readers.source import Source

DOCUMENT_SUFFIXES = (".tex", ".ltx", ".latex")
_TEXT_SUFFIXES = (*DOCUMENT_SUFFIXES, ".sty", ".bbl", ".bib", ".txt", ".tab", ".tbl", ".inc", ".def", ".tikz", "")
_ZIP = b"PK\x03\x04"
_TAR, _TAR_MARK_AT = b"ustar", 257


#: Gives the text of one of a source's files, or None.
ReadFile = Callable[[str], str | None]


class Files(Protocol):
    def read(self, name: str) -> bytes | None:
        """None if there is no such file inside the source."""


class Folder:
    def __init__(self, root: Path) -> None:
        self._root = root.resolve()

    def read(self, name: str) -> bytes | None:
        try:
            path = (self._root / name).resolve()
            if not path.is_relative_to(self._root) or not path.is_file():
                return None
            with path.open("rb") as stream:
                return stream.read(limits.ARCHIVE_TEXT + 1)
        except (OSError, ValueError, RuntimeError):  # a name that no file can have, or a loop of links
            return None


class Archive:
    """Its text files, held in memory. Nothing is written to disk, and links are not followed."""

    def __init__(self, contents: dict[str, bytes]) -> None:
        self.contents = contents

    def read(self, name: str) -> bytes | None:
        return self.contents.get(posixpath.normpath(name))

    def inside(self, folder: str) -> "Archive":
        prefix = f"{folder}/" if folder else ""
        inner = {name.removeprefix(prefix): data for name, data in self.contents.items() if name.startswith(prefix)}
        return Archive(inner)


def bbl_name(main: str) -> str:
    return f"{posixpath.splitext(main)[0]}.bbl"


def leads_outside(name: str) -> bool:
    return posixpath.normpath(name).split("/")[0] in ("", "..")


def is_hidden(name: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in PurePosixPath(name).parts)


def is_archive(start: bytes) -> bool:
    return start.startswith(_ZIP) or start.startswith(_TAR, _TAR_MARK_AT)


def unpack(source: Source) -> Archive:
    contents: dict[str, bytes] = {}
    room = limits.ARCHIVE_TEXT
    try:
        for count, (name, size, opened) in enumerate(_members(source.data()), 1):
            if count > limits.FILES:
                raise source.error(f"holds more than the limit of {limits.FILES:,} files")
            if is_hidden(name) or leads_outside(name) or PurePosixPath(name).suffix.lower() not in _TEXT_SUFFIXES:
                continue
            room -= size
            if room < 0:
                raise source.error(f"holds more than the limit of {limits.ARCHIVE_TEXT // MIB} MiB of text")
            if stream := opened():
                contents[posixpath.normpath(name)] = stream.read(size)
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise source.error(f"is a damaged archive ({error})") from error
    except RuntimeError as error:
        raise source.error("is an encrypted archive; unpack it first") from error
    return Archive(contents)


def _members(data: bytes) -> Iterator[tuple[str, int, Callable[[], IO[bytes] | None]]]:
    """Each member's name and size, and a way to open it."""
    if data.startswith(_ZIP):
        with zipfile.ZipFile(io.BytesIO(data)) as zipped:
            for entry in zipped.infolist():
                yield entry.filename, entry.file_size, partial(zipped.open, entry)
        return
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as tar:
        for member in tar:
            yield member.name, member.size, partial(tar.extractfile, member) if member.isfile() else lambda: None
