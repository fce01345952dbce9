"""The steps that bring a store of an earlier format up to date."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from typing import Any

from paperatlas.codec import compact
from paperatlas.graph.storage.database import digest

BODY_TABLE = "CREATE TABLE body (text_key TEXT PRIMARY KEY, data TEXT NOT NULL)"

# Format 1 held an extraction as lists, with the fields in these orders.
_EXTRACTION = ("text", "sentences", "entities", "links", "results")
_ENTITY = ("type", "forms", "main", "roles", "mentions", "confidence", "main_confidence")
_ROLE = ("name", "sentence", "confidence")
_LINK = ("head", "relation", "tail", "sentence", "confidence")
_RESULT = ("text", "value", "unit", "kind", "metric", "on", "subject", "mention", "sentence", "confidence")


class UnreadableRow(Exception):
    """Its argument is the row's key."""


def _named(fields: tuple[str, ...], rows: list[Any]) -> list[dict[str, Any]]:
    return [dict(zip(fields, row, strict=True)) for row in rows]


def _named_extraction(data: str) -> str:
    (extraction,) = _named(_EXTRACTION, [json.loads(data)])
    for field, fields in (("entities", _ENTITY), ("links", _LINK), ("results", _RESULT)):
        extraction[field] = _named(fields, extraction[field])
    for entity in extraction["entities"]:
        entity["roles"] = _named(_ROLE, entity["roles"])
    return compact(extraction)


def _paper_without_body(data: str) -> str:
    return compact({**json.loads(data), "arxiv": "", "body": None})


def _converted(
    db: sqlite3.Connection, table: str, key_column: str, column: str, convert: Callable[[str], str]
) -> Iterator[tuple[str, str]]:
    """Each row's key and converted value, read one at a time so that the caller may change the table."""
    for (key,) in db.execute(f"SELECT {key_column} FROM {table}").fetchall():
        (data,) = db.execute(f"SELECT {column} FROM {table} WHERE {key_column} = ?", [key]).fetchone()
        try:
            yield key, convert(data)
        except (ValueError, TypeError) as error:
            raise UnreadableRow(key) from error


def _to_format_2(db: sqlite3.Connection) -> None:
    """Extractions get named fields, papers the fields `arxiv` and `body`, and bodies a table."""
    db.execute(BODY_TABLE)
    for key, data in _converted(db, "extraction", "text_key", "data", _named_extraction):
        db.execute("UPDATE extraction SET data = ? WHERE text_key = ?", [data, key])
    for key, data in _converted(db, "record", "key", "paper", _paper_without_body):
        db.execute("UPDATE record SET paper = ?, key = ? WHERE key = ?", [data, digest(data), key])


#: MIGRATIONS[n] turns format n into format n + 1. It runs in one transaction with the change of the number,
#: so it must not commit, as `executescript` does.
MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {1: _to_format_2}
