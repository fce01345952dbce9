"""CSV, TSV and their kin. The delimiter is the one under which a header appears."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from paperatlas.readers import limits
from paperatlas.readers.exports import table
from paperatlas.readers.papers import Record
from paperatlas.readers.source import Source
from paperatlas.records import Problem

_DELIMITERS = ",\t;|"
_NO_DELIMITER = "\x1f"


def recognises(source: Source) -> bool:
    delimiter, rows, at = _layout(source)
    if at is None or table.header_score(rows[at], source) < 2:
        return False
    # Wrapped prose may list "title, abstract, year" too, but not on its first line.
    return delimiter != "," or at == 0 or ", " not in source.head.split("\n")[at]


def read(source: Source) -> Iterator[Record | Problem]:
    delimiter, opening, at = _layout(source)
    if at is None:
        raise source.error(table.no_header(opening))
    header = opening[at]
    lines = islice(enumerate(source.lines(), 1), at + 1, None)
    rows = _rows(lines, delimiter if len(header) > 1 else _NO_DELIMITER, len(header), source)
    yield from table.records(header, rows, source)


def _layout(source: Source) -> tuple[str, list[list[str]], int | None]:
    """The delimiter, the first lines split by it, and which of them is the header."""
    lines = source.head.split("\n", table.HEADER_WITHIN)[: table.HEADER_WITHIN]

    def split(delimiter: str) -> list[list[str]]:
        return [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []) for line in lines]

    def merit(rows: list[list[str]]) -> tuple[int, int]:
        return max((table.header_score(row, source), len(row)) for row in rows)

    delimiter, rows = max(((each, split(each)) for each in _DELIMITERS), key=lambda pair: merit(pair[1]))
    return delimiter, rows, table.find_header(rows, source)


def _rows(
    lines: Iterator[tuple[int, str]], delimiter: str, width: int, source: Source
) -> Iterator[tuple[str, table.Row] | Problem]:
    """Each row. A quote that is never closed costs its own line: the lines that it swallowed are read again."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.ROW))
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []
    reread = 0

    def feed() -> Iterable[str]:
        size = 0
        while numbered := again.popleft() if again else next(lines, None):
            taken.append(numbered)
            size += len(numbered[1])
            if size > limits.ROW:
                raise csv.Error
            yield numbered[1]

    while True:
        taken.clear()
        try:
            cells = next(csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True), None)
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            reread += sum(len(line) for _, line in taken[1:])
            if reread > 4 * limits.ROW:
                raise source.error(f"line {taken[0][0]}: too many quotes are left open") from None
            cells = _loosely(taken[0][1], delimiter)
            if len(cells) != width:
                number, line = taken[0]
                yield source.skip(f"line {number}", limits.PAST_ROW if len(line) > limits.ROW else "has a stray quote")
                continue
        if cells is None:
            return
        place = f"line {taken[0][0]}"
        if len(table.names(cells)) > width:
            yield source.skip(
                place, f"has {len(cells)} cells under {width} columns; quote text that holds {delimiter!r}"
            )
        elif delimiter != "|" or "".join(cells).strip("-: "):  # the rule under a Markdown table's header
            yield place, cells


def _loosely(line: str, delimiter: str) -> list[str]:
    """The cells of a line that breaks CSV's rules in a harmless way, or else none."""
    if len(line) > limits.ROW or (line.count('"') % 2 and delimiter != "\t"):
        return []
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    bare = [cell.strip() for cell in line.split(delimiter)]
    if len(bare) != len(cells) and delimiter != "\t":
        return cells
    return [cell[1:-1].replace('""', '"') if cell[:1] == cell[-1:] == '"' else cell for cell in bare]
