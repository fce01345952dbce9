"""Parsed LaTeX becomes pieces of text."""

import re
from collections import deque
from functools import cache
from typing import Any

from pylatexenc import latexwalker

from paperatlas.markup import commands, compounds, notation
from paperatlas.markup.parsing import (
    NestedTooDeep,
    Node,
    arguments_of,
    command_name,
    end_of,
    grammar,
    is_balanced,
    is_group,
    parse,
    piece_for,
    special,
)
from paperatlas.markup.pieces import GAP, Piece, text_of

_LIGATURES = {"~": " ", "``": '"', "''": '"', "--": "–", "---": "—"}
_NUMBER = re.compile(r"\d++(?![A-Za-z])")
_PARAMETER = re.compile(r"(?<!\\)#\d")


@cache
def inline_grammar() -> Any:
    return grammar(commands.signatures(), {})


def latex_text(source: str) -> str:
    r"""A stretch of LaTeX as plain text on one line.

    >>> latex_text(r"Erd\H{o}s--R\'enyi graphs with $p = \frac{1}{n}$")
    'Erdős–Rényi graphs with p = 1/n'
    """
    try:
        return text_of(Printer(source).nodes(parse(source, inline_grammar())))
    except NestedTooDeep:
        return source


def formula_text(formula: str) -> str:
    r"""A formula, given without its dollar signs. One that cannot be rendered stays as typed, between dollar signs.

    >>> formula_text(r"T^{\frac{3}{4}}"), formula_text(r"\unknown_t")
    ('T^(3/4)', '$\\unknown_t$')
    """
    typed = f"${formula.strip()}$" if formula.strip() else ""
    return latex_text(typed) if is_balanced(formula) else typed


