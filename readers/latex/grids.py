"""A tabular becomes rows and cells."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from paperatlas.document import Cell, Table
from paperatlas.markup.parsing import Node, command_name, is_group, special
from paperatlas.markup.pieces import Piece
from paperatlas.markup.tex import Printer
from paperatlas.readers.latex import limits
from paperatlas.readers.latex.floats import is_table
from paperatlas.readers.latex.notes import Caption, Grid, cited_text, finished, noted
from paperatlas.readers.latex.vocabulary import LONGTABLE_PARTS, RULES

_ROW_ENDS = ("\\", "tabularnewline", "cr")
# The names that authors give to rules of their own, such as \shline and \thickhline.
_OWN_RULE = re.compile(r"\w*(?:hline|midrule|toprule|bottomrule)\w*", re.IGNORECASE)
_SPANS = re.compile(r"\\(multicolumn|multirow|multirowcell)\*?\s*(?:\[\w\])?\s*\{?\s*(-?\d{1,3})")


@dataclass
class _Row:
    cells: list[list[Node]] = field(default_factory=lambda: [[]])
    has_rule: bool = False


def read_grid(nodes: list[Node], printer: Printer) -> list[Piece]:
    """A note for the grid and for what it holds, such as a caption. A tabular that lays out tables gives those."""
    cells: list[Cell] = []
    rules: list[int] = []
    content: list[Piece] = []
    for number, row in enumerate(_rows(nodes, printer)):
        if row.has_rule:
            rules.append(number)
        column = 0
        for cell_nodes in row.cells:
            pieces = _unstacked(printer.nodes(cell_nodes))
            content += [*pieces, Piece(" ")]
            cells.append(_cell(pieces, number, column, printer.source_of(cell_nodes)))
            column += cells[-1].column_span
    captions = [noted(piece.note) for piece in content if isinstance(piece.note, Caption)]
    if inner := [noted(piece.note) for piece in content if isinstance(piece.note, Grid)]:
        return [*captions, *inner, *finished(content)]
    table = _without_empty_rows(_without_overlaps([cell for cell in cells if cell.text]), rules)
    text = [piece for piece in content if piece.text]
    return [*captions, noted(Grid(table, text)), *finished(content)]


def _rows(nodes: list[Node], printer: Printer) -> list[_Row]:
    rows = [_Row()]
    head: list[_Row] = []
    for node in _opened(nodes):
        name = command_name(node)
        if name in _ROW_ENDS:
            rows.append(_Row())
        elif special(node) == "&":
            rows[-1].cells.append([])
        elif name in RULES or _OWN_RULE.fullmatch(name) or (name == "noalign" and "rule" in printer.typed(node)):
            rows[-1].has_rule = True
        elif name in LONGTABLE_PARTS:
            # What a longtable repeats on each page is read once, or not at all.
            head = head or (rows[:-1] if name.endswith("head") else [])
            rows = [_Row(has_rule=True)]
        else:
            rows[-1].cells[-1].append(node)
    return head + rows


def _opened(nodes: list[Node]) -> Iterator[Node]:
    """A group that was left open, or a colour around whole rows, hides no cells."""
    for node in nodes:
        if is_group(node) and any(special(inner) == "&" for inner in node.nodelist):
            yield from _opened(node.nodelist)
        else:
            yield node


def _unstacked(pieces: list[Piece]) -> list[Piece]:
    """A small tabular in a cell only breaks its text into lines."""
    result: list[Piece] = []
    for piece in pieces:
        is_lines = isinstance(piece.note, Grid) and (not is_table(piece.note) or piece.note.table.height <= 2)
        result += [Piece(" "), *piece.note.pieces] if is_lines and isinstance(piece.note, Grid) else [piece]
    return result


def _cell(pieces: list[Piece], row: int, column: int, source: str) -> Cell:
    text, citations = cited_text(pieces)
    spans = {command: int(count) for command, count in reversed(_SPANS.findall(source.partition("\\begin")[0]))}
    rows = spans.get("multirow") or spans.get("multirowcell") or 1
    row_span = min(abs(rows), limits.SPAN)
    top = max(row - row_span + 1, 0) if rows < 0 else row
    first_word = next((piece for piece in pieces if any(map(str.isalnum, piece.text))), Piece(""))
    return Cell(
        row=top,
        column=column,
        text=text,
        row_span=row - top + 1 if rows < 0 else row_span,
        column_span=min(max(spans.get("multicolumn", 1), 1), limits.SPAN),
        bold=first_word.bold,
        citations=citations,
    )


def _without_overlaps(cells: list[Cell]) -> list[Cell]:
    """Authors pick the count of a \\multirow by eye. It ends where the next cell of its column starts."""
    result = []
    next_start: dict[int, int] = {}
    for cell in sorted(cells, key=lambda cell: (cell.row, cell.column), reverse=True):
        columns = range(cell.column, cell.column + cell.column_span)
        end = min(next_start.get(column, cell.row + cell.row_span) for column in columns)
        result.append(replace(cell, row_span=max(min(cell.row_span, end - cell.row), 1)))
        next_start |= dict.fromkeys(columns, cell.row)
    return result[::-1]


def _without_empty_rows(cells: list[Cell], rules: list[int]) -> Table:
    filled = sorted({cell.row for cell in cells})

    def renumbered(row: int) -> int:
        return bisect_left(filled, row)

    moved = [
        replace(cell, row=renumbered(cell.row), row_span=renumbered(cell.row + cell.row_span) - renumbered(cell.row))
        for cell in cells
    ]
    above = {renumbered(rule) for rule in rules} - {len(filled)}
    return Table(label="", cells=tuple(moved), rules=tuple(sorted(above)))
