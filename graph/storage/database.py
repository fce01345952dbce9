"""How an atlas's SQLite files are opened and written."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path

#: SQLite's ways of saying that it may not write, or has no room to.
CANNOT_WRITE = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)
DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def cause(error: sqlite3.Error) -> int:
    """SQLite's primary result code."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def connect(path: Path) -> sqlite3.Connection:
    """Open a file that exists, with no implicit transactions.

    Reading a file in WAL mode writes an index beside it. Where that cannot be done and no log is waiting, as on a
    read-only or full disk, the file is read as it lies.
    """
    log = path.with_name(f"{path.name}-wal")
    if not (os.access(path, os.W_OK) or log.exists()):
        return frozen(path)
    try:
        return _open(path, "mode=rw")
    except sqlite3.OperationalError as error:
        if cause(error) not in CANNOT_WRITE or (log.exists() and log.stat().st_size):
            raise
        return frozen(path)


def frozen(path: Path) -> sqlite3.Connection:
    """Open a file without its log, writing nothing anywhere."""
    return _open(path, "mode=ro&immutable=1")


def _open(path: Path, mode: str) -> sqlite3.Connection:
    # SQLite allows no host in the URI, so a Windows share is written file:////host/share.
    location = path.resolve().as_uri().removeprefix("file://")
    uri = f"file://{'' if location.startswith('/') else '//'}{location}?{mode}"
    db = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=30)
    try:
        db.execute("PRAGMA cache_size = -131072")  # also reads the schema, so a bad file fails here
    except sqlite3.Error:
        db.close()
        raise
    return db


def create(path: Path, script: str) -> None:
    """Make a new file. WAL mode lets readers go on while a build writes."""
    db = sqlite3.connect(path, isolation_level=None)
    try:
        db.executescript(f"BEGIN; {script}; COMMIT; PRAGMA journal_mode = WAL;")
    finally:
        db.close()


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """All or nothing. Inside another transaction, it is part of that one."""
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


@contextmanager
def indexed_afterwards(db: sqlite3.Connection, *tables: str) -> Iterator[None]:
    """Inside a transaction, fill empty tables without their indexes: one sort beats millions of scattered writes."""
    query = "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql NOT NULL AND tbl_name = ?"
    indexes = [index for table in tables for index in db.execute(query, [table])]
    for name, _ in indexes:
        db.execute(f"DROP INDEX {name}")
    yield
    for _, statement in indexes:
        db.execute(statement)


def digest(text: str, size: int = 10) -> str:
    """A short key that depends on the text alone."""
    return blake2b(text.encode(), digest_size=size).hexdigest()
