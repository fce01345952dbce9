"""A <table>, or the <span>s that LaTeXML writes for one inside a line, becomes a grid of cells."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import replace

from lxml.html import HtmlElement

from paperatlas.document import Cell, Table
from paperatlas.readers.html.text import Line, classes, is_unread

_MOST_SPANNED = {"rowspan": 1000, "colspan": 100}
_RULE_ABOVE = {"ltx_border_t", "ltx_border_tt", "ltx_border_T"}
_RULE_BELOW = {"ltx_border_b", "ltx_border_bb", "ltx_border_B"}
#: A table with more than this share of its text in inner grids only sets those side by side.
_LAYOUT_SHARE = 0.8


def is_tabular(element: HtmlElement) -> bool:
    """LaTeXML sets equations in tables too."""
    kinds = classes(element)
    return "ltx_tabular" in kinds or (element.tag == "table" and "ltx_eqn_table" not in kinds)


def tabulars_in(element: HtmlElement) -> list[HtmlElement]:
    """The tables at or under this element. One that only breaks a cell's text into lines is part of that cell."""
    if is_unread(element) and element.tag != "svg":  # a coloured box is drawn as a picture around its content
        return []
    inner = [tabular for child in element for tabular in tabulars_in(child)]
    if not is_tabular(element):
        return inner
    grids = [tabular for tabular in inner if is_grid(tabular)]
    if grids and sum(len(grid.text_content()) for grid in grids) > _LAYOUT_SHARE * len(element.text_content()):
        return grids
    return [element]


def is_grid(tabular: HtmlElement) -> bool:
    """Whether it has several rows of several cells."""
    return sum(len(row) > 1 for row in _rows(tabular)) > 1


def read_grid(tabular: HtmlElement, references: Mapping[str, int]) -> Table:
    """The cells and rules, as a table that has no label yet."""
    cells: list[Cell] = []
    rules: set[int] = set()
    free_from: dict[int, int] = {}  # for each column, the first row that no cell above reaches into
    for row, elements in enumerate(_rows(tabular)):
        column = 0
        for element in elements:
            while free_from.get(column, 0) > row:
                column += 1
            rows, columns, line = _span(element, "rowspan"), _span(element, "colspan"), Line(element, references)
            if line.text:
                cell = Cell(row=row, column=column, text=line.text, bold=line.bold, citations=tuple(line.citations))
                cells.append(replace(cell, row_span=rows, column_span=columns))
            if classes(element) & _RULE_ABOVE:
                rules.add(row)
            if classes(element) & _RULE_BELOW:
                rules.add(row + rows)
            free_from.update(dict.fromkeys(range(column, column + columns), row + rows))
            column += columns
    return _without_spacers(cells, rules)


def _rows(element: HtmlElement) -> Iterator[list[HtmlElement]]:
    for child in element:
        if child.tag == "tr" or "ltx_tr" in classes(child):
            yield [cell for cell in child if cell.tag in ("td", "th") or "ltx_td" in classes(cell)]
        else:
            yield from _rows(child)


def _span(cell: HtmlElement, name: str) -> int:
    stated = re.search(rf"(?:^|ltx_{name}_)(\d{{1,4}})\b", f"{cell.get(name, '')} {cell.get('class', '')}")
    return min(max(int(stated[1]), 1), _MOST_SPANNED[name]) if stated else 1


def _without_spacers(cells: list[Cell], rules: set[int]) -> Table:
    """Leave out the rows and columns in which no text starts."""
    rows, columns = sorted({cell.row for cell in cells}), sorted({cell.column for cell in cells})

    def moved(cell: Cell) -> Cell:
        row, column = bisect_left(rows, cell.row), bisect_left(columns, cell.column)
        row_span = bisect_left(rows, cell.row + cell.row_span) - row
        column_span = bisect_left(columns, cell.column + cell.column_span) - column
        return replace(cell, row=row, column=column, row_span=row_span, column_span=column_span)

    ruled = {bisect_left(rows, rule) for rule in rules} - {len(rows)}
    return Table(label="", cells=tuple(map(moved, cells)), rules=tuple(sorted(ruled)))
