"""JSON and JSON Lines: one record, a list of them, or an API's answer that wraps such a list."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain, islice
from typing import Any

from paperatlas.readers import limits
from paperatlas.readers.exports.apis import own_keys, stated_total
from paperatlas.readers.exports.columns import locate, overlooked, pick_keys, plain
from paperatlas.readers.exports.paging import more_pages
from paperatlas.readers.papers import Record
from paperatlas.readers.source import Source
from paperatlas.records import Problem

_START = re.compile(r'\s*+(?:\[\s*+(?:null\s*+,\s*+)*+)?\{\s*+["}]|\s*+\[\s*+(?:"|\]\s*+\Z)')
_SPACE = re.compile(r"[\s\ufeff]*")
_WRAPPERS = ("notes", "results", "data", "papers", "items", "records", "recommendedPapers", "message")
_OPENING = 1000  # lines in which to tell JSON Lines from JSON
_TOO_DEEP = f"is nested deeper than the limit of {limits.NESTING} levels"
# Decimal keeps an arXiv id that was saved as a number, such as 2401.00010, digit for digit.
_DECODER = json.JSONDecoder(parse_float=Decimal, parse_constant=lambda name: None, strict=False)


class _Malformed(Exception):
    def __init__(self, cause: str, line: int = 1) -> None:
        super().__init__(cause)
        self.line = line


def recognises(source: Source) -> bool:
    return bool(_START.match(source.head))


def read(source: Source) -> Iterator[Record | Problem]:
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
                yield Record(place, values)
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
    for line, answer in _values(source):
        total = max(total, *map(stated_total, answer if isinstance(answer, list) else [answer]), 0)
        for number, item in enumerate(_records(answer, source), 1):
            count += 1
            place = line if item is answer else f"{line}, record {number}".removeprefix(", ")
            yield place, {"abstract": item} if isinstance(item, str) and item is not answer else item
    yield from (("", warning) for warning in more_pages(count, total, source))


def _values(source: Source) -> Iterator[tuple[str, Any]]:
    """Each JSON value at the top level, with its line if the file is JSON Lines."""
    lines = source.lines()
    opening: list[str] = []
    filled: list[str] = []
    for line in islice(source.limited(lines), _OPENING):
        opening.append(line)
        filled += [line] if line.strip() else []
        if len(filled) == 3:
            break
    if _one_to_a_line(filled, source):
        for number, line in enumerate(chain(opening, lines), 1):
            try:
                for value in list(_parse(line, source)):
                    yield f"line {number}", value
            except _Malformed as error:
                yield "", source.skip(f"line {number}", str(error))
        return
    try:
        values = list(_parse(_joined(chain(opening, lines), source), source))
    except _Malformed as error:
        raise source.error(f"line {error.line}: {error}") from error
    yield "", values[0] if len(values) == 1 else values


def _joined(lines: Iterable[str], source: Source) -> str:
    text = io.StringIO()  # unlike str.join, it does not hold every line as an object
    text.writelines(source.limited(lines))
    return text.getvalue()


def _one_to_a_line(lines: list[str], source: Source) -> bool:
    """Whether these first lines are JSON Lines, one of which may be broken."""
    if len(lines) < 2 or lines[0].rstrip().endswith(("[", "{")):
        return False
    for line in lines:
        try:
            whole = all(isinstance(value, dict | list) for value in _parse(line, source))
            if whole and (line is lines[0] or line[0] == "{"):
                return line is lines[0] or not lines[0].lstrip().startswith("[")
        except _Malformed:
            continue
    return False


def _parse(text: str, source: Source) -> Iterator[Any]:
    """Each JSON value in the text: pages that were saved one after the other are several."""
    source.count(text, ",[{", limits.VALUES, "JSON values")
    at = 0
    while (at := _SPACE.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        start = at
        try:
            value, at = _DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise _Malformed(f"not valid JSON: {_cause(error)} at column {error.colno}", error.lineno) from error
        except RecursionError:
            raise _Malformed(_TOO_DEEP) from None
        except (ValueError, ArithmeticError) as error:
            raise _Malformed("holds a number that is too large") from error
        if text.count("[", start, at) + text.count("{", start, at) > limits.NESTING and _too_deep(value):
            raise _Malformed(_TOO_DEEP)
        yield value


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not after or error.msg.startswith("Unterminated"):
        return "the text is cut short"
    if after.startswith(("//", "/*", "#")):
        return "a comment"
    if "trailing comma" in error.msg or (before.endswith(",") and after.startswith(("]", "}"))):
        return "a comma before the closing bracket"
    return error.msg.removesuffix(" at")


def _too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(limits.NESTING):
        children = chain.from_iterable(item.values() if isinstance(item, dict) else item for item in level)
        level = [child for child in children if isinstance(child, dict | list)]
    return bool(level)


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
