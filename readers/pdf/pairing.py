"""Which caption each grid belongs to. Captions stand above or below, and one may serve several grids."""

import math
from collections.abc import Callable

from paperatlas.readers.pdf.captions import Caption
from paperatlas.readers.pdf.layout import Layout
from paperatlas.readers.pdf.page import Box, Line, Page, edges
from paperatlas.readers.pdf.regions import Region

_LEAST_OVERLAP = 0.25  # of the narrower
_REACH = 4.5  # ems between a grid and its caption, or the next grid under the same caption
_NOTES_REACH = 12  # the same where the file draws one after the other, with at most the table's notes between


def pair(regions: list[Region], captions: list[Caption], page: Page, drawn: list[Line], layout: Layout) -> None:
    """Set each region's `caption` and `subcaption`. `drawn` is all the page's lines, in the file's order."""
    within = {line for region in regions for line in region.lines}
    prose = [line for line in page.lines if line not in within and layout.is_prose(line)]
    main = [caption for caption in captions if caption.label]
    walls: list[Box] = [*prose, *main]
    stops = {*prose, *(line for caption in main for line in caption.lines)}

    def distance(one: Caption | Region, other: Region) -> float:
        """In ems, or infinite where the two cannot belong together."""
        if (gap := _space_between(one, other, walls) / layout.size) < _REACH:
            return gap
        gap = max(one.y_gap(other) / layout.size, 0)
        is_level = isinstance(one, Caption) and one.y_gap(other) < -layout.size and one.x_overlap(other) > 0
        return _REACH + gap if gap < _NOTES_REACH and not is_level and _in_turn(one, other, drawn, stops) else math.inf

    for part, region in _matches([caption for caption in captions if not caption.label], regions, distance):
        region.subcaption = part
        region.left, region.top, region.right, region.bottom = edges([region, part])
    # Where the nearest pairs leave a grid without a caption, all captions may stand above, or all below.
    least, best = math.inf, []
    for rule in (distance, _one_side(distance, above=True), _one_side(distance, above=False)):
        _assign(regions, main, rule)
        left_over = sum(len(region.lines) for region in regions if region.has_columns and not region.caption)
        if left_over < least:
            least, best = left_over, [region.caption for region in regions]
        if not left_over:
            break
    for region, caption in zip(regions, best, strict=True):
        region.caption = caption


Distance = Callable[[Caption | Region, Region], float]


def _one_side(distance: Distance, above: bool) -> Distance:
    """The distance, where the captions of tables stand only above their grids, or only below."""

    def one_sided(one: Caption | Region, other: Region) -> float:
        is_wrong = isinstance(one, Caption) and one.is_table and (one.y < other.y) != above
        return math.inf if is_wrong else distance(one, other)

    return one_sided


def _assign(regions: list[Region], captions: list[Caption], distance: Distance) -> None:
    matched = {region: caption for caption, region in _matches(captions, regions, distance)}
    for region in regions:
        region.caption = matched.get(region)
    _spread(regions, captions, distance)


def _matches(captions: list[Caption], regions: list[Region], distance: Distance) -> list[tuple[Caption, Region]]:
    """One grid for each caption. A grid between two captions goes to the table that has nothing else."""
    gaps = {(caption, region): distance(caption, region) for caption in captions for region in regions}
    pairs = [pair for pair, gap in gaps.items() if gap < math.inf]
    in_figures = {region for caption, region in pairs if not caption.is_table and region.is_picture}
    pairs = [(caption, region) for caption, region in pairs if not (caption.is_table and region in in_figures)]
    pairs.sort(key=lambda pair: (not _is_likely(*pair), gaps[pair]))
    matches = []
    while pairs:
        tables = [pair for pair in pairs if pair[0].is_table and gaps[pair] < _REACH]
        only_choices = [pair for pair in tables if sum(other[0] is pair[0] for other in tables) == 1]
        only_claims = [pair for pair in tables if sum(other[1] is pair[1] for other in pairs) == 1]
        caption, region = (only_choices or [pair for pair in only_claims if pair[1].has_columns] or pairs)[0]
        matches.append((caption, region))
        pairs = [pair for pair in pairs if pair[0] is not caption and pair[1] is not region]
    return matches


def _is_likely(caption: Caption, region: Region) -> bool:
    """A figure's caption stands below it, and a table is seldom a picture."""
    if not caption.label:
        return True
    return not region.is_picture if caption.is_table else region.y < caption.y


def _spread(regions: list[Region], captions: list[Caption], distance: Distance) -> None:
    """The grids that are left join the nearest caption, or the nearest grid that has one."""
    while True:
        owners: list[tuple[Caption | Region, Caption]] = [(caption, caption) for caption in captions]
        owners += [(region, region.caption) for region in regions if region.caption]
        steps = [
            (distance(neighbour, region), region, caption)
            for region in regions
            if not region.caption
            for neighbour, caption in owners
            if _is_like_its_others(region, caption, regions)
        ]
        gap, region, caption = min(steps, key=lambda step: step[0], default=(math.inf, None, None))
        if not region or gap == math.inf:
            return
        region.caption = caption


def _is_like_its_others(region: Region, caption: Caption, regions: list[Region]) -> bool:
    """Whether the region is on the same side of the caption as the caption's other grids, and of their kind."""
    others = [other for other in regions if other.caption is caption]
    if caption.is_table and not region.has_columns and not region.subcaption:
        return False
    return all((o.y < caption.y) == (region.y < caption.y) and o.is_picture == region.is_picture for o in others)


def _space_between(one: Box, other: Box, walls: list[Box]) -> float:
    """The space between two boxes that lie one over the other, if nothing stands in it."""
    if one.x_overlap(other) < _LEAST_OVERLAP * min(one.width, other.width):
        return math.inf
    upper, lower = sorted((one, other), key=lambda box: box.y)
    between = Box(max(one.left, other.left), upper.bottom, min(one.right, other.right), lower.top)
    if any(between.top < wall.y < between.bottom and wall.x_overlap(between) > 0 for wall in walls):
        return math.inf
    return max(between.height, 0)


def _in_turn(one: Caption | Region, other: Region, drawn: list[Line], stops: set[Line]) -> bool:
    """Whether the file draws no running text and no other caption between the two."""
    first, second = sorted((one, other), key=lambda part: drawn.index(part.lines[0]))
    return stops.isdisjoint(drawn[drawn.index(first.lines[-1]) + 1 : drawn.index(second.lines[0])])
