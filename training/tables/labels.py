"""Read the label files, and find their terms in a table."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from paperatlas.document import Cell, Table
from paperatlas.extractors.tables.numbers import is_mark, numbers_in

FOLDER = Path(__file__).with_name("labels")
FIELDS = ("own", "rival", "data", "task", "metric", "cost", "split", "protocol", "model", "variant", "not")
VERDICTS = ("none", "broken")
_POSITION = re.compile(r"(column|row) (\d+)")


class Label(NamedTuple):
    """One table's block. `verdict` is one of `VERDICTS`, or empty for a table of results."""

    id: str
    verdict: str
    terms: dict[str, list[str]]


def read_labels(path: Path) -> Iterator[Label]:
    for block in re.split(r"^## ", path.read_text(encoding="utf-8"), flags=re.M)[1:]:
        id, *lines = (line.strip() for line in block.splitlines() if line.strip())
        if len(lines) == 1 and lines[0] in VERDICTS:
            yield Label(id, lines[0], {})
            continue
        terms: dict[str, list[str]] = {}
        for line in lines:
            field, _, listed = line.partition(":")
            if field not in FIELDS:
                raise ValueError(f"{path}: {id}: {field!r} is not a field")
            terms.setdefault(field, []).extend(term.strip() for term in listed.split(" | ") if term.strip())
        yield Label(id, "", terms)


def all_labels() -> list[Label]:
    return [label for path in sorted(FOLDER.glob("*.lab")) for label in read_labels(path)]


def places(term: str, text: str) -> list[tuple[int, int]]:
    """Where a term stands in a text as whole words. Spacing does not count, since readers differ in it."""
    pattern = r"\s?".join(map(re.escape, term.replace(" ", "")))
    before = r"(?<![^\W_])" if term[0].isalnum() else ""
    after = r"(?![^\W_])" if term[-1].isalnum() else ""
    return [match.span() for match in re.finditer(before + pattern + after, text)]


def cells_headed_by(header: str, table: Table) -> list[Cell]:
    """The numbers and ticks under a header, or else those beside it."""
    figures = [cell for cell in table.cells if numbers_in(cell.text) or is_mark(cell.text)]
    if position := _POSITION.fullmatch(header):
        return [cell for cell in figures if getattr(cell, position[1]) == int(position[2]) - 1]
    heads = [cell for cell in table.cells if cell.text.replace(" ", "") == header.replace(" ", "")]
    found = []
    for head in heads or [cell for cell in table.cells if places(header, cell.text)]:
        columns, rows = range(head.column, head.column + head.column_span), range(head.row, head.row + head.row_span)
        under = [cell for cell in figures if cell.column in columns and cell.row > head.row]
        beside = [cell for cell in figures if cell.row in rows and cell.column > head.column]
        is_row_header = len(beside) > 0 and any(cell.row < head.row for cell in figures) and head.column_span < 2
        found += beside if is_row_header or not under else under
    return found
