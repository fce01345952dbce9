"""LaTeX commands that make something new of their arguments: accents, roots, fractions and the like."""

import html
import re
import unicodedata

from paperatlas.markup import commands, notation
from paperatlas.markup.parsing import Node, end_of, piece_for
from paperatlas.markup.pieces import Piece, text_of

#: These take their argument as it is typed.
VERBATIM = ("url", "nolinkurl", "path", "ding", "unicode")
_DOTTED = str.maketrans("ıȷ", "ij")
_ESCAPE = re.compile(r"\\(?=[_%&#~$])")
_NEXT_FACTOR = re.compile(r" ?(?:[^\W_]|[(^]|\\([A-Za-z]+))")
_FACTORS = ("sqrt", "sum", "left", *commands.FRACTIONS, *commands.WRAPPERS)
_CODE_POINT = re.compile(r"0?(x[\da-fA-F]{1,6}|\d{1,7})")


def verbatim(node: Node, name: str, argument: str) -> list[Piece]:
    if name == "ding":
        return [piece_for(node, commands.DINGBATS.get(argument, "•"))]
    if name == "unicode" and (code := _CODE_POINT.fullmatch(argument)):
        return [piece_for(node, html.unescape(f"&#{code[1]};"))]
    return [piece_for(node, _ESCAPE.sub("", argument))]


def composed(node: Node, name: str, parts: list[list[Piece]]) -> list[Piece]:
    """`parts` are the printed arguments."""
    if name in commands.SCRIPTS:
        return notation.script(Piece(commands.SCRIPTS[name], node.pos, node.pos + 1), parts[0])
    if name in commands.FRACTIONS:
        return notation.fraction(*parts)
    if name == "sqrt" and parts[0]:
        return [piece_for(node, f"{text_of(notation.factor(parts[1]))}^(1/{text_of(notation.factor(parts[0]))})")]
    if name == "sqrt":
        return [Piece("√", node.pos, node.pos + 1), *notation.factor(parts[1])]
    if name in commands.TEMPLATES:
        return [piece_for(node, commands.TEMPLATES[name][1].format(*map(text_of, parts)))]
    return _accented(node, name, parts[0])


def follows_a_factor(node: Node, source: str) -> bool:
    before = source[node.pos - 1 : node.pos]
    return before.isalnum() or before in ("}", ")")


def touches_a_factor(fraction: Node, source: str) -> bool:
    """Whether a fraction needs brackets, as in "2(1/2)" and "(1/2)x"."""
    after = _NEXT_FACTOR.match(source, end_of(fraction))
    is_factor = after and (not after[1] or commands.symbols().get(after[1], "").isalpha() or after[1] in _FACTORS)
    return bool(is_factor) or source[fraction.pos - 1 : fraction.pos].isdigit()


def _accented(node: Node, name: str, content: list[Piece]) -> list[Piece]:
    letter = text_of(content).translate(_DOTTED)
    if not name.isalpha() and not letter.isalpha():  # an escaped sign, as in "\~5%"
        return [Piece(name, node.pos, node.pos + 2), *content]
    if len(letter) > 1 and name + letter in commands.symbols():  # arXiv's listings turn \rho into \r{ho}
        return [piece_for(node, commands.symbols()[name + letter])]
    if len(letter) != 1:
        return content
    return [piece_for(node, unicodedata.normalize("NFC", letter + commands.accents()[name]))]
