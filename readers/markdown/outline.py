"""Telling one paper from a list of abstracts: a paper has the usual sections, and each of them once."""

import re
from collections import Counter

_NUMBER = r"(?:(?:\d{1,2}|[IVX]{1,4})\.?[ \t]+)?"
_SECTIONS = (
    "introduction|related works?|background|preliminaries|method(?:s|ology)?|experiments?"
    "|experimental (?:setup|results)|evaluation|results|discussion|conclusions?|references|bibliography"
)
_SECTION = re.compile(rf"^[ \t#*]*+{_NUMBER}({_SECTIONS})(?: and [a-z ]{{3,25}})?[ \t*]*$", re.I | re.M)
_CAPTION_OR_TABLE = re.compile(r"^(?:\\begin\{tab|\W{0,2}(?:Table|TABLE|Figure|Fig\.) [\dIV]+[:.]|\|[ :]*---)", re.M)
_MOST_REPEATS = 2  # a subsection may be called "Results" too
ABSTRACT_LABEL = re.compile(
    r"^[ \t#*_]*+(?:Abstract|ABSTRACT|A BSTRACT)[*_]*(?:[ \t]*[:.—–-][*_]*[ \t]*|[ \t]*$)", re.M
)
#: Where the abstract of a paper in plain text ends.
AFTER_ABSTRACT = re.compile(rf"{_SECTION.pattern}|^\W*(?:key ?words|index terms)\b|^\s*1\.?\s*$", re.I | re.M)


def is_paper(text: str) -> bool:
    """A structured abstract has methods and results too, and a reading list may have an "Introduction"."""
    found = list(_SECTION.finditer(text))
    counts = Counter(section[1].lower() for section in found)
    sections = {name for name, count in counts.items() if count <= _MOST_REPEATS}
    floats = len(_CAPTION_OR_TABLE.findall(text))
    labels = list(ABSTRACT_LABEL.finditer(text))
    if not labels:
        return len(sections) + min(floats, 2) > 2 and (floats > 1 or "introduction" in sections)
    following = next((section for section in found if section.start() >= labels[0].end()), None)
    if not following or not text[labels[0].end() : following.start()].strip():
        return False
    if len(labels) > 1:  # in a paper, a later "Abstract" is only a word in the body
        return following.start() < labels[1].start() and "introduction" in sections and len(labels) <= _MOST_REPEATS + 1
    return "introduction" in sections or len(sections) + min(floats, 1) > 1


def has_markdown_headings(text: str) -> bool:
    """False for plain text, in which a line may start with # all the same."""
    return any(line[0].lstrip().startswith(("#", "**")) for line in _SECTION.finditer(text))
