"""Finding the title and the abstract on a paper's first pages, by where the text stands and how large it is."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from paperatlas.readers.byline import names_in
from paperatlas.readers.lists.markers import ends_sentence
from paperatlas.readers.pdf.footnotes import without_calls
from paperatlas.readers.pdf.page import Line, Page
from paperatlas.readers.wrapping import unwrap

_HEADING = re.compile(r"(?:A ?(?i:b ?s ?t ?r ?a ?c ?t)|Summary|SUMMARY)(?: ?[.:—–]+ ?| ?- |$| (?=[A-Z][a-z]* [a-z]))")
_AFTER = re.compile(
    r"(?:(?:1|I)\.? ?)?introduction\.?$|(?:key ?words?|index terms)(?: and phrases)?(?: ?[:.—–-]|$| (?-i:[A-Z]))"
    r"|ccs concepts|acm reference format|©",
    re.I,
)
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table) ?\d+[.:]")
_COLUMN_GAP = 1.1  # ems
_LEAST_LETTERS = 20
_LEAST_OWN_LINES = 10  # outside pictures; with fewer, the page itself may be a picture under a stamp
_TITLE_SIZE = 13  # points, at least
_MOST_TITLE_LINES = 5


class Piece(NamedTuple):
    """A line, or the part of one that lies in one column. `y` is its baseline, counted upwards."""

    text: str
    left: float
    right: float
    y: float
    size: float
    largest: float
    line: Line


class Front(NamedTuple):
    title: str
    abstract: str
    #: Whether a heading marks the abstract.
    headed: bool
    #: The page on which the abstract starts.
    page: int | None
    title_line: Line
    #: What stands between the title and the abstract.
    byline: list[Line]
    #: The first and the last line of the abstract with its heading. Both are the title's last where there is none.
    start: Line
    end: Line


def read_front(first_pages: Sequence[Page]) -> Front | None:
    """None for pages without words."""
    pages = [pieces for page in first_pages if (pieces := _pieces(page))]
    context = " ".join(piece.text for page in pages for piece in page)
    if sum(map(str.isalpha, context)) < _LEAST_LETTERS:
        return None
    title, abstract, heading = _title_and_abstract(pages, context)
    first, last = (title[0], title[-1]) if title else (pages[0][0], pages[0][0])
    start = heading or next(iter(abstract), last)
    lines = next(page.lines for page in first_pages if page.number == last.line.page)
    below = [line for line in lines if line.top > -last.y and not line.turned]
    return Front(
        title=_text(title, context).rstrip("^*⋆†‡ "),
        abstract=_text(abstract, context),
        headed=heading is not None,
        page=abstract[0].line.page if abstract else None,
        title_line=first.line,
        byline=[line for line in below if line.page < start.line.page or line.bottom < start.line.top],
        start=start.line,
        end=(abstract[-1] if abstract else last).line,
    )


def _pieces(page: Page) -> list[Piece]:
    """The upright text from top to bottom, cut at gaps as wide as that between columns."""
    own = [line for line in page.lines if not line.pictured]
    lines = without_calls(own if len(own) > _LEAST_OWN_LINES else page.lines)
    parts = [part for line in lines if not line.turned for part in line.pieces(_COLUMN_GAP)]
    pieces = [
        Piece(part.text, part.left, part.right, -part.baseline, part.size, max(word.size for word in part.words), part)
        for part in parts
    ]
    return sorted(pieces, key=lambda piece: (-piece.y, piece.left))


def _title_and_abstract(pages: list[list[Piece]], context: str) -> tuple[list[Piece], list[Piece], Piece | None]:
    """The lines of the title, those of the abstract, and the heading that marks it."""
    for number, page in enumerate(pages):
        for piece in page:
            if heading := _HEADING.match(piece.text):
                rest = piece._replace(text=piece.text[heading.end() :])
                lines = _abstract(rest, page, pages[number + 1] if number + 1 < len(pages) else [])
                above = [other for other in page if other.y > piece.y + piece.size] or pages[0]
                return _title(above), lines, piece
    title = _title(pages[0])
    title_text = _text(title, context)
    for piece in [piece for piece in pages[0] if piece.text.count(" ") > 5 and piece.text not in title_text][:30]:
        lines = _abstract(piece, pages[0], [])
        words = _text(lines, context).split()
        if len(words) >= 40 and sum(map(str.islower, words)) > 0.6 * len(words):
            return title, lines, None
    return title, [], None


def _worded(piece: Piece) -> bool:
    """Whether this is more than the number of a page or a line."""
    return sum(map(str.isalpha, piece.text)) > 1


def _text(lines: Iterable[Piece], context: str) -> str:
    return unwrap((line.text for line in lines), typeset=True, context=context)


def _title(pieces: list[Piece]) -> list[Piece]:
    """The first run of lines in the largest type. A lone large word is a logo if anything else is large."""
    worded = list(filter(_worded, pieces))
    phrases = [piece for piece in worded if " " in piece.text]
    if not worded:
        return []
    size = max(piece.largest for piece in phrases or worded)
    if (biggest := max(piece.largest for piece in worded)) > size and size < _TITLE_SIZE:
        size = biggest
    lines = _first_run(worded, size)
    return _under_banner(lines[-1], worded) or lines


def _first_run(pieces: list[Piece], size: float) -> list[Piece]:
    lines = _lines(piece for piece in pieces if abs(piece.largest - size) < 0.5)
    end = next((at for at in range(1, len(lines)) if lines[at - 1].y - lines[at].y > 2 * size), len(lines))
    return lines[: min(end, _MOST_TITLE_LINES)]


def _under_banner(banner: Piece, pieces: list[Piece]) -> list[Piece]:
    """Other large type right above the authors: the title, where the largest is a journal's name or a note."""
    below = [piece for piece in pieces if piece.y < banner.y - banner.size]
    first = next((piece for piece in below if piece.largest >= _TITLE_SIZE), None)
    if not first or first.text.count(" ") < 2 or _names_people(first) or banner.y - first.y < 2 * banner.largest:
        return []
    if any(_names_people(piece) for piece in below if piece.y > first.y):
        return []
    lines = _first_run(below, first.largest)
    after = [piece for piece in below if piece.y < lines[-1].y - first.size / 2][:2]
    return lines if any(map(_names_people, after)) else []


