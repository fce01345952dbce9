"""Writing files so that none is ever left half-written."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from paperatlas.errors import AtlasError

_SCRATCH_PREFIX = ".paperatlas-partial-"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path, and move the file written there onto `path` if the block ends well.

    The scratch path lies in a folder of its own beside `path`, where the block may keep other scratch files.
    """
    try:
        if path.exists() and not path.is_file():
            raise AtlasError(f"{path}: cannot write: it is {'a folder' if path.is_dir() else 'not a regular file'}")
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=_SCRATCH_PREFIX, dir=path.parent) as folder:
            scratch = Path(folder, path.name)
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            scratch.replace(path)
    except OSError as error:
        raise AtlasError(f"{path}: cannot write: {error.strerror or error}") from error


def refuse_overwrite(path: Path, force: bool) -> None:
    """Raise unless `path` is free or the user has asked for it to be replaced."""
    if os.path.lexists(path) and not force:
        raise AtlasError(f"{path}: already exists; choose another path, or pass --force to replace it")


def remove_scratch(folder: Path) -> None:
    """Delete what a killed process left of `replacing` in this folder."""
    for scratch in folder.glob(f"{_SCRATCH_PREFIX}*"):
        shutil.rmtree(scratch, ignore_errors=True)
