"""A table's rows and columns, from where its cells and rules lie."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import median

from paperatlas.document import Cell
from paperatlas.readers.pdf.cells import Block, blocks_of, cut_at_columns
from paperatlas.readers.pdf.page import Box, Line, Page, edges
from paperatlas.readers.pdf.regions import Region
from paperatlas.readers.pdf.spans import span_headers, span_row_groups, span_row_titles
from paperatlas.readers.pdf.tracks import Extent, find_tracks, touched_by

_MOST_HEADER_ROWS = 4
_MOST_CELLS = 4_000  # more are the labels of a plot
_FULL_RULE = 0.8  # of the table's width


def read_grid(
    region: Region, page: Page, join: Callable[[Sequence[Line]], str]
) -> tuple[tuple[Cell, ...], tuple[int, ...]]:
    """The cells, and the rows with a rule above them. `join` makes one text of a cell's lines."""
    area = Box(*edges(region.lines))
    area.top, area.bottom = area.top - region.lines[0].size, area.bottom + region.lines[0].size
    rules = [rule for rule in page.rules if area.holds(rule) and not _is_underline(rule, region.lines)]
    bars = [bar for bar in page.bars if area.holds(bar)]
    blocks = blocks_of(region.lines, rules, bars)
    if len(blocks) > _MOST_CELLS:
        return (), ()
    rows = _place_in_rows(blocks)
    ruled = _ruled_rows((rule for rule in rules if rule.width > _FULL_RULE * area.width), rows)
    header = _header_height(blocks, ruled, len(rows))
    columns = _place_in_columns(blocks, header)
    parted = [part for block in blocks for part in cut_at_columns(block, columns, block.rows[0] < header)]
    if len(parted) > len(blocks):
        blocks, columns = parted, _place_in_columns(parted, header)
    span_row_groups(blocks, rows, rules, header)
    for header_rows in (range(header), *_inner_headers(blocks, ruled, header)):
        span_headers(blocks, columns, rules, bars, header_rows)
    span_row_titles(blocks, columns, header)
    wide = (rule for rule in rules if rule.width > 0.5 * area.width)
    return _cells(blocks, join), tuple(sorted(ruled | {row for row in _ruled_rows(wide, rows) if row >= header}))


def _is_underline(rule: Box, lines: Sequence[Line]) -> bool:
    for line in lines:
        if line.y < rule.y < line.baseline + 0.5 * line.size and line.x_overlap(rule) > 0:
            starts_at_word = any(abs(word.left - rule.left) < 1.2 for word in line.words)
            ends_at_word = any(abs(word.right - rule.right) < 1.2 for word in line.words)
            if (starts_at_word and ends_at_word and rule.y < line.baseline + 0.4 * line.size) or rule.width < line.size:
                return True
    return False


def _vertical(block: Box) -> Extent:
    return Extent(block.top, block.bottom)


def _horizontal(block: Box) -> Extent:
    return Extent(block.left, block.right)


def _place_in_rows(blocks: list[Block]) -> list[Extent]:
    """Cells of one line make the rows, the fullest first. A label may stand between two rows, so it comes last."""
    levels: defaultdict[int, list[Block]] = defaultdict(list)
    for block in blocks:
        levels[round(block.bottom)].append(block)
    between = {level for level in levels if _is_between(level, levels)}

    def doubt(block: Block) -> tuple[bool, int, int]:
        level = round(block.bottom)
        return level in between, round(block.height / block.size), -len(levels[level])

    rows = find_tracks((_vertical(block), _horizontal(block)) for block in sorted(blocks, key=doubt))
    for block in blocks:
        block.rows = touched_by(_vertical(block), rows)
    return rows


def _is_between(level: int, levels: dict[int, list[Block]]) -> bool:
    """Whether cells stand halfway between two rows. Numbers beside two lines of words make one row of it all."""
    reach = range(2, round(levels[level][0].size) + 1)
    above = [cell for step in reach for cell in levels.get(level - step, ())]
    below = [cell for step in reach for cell in levels.get(level + step, ())]
    if any(cell.is_numeric for cell in levels[level]):
        above, below = ([cell for cell in side if cell.is_numeric] for side in (above, below))
    return any(upper.x_overlap(lower) > 0 and upper.y_gap(lower) > 0 for upper in above for lower in below)


def _ruled_rows(rules: Iterable[Box], rows: list[Extent]) -> set[int]:
    return {sum(row.middle < rule.y for row in rows) for rule in rules} - {len(rows)}


def _header_height(blocks: list[Block], ruled: set[int], height: int) -> int:
    """The header ends at the first rule across the table, unless lower headers follow; or else at the first numbers."""
    most = min(_MOST_HEADER_ROWS, height - 1)
    first_rule = min((row for row in ruled if 0 < row <= most), default=0)
    margin = min(block.right for block in blocks)
    for row in range(first_rule, most + 1):
        cells = [block for block in blocks if block.rows[0] == row]
        has_numbers = sum(block.is_numeric for block in cells) >= max(1, len(cells) / 3)
        labels = [block for block in blocks if block.left < margin and block.rows[0] <= row]
        if has_numbers or (first_rule and (len(cells) < 2 or len(labels) > 1 and labels[-1] in cells)):
            return row
    return first_rule or min(1, most)


def _inner_headers(blocks: list[Block], ruled: set[int], header: int) -> Iterator[range]:
    """Where a table starts again: a rule, a row of a few words, and a fuller row of words."""
    for row in sorted(ruled):
        upper, lower = ([block for block in blocks if block.rows[0] == at] for at in (row, row + 1))
        if row > header and 1 < len(upper) < len(lower) and not any(block.is_numeric for block in upper + lower):
            yield range(row, row + 2)


def _place_in_columns(blocks: list[Block], header: int) -> list[Extent]:
    """The body's cells make the columns, and the lowest headers widen them. Words in a sparse row may be headers."""
    company = Counter(row for block in blocks for row in block.rows if row >= header)
    sparse = max(1, median(company.values() or [0]) / 2)
    body = [block for block in blocks if block.rows[0] >= header]
    full = [block for block in body if company[block.rows[0]] > sparse or block.is_numeric] or blocks
    margin = min(block.left for block in full)
    body = [*full, *(block for block in body if block.right < margin)]
    body.sort(key=lambda block: (not block.is_numeric, block.width))
    columns = find_tracks((_horizontal(block), Extent(block.rows.start, block.rows.stop)) for block in body)
    heads = [block for block in blocks if block.rows[0] < header]
    lowest = [head for head in heads if not any(o.rows[0] > head.rows[-1] and o.x_overlap(head) > 0 for o in heads)]
    leaves = [head for head in lowest if head.rows[-1] == header - 1 or _touches(head, columns)]
    leaves = [head for head in leaves if _touches(head, columns) or not _heads_a_pair(head, columns, lowest)]
    cells = (*body, *sorted(leaves, key=lambda block: block.width))
    columns = find_tracks((_horizontal(block), Extent(block.rows.start, block.rows.stop)) for block in cells)
    for block in blocks:
        block.columns = touched_by(_horizontal(block), columns)
    return columns


def _touches(block: Block, columns: list[Extent]) -> bool:
    return any(column.overlap(_horizontal(block)) > 0 for column in columns)


def _heads_a_pair(head: Block, columns: list[Extent], heads: list[Block]) -> bool:
    """Whether a header over no column stands beside one that has no header. If not, its own column is empty."""
    nearest = columns[touched_by(_horizontal(head), columns)[0]]
    return not any(nearest.overlap(_horizontal(other)) > 0 for other in heads)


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
