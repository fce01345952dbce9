"""Where the tables of a page lie: between rules, in a box, or where lines have columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from paperatlas.readers.pdf.captions import Caption, opens_subcaption
from paperatlas.readers.pdf.layout import Layout
from paperatlas.readers.pdf.page import Box, Line, Page, edges
from paperatlas.readers.pdf.phrases import NUMERIC, phrases_of

_SHORTEST_FRAME = 45  # points; shorter rules are underlines and fraction bars
_MOST_RULES = 400  # a page with more holds a plot, so only its longest rules count
_MOST_PANELS = 20
_LEAST_OWN_ROWS = 3
# All in ems of the running text:
_EMPTY_BAND = 0.85  # two rules with nothing between them that lie further apart belong to two tables
_INNER_GAP = 2.2  # the most empty space within a ruled table
_ROW_GAP = 1.0  # between two rows that no rules enclose
_HUG = 0.7  # between a rule and the text that it encloses
_COLUMN_GAP = 0.65


@dataclass(eq=False)
class Region(Box):
    """The lines of one grid, in the order in which the file draws them."""

    lines: list[Line]
    caption: Caption | None = None
    subcaption: Caption | None = None

    @property
    def is_picture(self) -> bool:
        return self.lines[0].pictured

    @cached_property
    def has_columns(self) -> bool:
        return _has_columns(self.lines)


def find_regions(page: Page, captions: list[Caption], layout: Layout) -> list[Region]:
    """All that may be a grid. Without a caption nearby, it may as well be a box of text."""
    regions: list[Region] = []
    free = page.lines
    panels = sorted(page.panels, key=lambda panel: -panel.width * panel.height)[:_MOST_PANELS] if captions else []
    for frame in (*_frames(page, captions, layout), *panels):
        if any(region.holds(frame) for region in regions) or any(map(frame.holds, captions)):
            continue
        lines = [line for line in free if frame.holds(line)]
        if frame not in panels:
            lines = _grown(frame, lines, free, captions, page, layout)
        if sum(_is_row(line) for line in lines if not line.pictured) > _LEAST_OWN_ROWS:
            lines = [line for line in lines if not line.pictured]  # a plot may stand right above its table
        is_plot = any(line.pictured for line in lines) and sum(map(_is_row, lines)) < 0.6 * len(lines)
        if len(lines) > 1 and not is_plot:
            regions.append(Region(*edges([frame, *lines]), lines))
            taken = set(lines)
            free = [line for line in free if line not in taken]
    if any(caption.is_table for caption in captions):
        regions += _unruled([line for line in free if not line.pictured], layout)
    return regions


def joined(regions: list[Region], layout: Layout) -> list[Region]:
    """Rows of numbers with no header are the rest of the grid above them, where space parts its groups of rows."""
    kept: list[Region] = []
    for region in sorted(regions, key=lambda region: region.top):
        near = (
            o for o in kept if o.x_overlap(region) > 0.8 * region.width and o.y_gap(region) < _INNER_GAP * layout.size
        )
        upper = next((other for other in near if other.caption is region.caption), None)
        if upper and region.caption and not region.subcaption and _opens_with_numbers(region):
            upper.lines += region.lines
            upper.left, upper.top, upper.right, upper.bottom = edges([upper, region])
        else:
            kept.append(region)
    return kept


def _opens_with_numbers(region: Region) -> bool:
    cells = phrases_of(min(region.lines, key=lambda line: line.top), bars=())
    return sum(bool(NUMERIC.fullmatch(cell.text)) and "." in cell.text for cell in cells) >= max(2, len(cells) / 2)


def _is_row(line: Line) -> bool:
    """Whether a line has gaps between cells. A loose line of running text has wide spaces, but no narrow ones."""
    if line.wide_gaps:
        return True
    pieces = line.pieces(_COLUMN_GAP)
    return len(pieces) > 2 and (not line.is_wordy or any(" " in piece.text for piece in pieces))


def _has_columns(lines: list[Line]) -> bool:
    return sum(map(_is_row, lines)) > max(1, 0.3 * sum(not line.turned for line in lines))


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
    is_adrift = min(gaps[0], gaps[-1]) > _HUG * layout.size
    is_part = opens_subcaption(lines[0]) and max(gaps[0], gaps[-1]) > _HUG * layout.size
    if len(lines) < 4 and not any(map(_is_row, lines)) and (is_adrift or is_part):
        return False  # the caption of one of several grids
    if max(gaps) > _ROW_GAP * layout.size and sum(layout.is_prose(n) and layout.at_margin(n) for n in lines) > 1:
        return False
    is_snug = max(gaps[0], gaps[-1]) < _ROW_GAP * layout.size
    return max(gaps) < _INNER_GAP * layout.size * (2 if is_snug else 1)


def _grown(
    frame: Box, inside: list[Line], free: list[Line], captions: list[Caption], page: Page, layout: Layout
) -> list[Line]:
    """Add the rows above the first rule and below the last, for a table that is not closed by rules."""
    taken = set(inside)
    near = [box for box in (*free, *captions) if box not in taken and box.x_overlap(frame) > 0]
    above = list(_adjoining(frame, sorted((b for b in near if b.y < frame.top), key=lambda b: -b.bottom), layout))
    below = list(_adjoining(frame, sorted((b for b in near if b.y > frame.bottom), key=lambda b: b.top), layout))
    bars = [bar for bar in page.bars if frame.left < bar.x < frame.right]
    for side in (above, below):
        rows = [
            at
            for at, line in enumerate(side)
            if _is_row(line)
            or (side is above and line.left > frame.x)
            or any(bar.top < line.y < bar.bottom for bar in bars)
            or any(other is not line and other.y_gap(line) < 0 and other.x_overlap(line) < 0 for other in side)
        ]
        taken.update(side[: max(rows, default=-1) + 1])
    if inside and above and not min(inside, key=lambda line: line.top).is_wordy:
        taken.add(above[0])  # numbers need a header
    if taken.intersection(above):  # a header that spans columns is alone on its line
        taken.update(line for line in above if line.width < 0.7 * frame.width and not layout.at_margin(line))
    return [line for line in free if line in taken]


def _adjoining(frame: Box, nearest_first: list[Box], layout: Layout) -> Iterator[Line]:
    """The lines that follow one another closely from the frame on, and keep within its width."""
    reached = frame
    for box in nearest_first:
        is_within = box.left > frame.left - layout.size and box.right < frame.right + layout.size
        if not isinstance(box, Line) or not is_within or opens_subcaption(box):
            return
        if layout.is_prose(box) and not _is_row(box):
            return
        if box.y_gap(reached) > _ROW_GAP * min(layout.size, 1.2 * box.size):
            return
        reached = Box(*edges([reached, box]))
        yield box


def _unruled(lines: list[Line], layout: Layout) -> Iterator[Region]:
    runs: list[list[Line]] = [[]]
    for line in lines:
        # The label of a group of rows is drawn out of turn, so the gap is that to all the rows so far.
        if layout.is_prose(line) or (runs[-1] and line.y_gap(Box(*edges(runs[-1]))) > _ROW_GAP * layout.size):
            runs.append([])
        if not layout.is_prose(line) and (runs[-1] or _is_row(line)):
            runs[-1].append(line)
    for run in filter(_has_columns, runs):
        while not _is_row(run[-1]):
            run.pop()
        yield Region(*edges(run), run)
