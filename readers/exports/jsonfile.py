"""JSON and JSON Lines: one record, a list of them, or an API's answer that wraps such a list."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from paperatlas.readers.exports.apis import own_keys, stated_total
from paperatlas.readers.exports.columns import locate, overlooked, pick_keys, plain
from paperatlas.readers.exports.jsontext import json_values
from paperatlas.readers.exports.paging import more_pages
from paperatlas.readers.papers import RawPaper
from paperatlas.readers.source import Source
from paperatlas.records import Problem

_START = re.compile(r'\s*+(?:\[\s*+(?:null\s*+,\s*+)*+)?\{\s*+["}]|\s*+\[\s*+(?:"|\]\s*+\Z)')
_WRAPPERS = ("notes", "results", "data", "papers", "items", "records", "recommendedPapers", "message")


def recognises(source: Source) -> bool:
    return bool(_START.match(source.head))


def read(source: Source) -> Iterator[RawPaper | Problem]:
    columns = source.options.columns
    unseen = {"abstract": ""} | dict(columns)
    for number, (place, value) in enumerate(_counted(source)):
        if isinstance(value, Problem):
            yield value
        elif value is None:  # Semantic Scholar's answer for an id that it does not know
            yield source.skip(place, "is null, not a paper")
        elif not isinstance(value, dict):
            yield source.skip(place, "is not a JSON object")
        elif value.get("replyto") and "forum" in value:
            yield source.skip(place, "is an OpenReview review or comment, not a paper")
        else:
            record = _keys(value, columns.values())
            values = pick_keys(record, columns)
            if number == 0 and ("title" in values or "abstract" in values):
                yield from (source.warning("", cause) for cause in overlooked(tuple(record), columns))
            if unseen:
                found, names = locate(tuple(record), columns), set(map(plain, record))
                unseen = {f: key for f, key in unseen.items() if not (plain(key) in names if key else f in found)}
            if "title" in values or "abstract" in values:
                yield RawPaper(place, values)
            else:
                yield source.skip(place, _why_no_paper(value))
    for field, key in unseen.items():
        lacking = f"the key {key!r}" if key else "an abstract"
        yield source.warning("", f"no record has {lacking}; name the right key with --column {field}=NAME")


def _why_no_paper(value: dict[str, Any]) -> str:
    if message := value.get("message") or value.get("error"):
        return f"is an error message: {str(message)[:120]}"
    keys = ", ".join(key[:30] for key in islice(value, 8)) or "none"
    return f"has no title and no abstract (keys: {keys}); name other keys with --column abstract=NAME"


def _keys(value: dict[str, Any], wanted: Iterable[str]) -> dict[str, Any]:
    """The record's keys, with those that an API nests and those that the user names by a dotted path."""
    record = own_keys(value)
    for path in wanted:
        inner: Any = value
        for key in path.split("."):
            inner = inner.get(key) if isinstance(inner, dict) else None
        if inner is not None and path not in record:
            record = record | {path: inner}
    return record


def _counted(source: Source) -> Iterator[tuple[str, Any]]:
    """Each record with its place, and at the end a warning if the answers in the file speak of more."""
    count = total = 0
    for line, answer in json_values(source):
        total = max(total, *map(stated_total, answer if isinstance(answer, list) else [answer]), 0)
        for number, item in enumerate(_records(answer, source), 1):
            count += 1
            place = line if item is answer else f"{line}, record {number}".removeprefix(", ")
            yield place, {"abstract": item} if isinstance(item, str) and item is not answer else item
    yield from (("", warning) for warning in more_pages(count, total, source))


def _records(value: Any, source: Source) -> Iterator[Any]:
    inner = _wrapped(value, source) if isinstance(value, dict) else value
    if isinstance(inner, list):
        for item in inner:
            yield from _records(item, source)
    else:
        yield value


def _wrapped(value: dict[str, Any], source: Source) -> list[Any] | None:
    """The records inside an object that is not itself one."""

    def is_paper(item: Any, fields: tuple[str, ...] = ("title", "abstract")) -> bool:
        columns = source.options.columns
        found = locate(tuple(_keys(item, columns.values())), columns) if isinstance(item, dict) else {}
        return any(field in found for field in fields)

    if not any(isinstance(item, list | dict) for item in value.values()):
        return None
    if is_paper(value):  # a list of papers may have a title or a description of its own
        papers = value.get("papers")
        return papers if isinstance(papers, list) and any(map(is_paper, papers)) else None
    for key in _WRAPPERS:
        if isinstance(inner := value.get(key), list | dict):
            return inner if isinstance(inner, list) else [inner]
    if len(value) > 1 and all(map(is_paper, value.values())):  # keyed by id
        return [{"id": key} | item for key, item in value.items()]
    lists = [item for item in value.values() if isinstance(item, list) and any(map(is_paper, item))]
    papers = [item for item in value.values() if is_paper(item)]
    if len(papers) == 1 and not lists:
        return [{"id": value.get("id", next(iter(value)) if len(value) == 1 else None)} | papers[0]]
    return lists or None
