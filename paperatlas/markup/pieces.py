"""Printed text in pieces, each of which knows the stretch of the source that it came from."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

#: Stands for a character that a parser must take as an ordinary letter. One replaces one, so no offset moves.
MASK = "ǂ"
#: Stands where a citation or a footnote was left out, until the space or the brackets around it have gone too.
GAP = "\ue000"
GAPS = re.compile(rf" ?[(\[] ?{GAP}[{GAP},; ]{{0,40}}[)\]]| ?{GAP}(?:[,;]? ?{GAP})*")


class Piece(NamedTuple):
    """Text that was printed for `source[start:end]`. Added text, such as a bracket, has no stretch of its own."""

    text: str
    start: int = 0
    end: int = 0
    bold: bool = False
    #: What else stands at this place, for a reader of whole documents: a heading, a table, a citation.
    note: object = None


def text_of(pieces: Iterable[Piece]) -> str:
    """The text on one line, with single spaces."""
    text = " ".join("".join(piece.text for piece in pieces).split())
    return GAPS.sub("", text).strip() if GAP in text else text


def masked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """The text with these stretches hidden from a parser."""
    characters = list(text)
    for start, end in spans:
        characters[start:end] = MASK * (end - start)
    return "".join(characters)


def spans_of(pattern: re.Pattern[str], text: str) -> list[tuple[int, int]]:
    return [match.span() for match in pattern.finditer(text)]


@dataclass(frozen=True, slots=True)
class CleanText:
    """A cleaned text, as pieces that each start at `starts[i]` and stand for the stretch `sources[i]`.

    Those stretches are of the `earlier` step of cleaning. The first step has no pieces: it is the raw text.
    """

    text: str
    starts: tuple[int, ...] = ()
    sources: tuple[tuple[int, int], ...] = ()
    earlier: "CleanText | None" = None

    def raw_span(self, start: int, end: int) -> tuple[int, int]:
        """The raw stretch that a non-empty stretch of the cleaned text came from."""
        if self.earlier is None:
            return start, end
        return self.earlier.raw_span(self._source(start)[0], self._source(end - 1)[1])

    def _source(self, offset: int) -> tuple[int, int]:
        piece = bisect_right(self.starts, offset) - 1
        piece_end = self.starts[piece + 1] if piece + 1 < len(self.starts) else len(self.text)
        start, end = self.sources[piece]
        if end - start != piece_end - self.starts[piece]:
            return start, end
        at = start + offset - self.starts[piece]
        return at, at + 1

    def printed(self, pieces: Iterable[Piece]) -> "CleanText":
        """The next step, made of pieces of this text. Added text leads back to the character before it."""
        texts: list[str] = []
        starts: list[int] = []
        sources: list[tuple[int, int]] = []
        length, reached = 0, 1
        for piece in pieces:
            if piece.text:
                texts.append(piece.text)
                starts.append(length)
                sources.append((piece.start, piece.end) if piece.start < piece.end else (reached - 1, reached))
                length, reached = length + len(piece.text), sources[-1][1]
        return CleanText("".join(texts), tuple(starts), tuple(sources), self)

    def replaced(self, changes: Iterable[Piece]) -> "CleanText":
        """The next step: this text with some stretches, given from left to right, replaced."""
        pieces: list[Piece] = []
        done = 0
        for change in changes:
            pieces += [Piece(self.text[done : change.start], done, change.start), change]
            done = change.end
        return self.printed([*pieces, Piece(self.text[done:], done, len(self.text))]) if pieces else self
