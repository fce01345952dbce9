"""Other forms of a labelled table. Its terms hold for them too, so they are more examples at no cost."""

from dataclasses import replace
from itertools import groupby

from paperatlas.document import Cell, Table
from paperatlas.extractors.tables.terms import Tagging


def _ordered(table: Table, cells: list[Cell]) -> Table:
    return replace(table, cells=tuple(sorted(cells, key=lambda cell: (cell.row, cell.column))))


def _turned(cell: Cell) -> Cell:
    return replace(cell, row=cell.column, column=cell.row, row_span=cell.column_span, column_span=cell.row_span)


def on_its_side(table: Table, header_columns: int) -> Table:
    """Rows become columns."""
    return replace(_ordered(table, list(map(_turned, table.cells))), rules=(0, header_columns))


def transposed(tagging: Tagging) -> Tagging:
    table = on_its_side(tagging.table, min((cell.column for cell in tagging.results), default=1))
    terms = [term._replace(cell=term.cell and _turned(term.cell)) for term in tagging.terms]
    return Tagging(table, terms, {_turned(cell): chance for cell, chance in tagging.results.items()})


def plain(table: Table) -> Table:
    """Without bold type, citations and rules, as some files give a table."""
    return replace(table, cells=tuple(replace(cell, bold=False, citations=()) for cell in table.cells), rules=())


def with_levels(tagging: Tagging) -> Table:
    """SciGen joins the levels of a header in one cell. This parts the upper level off where neighbours share it."""
    table = tagging.table
    heads = [cell for cell in table.cells if cell.row == 0]

    def upper(cell: Cell) -> str:
        terms = sorted((term for term in tagging.terms if term.cell == cell), key=lambda term: term.start)
        return cell.text[: terms[1].start].strip() if len(terms) > 1 and cell.text[terms[1].start - 1] == " " else ""

    cells = [replace(cell, row=cell.row + 1) for cell in table.cells if cell.row]
    for title, group in groupby(heads, upper):
        run = list(group)
        if title and len(run) > 1:
            cells.append(replace(run[0], text=title, column_span=run[-1].column - run[0].column + 1))
            cells += [replace(cell, row=1, text=cell.text[len(title) :].strip()) for cell in run]
        else:
            cells += [replace(cell, row_span=2) for cell in run]
    return replace(_ordered(table, cells), rules=(0, 2)) if any(cell.row == 1 for cell in cells) else table
