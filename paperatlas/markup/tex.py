"""Parsed LaTeX becomes pieces of text."""

import html
import re
import unicodedata
from collections import deque
from functools import cache
from typing import Any

from pylatexenc import latexwalker

from paperatlas.markup import commands, notation
from paperatlas.markup.parsing import (
    NestedTooDeep,
    Node,
    arguments_of,
    command_name,
    grammar,
    is_balanced,
    is_group,
    parse,
    special,
)
from paperatlas.markup.pieces import GAP, Piece, text_of

_LIGATURES = {"~": " ", "``": '"', "''": '"', "--": "–", "---": "—"}
_DOTTED = str.maketrans("ıȷ", "ij")
_ESCAPE = re.compile(r"\\(?=[_%&#~$])")
_NEXT_FACTOR = re.compile(r" ?(?:[^\W_]|[(^]|\\([A-Za-z]+))")
_ENDS_FACTOR = re.compile(r"(?:[^\W_]|[})])$")
_FACTORS = ("sqrt", "sum", "left", *commands.FRACTIONS, *commands.WRAPPERS)
_LOOK_BACK = 3
_PARAMETER = re.compile(r"(?<!\\)#\d")
_FONT_SIZES = ("tiny", "scriptsize", "footnotesize", "small")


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
        while waiting:
            is_bold = is_bold or command_name(waiting[0]) in commands.BOLD_SWITCHES
            printed = self._next(waiting)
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
        return self.source[nodes[0].pos : _end(nodes[-1])] if nodes else ""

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
            return [_piece(node, special(node) if is_prime else _LIGATURES.get(special(node), special(node)))]
        if not command_name(node):
            return []
        if command_name(node) in ("left", "right") and waiting and getattr(waiting[0], "chars", "").startswith("."):
            dot = waiting.popleft()  # a bracket that is not printed
            return [Piece(self.source[dot.pos + 1 : _end(dot)], dot.pos + 1, _end(dot))]
        printed = self.command(node, command_name(node), arguments_of(node))
        return self._undefined(node, waiting) if printed is None else printed

    def characters(self, node: Node) -> list[Piece]:
        return [_piece(node, self.source_of([node]))]

    def formula(self, node: Node) -> list[Piece]:
        unrendered = self.unrendered
        pieces = self.formula_content(node)
        return pieces if self.unrendered == unrendered else [_piece(node, self.source_of([node]))]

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
            return [_piece(node, " ")]
        if name in commands.CITATIONS or name in commands.CROSS_REFERENCES or name in commands.FOOTNOTES:
            return [_piece(node, GAP)]
        if name in commands.SILENT:
            return self._silent(node, name)
        if name not in commands.signatures():
            return self._symbol(node, name)
        if not arguments:
            return None
        if name in commands.WRAPPERS:
            content = self.node(arguments[-1])
            return _bold(content) if name in commands.BOLD else content
        return self._composed(node, name, arguments)

    def _silent(self, node: Node, name: str) -> list[Piece]:
        # Small type straight after a number is another number: its error, or a gain.
        if name in _FONT_SIZES and self._before(node).rstrip("{}")[-1:].isdigit():
            return [_piece(node, " ")]
        return _space_after(node) if name in ("xspace", "footnotemark") else []

    def _symbol(self, node: Node, name: str) -> list[Piece] | None:
        if name not in commands.symbols():
            return None
        symbol = Piece(commands.symbols()[name], node.pos, node.pos + 1 + len(name))
        if name == "@" and not self.source[_end(node) : _end(node) + 1].isalnum():
            return []  # it only marks the end of a sentence
        if self.in_formula and symbol.text == name and len(name) > 1 and _ENDS_FACTOR.search(self._before(node)):
            symbol = symbol._replace(text=f" {name}")  # an operator, as in "n log n"
        return [symbol] if name in commands.LETTERS else [symbol, *_space_after(node)]

    def _composed(self, node: Node, name: str, arguments: list[Node]) -> list[Piece]:
        typed = self.typed(arguments[-1])
        if name in ("url", "nolinkurl", "path"):
            return [Piece(_ESCAPE.sub("", typed), arguments[0].pos + 1, arguments[0].pos + arguments[0].len - 1)]
        if name == "ding":
            return [_piece(node, commands.DINGBATS.get(typed, "•"))]
        if name == "unicode":
            return [_piece(node, html.unescape(f"&#{typed[:8].removeprefix('0')};"))]
        parts = [self.node(argument) for argument in arguments]
        opening = Piece("", node.pos, node.pos + 1)
        if name in commands.SCRIPTS:
            return notation.script(opening._replace(text=commands.SCRIPTS[name]), parts[0])
        if name in commands.FRACTIONS:
            fraction = notation.fraction(*parts)
            return notation.factor(fraction) if self.in_formula and self._touches_a_factor(node) else fraction
        if name == "sqrt" and parts[0]:
            return [_piece(node, f"{text_of(notation.factor(parts[1]))}^(1/{text_of(notation.factor(parts[0]))})")]
        if name == "sqrt":
            return [opening._replace(text="√"), *notation.factor(parts[1])]
        if name in commands.TEMPLATES:
            return [_piece(node, commands.TEMPLATES[name][1].format(*map(text_of, parts)))]
        return _accented(node, name, parts[0])

    def _before(self, node: Node) -> str:
        return self.source[max(node.pos - _LOOK_BACK, 0) : node.pos]

    def _touches_a_factor(self, node: Node) -> bool:
        after = _NEXT_FACTOR.match(self.source, _end(node))
        is_factor = after and (not after[1] or commands.symbols().get(after[1], "").isalpha() or after[1] in _FACTORS)
        return bool(is_factor) or self._before(node)[-1:].isdigit()

    def _script(self, node: Node, waiting: deque[Node]) -> list[Piece]:
        sign, content = _piece(node, special(node)), waiting[0]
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
                if pieces or self._before(node)[-1:].isdigit():
                    pieces.append(Piece(" "))
                pieces += self.node(group)
        return pieces


def _end(node: Node) -> int:
    return int(node.pos + node.len)


def _piece(node: Node, text: str) -> Piece:
    return Piece(text, node.pos, _end(node))


def _bold(pieces: list[Piece]) -> list[Piece]:
    return [piece._replace(bold=True) for piece in pieces]


def _space_after(node: Node) -> list[Piece]:
    """TeX swallows the space after a command's name, but those who type abstracts mean it."""
    has_space = getattr(node, "macro_post_space", "") and not arguments_of(node)
    return [Piece(" ", _end(node) - 1, _end(node))] if has_space else []


def _accented(node: Node, name: str, content: list[Piece]) -> list[Piece]:
    letter = text_of(content).translate(_DOTTED)
    if not name.isalpha() and not letter.isalpha():  # an escaped sign, as in "\~5%"
        return [Piece(name, node.pos, node.pos + 2), *content]
    if len(letter) != 1:
        return content
    return [_piece(node, unicodedata.normalize("NFC", letter + commands.accents()[name]))]
