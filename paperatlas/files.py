"""Reading users' text files, and writing files so that none is ever left half-written."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from paperatlas.errors import AtlasError

_SCRATCH_PREFIX = ".paperatlas-partial-"
_USUAL_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "gb18030")


def encoding_of(data: bytes) -> str:
    """The encoding in which a text, or the start of one, was saved."""
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=("ascii", *_USUAL_ENCODINGS))["encoding"]
    return "utf-8" if found in (None, "ascii") else str(found)


def decode(data: bytes, encoding: str | None = None) -> str:
    """A file's text. Raises `UnicodeError` if it is not text.

    >>> decode("naïve".encode("cp1252")), decode("naïve".encode("utf-16"))
    ('naïve', 'naïve')
    """
    return data.decode(encoding or encoding_of(data))


@contextmanager
def _scratch_beside(path: Path) -> Iterator[Path]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned(path.parent)
        with tempfile.TemporaryDirectory(prefix=f"{_SCRATCH_PREFIX}{os.getpid()}-", dir=path.parent) as folder:
            yield Path(folder)
    except OSError as error:
        raise AtlasError(f"{path}: cannot write: {error.strerror or error}") from error


def _remove_abandoned(folder: Path) -> None:
    """Delete the scratch folders whose process, which their name gives, has ended."""
    for scratch in folder.glob(f"{_SCRATCH_PREFIX}*-*"):
        import psutil

        owner = scratch.name.removeprefix(_SCRATCH_PREFIX).partition("-")[0]
        if owner.isdecimal() and not psutil.pid_exists(int(owner)):
            shutil.rmtree(scratch, ignore_errors=True)


def _flush(path: Path) -> None:
    with path.open("rb+") as written:
        os.fsync(written.fileno())


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path, and move the file written there onto `path` if the block ends well.

    The scratch path lies in a folder of its own beside `path`, where the block may keep other scratch files.
    """
    with _scratch_beside(path) as folder:
        if path.exists() and not path.is_file():
            raise AtlasError(f"{path}: cannot write: it is {'a folder' if path.is_dir() else 'not a regular file'}")
        yield folder / path.name
        _flush(folder / path.name)
        (folder / path.name).replace(path)


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """Yield a scratch folder, and put it in the place of `path` if the block ends well."""
    with _scratch_beside(target := path.resolve()) as folder:
        new, old = folder / "new", folder / "old"
        new.mkdir()
        yield new
        for file in new.iterdir():
            _flush(file)
        try:
            if target.exists():
                target.rename(old)
            new.rename(target)
        finally:
            if old.exists() and not target.exists():
                old.rename(target)


def refuse_overwrite(path: Path, force: bool) -> None:
    """Raise unless `path` is free or the user has asked for it to be replaced."""
    if os.path.lexists(path) and not force:
        raise AtlasError(f"{path}: already exists; choose another path, or pass --force to replace it")


def remove_scratch(folder: Path) -> None:
    """Delete what a killed process left of `replacing` in this folder."""
    for scratch in folder.glob(f"{_SCRATCH_PREFIX}*"):
        shutil.rmtree(scratch, ignore_errors=True)