def _names_people(piece: Piece) -> bool:
    return bool(names_in([piece.text])) and not piece.text.isupper() and ":" not in piece.text


def _abstract(start: Piece, page: list[Piece], next_page: list[Piece]) -> list[Piece]:
    """The lines from `start`, which is empty if the heading has a line to itself."""
    beside = [piece for piece in page if abs(piece.y - start.y) < 2 and 0 < piece.left - start.right < 2 * start.size]
    first = [start] if start.text else beside[:1]
    below = [piece for piece in page if piece.y < start.y - start.size / 2]
    under = [piece for piece in below if piece.left < start.right and piece.right > start.left]
    opening = [*first, *under][:3]
    if not opening:
        return []
    left, right = min(piece.left for piece in opening), max(piece.right for piece in opening)
    lines, ended = _paragraphs(_lines([*first, *_between(below, left, right)]))
    if ended or not lines:
        return lines
    last = lines[-1]
    cut = not ends_sentence(last.text) and last.right >= right - 4 * last.size
    lower = [piece for piece in _between(below, left, right) if piece.y < last.y - last.size and _worded(piece)]
    if not cut and any(piece.size > last.size - 0.3 for piece in lower):
        return lines
    # The column ran out. The abstract goes on in the next one or overleaf if that happened in mid-sentence,
    # or if more of the same type stands there before the introduction.
    next_column = [piece for piece in page if piece.left > right and piece.y < start.y + 2 * start.size]
    for pieces in (next_column, _between(next_page, left, right)):
        rest = _lines(filter(_worded, (p for p in pieces if abs(p.size - last.size) < 0.3 or _AFTER.match(p.text))))
        if rest and not _CAPTION.match(rest[0].text):
            more, ended = _paragraphs(rest)
            return lines + more if cut or ended else lines
    return lines


def _between(pieces: Iterable[Piece], left: float, right: float) -> list[Piece]:
    return [piece for piece in pieces if piece.right > left and piece.left < right]


def _lines(pieces: Iterable[Piece]) -> list[Piece]:
    """Join the pieces that share a baseline. They come from top to bottom."""
    rows: list[list[Piece]] = []
    for piece in pieces:
        if rows and abs(rows[-1][0].y - piece.y) < 0.6 * max(piece.size, rows[-1][0].size):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [
        max(row, key=lambda piece: len(piece.text))._replace(
            text=" ".join(piece.text for piece in sorted(row, key=lambda piece: piece.left)),
            right=max(piece.right for piece in row),
        )
        for row in rows
    ]


def _paragraphs(lines: list[Piece]) -> tuple[list[Piece], bool]:
    """The lines up to a heading, a gap or a change of size, and whether it was a heading."""
    step = lines[0].y - lines[1].y if len(lines) > 1 else 0
    for at, line in enumerate(lines):
        if _AFTER.match(line.text):
            return lines[:at], True
        if not at:
            continue
        before = lines[at - 1]
        gap = before.y - line.y > max(1.8 * min(step, 2.4 * line.size), 2 * line.size)
        resized = abs(line.size - lines[0].size) > (0.4 if ends_sentence(before.text) else 0.15 * lines[0].size)
        if gap or _CAPTION.match(line.text) or (resized and (ends_sentence(before.text) or not line.text[0].islower())):
            return lines[:at], False
    return lines, False
