"""The values in a JSON or JSON Lines file, or the place and cause of what is wrong with it."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain, islice
from typing import Any

from paperatlas.readers import limits
from paperatlas.readers.source import Source

_SPACE = re.compile(r"\s*")
_OPENING = 1000  # lines in which to tell JSON Lines from JSON
_TOO_DEEP = f"is nested deeper than the limit of {limits.NESTING} levels"
# Decimal keeps an arXiv id that was saved as a number, such as 2401.00010, digit for digit.
_DECODER = json.JSONDecoder(parse_float=Decimal, parse_constant=lambda name: None, strict=False)


class _Malformed(Exception):
    def __init__(self, cause: str, line: int = 1) -> None:
        super().__init__(cause)
        self.line = line


def json_values(source: Source) -> Iterator[tuple[str, Any]]:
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
