"""An atlas's folder: one writer at a time, any number of readers."""

import sqlite3
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from paperatlas.errors import AtlasError, AtlasWarning
from paperatlas.files import remove_scratch
from paperatlas.graph.linked import Graph
from paperatlas.graph.storage import store, tables
from paperatlas.graph.storage.database import CANNOT_WRITE, DAMAGED, cause
from paperatlas.graph.storage.store import Store

PAGE = "index.html"
_LOCK = ".lock"
#: How many seconds to wait for another writer.
_PATIENCE = 10.0


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """Turn what SQLite raises into one clear line."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if cause(error) in DAMAGED:
            raise _after_damage(folder, error) from error
        hint = "; is the disk full or read-only?" if cause(error) in CANNOT_WRITE else ""
        raise AtlasError(f"{folder}: cannot use the atlas: {error}{hint}") from error


def _after_damage(folder: Path, error: sqlite3.DatabaseError) -> AtlasError:
    """Find which file it is. The graph's is thrown away, since it can be made again."""
    sound = False
    with suppress(sqlite3.DatabaseError), Store(folder) as opened:
        sound = opened.is_sound()
    if not sound:
        return store.damaged(folder / store.FILE, error)
    with suppress(AtlasError, OSError), _locked(folder, 0):
        (folder / tables.FILE).unlink()
        return AtlasError(f"{folder / tables.FILE}: was damaged; nothing is lost, so run the command again")
    return AtlasError(f"{folder / tables.FILE}: is damaged; delete it, and it will be made anew")


class _Busy(AtlasError):
    pass


@contextmanager
def _locked(folder: Path, seconds: float) -> Iterator[None]:
    """The system lets go of this lock when its process dies, however it dies."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder / _LOCK)
    try:
        lock.acquire(timeout=seconds)
    except Timeout:
        raise _Busy(f"{folder}: another paperatlas is changing this atlas; try again when it has finished") from None
    except OSError as error:
        raise AtlasError(f"{folder}: cannot write: {error.strerror or error}") from error
    try:
        yield
    finally:
        lock.release()


def check_usable(folder: Path) -> None:
    """Raise unless the folder holds an atlas that this version can open, or can take a new one without harm."""
    if (folder / store.FILE).exists():
        with explained(folder), Store(folder):
            return
    if folder.exists() and not folder.is_dir():
        raise AtlasError(f"{folder}: is a file, and an atlas is a folder")
    foreign = [folder / name for name in (PAGE, tables.FILE, f"{store.FILE}-wal") if (folder / name).exists()]
    if (folder / _LOCK).exists() and (folder / _LOCK).stat().st_size:  # taking the lock would empty it
        foreign.append(folder / _LOCK)
    if foreign and not (folder / store.FILE).exists():  # another first build may have begun just now
        raise AtlasError(f"{foreign[0]}: already exists and is not part of an atlas; choose another --atlas")


@contextmanager
def writing(folder: Path, create: bool = False) -> Iterator[Store]:
    """The store, for this process alone to change."""
    with explained(folder):
        if create:
            check_usable(folder)
        else:
            Store(folder).close()
        with _locked(folder, _PATIENCE):
            remove_scratch(folder)
            if not (folder / store.FILE).exists():
                Store.create(folder)
            with Store(folder) as opened:
                yield opened


@contextmanager
def reading(folder: Path) -> Iterator[Graph]:
    """The graph. It is brought up to date first if a writer was cut off; while one works, it is the last whole one."""
    with explained(folder):
        with Store(folder) as opened:
            meta = tables.meta_of(folder)
            ours = (meta.get("layout"), meta.get("atlas_id")) == (str(tables.LAYOUT), opened.meta("atlas_id"))
            usable = ours and "fingerprint" in meta
            if not usable or meta["revision"] != opened.meta("revision"):
                _catch_up(opened, usable)
        with Graph(folder) as graph:
            yield graph


def _catch_up(opened: Store, usable: bool) -> None:
    from paperatlas.graph.deriving.derive import derive

    try:
        with explained(opened.folder), _locked(opened.folder, 0 if usable else _PATIENCE):
            derive(opened)
    except _Busy:
        if not usable:
            raise AtlasError(f"{opened.folder}: its graph is still being built; try again when that is done") from None
    except AtlasError as error:
        if not (usable and tables.meta_of(opened.folder)):
            raise
        warnings.warn(f"the graph lacks the last changes; {error}", AtlasWarning, stacklevel=2)
