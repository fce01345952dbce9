"""The running text of a page in reading order, as runs of lines that stand one under another."""

from dataclasses import dataclass
from itertools import pairwise

from paperatlas.readers.pdf.layout import Layout
from paperatlas.readers.pdf.page import Box, Line, Page, edges

_GUTTER = 0.9  # ems, at least


@dataclass(eq=False)
class Run(Box):
    """Lines of one size of type with no extra space among them."""

    lines: list[Line]


def reading_order(page: Page, layout: Layout) -> list[Line]:
    """The left column before the right, in each stretch between lines that cross the page."""
    lines = [line for line in page.lines if not line.turned and not line.pictured]
    second = next((left for left in sorted(layout.margins) if left > min(layout.margins) + layout.width), None)
    if second is None:
        return sorted(lines, key=lambda line: round(line.baseline)) if _is_shuffled(lines) else lines
    gutter = second - 0.6 * layout.size
    lines = [part for line in lines for part in _cut_at(gutter, line)]
    crossing = [line.baseline for line in lines if line.left < gutter - layout.size and line.right > second]

    def place(line: Line) -> tuple[int, bool]:
        crosses = line.left < gutter - layout.size and line.right > second
        return 2 * sum(y < line.baseline - 1 for y in crossing) + crosses, line.left > gutter - layout.size

    return sorted(lines, key=place)


def _is_shuffled(lines: list[Line]) -> bool:
    """Whether the file draws the lines of one column in another order than they are read."""
    return sum(line.baseline < before.baseline - 2 * line.size for before, line in pairwise(lines)) > len(lines) / 3


def _cut_at(gutter: float, line: Line) -> list[Line]:
    """Some files draw across both columns, line by line."""
    if line.left < gutter < line.right:
        for at, (before, word) in enumerate(pairwise(line.words), 1):
            if before.right < gutter < word.left and word.left - before.right > _GUTTER * line.size:
                return [Line(line.words[:at], line.page), Line(line.words[at:], line.page)]
    return [line]


def runs_of(lines: list[Line], layout: Layout) -> list[Run]:
    groups: list[list[Line]] = []
    for line in _mended(lines):
        last = groups[-1][-1] if groups else None
        if last and line.follows(last, 1.18 * layout.pitch) and abs(line.size - last.size) < 0.06 * last.size:
            groups[-1].append(line)
        else:
            groups.append([line])
    return [Run(*edges(group), group) for group in groups]


def _mended(lines: list[Line]) -> list[Line]:
    """Join the parts into which a tall formula has broken a line."""
    mended = lines[:1]
    for line in lines[1:]:
        last = mended[-1]
        size = max(last.size, line.size)
        if abs(line.baseline - last.baseline) < size and -2 * size < line.left - last.right < size:
            mended[-1] = Line([*last.words, *line.words], line.page)
        else:
            mended.append(line)
    return mended
