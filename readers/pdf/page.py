"""What stands on a page: words, lines and rules. Places are in points, and `y` grows down the page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, takewhile

from paperatlas.markup import script_text
from paperatlas.readers.pdf.spelling import ACCENTS, mend

# The share of its size by which type stands above and below its baseline.
ASCENT, DESCENT = 0.7, 0.2
# In ems. No space between two words of a sentence is as wide.
WIDE_GAP = 1.3
_SCRIPT_GAP = 0.2


@dataclass(eq=False)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def x_overlap(self, other: "Box") -> float:
        """The width that the two share. It is negative where they lie apart."""
        return min(self.right, other.right) - max(self.left, other.left)

    def y_gap(self, other: "Box") -> float:
        """The height of the space between the two. It is negative where they lie side by side."""
        return max(self.top, other.top) - min(self.bottom, other.bottom)

    def holds(self, other: "Box", margin: float = 0) -> bool:
        """Whether the other's centre lies in this box."""
        return self.left - margin <= other.x <= self.right + margin and self.top <= other.y <= self.bottom


def edges(boxes: Sequence[Box]) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of the least box that holds them all."""
    return (
        min([box.left for box in boxes]),
        min([box.top for box in boxes]),
        max([box.right for box in boxes]),
        max([box.bottom for box in boxes]),
    )


@dataclass(eq=False)
class Word(Box):
    """Characters in one font with no space among them. "BERT" and its subscript are two words."""

    text: str
    baseline: float
    size: float
    #: Whether a space stands before it.
    spaced: bool
    bold: bool
    italic: bool
    math: bool
    #: Whether it runs in another direction than the page's text.
    turned: bool
    #: Whether it is part of an included picture.
    pictured: bool

    def rise_over(self, other: "Word") -> float:
        """How far this is raised as a script beside the other, in the other's ems. A subscript's is negative."""
        rise = (other.baseline - self.baseline) / other.size
        return rise if self.size < 0.9 * other.size and 0.08 < abs(rise) < 0.7 else 0


def text_of(words: Sequence[Word]) -> str:
    """The words as plain text, with scripts written as every reader writes them: "10^4", "BERT_BASE"."""
    parts = []
    at, base = 0, None
    while at < len(words):
        word = words[at]
        if base and word.size < base.size and (script := _script(words, at, base)):
            parts.append(script_text("^" if word.rise_over(base) > 0 else "_", text_of(script)))
            at += len(script)
        else:
            parts.append(f" {word.text}" if at and word.spaced else word.text)
            at, base = at + 1, word
    return mend("".join(parts))


def _script(words: Sequence[Word], start: int, base: Word) -> list[Word]:
    """The words from `start` on that are one superscript or subscript of the base."""
    rise = words[start].rise_over(base)
    if not rise or words[start].left - base.right > _SCRIPT_GAP * base.size:
        return []
    return list(takewhile(lambda word: abs(word.rise_over(base) - rise) < 0.08, words[start:]))


def share(words: Iterable[Word], among: Iterable[Word]) -> float:
    """The part of all the characters that these words hold."""
    return sum(len(word.text) for word in words) / max(sum(len(word.text) for word in among), 1)


class Line(Box):
    """Words that follow one another on one baseline, however far apart: a line of a column, or a row of a table."""

    def __init__(self, words: Sequence[Word], page: int) -> None:
        self.words = words
        self.page = page
        main = max(words, key=lambda word: len(word.text) * word.size**2)
        self.baseline, self.size, self.turned, self.pictured = main.baseline, main.size, main.turned, main.pictured
        left, top, right, bottom = edges(words)
        super().__init__(left, top if self.turned else main.top, right, bottom if self.turned else main.bottom)

    @cached_property
    def text(self) -> str:
        return text_of(self.words)

    @cached_property
    def bold(self) -> bool:
        worded = [word for word in self.words if not word.math]
        return share((word for word in worded if word.bold), worded) > 0.8

    @cached_property
    def wide_gaps(self) -> int:
        return sum(word.left - before.right > WIDE_GAP * self.size for before, word in pairwise(self.words))

    @cached_property
    def is_wordy(self) -> bool:
        """Whether it could be a line of running text, and not one of numbers or a formula."""
        letters = sum(map(str.isalpha, "".join([word.text for word in self.words if not word.math])))
        return letters > 0.4 * len(self.text) and not self.turned

    def follows(self, other: "Line", pitch: float) -> bool:
        """Whether this is the next line under the other, at most `pitch` ems lower."""
        drop = self.baseline - other.baseline
        return self.page == other.page and 0 < drop < pitch * max(self.size, other.size) and self.x_overlap(other) > 0

    def pieces(self, gap: float) -> list["Line"]:
        """The line cut at each gap of so many ems."""
        runs = [[self.words[0]]]
        for before, word in pairwise(self.words):
            if word.left - before.right > gap * min(word.size, before.size):
                runs.append([])
            runs[-1].append(word)
        return [Line(run, self.page) for run in runs]


def lines_of(words: Iterable[Word], page: int) -> list[Line]:
    """Lines in the order in which the file draws them, which keeps columns and neighbouring tables apart."""
    runs: list[list[Word]] = []
    main = None  # the first word in the line's largest type
    for word in words:
        if main and word.text in ACCENTS and word.right < runs[-1][-1].right - word.size:
            continue  # drawn after its word, so that its letter cannot be told
        if main and _goes_on(runs[-1][-1], main, word):
            runs[-1].append(word)
            if word.size > 1.1 * main.size or (main.math and not word.math and word.size >= main.size):
                main = word
        else:
            runs.append([word])
            main = word
    return [Line(run, page) for run in runs]


def _goes_on(last: Word, main: Word, word: Word) -> bool:
    if word.turned or last.turned:
        return word.turned == last.turned and word.x_overlap(last) > 0 and word.y_gap(last) < word.size
    size = max(main.size, word.size)
    near = word.left - last.right < 0.6 * size  # a script, a fraction or a large operator leaves the baseline
    shift = abs(word.baseline - main.baseline)
    return word.left > last.right - 3 * size and shift < (0.9 if near else 0.45) * size


@dataclass(eq=False)
class Page:
    number: int
    lines: list[Line]
    #: Horizontal rules, from top to bottom.
    rules: list[Box] = field(default_factory=list)
    #: Vertical rules.
    bars: list[Box] = field(default_factory=list)
    #: Images and included drawings.
    pictures: list[Box] = field(default_factory=list)
    #: Boxes that are shaded or framed.
    panels: list[Box] = field(default_factory=list)

    def remove(self, lines: Iterable[Line]) -> None:
        unwanted = set(lines)
        self.lines = [line for line in self.lines if line not in unwanted]
