"""What stands among the printed pieces of a document besides its text, and how the pieces become a `Body`."""

import re
from dataclasses import dataclass, replace
from itertools import groupby

from paperatlas.document import Body, Citation, Passage, Reference, Table
from paperatlas.markup.pieces import Piece, text_of
from paperatlas.readers.latex.numbering import Target

UNNUMBERED = "Unnumbered table"
# Characters of Unicode's private area enclose a citation's marker while the spaces around it are tidied.
_CITED = re.compile("\ue001([\\d,]+)\ue002([^\ue001-\ue003]*)\ue003")
_NO_WORDS = re.compile(r"(?:\\[A-Za-z@]++|[\W\d_])*+")


@dataclass(frozen=True)
class Break:
    """The end of a paragraph."""


@dataclass(frozen=True)
class AbstractEnd:
    """The paragraphs before it are the title page."""


@dataclass(frozen=True)
class Heading:
    level: int
    text: str


@dataclass(frozen=True)
class Cited:
    """The piece is a marker that names these references."""

    references: tuple[int, ...]


@dataclass(frozen=True)
class Caption:
    """One that has not yet been given to its tables."""

    counter: str
    target: Target
    pieces: list[Piece]


@dataclass(frozen=True)
class Grid:
    """A table that has not yet been given its caption. `pieces` is its content as running text."""

    table: Table
    pieces: list[Piece]


def noted(note: object) -> Piece:
    return Piece("", note=note)


BREAK = Piece(" ", note=Break())


def cited_text(pieces: list[Piece]) -> tuple[str, tuple[Citation, ...]]:
    """The text on one line, and where its citations stand."""
    marked = text_of(map(_enclosed, pieces))
    citations: list[Citation] = []
    removed = 0
    for match in _CITED.finditer(marked):
        start = match.start() - removed
        citations += [Citation(start, start + len(match[2]), int(index)) for index in match[1].split(",")]
        removed += len(match[0]) - len(match[2])
    return _CITED.sub(r"\2", marked), tuple(citations)


def _enclosed(piece: Piece) -> Piece:
    if not isinstance(piece.note, Cited):
        return piece
    return Piece(f"\ue001{','.join(map(str, piece.note.references))}\ue002{piece.text}\ue003")


def passage(pieces: list[Piece], kind: str) -> Passage:
    text, citations = cited_text(pieces)
    return Passage(text=text, kind=kind, citations=citations)


def finished(pieces: list[Piece]) -> list[Piece]:
    """The notes that are whole passages or tables, such as the footnotes of a caption."""
    return [noted(piece.note) for piece in pieces if isinstance(piece.note, Passage | Table)]


def assemble(pieces: list[Piece], references: tuple[Reference, ...]) -> Body:
    passages: list[Passage] = []
    tables: list[Table] = []
    open_headings: list[Heading] = []
    for is_boundary, run in groupby(pieces, lambda piece: isinstance(piece.note, Break | Heading | AbstractEnd)):
        stretch = list(run)
        headings = tuple(heading.text for heading in open_headings)
        if not is_boundary:
            passages.append(replace(passage(stretch, "paragraph"), headings=headings))
        for note in (piece.note for piece in stretch if piece.note):
            if isinstance(note, Passage):
                passages.append(replace(note, headings=headings))
            elif isinstance(note, Table):
                tables.append(replace(note, headings=headings))
            elif isinstance(note, Heading):
                open_headings = [*(outer for outer in open_headings if outer.level < note.level), note]
            elif isinstance(note, AbstractEnd):
                passages = [found for found in passages if found.kind == "caption" or found.headings]
    worded = tuple(found for found in passages if not _NO_WORDS.fullmatch(found.text))
    return Body(passages=worded, tables=tuple(tables), references=references)
