"""The cells of the grids in one region of a page."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise

from paperatlas.document import Cell
from paperatlas.readers.pdf.blocks import Block
from paperatlas.readers.pdf.grid import Grid, grid_of
from paperatlas.readers.pdf.page import Box, Line, Page, edges
from paperatlas.readers.pdf.phrases import phrases_of
from paperatlas.readers.pdf.regions import Region
from paperatlas.readers.pdf.spans import span_headers, span_row_groups, span_row_titles

_NUMERIC_SHARE = 0.3  # of the cells; a table with fewer numbers is one of texts
_MOST_PHRASES = 4_000  # more are the labels of a plot


def read_grids(
    region: Region, page: Page, join: Callable[[Sequence[Line]], str]
) -> Iterator[tuple[tuple[Cell, ...], tuple[int, ...]]]:
    """Each grid's cells, and its rows with a rule above them. `join` makes one text of a cell's lines."""
    area = _around(region.lines)
    rules = [rule for rule in page.rules if area.holds(rule) and not _is_underline(rule, region.lines)]
    bars = [bar for bar in page.bars if area.holds(bar)]
    phrases = [phrase for line in region.lines for phrase in phrases_of(line, bars)]
    if len(phrases) > _MOST_PHRASES:
        return
    for grid in _stacked_grids(phrases, rules):
        grid.blocks = _one_to_a_place(grid.blocks)
        span_row_groups(grid.blocks, grid.rows, rules, grid.header)
        for header_rows in (range(grid.header), *_inner_headers(grid)):
            span_headers(grid.blocks, grid.columns, rules, bars, header_rows)
        span_row_titles(grid.blocks, grid.columns, grid.header)
        yield _cells(grid.blocks, join), tuple(sorted(grid.ruled))


def _around(lines: Sequence[Line]) -> Box:
    """The box of these lines, with room for a rule above and below."""
    left, top, right, bottom = edges(lines)
    return Box(left, top - lines[0].size, right, bottom + lines[0].size)


def _stacked_grids(phrases: list[Line], rules: list[Box]) -> list[Grid]:
    """One grid, or several where the table starts again under a new header with other columns."""
    whole = grid_of(phrases, rules)
    starts = [0, *_restarts(whole), len(whole.rows)]
    if len(starts) == 2 or sum(block.is_numeric for block in whole.blocks) < _NUMERIC_SHARE * len(whole.blocks):
        return [whole]
    row_of = {word: block.rows[0] for block in whole.blocks for line in block.lines for word in line.words}
    groups = [[p for p in phrases if start <= row_of[p.words[0]] < stop] for start, stop in pairwise(starts)]
    parts = [grid_of(group, list(filter(_around(group).holds, rules))) for group in groups if group]
    has_other_columns = any(len(part.columns) != len(whole.columns) for part in parts)
    is_wider = len(whole.columns) > max(len(part.columns) for part in parts)
    return parts if is_wider or (has_other_columns and _clashes(whole) > sum(map(_clashes, parts))) else [whole]


def _restarts(grid: Grid) -> Iterator[int]:
    """The rows with which a new header starts, between rows of numbers."""
    numbered = {block.rows[0] for block in grid.blocks if block.is_numeric and block.rows[0] >= grid.header}
    rows = range(min(numbered, default=0), max(numbered, default=0))
    for has_numbers, group in groupby(rows, numbered.__contains__):
        run = list(group)
        fullest = max(sum(map(_has_letters, grid.starting_in(row))) for row in run)
        is_ruled = run[0] in grid.ruled or run[-1] + 1 in grid.ruled
        if not has_numbers and is_ruled and fullest > max(2, len(grid.columns) / 3):
            yield run[0]


def _has_letters(block: Block) -> bool:
    return any(map(str.isalpha, block.lines[0].text))


def _clashes(grid: Grid) -> int:
    """How many cells share their place with another, or are numbers across columns."""
    places = Counter((block.rows[0], block.columns[0]) for block in grid.blocks)
    return places.total() - len(places) + sum(block.is_numeric and len(block.columns) > 1 for block in grid.blocks)


def _one_to_a_place(blocks: list[Block]) -> list[Block]:
    """Blocks in the same rows and columns are one cell."""
    places: dict[tuple[range, range], Block] = {}
    for block in blocks:
        first = places.setdefault((block.rows, block.columns), block)
        if first is not block:
            first.lines += block.lines
            first.left, first.top, first.right, first.bottom = edges([first, block])
    return list(places.values())


def _inner_headers(grid: Grid) -> Iterator[range]:
    """Where a table starts again: a rule, a row of a few words, and a fuller row of words."""
    for row in sorted(grid.ruled):
        upper, lower = grid.starting_in(row), grid.starting_in(row + 1)
        if row > grid.header and 1 < len(upper) < len(lower) and not any(block.is_numeric for block in upper + lower):
            yield range(row, row + 2)


def _is_underline(rule: Box, lines: Sequence[Line]) -> bool:
    for line in lines:
        if line.y < rule.y < line.baseline + 0.5 * line.size and line.x_overlap(rule) > 0:
            starts_at_word = any(abs(word.left - rule.left) < 1.2 for word in line.words)
            ends_at_word = any(abs(word.right - rule.right) < 1.2 for word in line.words)
            if (starts_at_word and ends_at_word and rule.y < line.baseline + 0.4 * line.size) or rule.width < line.size:
                return True
    return False


def _cells(blocks: list[Block], join: Callable[[Sequence[Line]], str]) -> tuple[Cell, ...]:
    """Blocks that start in the same place are one cell, and no cell reaches over the start of another."""
    places: dict[tuple[int, int], list[Block]] = {}
    for block in blocks:
        places.setdefault((block.rows[0], block.columns[0]), []).append(block)
    cells = []
    covered: set[tuple[int, int]] = set(places)
    for (row, column), group in sorted(places.items()):
        rows, columns = group[0].rows, group[0].columns
        right = next((at for at in columns[1:] if (row, at) in covered), columns.stop)
        span = range(column, right)
        bottom = next((at for at in rows[1:] if any((at, under) in covered for under in span)), rows.stop)
        covered.update((at, under) for at in range(row, bottom) for under in span)
        text = join([line for block in group for line in block.lines])
        cells.append(
            Cell(row=row, column=column, text=text, row_span=bottom - row, column_span=len(span), bold=group[0].bold)
        )
    return tuple(cells)
