"""What holds for a whole paper: the type and the margins of its running text, and what stands outside them."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import mode

from paperatlas.readers.pdf.page import Box, Line, Page, Word, edges

_LEAST_LINE_NUMBERS = 5
_EDGE_LINES = 3  # the most lines of a running head or foot
_PAGE_NUMBER = re.compile(r"(?:page )?[-– ]*\d{1,5}[-– ]*(?:(?:of|/) ?\d+)?", re.I)
_NUMBERS = re.compile(r"[\d\s]+")


@dataclass(frozen=True)
class Layout:
    """The size of the running text, its line pitch in ems, the width of a column, and the left edge of each."""

    size: float
    pitch: float
    width: float
    margins: tuple[float, ...]

    def in_body_type(self, line: Line) -> bool:
        return abs(line.size - self.size) < 0.035 * self.size

    def is_small(self, line: Line) -> bool:
        return line.size < 0.95 * self.size

    def at_margin(self, line: Box, indent: float = 0.3) -> bool:
        """Whether the line starts at most `indent` ems within a column."""
        return any(-0.3 < (line.left - margin) / self.size < indent for margin in self.margins)

    def is_prose(self, line: Line) -> bool:
        """Whether this is clearly a full line of the running text."""
        is_full = line.width > 0.85 * self.width and self.at_margin(line, indent=2.6)
        return is_full and self.in_body_type(line) and not line.wide_gaps and line.is_wordy


def measure(pages: Sequence[Page]) -> Layout | None:
    """None for pages that have no running text."""
    lines = [line for page in pages for line in page.lines if len(line.words) > 4 and line.is_wordy]
    lines = [line for line in lines if not line.pictured] or lines
    if not lines:
        return None
    # The first pages count, since the references and appendices may be longer than the paper, and in other type.
    opening = [line for line in lines if line.page < lines[0].page + 5]
    size = mode(round(line.size, 1) for line in opening) or lines[0].size
    body = [line for line in opening if abs(line.size - size) < 0.035 * size] or opening
    drops = [line.baseline - before.baseline for before, line in pairwise(body) if line.follows(before, 3)]
    pitch = mode(round(drop / size, 2) for drop in drops) if drops else 1.2
    width = mode(round(line.width / 4) * 4 for line in body)
    starts = Counter(round(line.left) for line in lines if abs(line.width - width) < 0.02 * width + 2)
    margins = tuple(left for left, count in starts.most_common(4) if count > 0.08 * starts.total())
    return Layout(size, pitch, width, margins)


def remove_line_numbers(page: Page) -> None:
    """Line numbers count up, one under another, where nothing else stands."""
    numbers = [word for line in page.lines for word in {line.words[0], line.words[-1]} if word.text.isdecimal()]
    if len(numbers) < _LEAST_LINE_NUMBERS:
        return
    stacks: list[list[Word]] = []
    for word in sorted(numbers, key=lambda word: word.x):
        if not stacks or word.x_overlap(stacks[-1][-1]) <= 0:
            stacks.append([])
        stacks[-1].append(word)
    unwanted = {word for stack in stacks if _numbers_lines(stack, page) for word in stack}
    if unwanted:
        kept = ([word for word in line.words if word not in unwanted] for line in page.lines)
        page.lines = [Line(words, page.number) for words in kept if words]


def _numbers_lines(stack: list[Word], page: Page) -> bool:
    values = [int(word.text[:9]) for word in sorted(stack, key=lambda word: word.baseline)]
    steps = sum(after - before in (1, 5) for before, after in pairwise(values))
    if steps < max(_LEAST_LINE_NUMBERS - 1, 0.7 * len(values)):
        return False
    strip = Box(*edges(stack))
    others = sum(strip.holds(word) for line in page.lines for word in line.words) - len(stack)
    is_ruled = any(rule.left < strip.x < rule.right for rule in page.rules)
    return others < 0.1 * len(stack) and not is_ruled


def remove_running_heads(pages: Sequence[Page], layout: Layout) -> None:
    """Remove page numbers, and the lines at the top or the foot that other pages repeat in the same place."""
    places: defaultdict[tuple[str, int], list[Line]] = defaultdict(list)
    for page in pages:
        for line in _outermost(page, layout):
            words = "" if _PAGE_NUMBER.fullmatch(line.text) else _NUMBERS.sub("", line.text)
            places[words, round(line.baseline / 4)].append(line)
    least = 2 if len(pages) < 8 else 3
    unwanted = {
        line
        for (words, _), lines in places.items()
        if not words or len({line.page for line in lines}) >= max(least, len(pages) // 5)
        for line in lines
    }
    for page in pages:
        heads = [line for line in page.lines if line in unwanted]
        page.remove(heads)
        page.rules = [rule for rule in page.rules if not any(_underlines(rule, head, page) for head in heads)]


def _outermost(page: Page, layout: Layout) -> list[Line]:
    """The first and the last few lines, where space sets them off from the rest."""
    lines = sorted((line for line in page.lines if not line.turned), key=lambda line: line.baseline)
    found = []
    for ordered in (lines, lines[::-1]):
        gaps = [line.y_gap(before) for before, line in pairwise(ordered[: _EDGE_LINES + 1])]
        found += ordered[: max((at + 1 for at, gap in enumerate(gaps) if gap > 0.6 * layout.size), default=0)]
    return [line for line in found if line.wide_gaps < 3 and not _is_ruled_in(line, page)]


def _is_ruled_in(line: Line, page: Page) -> bool:
    """A table's header may recur at the top of many pages, but it has rules on both sides."""
    crossing = [rule.y for rule in page.rules if rule.x_overlap(line) > 0 and rule.y_gap(line) < 3 * line.size]
    return any(y < line.y for y in crossing) and any(y > line.y for y in crossing)


def _underlines(rule: Box, head: Line, page: Page) -> bool:
    return rule.y_gap(head) < head.size and rule in (page.rules[0], page.rules[-1])