class Printer:
    """Prints running text and formulas. Citations and footnotes leave nothing: a document's reader adds them."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.in_formula = False
        #: How many things were met that have no faithful form on one line.
        self.unrendered = 0

    def nodes(self, nodes: list[Node]) -> list[Piece]:
        pieces: list[Piece] = []
        waiting = deque(nodes)
        is_bold = False
        last = ""
        while waiting:
            is_bold = is_bold or command_name(waiting[0]) in commands.BOLD_SWITCHES
            printed = self._next(waiting)
            text = "".join(piece.text for piece in printed)
            if last.isdigit() and _NUMBER.match(text):  # another style starts another number: an error, or a gain
                pieces.append(Piece(" "))
            last = text[-1:] or last
            pieces += _bold(printed) if is_bold else printed
        return pieces

    def node(self, node: Node | None) -> list[Piece]:
        return self.nodes([node]) if node else []

    def typed(self, node: Node | None) -> str:
        """An argument as it stands in the source, without its braces."""
        if node is None:
            return ""
        text = self.source[node.pos : node.pos + node.len]
        return (text[1:].removesuffix(node.delimiters[1]) if is_group(node) else text).strip()

    def source_of(self, nodes: list[Node]) -> str:
        return self.source[nodes[0].pos : end_of(nodes[-1])] if nodes else ""

    def _next(self, waiting: deque[Node]) -> list[Piece]:
        """Print the first node, and those after it that belong to it."""
        node = waiting.popleft()
        if isinstance(node, latexwalker.LatexCharsNode):
            return self.characters(node)
        if is_group(node):
            return self.nodes(node.nodelist)
        if isinstance(node, latexwalker.LatexMathNode):
            return self.formula(node)
        if isinstance(node, latexwalker.LatexEnvironmentNode):
            return self.environment(node)
        if special(node) in ("^", "_") and waiting and not special(waiting[0]):
            return self._script(node, waiting)
        if special(node):
            is_prime = self.in_formula and special(node) == "''"
            return [piece_for(node, special(node) if is_prime else _LIGATURES.get(special(node), special(node)))]
        if not command_name(node):
            return []
        if command_name(node) in ("left", "right") and waiting and getattr(waiting[0], "chars", "").startswith("."):
            dot = waiting.popleft()  # a bracket that is not printed
            return [Piece(self.source[dot.pos + 1 : end_of(dot)], dot.pos + 1, end_of(dot))]
        printed = self.command(node, command_name(node), arguments_of(node))
        return self._undefined(node, waiting) if printed is None else printed

    def characters(self, node: Node) -> list[Piece]:
        return [piece_for(node, self.source_of([node]))]

    def formula(self, node: Node) -> list[Piece]:
        unrendered = self.unrendered
        pieces = self.formula_content(node)
        return pieces if self.unrendered == unrendered else [piece_for(node, self.source_of([node]))]

    def formula_content(self, node: Node) -> list[Piece]:
        was_in_formula, self.in_formula = self.in_formula, True
        pieces = self.nodes(node.nodelist)
        self.in_formula = was_in_formula
        typed = self.source_of(node.nodelist)
        return pieces if typed == typed.strip() else notation.trimmed(pieces)

    def environment(self, node: Node) -> list[Piece]:
        self.unrendered += 1  # a matrix, or cases
        return [Piece(" "), *self.nodes(node.nodelist), Piece(" ")]

    def command(self, node: Node, name: str, arguments: list[Node]) -> list[Piece] | None:
        """What a command prints, or None for one that is not known."""
        if name in commands.SPACES:
            return [piece_for(node, " ")]
        if name in commands.CITATIONS or name in commands.CROSS_REFERENCES or name in commands.FOOTNOTES:
            return [piece_for(node, GAP)]
        if name in commands.SILENT:
            return _space_after(node) if name in ("xspace", "footnotemark") else []
        if name not in commands.signatures():
            return self._symbol(node, name)
        if not arguments:
            return None
        if name in commands.WRAPPERS:
            content = self.node(arguments[-1])
            return _bold(content) if name in commands.BOLD else content
        if name in compounds.VERBATIM:
            return compounds.verbatim(node, name, self.typed(arguments[0]))
        parts = [self.node(argument) for argument in arguments]
        if name in commands.FRACTIONS and self.in_formula and compounds.touches_a_factor(node, self.source):
            return notation.factor(notation.fraction(*parts))
        return compounds.composed(node, name, parts)

    def _symbol(self, node: Node, name: str) -> list[Piece] | None:
        if name not in commands.symbols():
            return None
        symbol = Piece(commands.symbols()[name], node.pos, node.pos + 1 + len(name))
        if name == "@" and not self.source[end_of(node) : end_of(node) + 1].isalnum():
            return []  # it only marks the end of a sentence
        if self.in_formula and symbol.text == name and len(name) > 1 and compounds.follows_a_factor(node, self.source):
            symbol = symbol._replace(text=f" {name}")  # an operator, as in "n log n"
        return [symbol] if name in commands.LETTERS else [symbol, *_space_after(node)]

    def _script(self, node: Node, waiting: deque[Node]) -> list[Piece]:
        sign, content = piece_for(node, special(node)), waiting[0]
        if isinstance(content, latexwalker.LatexCharsNode):
            is_mark = sign.text == "^" and content.chars.startswith("*")
            return [] if is_mark else [sign]
        pieces = self._next(waiting)
        space = _space_after(content)
        return [*notation.script(sign, [piece for piece in pieces if piece not in space]), *space]

    def _undefined(self, node: Node, waiting: deque[Node]) -> list[Piece]:
        """With arguments it is taken for a style, and prints those that are text. Alone it stays as typed."""
        self.unrendered += 1
        groups = []
        while waiting and is_group(waiting[0]) and not node.macro_post_space:
            groups.append(waiting.popleft())
        if not any(map(self.typed, groups)):
            return self.characters(node)
        pieces: list[Piece] = []
        for group in groups:
            if not commands.LENGTH.fullmatch(self.typed(group)) and not _PARAMETER.search(self.typed(group)):
                if pieces:
                    pieces.append(Piece(" "))
                pieces += self.node(group)
        return pieces


def _bold(pieces: list[Piece]) -> list[Piece]:
    return [piece._replace(bold=True) for piece in pieces]


def _space_after(node: Node) -> list[Piece]:
    """TeX swallows the space after a command's name, but those who type abstracts mean it."""
    has_space = getattr(node, "macro_post_space", "") and not arguments_of(node)
    return [Piece(" ", end_of(node) - 1, end_of(node))] if has_space else []
