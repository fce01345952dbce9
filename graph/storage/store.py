"""atlas.sqlite, the one file of an atlas that cannot be made again: papers, extractions and corrections."""

import json
import sqlite3
import uuid
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

from paperatlas import codec
from paperatlas.errors import AtlasError
from paperatlas.files import replacing
from paperatlas.graph.storage.database import connect, create, digest, frozen, transaction
from paperatlas.graph.storage.migrations import BODY_TABLE, MIGRATIONS, UnreadableRow
from paperatlas.records import Extraction, Paper

FILE = "atlas.sqlite"
FORMAT = 2

_T = TypeVar("_T")
_APPLICATION_ID = int.from_bytes(b"PATL")
_TABLES = f"""
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE record (key TEXT PRIMARY KEY, text_key TEXT NOT NULL, paper TEXT NOT NULL);
CREATE INDEX record_text ON record (text_key, key);
{BODY_TABLE};
CREATE TABLE extraction (text_key TEXT PRIMARY KEY, version TEXT NOT NULL, data TEXT NOT NULL);
CREATE INDEX extraction_version ON extraction (text_key, version);
CREATE TABLE correction (number INTEGER PRIMARY KEY AUTOINCREMENT, data TEXT NOT NULL);
"""
#: It is made when the first id goes out of use.
FORMER_ID_TABLE = """CREATE TABLE IF NOT EXISTS former_id (
    id TEXT PRIMARY KEY, aliases TEXT NOT NULL, paper TEXT NOT NULL, proposed INTEGER NOT NULL
) WITHOUT ROWID"""


class FormerId(NamedTuple):
    """An entity's earlier id, its aliases then (as JSON, the name first), and a paper that named or proposed it."""

    id: str
    aliases: str
    paper: str
    proposed: bool


def record_key(paper: Paper) -> str:
    return digest(_front_matter(paper) + (text_key(paper) if paper.body else ""))


def _front_matter(paper: Paper) -> str:
    return codec.dump_paper(replace(paper, body=None) if paper.body else paper)


def text_key(paper: Paper) -> str:
    """The key of all that the extractor reads of a paper."""
    return digest(paper.text + codec.dump_body(paper.body) if paper.body else paper.text)


def damaged(path: Path, why: object) -> AtlasError:
    return AtlasError(f"{path}: is damaged ({why}); restore it from a copy, or build a new atlas")


