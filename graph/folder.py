"""An atlas's folder: one writer at a time, any number of readers."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from paperatlas.errors import AtlasError
from paperatlas.files import remove_scratch
from paperatlas.graph import store, tables
from paperatlas.graph.linked import Graph
from paperatlas.graph.store import Store

if TYPE_CHECKING:
    from filelock import BaseFileLock

PAGE = "index.html"
_LOCK = ".lock"


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise AtlasError(f"{folder}: cannot use the atlas: {error}") from error


def _lock(folder: Path, seconds: float) -> "BaseFileLock | None":
    """The system lets go of this lock when its process dies, however it dies."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder / _LOCK)
    try:
        lock.acquire(timeout=seconds)
    except Timeout:
        return None
    except OSError as error:
        raise AtlasError(f"{folder}: cannot write: {error.strerror or error}") from error
    return lock


def check_usable(folder: Path) -> None:
    """Raise unless the folder holds an atlas that this version can open, or can take a new one without harm."""
    if (folder / store.FILE).exists():
        with _explained(folder), Store(folder):
            return
    if folder.exists() and not folder.is_dir():
        raise AtlasError(f"{folder}: is a file, and an atlas is a folder")
    for name in (PAGE, tables.FILE):
        if (folder / name).exists():
            raise AtlasError(f"{folder / name}: already exists and is not part of an atlas; choose another --atlas")


@contextmanager
def writing(folder: Path, create: bool = False) -> Iterator[Store]:
    """The store, for this process alone to change."""
    with _explained(folder):
        if create:
            check_usable(folder)
        else:
            Store(folder).close()
        if not (lock := _lock(folder, 10)):
            raise AtlasError(f"{folder}: another paperatlas is changing this atlas; try again when it has finished")
        try:
            remove_scratch(folder)
            if not (folder / store.FILE).exists():
                Store.create(folder)
            with Store(folder) as opened:
                yield opened
        finally:
            lock.release()


@contextmanager
def reading(folder: Path) -> Iterator[Graph]:
    """The graph. It is brought up to date first if a writer was cut off; while one works, it is the last whole one."""
    with _explained(folder):
        with Store(folder) as opened:
            meta = tables.meta_of(folder)
            usable = meta.get("layout") == str(tables.LAYOUT) and "fingerprint" in meta
            if not usable or meta["revision"] != opened.meta("revision"):
                _catch_up(opened, usable)
        with Graph(folder) as graph:
            yield graph


def _catch_up(opened: Store, usable: bool) -> None:
    from paperatlas.graph.derive import derive

    if lock := _lock(opened.folder, 0 if usable else 10):
        try:
            derive(opened)
        finally:
            lock.release()
    elif not usable:
        raise AtlasError(f"{opened.folder}: its first build is still running; try again when that has finished")
