"""How an atlas's SQLite files are opened and written."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path


def connect(path: Path) -> sqlite3.Connection:
    """Open a file that exists, with no implicit transactions."""
    # Reading a file in WAL mode writes an index beside it. Where nobody can write, nothing changes under us either.
    frozen = not os.access(path.parent, os.W_OK) and not path.with_name(f"{path.name}-wal").exists()
    uri = f"{path.resolve().as_uri()}?{'immutable=1' if frozen else 'mode=rw'}"
    db = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=30)
    try:
        db.execute("PRAGMA cache_size = -131072")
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
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def digest(text: str, size: int = 10) -> str:
    """A short key that depends on the text alone."""
    return blake2b(text.encode(), digest_size=size).hexdigest()
