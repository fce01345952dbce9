"""Powers, indices, fractions and roots on one line, with the brackets that keep their meaning."""

import re

from paperatlas.markup.pieces import Piece, text_of

_NUMBER = r"\d+(?:\.\d+)?"
_BRACKETED = r"\([^()]*\)|\[[^\[\]]*\]|\|[^|]*\|"
_FACTOR = re.compile(rf"√?(?:{_NUMBER}|[^\W\d]\W?(?<![ +\-/])|[A-Za-z]{{4,}}|{_BRACKETED})(?:[_^]\w)?|.")
_POWER = re.compile(rf"[-+−]?(?:{_NUMBER}|[^\W\d]+)|\++|{_BRACKETED}|.")
_INDEX = re.compile(rf"[^\s+=/]+|{_BRACKETED}")
# Footnote marks, primes, errors and gains are set small, but are no powers or indices.
_MARK = re.compile(r"[*†‡§¶⋆★♠♣♦♢♡♯✓✗®™°'′, ]*|\(?[±↑↓].*|\([-+−] ?\d.*\)")
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_SIGNED = re.compile(rf"[-+−] ?{_NUMBER}%?")


def script(sign: Piece, content: list[Piece]) -> list[Piece]:
    """A superscript or a subscript. The text of `sign` is "^" or "_"."""
    text = text_of(content)
    is_raised = sign.text == "^"
    if is_raised and text in ("∘", "°"):
        return [sign._replace(text="°")]
    if _MARK.fullmatch(text) or (is_raised and text in _ORDINAL_ENDINGS):
        return content
    if not is_raised and "." in text and _SIGNED.fullmatch(text):
        return [sign._replace(text=" "), *_in_brackets(content)]
    is_simple = (_POWER if is_raised else _INDEX).fullmatch(text)
    return [sign, *(trimmed(content) if is_simple else _in_brackets(content))]


def script_text(sign: str, text: str) -> str:
    """The same for plain text.

    >>> "10" + script_text("^", "6"), "T" + script_text("^", "3/4"), "Doe" + script_text("^", "†")
    ('10^6', 'T^(3/4)', 'Doe†')
    """
    return text_of(script(Piece(sign), [Piece(text)]))


def fraction(above: list[Piece], below: list[Piece]) -> list[Piece]:
    return [*factor(above), Piece("/"), *factor(below)]


def factor(content: list[Piece]) -> list[Piece]:
    """In brackets, unless it is one number, letter or word."""
    return trimmed(content) if _FACTOR.fullmatch(text_of(content)) else _in_brackets(content)


def _in_brackets(content: list[Piece]) -> list[Piece]:
    return [Piece("("), *trimmed(content), Piece(")")]


def trimmed(content: list[Piece]) -> list[Piece]:
    filled = [at for at, piece in enumerate(content) if piece.text.strip()]
    if not filled:
        return []
    content = content[filled[0] : filled[-1] + 1]
    content[0] = _cut_to(content[0], content[0].text.lstrip())
    content[-1] = _cut_to(content[-1], content[-1].text.rstrip())
    return content


def _cut_to(piece: Piece, text: str) -> Piece:
    if piece.end - piece.start != len(piece.text):
        return piece._replace(text=text)
    start = piece.start + piece.text.index(text)
    return piece._replace(text=text, start=start, end=start + len(text))
