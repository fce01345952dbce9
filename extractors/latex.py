"""What the LaTeX commands that occur in abstracts look like in print."""

import re
import unicodedata

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "varsigma sigma tau upsilon phi chi psi omega"
)
_SIGNS = (
    "times× texttimes× to→ rightarrow→ textrightarrow→ leftarrow← leftrightarrow↔ uparrow↑ downarrow↓ mapsto↦ sim~ "
    "textasciitilde~ approx≈ pm± leq≤ le≤ geq≥ ge≥ neq≠ ll≪ gg≫ lesssim≲ gtrsim≳ equiv≡ propto∝ in∈ subset⊂ "
    "subseteq⊆ cup∪ cap∩ ellℓ infty∞ cdot· circ° textdegree° sqrt√ sum∑ partial∂ nabla∇ otimes⊗ star* ast* mid| "
    "langle⟨ rangle⟩ ldots… dots… cdots… textemdash— textendash– textless< textgreater> AAÅ ssß oø lł"
)
_SYMBOLS = {
    **{name: chr(ord("α") + i) for i, name in enumerate(_GREEK.split())},
    **{name.title(): chr(ord("α") + i).upper() for i, name in enumerate(_GREEK.split())},
    **{sign[:-1]: sign[-1] for sign in _SIGNS.split()},
    "varepsilon": "ε",
    "varphi": "φ",
    "eg": "e.g.",
    "ie": "i.e.",
}
_STYLE = re.compile(
    r"text(?:bf|it|tt|sc|sf|rm|up|sl|normal|superscript|subscript)?|math[a-z]+|emph|bm|boldsymbol|(?:under|over)line"
    r"|url|mbox|operatorname|(?:wide)?(?:tilde|hat)|bar|vec|ensuremath|bf|it|em|sc|tt|rm|cal|left|right|[bB]igg?|xspace"
)
_ACCENTS = {"'": "\u0301", "`": "\u0300", '"': "\u0308", "^": "\u0302", "~": "\u0303"}


def command(name: str) -> str:
    """A symbol for a symbol's command, nothing for a style's, and the bare name for any other."""
    return _SYMBOLS.get(name) or ("" if _STYLE.fullmatch(name) else name)


def accented(accent: str, letter: str) -> str:
    return unicodedata.normalize("NFC", letter + _ACCENTS[accent])
