"""Where the tables of a page lie, and which caption each belongs to."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from paperatlas.readers.pdf.captions import Caption
from paperatlas.readers.pdf.layout import Layout
from paperatlas.readers.pdf.page import Box, Line, Page, edges

_SHORTEST_FRAME = 45  # points; shorter rules are underlines and fraction bars
_MOST_RULES = 400  # a page with more holds a plot, so only its longest rules count
# All in ems of the running text:
_EMPTY_BAND = 0.85  # two rules with nothing between them that lie further apart belong to two tables
_INNER_GAP = 2.2  # the most empty space within a ruled table
_ROW_GAP = 1.0  # between two rows that no rules enclose
_CAPTION_GAP = 4.5  # between a table and its caption, or the next grid under the same caption
_COLUMN_GAP = 0.75


@dataclass(eq=False)
class Region(Box):
    """The lines of one grid, in the order in which the file draws them."""

    lines: list[Line]
    caption: Caption | None = None


def take_regions(page: Page, captions: list[Caption], layout: Layout) -> list[Region]:
    """Find the grids, and take off the page those that have a caption or columns."""
    if not captions and not page.rules:
        return []
    regions: list[Region] = []
    free = list(page.lines)
    for frame in _frames(page, captions, layout):
        if not any(region.holds(frame) for region in regions):
            lines = _grown(frame, [line for line in free if frame.holds(line)], free, captions, layout)
            if len(lines) > 1:
                regions.append(Region(*edges([frame, *lines]), lines))
                free = [line for line in free if line not in lines]
    if any(caption.is_table for caption in captions):
        regions += _unruled(free, layout)
    _give_captions(regions, captions, page, layout)
    regions = [region for region in regions if region.caption or _has_columns(region.lines)]
    taken = {line for region in regions for line in region.lines}
    page.lines = [line for line in page.lines if line not in taken]
    return regions


def _is_row(line: Line) -> bool:
    return bool(line.wide_gaps) or (len(line.pieces(_COLUMN_GAP)) > 2 and not line.is_wordy)


def _has_columns(lines: list[Line]) -> bool:
    return sum(map(_is_row, lines)) > max(1, 0.3 * len(lines))


def _frames(page: Page, captions: list[Caption], layout: Layout) -> list[Box]:
    """The boxes that runs of equally long rules enclose, widest first. A lone rule is a frame too."""
    rules = sorted((rule for rule in page.rules if rule.width > _SHORTEST_FRAME), key=lambda rule: -rule.width)
    stacks: list[list[Box]] = []
    for rule in sorted(rules[:_MOST_RULES], key=lambda rule: rule.y):
        stack = next((stack for stack in reversed(stacks) if _same_ends(stack[-1], rule)), None)
        if stack and _one_table(Box(rule.left, stack[-1].y, rule.right, rule.y), page, captions, layout):
            stack.append(rule)
        else:
            stacks.append([rule])
    frames = [Box(*edges(stack)) for stack in stacks]
    return sorted(frames, key=lambda frame: (frame.height < layout.size, -round(frame.width), -frame.height))


def _same_ends(rule: Box, other: Box) -> bool:
    return abs(rule.left - other.left) < 3 and abs(rule.right - other.right) < 3


def _one_table(band: Box, page: Page, captions: list[Caption], layout: Layout) -> bool:
    """Whether the band between two rules is part of a table."""
    if any(band.top < caption.y < band.bottom and caption.x_overlap(band) > 0 for caption in captions):
        return False
    lines = [line for line in page.lines if band.top < line.y < band.bottom and line.x_overlap(band) > 0]
    if not lines:
        return band.height < _EMPTY_BAND * layout.size
    if any(layout.is_prose(line) and line.width > band.width + layout.size for line in lines):
        return False
    reached, gaps = band.top, []
    for box in sorted([*lines, *filter(band.holds, page.pictures)], key=lambda box: box.top):
        gaps.append(box.top - reached)
        reached = max(reached, box.bottom)
    gaps.append(band.bottom - reached)
    if not any(map(_is_row, lines)) and max(gaps[0], gaps[-1]) > _ROW_GAP * layout.size and len(lines) < 4:
        return False  # the caption of one of several grids
    return max(gaps) < _INNER_GAP * layout.size


def _grown(frame: Box, inside: list[Line], free: list[Line], captions: list[Caption], layout: Layout) -> list[Line]:
    """Add the rows above the first rule and below the last, for a table that is not closed by rules."""
    taken = set(inside)
    near = [line for line in free if line not in taken and line.x_overlap(frame) > 0]
    above = sorted((box for box in (*near, *captions) if box.y < frame.top), key=lambda box: -box.bottom)
    below = sorted((box for box in (*near, *captions) if box.y > frame.bottom), key=lambda box: box.top)
    for side in (above, below):
        reached, pending = frame, []
        for box in (box for box in side if box.x_overlap(frame) > 0):
            is_within = box.left > frame.left - layout.size and box.right < frame.right + layout.size
            if not isinstance(box, Line) or not is_within or layout.is_prose(box):
                break
            if box.y_gap(reached) > _ROW_GAP * min(layout.size, 1.2 * box.size):
                break
            reached = Box(*edges([reached, box]))
            pending.append(box)
            if _is_row(box):
                taken.update(pending)
        if side is above and taken.intersection(pending):  # a header that spans columns is alone on its line
            taken.update(line for line in pending if line.width < 0.7 * frame.width and not layout.at_margin(line))
    return [line for line in free if line in taken]


def _unruled(lines: list[Line], layout: Layout) -> Iterator[Region]:
    runs: list[list[Line]] = [[]]
    for before, line in pairwise([*lines[:1], *lines]):
        if layout.is_prose(line) or line.y_gap(before) > _ROW_GAP * layout.size:
            runs.append([])
        if not layout.is_prose(line) and (runs[-1] or _is_row(line)):
            runs[-1].append(line)
    for run in filter(_has_columns, runs):
        while not _is_row(run[-1]):
            run.pop()
        yield Region(*edges(run), run)


def _give_captions(regions: list[Region], captions: list[Caption], page: Page, layout: Layout) -> None:
    """Captions stand above or below, so a grid between two of them goes to the one that has nothing else."""
    prose = [line for line in page.lines if layout.is_prose(line) and not any(line in r.lines for r in regions)]
    walls: list[Box] = [*prose, *captions]
    reach = _CAPTION_GAP * layout.size
    pairs = [(caption, region) for caption in captions for region in regions]
    pairs = [pair for pair in pairs if _distance(*pair, walls) < reach]
    pairs.sort(key=lambda pair: (not _is_likely(*pair), _distance(*pair, walls)))
    while pairs:
        tables = [pair for pair in pairs if pair[0].is_table]
        only_choices = [pair for pair in tables if sum(other[0] is pair[0] for other in tables) == 1]
        caption, region = (only_choices or pairs)[0]
        region.caption = caption
        pairs = [pair for pair in pairs if pair[0] is not caption and pair[1] is not region]
    while steps := [
        (distance, region, owner)
        for region in regions
        if not region.caption
        for neighbour, owner in [*((caption, caption) for caption in captions), *((r, r.caption) for r in regions)]
        if owner and (distance := _distance(neighbour, region, walls)) < reach and _same_side(region, owner, regions)
    ]:
        _, region, owner = min(steps, key=lambda step: step[0])
        region.caption = owner


def _is_likely(caption: Caption, region: Region) -> bool:
    """A figure's caption stands below it, and a table is no part of a picture."""
    return not region.lines[0].pictured if caption.is_table else region.y < caption.y


def _same_side(region: Region, caption: Caption, regions: list[Region]) -> bool:
    """Whether the region is on the same side of the caption as its other grids, and is of their kind."""
    others = [other for other in regions if other.caption is caption]
    return all(
        (other.y < caption.y) == (region.y < caption.y) and other.lines[0].pictured == region.lines[0].pictured
        for other in others
    )


def _distance(one: Box, other: Box, walls: list[Box]) -> float:
    """The space between two boxes that lie one over the other, if nothing stands in it."""
    if one.x_overlap(other) <= 0:
        return math.inf
    upper, lower = sorted((one, other), key=lambda box: box.y)
    between = Box(max(one.left, other.left), upper.bottom, min(one.right, other.right), lower.top)
    if any(between.top < wall.y < between.bottom and wall.x_overlap(between) > 0 for wall in walls):
        return math.inf
    return max(between.height, 0)
