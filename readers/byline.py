"""The authors' names in the lines under a paper's title, among affiliations, marks and addresses."""

import re
from collections.abc import Iterable

_CAPITALISED = r"[^\W\d_a-z][^\W\d_]*(?:[.'’-][^\W\d_]*)*"
_PARTICLE = r"van|von|de[lnr]?|d[aiu]|l[ae]|bin"
_LATER_WORD = rf"(?:d['’]|[ae]l-)?{_CAPITALISED}|[(“]{_CAPITALISED}[)”]|{_PARTICLE}"
_NAME = re.compile(rf"{_CAPITALISED}(?: (?:{_LATER_WORD})){{1,4}}")
_ORGANISATION = re.compile(
    r"\b(?:Univ|Institut|Department|Dept\b|Laborator|Labs?\b|College|School|Academy|Cent(?:er|re)\b|Research|Science"
    r"|Technolog|Engineering|Intelligence|Group|Inc\b|Ltd\b|Corp|Member|Fellow|Author|Contribution|The "
    r"|[A-Z]{2}.*[a-z])|[a-z].* [A-Z]{2,}\b"
)
#: Commas, and the marks that tie a name to an affiliation or a footnote.
_BETWEEN_NAMES = re.compile(r"\^(?:\([^()]*\)|\S+)|\band\b|\s{2,}|[\u2002\u2003]|[^\w\s.'’()“”-]|[\d¹²³⁰-⁹_]")


def names_in(lines: Iterable[str]) -> list[str]:
    """The names in these lines, as far as the first line after them that opens with something else."""
    names: list[str] = []
    for line in lines:
        parts = [" ".join(part.split()) for part in _BETWEEN_NAMES.split(line) if len(part.strip()) > 1]
        opens_with_mark = not line.strip()[:1].isalpha()  # as an affiliation does
        if parts and (not _is_name(parts[0]) or (names and opens_with_mark)):
            break
        names += filter(_is_name, parts)
    return names


def _is_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and not _ORGANISATION.search(text)
