"""A whole document is printed: its text, with notes for headings, captions, grids, footnotes and citations."""

import re
from collections.abc import Mapping

from paperatlas.markup import commands
from paperatlas.markup.parsing import Node
from paperatlas.markup.pieces import GAP, Piece, text_of
from paperatlas.markup.tex import Printer
from paperatlas.readers.latex import floats, vocabulary
from paperatlas.readers.latex.grids import read_grid
from paperatlas.readers.latex.labels import Labels
from paperatlas.readers.latex.notes import BREAK, AbstractEnd, Caption, Heading, finished, noted, passage
from paperatlas.readers.latex.numbering import Target
from paperatlas.readers.latex.references import Bibliography

_PARAGRAPH_BREAK = "\n\n"
_FINAL_PUNCTUATION = re.compile(r"([.,;])(?:\s|\\[,;!\\]|\\(?:label|end|tag)\{[^{}]{0,80}\}|\\nonumber|[}$]|\\\])*$")
_STARTS_SENTENCE = re.compile(r"\s*(?:\\label\{[^{}]*\}\s*)?[A-Z\\]")
_CAPTION_TYPE = re.compile(r"\btype ?= ?(\w+)")
_TAIL = 200


class DocumentPrinter(Printer):
    """Like LaTeX it is run twice: `known` holds the labels that the first run found."""

    def __init__(self, source: str, bibliography: Bibliography, known: Mapping[str, Target]) -> None:
        super().__init__(source)
        self.labels = Labels(known)
        self._bibliography = bibliography
        #: The counter of the float that is being printed.
        self._float = ""
        #: Not None inside a subtable or a subfigure.
        self._subcaption: list[Piece] | None = None
        self._in_cell = False
        self._after_run_in_heading = False

    def characters(self, node: Node) -> list[Piece]:
        text = self.source_of([node])
        if self._after_run_in_heading:  # it belongs to the next paragraph, even after an empty line
            text = text.lstrip()
            self._after_run_in_heading = not text
        first, *others = text.split(_PARAGRAPH_BREAK)
        return [Piece(first), *(piece for text in others for piece in (BREAK, Piece(text)))]

    def formula(self, node: Node) -> list[Piece]:
        if self._in_cell:  # a number with an unknown style is still a number
            return self.formula_content(node)
        return self._displayed(node) if node.displaytype == "display" else super().formula(node)

    def _displayed(self, node: Node) -> list[Piece]:
        """A displayed equation is left out of its sentence, but not the punctuation that it ends with."""
        ending = _FINAL_PUNCTUATION.search(self.source_of([node])[-_TAIL:])
        return [Piece(f" …{ending[1]} " if ending else " … ")]

    def command(self, node: Node, name: str, arguments: list[Node]) -> list[Piece] | None:
        self._after_run_in_heading = self._after_run_in_heading and name == "label"
        if name in ("par", "item"):
            return [BREAK, *self.node(arguments[0]), Piece(" ")] if arguments else [BREAK]
        if name in ("appendix", "appendices", "beginappendix"):
            self.labels.start_appendix()
        if not arguments:
            return [] if name in vocabulary.COMMANDS else super().command(node, name, arguments)
        if name in commands.CITATIONS:
            return self._bibliography.marker(name, self.typed(arguments[-1]))
        if name in commands.CROSS_REFERENCES:
            return [Piece(self.labels.reference(name, self.typed(arguments[-1])) or GAP)]
        if name in commands.FOOTNOTES:
            return [noted(passage(self.node(arguments[-1]), "footnote"))]
        if name in vocabulary.SECTIONS:
            return self._section(name, arguments)
        if name in vocabulary.RUN_IN_HEADINGS:
            return self._run_in_heading(node, self.node(arguments[-1]))
        if name in ("caption", "captionof", "subcaption"):
            return self._caption(name, arguments)
        if name in (*vocabulary.SUBFLOAT_COMMANDS, "subcaptionbox"):
            return self._subfloat([arguments[-1]], arguments[0])
        if name == "abstract":
            return [noted(AbstractEnd())]
        if name == "captionsetup" and (caption_type := _CAPTION_TYPE.search(self.typed(arguments[-1]))):
            self._float = caption_type[1]
        self.labels.obey(name, [self.typed(argument) for argument in arguments])
        return [] if name in vocabulary.COMMANDS else super().command(node, name, arguments)

    def environment(self, node: Node) -> list[Piece]:
        name = node.environmentname
        if self.in_formula and name not in vocabulary.GRIDS:
            return super().environment(node)
        if name in (*vocabulary.UNREAD, "keywords", "keyword"):
            return []
        if name == "abstract":
            return [noted(AbstractEnd())]
        if name.rstrip("*") in vocabulary.EQUATIONS:
            self.labels.count_equations(name, self.source_of([node]))
            return self._displayed(node)
        if name in vocabulary.SUBFLOATS:
            return self._subfloat(node.nodelist, None)
        if name == "appendices":
            self.labels.start_appendix()
        outer, outer_float = self.labels.current, self._float
        pieces = self._content(node, name)
        self._float = outer_float
        if name in vocabulary.FLOATS or self.labels.is_theorem(name):
            self.labels.current = outer
        return pieces

    def _content(self, node: Node, name: str) -> list[Piece]:
        if name in vocabulary.FLOATS:
            self._float = vocabulary.FLOATS[name]
            self.labels.start_float()
            return floats.float_notes(self.nodes(node.nodelist), vocabulary.FLOATS[name])
        is_in_float = bool(self._float)
        if name in vocabulary.GRIDS:
            was_in_cell, self._in_cell = self._in_cell, True
            pieces = read_grid(node.nodelist, self)
            self._in_cell = was_in_cell
        elif self.labels.is_theorem(name):
            pieces = [BREAK, Piece(f"{self.labels.step_theorem(name)}. "), *self.nodes(node.nodelist), BREAK]
        elif name in vocabulary.BLOCKS:
            pieces = [BREAK, *self.nodes(node.nodelist), BREAK]
        else:
            pieces = [Piece(" "), *self.nodes(node.nodelist), Piece(" ")]
        stands_alone = name == "minipage" or (not is_in_float and (name in vocabulary.GRIDS or name == "center"))
        if stands_alone and floats.has_caption_and_grid(pieces):
            return floats.float_notes(pieces, "table")
        return pieces

    def _section(self, name: str, arguments: list[Node]) -> list[Piece]:
        number = "" if arguments[0] else self.labels.step_section(name)
        title = self.node(arguments[-1])
        heading = Heading(vocabulary.SECTIONS.index(name), f"{number} {text_of(title)}".strip())
        return [noted(heading), *finished(title)]

    def _run_in_heading(self, node: Node, title: list[Piece]) -> list[Piece]:
        needs_stop = text_of(title)[-1:] not in ".:?!" and _STARTS_SENTENCE.match(self.source, node.pos + node.len)
        self._after_run_in_heading = True
        return [BREAK, *title, Piece(f"{GAP}. " if needs_stop else " ")]

    def _caption(self, name: str, arguments: list[Node]) -> list[Piece]:
        counter = self.typed(arguments[1]) if name == "captionof" else self._float or "table"
        if self._subcaption is not None and name != "captionof":
            self._subcaption += self.node(arguments[-1])
            return []
        if name == "subcaption":
            self.labels.step_subfloat(counter)
            return self.node(arguments[-1])
        target = Target(counter.title(), "") if arguments[0] else self.labels.step_float(counter)
        pieces = self.node(arguments[-1])
        return [noted(Caption(counter, target, [piece for piece in pieces if piece.text])), *finished(pieces)]

    def _subfloat(self, nodes: list[Node], caption: Node | None) -> list[Piece]:
        letter = self.labels.step_subfloat(self._float or "table")
        outer, self._subcaption = self._subcaption, self.node(caption)
        pieces = self.nodes(nodes)
        text, self._subcaption = text_of(self._subcaption), outer
        return floats.with_subcaption(pieces, f"({letter}) {text}") if text else pieces
