"""Which terms head a result cell. This is geometry alone: the network has said what the terms are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from paperatlas.document import Cell
from paperatlas.extractors.tables.numbers import is_gap, is_mark
from paperatlas.extractors.tables.terms import Tagging, Term

#: A section title such as "Zero-shot" holds until another of its kind; one with a method only until the next title.
_LASTING_KINDS = ("data", "task", "metric", "cost", "split", "protocol")


class Headers(NamedTuple):
    """The cells that head a result, each list with the nearest first."""

    row: list[Cell]
    column: list[Cell]
    #: Groups of terms. A kind that one group has hides the same kind in the groups after it.
    groups: list[list[Term]]


class Grid:
    """A tagged table, to be walked from a result towards its headers."""

    def __init__(self, tagging: Tagging) -> None:
        table = tagging.table
        self._results, self._width = tagging.results, table.width
        self._rules = set(table.rules)
        self._at: dict[tuple[int, int], Cell] = {}
        self._rows: dict[int, list[Cell]] = defaultdict(list)
        self._terms: dict[Cell | None, list[Term]] = defaultdict(list)
        for term in tagging.terms:
            self._terms[term.cell].append(term)
        for cell in table.cells:
            for row in range(cell.row, cell.row + cell.row_span):
                self._rows[row].append(cell)
                self._at.update({(row, cell.column + step): cell for step in range(cell.column_span)})
        self._result_rows = {cell.row for cell in self._results}
        self._first_row = min(self._result_rows, default=0)
        self._first_column = min((cell.column for cell in self._results), default=0)
        self._sections = {row: cells[0] for row, cells in sorted(self._rows.items()) if self._is_section(row, cells)}
        self._titles = {row: self._section_terms(row) for row in self._result_rows}
        self._corners = {row: self._corner(row) for row in self._result_rows}
        self._last_results = {cell.row: cell.column for cell in sorted(self._results, key=lambda cell: cell.column)}

    def terms_of(self, cell: Cell | None) -> list[Term]:
        return self._terms.get(cell, [])

    def headers(self, result: Cell) -> Headers:
        left = self._runs(self._row_cell(result.row, column) for column in reversed(range(result.column)))
        above = self._runs(self._column_cell(row, result.column) for row in reversed(range(result.row)))
        near_left, near_above = (runs[0] if runs else [] for runs in (left, above))
        # Of the cells to the right, only those after the row's last result can speak of all its results.
        after = range(self._last_results[result.row] + 1, self._width)
        trailing = [cell for run in self._runs(self._at.get((result.row, column)) for column in after) for cell in run]
        nearest = self._terms_in(near_above) + self._terms_in(near_left) + self._titles[result.row]
        farther = [*left[1:], *above[1:], trailing, self._corners[result.row]]
        return Headers(near_left or trailing, near_above, [nearest, *map(self._terms_in, farther)])

    def earlier_results(self, result: Cell, along_row: bool) -> Iterator[Cell]:
        """The results above this one, or to its left, nearest first."""
        if along_row:
            places = [(result.row, column) for column in reversed(range(result.column))]
        else:
            places = [(row, column) for row in reversed(range(result.row)) for column in self._near(result.column, row)]
        return (self._at[place] for place in places if self._at.get(place) in self._results)

    def column_title(self, cell: Cell) -> str:
        """What the column of a tick or of a bare number is called; or its row, where that is the header's."""
        above = (self._column_cell(row, cell.column) for row in reversed(range(min(cell.row, self._first_row))))
        left = (self._at.get((cell.row, column)) for column in reversed(range(min(cell.column, self._first_column))))
        places = (*above, *left) if cell.row >= self._first_row else (*left, *above)
        return next((other.text for other in places if other and any(map(str.isalpha, other.text))), "")

    def _near(self, column: int, row: int) -> list[int]:
        """The column of a row's result that is nearest to this one."""
        columns = [cell.column for cell in self._rows[row] if cell in self._results]
        return [min(columns, key=lambda other: abs(other - column))] if columns else []

    def _terms_in(self, cells: Iterable[Cell]) -> list[Term]:
        return [term for cell in cells for term in self.terms_of(cell)]

    def _runs(self, cells: Iterable[Cell | None]) -> list[list[Cell]]:
        """The runs of headers among these cells, which results part."""
        present = dict.fromkeys(cell for cell in cells if cell and not is_gap(cell.text))
        runs = [list(run) for is_result, run in groupby(present, self._results.__contains__) if not is_result]
        return [run for run in runs if self._terms_in(run) or any(char.isalpha() for cell in run for char in cell.text)]

    def _is_section(self, row: int, cells: list[Cell]) -> bool:
        """A title over the rows below: the only text in its row, and not the header of some columns."""
        if row in self._result_rows or len({cell.text for cell in cells}) > 1 or cells[0].row_span > 1:
            return False
        return row > self._first_row or cells[0].column < self._first_column or row - 1 in self._rows

    def _section_terms(self, row: int) -> list[Term]:
        """Of the titles above a row. Those of the same kind as the table's first title are the outermost."""
        titles = [cell for at, cell in reversed(self._sections.items()) if at < row]
        outermost = next((term.kind for term in self._terms_in(reversed(titles))), None)
        terms: list[Term] = []
        for index, title in enumerate(titles):
            is_nearest = titles[0].row - title.row == index
            lasting = set(_LASTING_KINDS) - {term.kind for term in terms}
            terms += [term for term in self.terms_of(title) if is_nearest or term.kind in lasting]
            if any(term.kind == outermost for term in self.terms_of(title)):
                break
        return terms

    def _corner(self, row: int) -> list[Cell]:
        """The header cells over the row headers: they may name what holds for the whole table."""
        rows = [at for at in reversed(range(row)) if at not in self._result_rows and at not in self._sections]
        header_rows = [
            at
            for at in rows
            if any(cell.column >= self._first_column and self.terms_of(cell) for cell in self._rows[at])
        ]
        top = [at for at in rows if at < self._first_row or at in header_rows[:1]]
        cells = [cell for at in top for cell in self._rows[at] if cell.column < self._first_column]
        return [cell for cell in cells if not any(term.kind in ("method", "variant") for term in self.terms_of(cell))]

    def _column_cell(self, row: int, column: int) -> Cell | None:
        """The cell here; or in a header whose spans were lost, the nearest title of a group of like columns."""
        if row in self._sections:
            return None
        if (row, column) in self._at or row + 1 >= self._first_row or column < self._first_column:
            return self._at.get((row, column))
        titles = [cell for cell in self._rows[row] if cell.column >= self._first_column]
        below = [cell.text for cell in self._rows[row + 1]]
        is_repeated = (row + 1, column) in self._at and below.count(self._at[row + 1, column].text) > 1
        if not titles or not is_repeated or any(cell.column_span > 1 for cell in titles):
            return None
        if titles[0].column == self._first_column:
            return [cell for cell in titles if cell.column <= column][-1]
        return min(titles, key=lambda cell: abs(cell.column - column))

    def _row_cell(self, row: int, column: int) -> Cell | None:
        """The cell here; or where a row's headers leave a place empty, the label of its group of rows."""
        if (row, column) in self._at:
            return self._at[row, column]
        has_cell_before = any((row, before) in self._at for before in range(column))
        has_header_after = any((row, after) in self._at for after in range(column + 1, self._first_column))
        if has_cell_before and not has_header_after:
            return None
        label = self._group_label(row, column)
        if label is None or label in self._results or is_mark(label.text):
            return None
        return label if label.row_span == label.column_span == 1 else None

    def _group_label(self, row: int, column: int) -> Cell | None:
        """A label that is printed once for several rows: in their first, or in the middle one."""
        block = self._block(row)
        labels = [self._at[at, column] for at in block if (at, column) in self._at]
        if len(labels) == 1 or (labels and labels[0].row > block[0]):
            return min(labels, key=lambda cell: abs(cell.row - row))
        if labels or column > 0:
            return next((cell for cell in reversed(labels) if cell.row < row), None)
        # A group can go on past a rule.
        above = [at for at in range(self._first_row, row) if (at, 0) in self._at and at not in self._sections]
        return self._at[above[-1], 0] if above and self._at[above[-1], 0].row in self._result_rows else None

    def _block(self, row: int) -> range:
        """The rows between the rules or titles around this one."""
        first = last = row
        while first > self._first_row and first not in self._rules and first - 1 not in self._sections:
            first -= 1
        while last + 1 in self._rows and last + 1 not in self._rules and last + 1 not in self._sections:
            last += 1
        return range(first, last + 1)
