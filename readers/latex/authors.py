"""The names in an \\author command, which also holds affiliations and addresses in no fixed order."""

import re

from paperatlas.markup.parsing import Node, parse
from paperatlas.markup.pieces import GAP, Piece
from paperatlas.markup.tex import Printer
from paperatlas.readers.byline import names_in
from paperatlas.readers.latex.scanning import arguments_of_each
from paperatlas.readers.latex.vocabulary import document_grammar

_NEXT_AUTHOR, _NEXT_LINE, _MARK = "\f", "\v", "†"
_SEPARATORS = (
    dict.fromkeys(["and", "And", "AND", "name", "IEEEauthorblockA"], _NEXT_AUTHOR)
    | dict.fromkeys(["\\", "newline", "par", "addr"], _NEXT_LINE)
    | dict.fromkeys(["quad", "qquad", "hspace", "hfill", "enspace", "email"], ",")
    | dict.fromkeys(["textsuperscript", "inst", "IEEEauthorrefmark"], _MARK)
)
_WIDE_SPACE = re.compile(r"(?:(?:~|\\[ ,;:])\s*){2,}")
_PLACEHOLDER = re.compile(r"\b(?:anonymous|authors?)\b", re.IGNORECASE)


class _AuthorPrinter(Printer):
    def formula(self, node: Node) -> list[Piece]:
        return [Piece(_MARK)]

    def command(self, node: Node, name: str, arguments: list[Node]) -> list[Piece] | None:
        if name in _SEPARATORS:
            return [Piece(_SEPARATORS[name])]
        return super().command(node, name, arguments) or []


def authors_in(text: str) -> list[str]:
    blocks = arguments_of_each("icmlauthor|addauthor", text) or arguments_of_each("author", text)
    names = []
    for block in blocks:
        source = _WIDE_SPACE.sub(", ", block)
        pieces = _AuthorPrinter(source).nodes(parse(source, document_grammar()))
        for group in "".join(piece.text for piece in pieces).replace(GAP, "").split(_NEXT_AUTHOR):
            names += _leading_names([" ".join(line.split()) for line in group.split(_NEXT_LINE)])
    return [name for name in dict.fromkeys(names) if not _PLACEHOLDER.search(name)]


def _leading_names(lines: list[str]) -> list[str]:
    """Under a single name stands its affiliation. A list of several, or of names with marks, may go on."""
    lines = [line.lstrip(", ") for line in lines if any(map(str.isalpha, line))]
    first = names_in(lines[:1])
    goes_on = len(first) > 1 or all(_MARK in line for line in lines[:2])
    return names_in(lines) if goes_on else first
