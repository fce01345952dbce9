"""The lines of a table cut where one cell ends and the next begins."""

import re
from collections.abc import Sequence
from itertools import pairwise

from paperatlas.readers.pdf.page import Box, Line, Word, edges, text_of
from paperatlas.readers.pdf.tracks import Extent, touched_by

NUMBER = re.compile(r"[-+−–~∼≈<>$]?\d*[.,]?\d[\d,.]*[%kKMBGTx×]?[*∗†‡]*")
NUMERIC = re.compile(r"[^\w]{0,3}\d[\W\d]*(?:[a-zA-Z]{1,2}\b[\W\d]*)?")
_JOINERS = ("±", "/", "→", "+/-")
_TRAILERS = ("↑", "↓", "/", "±")  # what belongs to the word before it
_MOST_WORDS_IN_TIGHT_CELL = 8
# All in ems:
_CELL_GAP = 0.58  # wider than a space between words
_TIGHT_GAP = 0.42  # enough where the other rows have a gap too
_WORD_SPACE = 0.28  # enough in a header with one word for each column
_NUMBER_GAP = 0.2  # enough between two numbers
_LOOSE_GAP = 1.0  # justified text, typewriter type and the space round "±" stay under this
_STEP = 0.3  # by which the first line of a cell of two lines stands above its neighbours
_CENTRED, _FLUSH = 0.15, 0.08  # by which a text may miss the middle, or the edge, of its column


def phrases_of(line: Line, bars: Sequence[Box]) -> list[Line]:
    """The line cut at its wide gaps and at vertical rules."""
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


def _parts(run: Sequence[Word], ahead: Sequence[Word], size: float) -> bool:
    """Whether a cell ends between these words."""
    before, word = run[-1], ahead[0]
    gap = (word.left - before.right) / max(size, before.size, word.size)
    if _steps(run[0], word):
        return True
    if word.text.startswith("±") or before.text.endswith("±"):
        return gap > 3 * _LOOSE_GAP or (gap > _LOOSE_GAP and not NUMERIC.match(text_of(ahead)))
    if word.text in _JOINERS or before.text in _JOINERS or word.text.startswith(("(", "[")):
        return gap > _LOOSE_GAP
    if gap > _CELL_GAP:
        in_sentence = word.text[0].islower() and len(run) > 1 and not NUMERIC.fullmatch(before.text)
        return gap > _LOOSE_GAP or not in_sentence
    if gap < _NUMBER_GAP or word.size < 0.9 * size or not _is_number(word):
        return False
    last = text_of(run)
    return "." in word.text and bool(NUMERIC.fullmatch(last)) and not last.endswith((",", "-", "–", "+", "×", "↑", "↓"))


def _is_number(word: Word) -> bool:
    """One number, or several with slashes between them."""
    return bool(NUMBER.fullmatch(word.text.partition("/")[0]))


def _steps(first: Word, word: Word) -> bool:
    is_plain = first.size == word.size and not first.math and not word.math
    return is_plain and abs(word.baseline - first.baseline) > _STEP * word.size


def cut_at_gutters(phrase: Line, columns: list[Extent], is_header: bool) -> list[Line]:
    """Part the cells of a tight table, where a phrase has a fair gap between each two of its columns."""
    span = touched_by(Extent(phrase.left, phrase.right), columns)
    gaps = [(at, Extent(before.right, word.left)) for at, (before, word) in enumerate(pairwise(phrase.words), 1)]
    gaps = [
        (at, gap) for at, gap in gaps if phrase.words[at].spaced and not phrase.words[at].text.startswith(_TRAILERS)
    ]
    word_a_column = is_header and len(gaps) == len(span) - 1 > 1
    cuts = set()
    for column in span[1:]:
        gutter = Extent(columns[column - 1].end, columns[column].start)
        for at, gap in gaps:
            is_wide = gap.end - gap.start > (_WORD_SPACE if word_a_column else _TIGHT_GAP) * phrase.size
            is_number = not is_header and _is_number(phrase.words[at])
            if gap.overlap(gutter) > 0 and (is_wide or is_number):
                cuts.add(at)
                break
    uncut = len(span) - 1 - len(cuts)  # a header may span the columns that are left
    if uncut and (not is_header or (word_a_column and uncut > len(span) // 4)):
        return [phrase]
    bounds = [0, *sorted(cuts), len(phrase.words)]
    return [Line(phrase.words[start:end], phrase.page) for start, end in pairwise(bounds)]


def cut_by_alignment(phrase: Line, columns: list[Extent]) -> list[Line]:
    """Part cells that stand no further apart than words, where each part is centred on a column or flush with it."""
    span = touched_by(Extent(phrase.left, phrase.right), columns)
    parts: list[list[Word]] = []
    rest = list(phrase.words)
    for column in columns[span.start : span.stop - 1]:
        following = columns[span.start + len(parts) + 1]
        fitting = [
            at for at in _ends(rest)[:-1] if _is_aligned(rest[:at], column) and _starts_cell(rest[at:], following)
        ]
        if not fitting:
            return [phrase]
        parts.append(rest[: fitting[0]])
        rest = rest[fitting[0] :]
    if not parts or not _is_aligned(rest, columns[span[-1]]):
        return [phrase]
    return [Line(words, phrase.page) for words in (*parts, rest)]


def _starts_cell(words: Sequence[Word], column: Extent) -> bool:
    return any(_is_aligned(words[:at], column) for at in _ends(words))


def _ends(words: Sequence[Word]) -> list[int]:
    """Where a cell that starts with these words may end. Cells may touch, but a script stays with its base."""
    ends = [
        at
        for at, word in enumerate(words[:_MOST_WORDS_IN_TIGHT_CELL])
        if at and not word.text.startswith(_TRAILERS) and (word.spaced or _is_new_word(words[0], word))
    ]
    return [*ends, len(words)]


def _is_new_word(first: Word, word: Word) -> bool:
    return word.size == first.size and word.text[0].isupper()


def _is_aligned(words: Sequence[Word], column: Extent) -> bool:
    text, size = Box(*edges(words)), max(word.size for word in words)
    is_flush = min(abs(text.left - column.start), abs(text.right - column.end)) < _FLUSH * size
    return is_flush or abs(text.x - column.middle) < _CENTRED * size
