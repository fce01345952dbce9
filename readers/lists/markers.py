"""What one line of text shows by itself: a label, a heading, a list's marker, names, the end of a sentence."""

import re
from typing import NamedTuple

_LABELS = {
    "title": "title|paper title|标题|题目",
    "abstract": "abstract|摘要",
    "authors": r"authors?|author\(s\)|作者",
    "year": "year|date|published",
    "venue": "venue|journal|conference",
    "url": "url|link",
    "doi": "doi",
    "id": "id",
    "arxiv": "arxiv|arxiv id",
    "other": "keywords?|key words|index terms|tags|tl;?dr|subjects|comments|categories|pdf|affiliations?",
}
LABEL = re.compile(
    "[*_]{0,2}(?:" + "|".join(f"(?P<{field}>{names})" for field, names in _LABELS.items()) + ")"
    r"[*_]{0,2}(?: ?[:：]|(?<=abstract)(?:\.|\s?[—–])|$)(?:[*_]{2}|[*_](?=\s|$))?",
    re.I,
)
HEADING = re.compile(r"(#{1,6})\s+")
NUMBER = re.compile(r"(?:[\[(#]?(\d{1,5})[.)\]:]\s+|(\d{1,5})[、\t]|(?:paper|abstract) #?(\d{1,5})(?:[.:]\s*|$))", re.I)
BULLET = re.compile(r"[-*+•]\s+")
RULE = re.compile(r"([-=*_~])(?: ?\1){2,}+")
_NAME = re.compile(r"(?:[^\W\da-z_][\w.'’-]{0,30} ){1,3}(?:(?:van|von|de|der|da) ){0,2}[^\W\da-z_][\w'’*†-]{1,30}")


class Item(NamedTuple):
    """The marker of an item in a list. A bullet has the number 0."""

    style: str
    number: int


def list_item(line: str) -> Item | None:
    line = line.lstrip("# ").removeprefix("**")
    if number := NUMBER.match(line):
        digits = number[number.lastindex or 0]
        return Item(number[0].replace(digits, "0").rstrip(), int(digits))
    return Item(line[0], 0) if BULLET.match(line) else None


def are_names(text: str) -> bool:
    """Whether a line is a list of authors."""
    parts = re.split("[,;&]| and ", text.removeprefix("by ").removesuffix(" et al."))
    names = [part.strip() for part in parts if part.strip()]
    sure = "," in text or ";" in text or "." in text or text.startswith("by ")
    return sure and bool(names) and all(_NAME.fullmatch(name) for name in names)


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"'”’)]*_}").endswith((".", "。", "…"))
