"""Cells that stand for more rows or columns than their text covers: headers, labels of groups, and titles."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from paperatlas.readers.pdf.blocks import Block
from paperatlas.readers.pdf.page import Box
from paperatlas.readers.pdf.tracks import Extent, middle_of

_OFF_CENTRE = 1.3  # ems by which a header may miss the middle of its columns


def span_headers(
    blocks: list[Block], columns: list[Extent], rules: Sequence[Box], bars: Sequence[Box], header: range
) -> None:
    """Widen each header over its columns, and lengthen it down to the body where nothing stands under it."""
    heads = [block for block in blocks if block.rows[0] in header]
    for row in reversed(header):
        cells = sorted((head for head in heads if head.rows[-1] == row), key=lambda head: head.left)
        below = _texts_by_column(head for head in heads if head.rows[0] > row)
        taken = {column for head in heads if row in head.rows[:-1] for column in head.columns}
        choices = []
        repeats = _repeats(cells, below, len(columns))
        for cell in cells:
            if under_rule := _ruled_span(cell, cells, columns, rules, blocks):
                choices.append([(under_rule, 0.0)])
            elif cell in repeats:
                choices.append([(repeats[cell], 0.0)])
            else:
                free = set(below or range(1, len(columns))) - taken
                choices.append(list(_centred_spans(cell, columns, free, bars, below)))
        for cell, span in zip(cells, _best_spans(choices), strict=False):
            cell.columns = span
    for head in heads:
        under = [other.rows[0] for other in heads if other.rows[0] > head.rows[-1] and _share_a_column(head, other)]
        if not under and len(head.columns) == 1 and head.rows[-1] in header:
            head.rows = range(head.rows[0], header.stop)


def _texts_by_column(heads: Iterable[Block]) -> dict[int, str]:
    texts: dict[int, str] = {}
    for head in heads:
        for column in head.columns:
            texts[column] = texts.get(column, "") + head.lines[0].text
    return texts


def _repeats(cells: list[Block], below: dict[int, str], width: int) -> dict[Block, range]:
    """Where the last lower headers come again and again, and one header stands over each round: each one's round."""
    for start in range(width):
        uppers = [cell for cell in cells if cell.columns[-1] >= start]
        period, rest = divmod(width - start, max(len(uppers), 1))
        texts = [below.get(column) for column in range(start, width)]
        if len(uppers) > 1 and period > 1 and not rest and all(texts) and texts == texts[:period] * len(uppers):
            rounds = [range(first, first + period) for first in range(start, width, period)]
            if len(set(texts)) == period and all(set(c.columns) <= set(r) for c, r in zip(uppers, rounds, strict=True)):
                return dict(zip(uppers, rounds, strict=True))
    return {}


def _share_a_column(one: Block, other: Block) -> bool:
    return one.columns.start < other.columns.stop and other.columns.start < one.columns.stop


def _ruled_span(
    cell: Block, row: list[Block], columns: list[Extent], rules: Sequence[Box], blocks: list[Block]
) -> range | None:
    """The columns of a short rule that runs under this header alone."""
    next_row = min((block.y for block in blocks if block.rows[0] > cell.rows[-1]), default=cell.y)
    for rule in rules:
        is_under = cell.y < rule.y < next_row and rule.left < cell.x < rule.right
        if is_under and sum(rule.left < other.x < rule.right for other in row) == 1:
            over = [at for at, column in enumerate(columns) if rule.left < column.middle < rule.right]
            if 0 < len(over) < len(columns):
                return range(over[0], over[-1] + 1)
    return None


