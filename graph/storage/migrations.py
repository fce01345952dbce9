"""The steps that bring a store of an earlier format up to date."""

import json
import sqlite3
from collections.abc import Callable
from typing import Any

from paperatlas.codec import compact
from paperatlas.graph.storage.database import digest

# Format 1 held an extraction as lists, with the fields in these orders.
_EXTRACTION = ("text", "sentences", "entities", "links", "results")
_ENTITY = ("type", "forms", "main", "roles", "mentions", "confidence", "main_confidence")
_ROLE = ("name", "sentence", "confidence")
_LINK = ("head", "relation", "tail", "sentence", "confidence")
_RESULT = ("text", "value", "unit", "kind", "metric", "on", "subject", "mention", "sentence", "confidence")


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


def _to_format_2(db: sqlite3.Connection) -> None:
    """Extractions get named fields, and papers the fields `arxiv` and `body`."""
    db.create_function("named_extraction", 1, _named_extraction)
    db.create_function("paper_without_body", 1, _paper_without_body)
    db.create_function("digest", 1, digest)
    db.execute("UPDATE extraction SET data = named_extraction(data)")
    db.execute("UPDATE record SET paper = paper_without_body(paper), key = digest(paper_without_body(paper))")


#: MIGRATIONS[n] turns format n into format n + 1. It runs in one transaction with the change of the number,
#: so it must not commit, as `executescript` does.
MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {1: _to_format_2}
