"""The words of a table gathered into the texts of its cells, before these have rows and columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from paperatlas.readers.pdf.page import Box, Line, Word, edges, share, text_of
from paperatlas.readers.pdf.tracks import Extent

_NUMBER = re.compile(r"[-+−–~∼≈<>$]?\d*[.,]?\d[\d,.]*[%kKMBGTx×]?[*∗†‡]*")
_NUMERIC = re.compile(r"[^\w]{0,3}\d[\W\d]*(?:[a-zA-Z]{1,2}\b[\W\d]*)?")
_JOINERS = ("±", "/", "→", "+/-")
# All in ems:
_CELL_GAP = 0.58  # wider than a space between words
_TIGHT_GAP = 0.42  # enough where the other rows have a gap too
_WORD_SPACE = 0.28  # enough in a header with one word for each column
_NUMBER_GAP = 0.2  # enough between two numbers
_LOOSE_GAP = 1.0  # justified text, typewriter type and the space round "±" stay under this
_WRAP_PITCH = 1.45


@dataclass(eq=False)
class Block(Box):
    """The text of one cell. `rows` and `columns` are filled in as the grid is found."""

    lines: list[Line]
    rows: range = field(default=range(0))
    columns: range = field(default=range(0))

    @cached_property
    def is_numeric(self) -> bool:
        return bool(_NUMERIC.fullmatch(self.lines[0].text))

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


def blocks_of(lines: Sequence[Line], rules: Sequence[Box], bars: Sequence[Box]) -> list[Block]:
    """The cells in the order in which the file draws them. The lines of a wrapped cell follow one another in it."""
    phrases = [phrase for line in lines for phrase in _phrases(line, bars)]
    groups = [phrases[:1]]
    for at in range(1, len(phrases)):
        if _wraps(phrases, at, len(groups[-1]), rules):
            groups[-1].append(phrases[at])
        else:
            groups.append([phrases[at]])
    return [Block(*edges(group), group) for group in _unstacked(groups)]


def _unstacked(groups: list[list[Line]]) -> Iterator[list[Line]]:
    """Plain numbers that stand one under another in a cell are rows of their own, and so are the lines beside them."""
    stacks = [group for group in groups if len(group) > 1 and all(_NUMBER.fullmatch(line.text) for line in group)]
    levels = {round(line.baseline) for stack in stacks for line in stack}
    for group in groups:
        if all(round(line.baseline) in levels for line in group):
            yield from ([line] for line in group)
        else:
            yield group


def _phrases(line: Line, bars: Sequence[Box]) -> list[Line]:
    if line.turned:
        return [line]
    crossing = [bar.x for bar in bars if bar.top < line.y < bar.bottom]
    least = _LOOSE_GAP * 1.5 if _is_sentence(line) else 0
    runs = [[line.words[0]]]
    for at, (before, word) in enumerate(pairwise(line.words), 1):
        is_barred = word.spaced and any(before.right - 1 < x < word.left + 1 for x in crossing)
        is_open = word.spaced and word.left - before.right > least * line.size
        if is_barred or (is_open and _parts(runs[-1], line.words[at : at + 4], line.size)):
            runs.append([])
        runs[-1].append(word)
    return [Line(run, line.page) for run in runs]


def _is_sentence(line: Line) -> bool:
    """Justified text and typewriter type have spaces as wide as the gaps between columns."""
    spaced = [word for word in line.words if word.spaced]
    return len(spaced) > 6 and sum(word.text.islower() for word in spaced) > 0.6 * len(spaced) and line.is_wordy


def cut_at_columns(block: Block, columns: list[Extent], is_header: bool) -> list[Block]:
    """Part the cells of a tight table that were too close to be told apart before the columns were known."""
    line = block.lines[0]
    if len(block.columns) < 2 or len(block.lines) > 1 or line.turned:
        return [block]
    gaps = [(at, Extent(before.right, word.left)) for at, (before, word) in enumerate(pairwise(line.words), 1)]
    gaps = [(at, gap) for at, gap in gaps if line.words[at].spaced]
    word_a_column = is_header and len(gaps) == len(block.columns) - 1 > 1
    cuts = []
    for column in block.columns[1:]:
        gutter = Extent(columns[column - 1].end, columns[column].start)
        for at, gap in gaps:
            is_wide = gap.end - gap.start > (_WORD_SPACE if word_a_column else _TIGHT_GAP) * line.size
            is_number = not is_header and bool(_NUMBER.fullmatch(line.words[at].text))
            if gap.overlap(gutter) > 0 and (is_wide or is_number):
                cuts.append(at)
                break
    if len(set(cuts)) < len(block.columns) - 1:
        return [block]
    parts = [Line(line.words[start:end], line.page) for start, end in pairwise([0, *cuts, len(line.words)])]
    return [Block(*edges([part]), [part], block.rows) for part in parts]


def _parts(run: Sequence[Word], ahead: Sequence[Word], size: float) -> bool:
    """Whether a cell ends between these words."""
    before, word = run[-1], ahead[0]
    gap = (word.left - before.right) / max(size, before.size, word.size)
    if word.text.startswith("±") or before.text.endswith("±"):
        return gap > 3 * _LOOSE_GAP or (gap > _LOOSE_GAP and not _NUMERIC.match(text_of(ahead)))
    if word.text in _JOINERS or before.text in _JOINERS or word.text.startswith(("(", "[")):
        return gap > _LOOSE_GAP
    if gap > _CELL_GAP:
        in_sentence = word.text[0].islower() and len(run) > 1 and not _NUMERIC.fullmatch(before.text)
        return gap > _LOOSE_GAP or not in_sentence
    if gap < _NUMBER_GAP or word.size < 0.9 * size or not _NUMBER.fullmatch(word.text):
        return False
    last = text_of(run)
    return "." in word.text and bool(_NUMERIC.fullmatch(last)) and not last.endswith((",", "-", "–", "+", "×"))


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
