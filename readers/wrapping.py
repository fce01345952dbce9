"""Undoing hard wraps."""

import re
from collections.abc import Iterable

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_HYPHENS = "-\u2010\u00ad"
# A hyphen beside one of these belongs to a compound, even at the end of a line of typeset text.
_FIRST_PARTS = re.compile(
    "self|non|multi|semi|cross|well|high|low|large|small|long|short|real|fine|zero|few|one|two|state|end|open|of|the|to"
)
_LAST_PARTS = re.compile(
    "based|aware|driven|free|level|scale|specific|wise|shot|like|agnostic|guided|grained|world|time|of|the|to|art|only"
    "|augmented|oriented|centric|dependent|conditioned|grounded|efficient|intensive|inducing|induced"
)


def unwrap(lines: Iterable[str], typeset: bool = False, context: str = "") -> str:
    """Join lines into one. Only `typeset` text is taken to split words; `context` shows how they are spelled."""
    filled = [line.replace("\xa0", " ").strip() for line in lines if line.strip()]
    known = set(_WORD.findall(f"{context} {' '.join(filled)}".lower())) if typeset else set()
    parts: list[str] = []
    for line, following in zip(filled, [*filled[1:], ""], strict=False):
        broken = len(line) > 1 and line[-1] in _HYPHENS and line[-2].isalnum()
        if not following or not broken or following.startswith(("and ", "or ")):
            parts.append(f"{line} ")
        elif line[-1] == "\u00ad" or (typeset and _splits_a_word(line[:-1], following, known)):
            parts.append(line[:-1])
        else:
            parts.append(line)
    return "".join(parts).strip()


def _splits_a_word(line: str, following: str, known: set[str]) -> bool:
    before, after = _WORD.findall(line[-60:]), _WORD.match(following)
    if not before or not after or not line[-1].isalpha():
        return False
    left, right = before[-1].rpartition("-")[2], after[0].partition("-")[0]
    first, last = left.lower(), right.lower()
    if f"{before[-1]}-{after[0]}".lower() in known or f"{first}-{last}" in known:
        return False
    if first + last in known:
        return True
    if not right.islower() or left.isupper() or "-" in before[-1] + after[0]:  # TeX breaks a compound only at a hyphen
        return False
    return not (_FIRST_PARTS.fullmatch(first) or _LAST_PARTS.fullmatch(last))
