"""The phrases of a table gathered into the texts of its cells, before these have rows and columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from paperatlas.readers.pdf.page import Box, Line, edges, share
from paperatlas.readers.pdf.phrases import NUMBER, NUMERIC

_WRAP_PITCH = 1.45  # ems


@dataclass(eq=False)
class Block(Box):
    """The text of one cell. `rows` and `columns` are filled in as the grid is found."""

    lines: list[Line]
    rows: range = field(default=range(0))
    columns: range = field(default=range(0))

    @cached_property
    def is_numeric(self) -> bool:
        return bool(NUMERIC.fullmatch(self.lines[0].text))

    @property
    def size(self) -> float:
        return self.lines[0].size

    @property
    def bold(self) -> bool:
        """A bold number is seldom bold in what follows it."""
        words = [word for line in self.lines for word in line.words]
        if self.is_numeric:
            return next(word.bold for word in words if any(map(str.isdigit, word.text)))
        return share((word for word in words if word.bold), words) > 0.5


def blocks_of(phrases: Sequence[Line], rules: Sequence[Box]) -> list[Block]:
    """The cells in the order in which the file draws them. The lines of a wrapped cell follow one another in it."""
    groups = [[phrases[0]]]
    for at in range(1, len(phrases)):
        if _wraps(phrases, at, len(groups[-1]), rules):
            groups[-1].append(phrases[at])
        else:
            groups.append([phrases[at]])
    return [Block(*edges(group), group) for group in _unstacked(groups)]


def _unstacked(groups: list[list[Line]]) -> Iterator[list[Line]]:
    """Plain numbers that stand one under another in a cell are rows of their own, and so are the lines beside them."""
    stacks = [group for group in groups if len(group) > 1 and all(NUMBER.fullmatch(line.text) for line in group)]
    levels = {round(line.baseline) for stack in stacks for line in stack}
    for group in groups:
        if all(round(line.baseline) in levels for line in group):
            yield from ([line] for line in group)
        else:
            yield group


def _wraps(phrases: Sequence[Line], at: int, lines_so_far: int, rules: Sequence[Box]) -> bool:
    """Whether a phrase is the next line of the cell before it, and not the start of the next row."""
    above, phrase = phrases[at - 1], phrases[at]
    if phrase.turned or above.turned:
        return phrase.turned == above.turned and phrase.y_gap(above) < 0 and phrase.x_overlap(above) > -phrase.size / 2
    misalignment = min(abs(phrase.left - above.left), abs(phrase.x - above.x), abs(phrase.right - above.right))
    if not phrase.follows(above, _WRAP_PITCH) or misalignment > phrase.size / 2:
        return False
    if any(above.bottom < rule.y < phrase.top and rule.x_overlap(phrase) > 0.9 * phrase.width for rule in rules):
        return False
    first = phrases[at - lines_so_far]
    before = phrases[at - lines_so_far - 1] if at > lines_so_far else None
    after = phrases[at + 1] if at + 1 < len(phrases) else None
    has_left_neighbour = bool(before and before.right < phrase.left + 1 and before.bottom > first.top)
    if after and after.left > phrase.right and abs(after.baseline - phrase.baseline) < 0.2 * phrase.size:
        # The row goes on at this height, so a cell that began higher up must have been raised above its neighbour.
        return has_left_neighbour and before is not None and before.baseline > first.baseline + 0.2 * first.size
    return has_left_neighbour or _row_goes_on_above(phrases, at)


def _row_goes_on_above(phrases: Sequence[Line], at: int) -> bool:
    """Whether, after the lines that are stacked here, the file goes back up to draw the cell to their right."""
    for phrase, after in pairwise(phrases[at:]):
        if not after.follows(phrase, _WRAP_PITCH):
            return after.left > phrase.right and after.bottom < phrase.bottom - 0.2 * phrase.size
    return False