def _centred_spans(
    cell: Block, columns: list[Extent], free: set[int], bars: Sequence[Box], below: dict[int, str]
) -> Iterator[tuple[range, float]]:
    """The runs of columns that a header may stand over, each with its merit.

    Well centred and over many different headers is best. The root favours even groups: 3 and 3 before 1 and 5.
    """
    own, is_lowest = cell.columns, not below
    yield own, 0.0
    if is_lowest and abs(middle_of(columns, own) - cell.x) < cell.size / 2 and len(own) == 1:
        return
    walls = [bar.x for bar in bars if bar.top < cell.y < bar.bottom]
    left_wall = max((x for x in walls if x < cell.x), default=columns[0].start)
    right_wall = min((x for x in walls if x > cell.x), default=columns[-1].end)
    within = {at for at in free if left_wall < columns[at].middle < right_wall} | set(own)
    for start in range(own[-1] + 1):
        for stop in range(max(start, own[0]) + 1, len(columns) + 1):
            span = range(start, stop)
            if not within.issuperset(span):
                break
            miss = abs(middle_of(columns, span) - cell.x) / cell.size
            breadth = math.sqrt(len({below.get(at, at) for at in span}))
            is_walled = bool(walls) and within == set(span)
            if miss < _OFF_CENTRE or (is_walled and miss < 2 * _OFF_CENTRE):
                yield span, breadth - 0.25 * min(miss / _OFF_CENTRE, 1)
            elif start == own[0] and not is_lowest and abs(cell.left - columns[start].start) < 1:
                yield span, 0.8 * breadth  # set flush left


def _best_spans(choices: list[list[tuple[range, float]]]) -> list[range]:
    """One span for each header of a row, without overlap and of the greatest merit. None where there is no such."""
    best: dict[int, tuple[float, list[range]]] = {0: (0.0, [])}  # by the first column that is still free
    for options in choices:
        reached: dict[int, tuple[float, list[range]]] = {}
        for free, (total, spans) in best.items():
            for span, merit in options:
                if span.start >= free and (span.stop not in reached or total + merit > reached[span.stop][0]):
                    reached[span.stop] = total + merit, [*spans, span]
        best = reached
    return max(best.values(), key=lambda entry: entry[0])[1] if best else []


def span_row_groups(blocks: list[Block], rows: list[Extent], rules: Sequence[Box], header: int) -> None:
    """Lengthen a label over its group of rows.

    The file draws such a label with the first or the last row of its group, and the label stands in the group's middle.
    """
    for at, block in enumerate(blocks):
        if block.rows[0] < header:
            continue
        home = _home_row(blocks, at)
        is_moved = home is not None and (home not in block.rows or len(block.rows) > 1)
        is_label = block.columns[0] == 0 and any(map(str.isalnum, block.lines[0].text))
        if not is_moved and not is_label:
            continue
        mates = [other for other in blocks if other is not block and _share_a_column(block, other)]
        band = _band(block, rows, rules, header)
        if not is_moved and block.rows[0] in band[-1:]:
            continue  # a total, or the last of several variants
        if band and not any(other.rows[0] in band for other in mates):
            block.rows = band
        elif home is not None and is_moved:
            far = min(range(len(rows)), key=lambda row: abs((rows[home].middle + rows[row].middle) / 2 - block.y))
            span = range(max(header, min(home, far)), max(home, far) + 1)
            if span and not any(other.rows[0] in span for other in mates):
                block.rows = span


def _home_row(blocks: list[Block], at: int) -> int | None:
    """The row with whose cells this one is drawn."""
    block = blocks[at]
    for step in (1, -1):
        last = block
        for other in blocks[at + 1 :] if step > 0 else reversed(blocks[:at]):
            if (other.columns[0] - last.columns[0]) * step <= 0:
                break
            last = other
            if other.is_numeric and len(other.rows) == 1:
                break
        if last is not block:
            return last.rows[0]
    return None


def _band(block: Block, rows: list[Extent], rules: Sequence[Box], header: int) -> range:
    """The rows between the rules above and below a cell."""
    crossing = [rule.y for rule in rules if rule.left < block.x < rule.right]
    top = max((y for y in crossing if y < block.y), default=rows[0].start)
    bottom = min((y for y in crossing if y > block.y), default=rows[-1].end)
    within = [at for at, row in enumerate(rows) if top < row.middle < bottom and at >= header]
    return range(within[0], within[-1] + 1) if within else range(0)


def span_row_titles(blocks: list[Block], columns: list[Extent], header: int) -> None:
    """A text that is alone in its row, and does not keep to the first column, is a title across the table."""
    company = Counter(row for block in blocks for row in block.rows)
    for block in blocks:
        is_alone = len(block.rows) == 1 and company[block.rows[0]] == 1
        keeps_to_first = block.right < columns[0].end + block.size
        if is_alone and block.rows[0] >= header and not block.is_numeric and not keeps_to_first:
            block.columns = range(len(columns))
