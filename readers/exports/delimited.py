"""CSV, TSV and their kin. The delimiter is the one under which a header appears."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from paperatlas.readers import limits
from paperatlas.readers.exports import table
from paperatlas.readers.exports.columns import locate
from paperatlas.readers.metadata import year_in
from paperatlas.readers.papers import RawPaper
from paperatlas.readers.source import Source
from paperatlas.records import Problem

_DELIMITERS = ",\t;|"
_NO_DELIMITER = "\x1f"
_QUOTED = re.compile('".*"', re.S)


def recognises(source: Source) -> bool:
    delimiter, rows, at = _layout(source)
    if at is None or table.header_score(rows[at], source) < 2:
        return False
    # Wrapped prose may list "title, abstract, year" too, but not on its first line.
    return delimiter != "," or at == 0 or ", " not in source.head.split("\n")[at]


def read(source: Source) -> Iterator[RawPaper | Problem]:
    delimiter, opening, at = _layout(source)
    if at is None:
        raise source.error(table.no_header(opening))
    header = opening[at]
    lines = islice(enumerate(source.lines(), 1), at + 1, None)
    rows = _rows(lines, delimiter if len(header) > 1 else _NO_DELIMITER, header, source)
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
    lines: Iterator[tuple[int, str]], delimiter: str, header: list[str], source: Source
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
            del taken[1:]
            cells = _loosely(taken[0][1], delimiter, len(header))
            if not cells:
                number, line = taken[0]
                yield source.skip(f"line {number}", limits.PAST_ROW if len(line) > limits.ROW else "has a stray quote")
                continue
        if cells is None:
            return
        place = f"line {taken[0][0]}"
        if table.is_header(cells, source):
            header = cells
        if len(table.names(cells)) > len(header):
            yield from _with_surplus(place, "".join(line for _, line in taken), cells, header, delimiter, source)
        elif delimiter != "|" or "".join(cells).strip("-: "):  # the rule under a Markdown table's header
            yield place, cells


def _loosely(line: str, delimiter: str, width: int) -> list[str]:
    """The cells of a line whose quotes break CSV's rules, if they fill the columns; or else none."""
    if len(line) > limits.ROW or (line.count('"') % 2 and delimiter != "\t" and not line.rstrip().endswith('"')):
        return []
    # A quote inside a text is rarely followed by the delimiter, and hardly ever without a space after that.
    mark = re.escape(delimiter)
    cell = re.compile(rf'( *+"(?:[^"]|"(?! *+{mark}(?! [^"])))*+" *+|[^{mark}]*+){mark}')
    for cells in (cell.findall(line.rstrip("\n") + delimiter), line.split(delimiter)):
        if len(cells) == width:
            return [
                text[1:-1].replace('""', '"') if _QUOTED.fullmatch(text) else text for text in map(str.strip, cells)
            ]
    return []


def _with_surplus(
    place: str, text: str, cells: list[str], header: list[str], delimiter: str, source: Source
) -> Iterator[tuple[str, table.Row] | Problem]:
    """A row with more cells than columns, if the surplus plainly lies among unread columns after the abstract."""
    found = locate(header, source.options.columns)
    used = {at for positions in found.values() for at in positions}
    last_text = max(found.get("title", ()) + found.get("abstract", ()))
    unread = [at for at in range(last_text + 1, len(header)) if at not in used]
    count = f"has {len(cells)} cells under {len(header)} columns"
    if unread:
        first, last = unread[0], unread[-1]
        # Running text that was cut at a delimiter goes on with a space, and pushes the year out of its column.
        cut = any(cell.startswith(" ") for cell in next(csv.reader([text], delimiter=delimiter))[: first + 1])
        pushed = any(at < first and cells[at] and not year_in(cells[at][:30]) for at in found.get("year", ()))
        if not cut and not pushed:
            in_doubt = [""] * (last + 1 - first)
            yield place, [*cells[:first], *in_doubt, *cells[len(cells) - len(header) + last + 1 :]]
            if lost := [header[best] for best, *_ in found.values() if first < best < last]:
                yield source.warning(place, f"{count}, so {', '.join(map(repr, lost))} could not be read")
            return
    yield source.skip(place, f"{count}; a text that holds {delimiter!r} must stand in quotes")
