"""Any text as ASCII that LaTeX sets with no package and in its default fonts."""

import re
import unicodedata

from paperatlas.queries.bibliography.bibtex import latex_text
from paperatlas.text import printable

#: The characters for which `latex_text` gives commands that need no package. Accented letters are made of parts.
_KNOWN = frozenset(
    "¡¢£¥§©®°±²³µ¶·¹¼½¾¿ÆØßæøıŁłŒœ×÷‐–—‘’“”†‡•…‰′€™ℓ"
    "ΓΔΘΛΞΠΣΥΦΨΩαβγδεζηθικλμνξοπρςστυφχψωϑϕϵ"
    "←↑→↓↔⇒⇔∀∂∃∆∇∈∏∑−∗∘√∝∞∧∨∩∪∼≃≈≠≡≤≥≪≫⊂⊆⊕⊗⊙⋄⋅⋆△▽◦♢⟨⟩"
)
#: What papers mark their rows with, and letters that the default fonts lack.
_STAND_INS = {
    "✓✔": r"{$\surd$}",
    "✗✘✕": r"{$\times$}",
    "★☆": r"{$\star$}",
    "▲": r"{$\bigtriangleup$}",
    "▼": r"{$\bigtriangledown$}",
    "◆◇◊♦": r"{$\diamondsuit$}",
    "♠": r"{$\spadesuit$}",
    "♣": r"{$\clubsuit$}",
    "♥♡": r"{$\heartsuit$}",
    '"«»„': "''",
    "ĐÐ": "D",
    "đð": "d",
}
_STAND_IN = {char: command for chars, command in _STAND_INS.items() for char in chars}
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327", "`'^~=u.\"rHvdc", strict=True)
)
_WITH_ACCENTS = re.compile("(.)([\u0300-\u036f]*)")


def tex(text: str) -> str:
    r"""A character that the fonts lack is given by its number, so that two names never look alike.

    >>> print(tex("5% of Erdős ✓ 木"))
    5\% of Erd{\H{o}}s {$\surd$} [U+6728]
    """
    plain = "".join(char if char in _KNOWN else unicodedata.normalize("NFKD", char) for char in printable(text))
    return "".join(_accented(char, accents) for char, accents in _WITH_ACCENTS.findall(plain))


def _accented(char: str, accents: str) -> str:
    command = _command(char)
    if char.isascii() and char.isalpha() and accents[:1] in _ACCENTS:
        return f"{{\\{_ACCENTS[accents[0]]}{{{command}}}}}"
    return command


def _command(char: str) -> str:
    if char in _STAND_IN:
        return _STAND_IN[char]
    if char.isascii() or char in _KNOWN:
        return latex_text(char)
    is_invisible = unicodedata.category(char) in ("Cf", "Mn")
    return "" if is_invisible else f"[U+{ord(char):04X}]"
