"""A table's rows and columns, from where its cells and rules lie."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median

from paperatlas.readers.pdf.blocks import Block, blocks_of
from paperatlas.readers.pdf.page import Box, Line, edges
from paperatlas.readers.pdf.phrases import cut_at_gutters, cut_by_alignment
from paperatlas.readers.pdf.tracks import Extent, find_tracks, touched_by

_MOST_HEADER_ROWS = 4
# Shares of the table's width:
_FULL_RULE = 0.8
_WIDE_RULE = 0.5  # enough to part groups of rows


@dataclass
class Grid:
    """Blocks, each in the rows and columns that its text touches."""

    blocks: list[Block]
    rows: list[Extent]
    columns: list[Extent]
    #: The number of header rows.
    header: int
    #: The rows that have a rule above them.
    ruled: set[int]

    def starting_in(self, row: int) -> list[Block]:
        return [block for block in self.blocks if block.rows[0] == row]


def grid_of(phrases: Sequence[Line], rules: Sequence[Box]) -> Grid:
    """The cells of a tight table can be told apart only when its columns are known, so it is laid out twice."""
    grid = _laid_out(phrases, rules)
    parted = [part for block in grid.blocks for line in block.lines for part in _parted(line, block, grid)]
    return _laid_out(parted, rules) if len(parted) > len(phrases) else grid


def _laid_out(phrases: Sequence[Line], rules: Sequence[Box]) -> Grid:
    blocks, width = blocks_of(phrases, rules), Box(*edges(phrases)).width
    rows = _place_in_rows(blocks)
    ruled = _ruled_rows((rule for rule in rules if rule.width > _FULL_RULE * width), rows)
    header = _header_height(blocks, ruled, len(rows))
    partly_ruled = _ruled_rows((rule for rule in rules if rule.width > _WIDE_RULE * width), rows)
    ruled |= {row for row in partly_ruled if row >= header}
    return Grid(blocks, rows, _place_in_columns(blocks, header), header, ruled)


def _parted(phrase: Line, block: Block, grid: Grid) -> list[Line]:
    if len(block.columns) < 2 or phrase.turned:
        return [phrase]
    is_header = block.rows[0] < grid.header
    parts = cut_at_gutters(phrase, grid.columns, is_header) if len(block.lines) == 1 else [phrase]
    if is_header:
        may_span = any(block.rows[-1] < o.rows[0] < grid.header and o.x_overlap(block) > 0 for o in grid.blocks)
    else:
        may_span = len(grid.starting_in(block.rows[0])) == 1 or len(block.lines) > 1
    return parts if may_span else [cell for part in parts for cell in cut_by_alignment(part, grid.columns)]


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
        worded = [block for block in cells if any(map(str.isalnum, block.lines[0].text))]
        has_numbers = sum(block.is_numeric for block in cells) >= max(1, len(worded) / 3)
        labels = [block for block in blocks if block.left < margin and block.rows[0] <= row]
        has_label = len(labels) > 1 and labels[-1] in cells
        is_finer = len(cells) > 1 + sum(row - 1 in block.rows for block in blocks) > 2  # as a lower header is
        if has_numbers or (first_rule and (len(cells) < 2 or (has_label and not is_finer))):
            return row - 1 if _is_title(row - 1, blocks, ruled) else row
    return first_rule or min(1, most)


def _is_title(row: int, blocks: list[Block], ruled: set[int]) -> bool:
    """Whether a row under the header holds only the title of a group of rows, and not the last line of a header."""
    cells = [block for block in blocks if row in block.rows]
    above = [block for block in blocks if block.rows[-1] == row - 1]
    if len(cells) != 1 or len(above) < 2:
        return False
    title, table = cells[0], Box(*edges(blocks))
    if title.width > _FULL_RULE * table.width:
        return False  # headers that stand as close as words
    over = [block for block in blocks if block.rows[-1] < row and block.x_overlap(title) > 0]
    is_first = title.left < min(block.right for block in blocks if block is not title)
    is_centred = abs(title.x - table.x) < title.size and not any(abs(o.x - title.x) < 1 for o in over)
    is_corner = not over and row + 1 in ruled and row not in ruled  # the header of the first column, set low
    return is_centred or (is_first and not is_corner)


def _place_in_columns(blocks: list[Block], header: int) -> list[Extent]:
    """The body's cells make the columns, and the lowest headers widen them. Words in a sparse row may be headers."""
    company = Counter(row for block in blocks for row in block.rows if row >= header)
    sparse = max(1, median(company.values() or [0]) / 2)
    body = [block for block in blocks if block.rows[0] >= header]
    full = [block for block in body if company[block.rows[0]] > sparse or block.is_numeric] or blocks
    margin = min(block.left for block in full)
    body = [*full, *(block for block in body if block.right < margin)]
    # A number in a row with few others may stand for several columns.
    body.sort(key=lambda block: (not block.is_numeric, -company[block.rows[0]] if block.is_numeric else 0, block.width))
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