class Store:
    """Every distinct record that was read is kept, so which of them are one paper never depends on their order.

    A record is never stored without the extraction of its text. Its body is kept apart, under that text's key.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE
        if not self.path.is_file():
            raise AtlasError(f"{folder}: no atlas here; make one with `paperatlas build`, or name it with --atlas")
        # A look that writes nothing comes first: merely closing a connection may fold a waiting log into the file.
        with suppress(sqlite3.DatabaseError), closing(frozen(self.path)) as db:
            self._format(db)
        self._db = connect(self.path)
        try:
            self._migrate()
        except BaseException:
            self._db.close()
            raise

    @staticmethod
    def create(folder: Path) -> None:
        meta = f"INSERT INTO meta VALUES ('atlas_id', '{uuid.uuid4()}'), ('revision', '{uuid.uuid4()}');"
        with replacing(folder / FILE) as scratch:
            create(
                scratch, f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT};{_TABLES}{meta}"
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    def _format(self, db: sqlite3.Connection) -> int:
        if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise AtlasError(f"{self.path}: not a paperatlas store")
        found: int = db.execute("PRAGMA user_version").fetchone()[0]
        if found > FORMAT:
            raise AtlasError(
                f"{self.path}: made by a newer paperatlas (format {found}; this one reads up to {FORMAT}); upgrade it"
            )
        if found < 1:
            raise damaged(self.path, "it has no format number")
        return found

    def _migrate(self) -> None:
        if self._format(self._db) < FORMAT:
            with self.changing():
                for version in range(self._format(self._db), FORMAT):  # another process may have been first
                    try:
                        MIGRATIONS[version](self._db)
                    except UnreadableRow as error:
                        raise damaged(self.path, f"the row {error} cannot be read") from error
                self._db.execute(f"PRAGMA user_version = {FORMAT}")

    @contextmanager
    def changing(self) -> Iterator[None]:
        """What is changed in this block is stored together, or not at all."""
        outermost = not self._db.in_transaction
        with transaction(self._db):
            if outermost:
                self._db.execute("UPDATE meta SET value = ? WHERE key = 'revision'", [str(uuid.uuid4())])
            yield

    def _load(self, load: Callable[[str], _T], query: str, key: str | int) -> _T:
        row = self._db.execute(query, [key]).fetchone()
        try:
            return load(row[0])
        except (ValueError, TypeError, KeyError) as error:
            raise damaged(self.path, f"the row {key} cannot be read") from error

    def is_sound(self) -> bool:
        return self._db.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]

    def meta(self, key: str) -> str:
        """`atlas_id`, or `revision`, which is new after every change."""
        return self._load(str, "SELECT value FROM meta WHERE key = ?", key)

    def record_keys(self) -> set[str]:
        return {key for (key,) in self._db.execute("SELECT key FROM record")}

    def paper(self, key: str) -> Paper:
        """A record without its body."""
        return self._load(codec.load_paper, "SELECT paper FROM record WHERE key = ?", key)

    def text_key(self, key: str) -> str:
        """The key of a record's text."""
        return self._load(str, "SELECT text_key FROM record WHERE key = ?", key)

    def whole_paper(self, key: str) -> Paper:
        """A record with its body, if it has one."""
        paper, text = self.paper(key), self.text_key(key)
        if text == text_key(paper):
            return paper
        return replace(paper, body=self._load(codec.load_body, "SELECT data FROM body WHERE text_key = ?", text))

    def versions(self) -> set[tuple[str, str]]:
        """Each record's key, with the version of the extractor that read its text."""
        query = "SELECT key, version FROM record LEFT JOIN extraction INDEXED BY extraction_version USING (text_key)"
        versions = set(self._db.execute(query))
        if any(version is None for _, version in versions):
            raise damaged(self.path, "a paper's extraction is missing")
        return versions

    def has_text(self, text_key: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM extraction WHERE text_key = ?", [text_key]).fetchone())

    def extraction(self, text_key: str) -> Extraction:
        return self._load(codec.load_extraction, "SELECT data FROM extraction WHERE text_key = ?", text_key)

    def outdated(self, version: str) -> list[str]:
        """The key of one record for each text that another version of the extractor read."""
        query = "SELECT (SELECT min(key) FROM record WHERE text_key = e.text_key) FROM extraction e WHERE version != ?"
        return [key for (key,) in self._db.execute(query, [version])]

    def add(self, papers: Iterable[tuple[Paper, Extraction | None]], version: str) -> None:
        """Store records, all or none. The extraction may be None where the store has that text's already."""
        with self.changing():
            for paper, extraction in papers:
                text = text_key(paper)
                row = [record_key(paper), text, _front_matter(paper)]
                self._db.execute("INSERT OR IGNORE INTO record VALUES (?, ?, ?)", row)
                if paper.body:
                    self._db.execute("INSERT OR IGNORE INTO body VALUES (?, ?)", [text, codec.dump_body(paper.body)])
                if extraction is not None:
                    row = [text, version, codec.dump_extraction(extraction)]
                    self._db.execute("INSERT OR REPLACE INTO extraction VALUES (?, ?, ?)", row)

    def remove(self, keys: Iterable[str]) -> None:
        with self.changing():
            self._db.executemany("DELETE FROM record WHERE key = ?", [[key] for key in keys])
            for table in ("extraction", "body"):
                self._db.execute(f"DELETE FROM {table} WHERE text_key NOT IN (SELECT text_key FROM record)")

    def corrections(self) -> dict[int, dict[str, Any]]:
        numbers = [number for (number,) in self._db.execute("SELECT number FROM correction ORDER BY number")]
        return {n: self._load(json.loads, "SELECT data FROM correction WHERE number = ?", n) for n in numbers}

    def add_corrections(self, corrections: Iterable[dict[str, Any]]) -> None:
        with self.changing():
            self._db.executemany("INSERT INTO correction (data) VALUES (?)", [[codec.compact(c)] for c in corrections])

    def remove_correction(self, number: int) -> None:
        with self.changing():
            self._db.execute("DELETE FROM correction WHERE number = ?", [number])

    def former_ids(self) -> list[FormerId]:
        if not self._db.execute("SELECT 1 FROM sqlite_master WHERE name = 'former_id'").fetchone():
            return []
        return list(map(FormerId._make, self._db.execute("SELECT * FROM former_id")))

    def add_former_ids(self, ids: Collection[FormerId]) -> None:
        """They change no node or edge, so the revision stays."""
        if ids:
            with transaction(self._db):
                self._db.execute(FORMER_ID_TABLE)
                self._db.executemany("INSERT OR REPLACE INTO former_id VALUES (?, ?, ?, ?)", ids)
