"""An answer, and the page of it that one call gives."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from paperatlas.errors import AtlasError
from paperatlas.queries.rows import Row
from paperatlas.text import counted

#: No reply is longer. That is about 4,000 tokens.
MOST_CHARACTERS = 16_000
#: What is set aside of that for the head, and for the notes and the count of rows.
_HEAD, _NOTES = 5000, 1500
_MOST_NOTES, _NOTE_CHARACTERS = 3, 400
#: The ever harder cuts that are tried on what is too large: the most items of a list, and characters of a text.
_CUTS = ((100, 4000), (20, 2500), (10, 600), (3, 200), (1, 50))


@dataclass
class Answer:
    """Each row comes with the heading of its group, which is empty where rows are not grouped."""

    rows: Sequence[tuple[Row, Any]]
    #: What the first page says before its rows.
    head: Row = field(default_factory=dict)
    #: Whether a page gives each title and caption only once. The rows must then be `compact`.
    cites: bool = True
    notes: Sequence[str] = ()


def page(answer: Answer, offset: int) -> str:
    """As many rows from `offset` on as fit, as JSON."""
    total = len(answer.rows)
    if offset >= max(total, 1):
        raise AtlasError(f"the answer has only {counted(total, 'row')}; for more, raise `limit` or widen the question")
    reply = _fitted(answer.head, _HEAD) if offset == 0 else {}
    if answer.notes:
        reply["notes"] = _fitted(_cut(list(answer.notes), _MOST_NOTES, _NOTE_CHARACTERS), _NOTES - 100)
    taken = _filled(answer, offset, MOST_CHARACTERS - len(_json(reply)) - 100)
    if any(heading for heading, _ in taken):
        groups = groupby(taken, key=lambda pair: pair[0])
        reply["groups"] = [heading | {"rows": [row for _, row in pairs]} for heading, pairs in groups]
    else:
        reply["rows"] = [row for _, row in taken]
    if offset + len(taken) < total:
        reply |= {"rows_left": total - offset - len(taken), "next_offset": offset + len(taken)}
    return _json(reply)


def _filled(answer: Answer, offset: int, room: int) -> list[tuple[Row, Any]]:
    taken: list[tuple[Row, Any]] = []
    said: set[tuple[str, str]] = set()
    for heading, row in answer.rows[offset:]:
        row = _without_repeats(row, said) if answer.cites else row
        opens_group = not taken or heading != taken[-1][0]
        size = len(_json(row)) + 1 + opens_group * len(_json(heading | {"rows": []}) + ",")
        if size > room:
            return taken or [(_fitted(heading, room // 4), _fitted(row, room * 2 // 3))]
        taken.append((heading, row))
        room -= size
    return taken


def _without_repeats(row: Row, said: set[tuple[str, str]]) -> Row:
    """`said` holds each paper that the page has cited, with "" and with each caption that it has given. It grows."""
    row = dict(row)
    if paper := row.get("paper"):
        if (paper, "") in said or row.get("name") == row.get("title"):
            row.pop("title", None)
        said.add((paper, ""))
        cell, _, caption = row.get("evidence", "").partition(f" — {row.get('table')}: ")
        if caption and (paper, caption) in said:
            row["evidence"] = cell
        said.add((paper, caption))
    if "quotes" in row:
        row["quotes"] = [_without_repeats(quote, said) for quote in row["quotes"]]
    return row


def _fitted(value: Any, room: int) -> Any:
    if len(_json(value)) <= room:
        return value
    for items, characters in _CUTS:
        if len(_json(shorter := _cut(value, items, characters))) <= room:
            return shorter
    raise AtlasError("one row of the answer is too large; ask for fewer columns or quotes")


def _cut(value: Any, items: int, characters: int) -> Any:
    """Every cut is marked.

    >>> _cut({"names": ["alder", "elm", "oak"]}, 2, 3)
    {'names': ['ald… (2 more characters)', 'elm', '… (1 more)']}
    """
    if isinstance(value, str) and len(value) > characters:
        return f"{value[:characters]}… ({len(value) - characters:,} more characters)"
    if isinstance(value, list):
        rest = [f"… ({len(value) - items:,} more)"] if len(value) > items else []
        return [_cut(item, items, characters) for item in value[:items]] + rest
    if isinstance(value, dict):
        return {key: _cut(item, items, characters) for key, item in value.items()}
    return value


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
