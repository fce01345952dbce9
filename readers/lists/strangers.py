"""Noticing that a text is no list of abstracts."""

import re
from collections import Counter
from collections.abc import Sequence

from paperatlas.readers.lists.markers import LABEL
from paperatlas.readers.papers import RawPaper

_SIGNS = {
    "an RTF document": re.compile(r"\A\s*\{\\rtf"),
    "a web archive (MHTML)": re.compile(r"\AFrom: <Saved by "),
    "Scopus's plain text": re.compile(r"\A\s*Scopus\nEXPORT DATE:"),
    "ProQuest's plain text": re.compile(r"^ProQuest document ID: ", re.M),
    "Ovid's plain text": re.compile(r"^<\d+\.? ?>\n(?:[A-Z]{2} +- |Accession Number|Unique Identifier)", re.M),
    "a YAML file": re.compile(r"^ *- (?:id|type|title): .*\n(?: +[\w-]+:.*\n){2}", re.M),
}
_TAG = re.compile(r"(?:([%#][\w*@!]{1,5})|([A-Z][A-Z0-9]{1,3})(?: *[-:=])?|(\w{2,20}) ?=) ")
_FEWEST_TAGS = 4
_TAGGED_SHARE = 0.4  # of the lines
_SCRAP, _ABSTRACT = 15, 40  # the most words in a scrap, and the fewest in a usual abstract
_FEWEST_SCRAPS = 6


def other_kind(head: str) -> str | None:
    """What a text that starts like this is, if it is a structured file that no reader knows."""
    for kind, sign in _SIGNS.items():
        if sign.search(head):
            return kind
    lines = [line for line in head.split("\n") if line.strip()]
    tags = Counter(tag[0] for line in lines if (tag := _TAG.match(line)) and not LABEL.match(line))
    repeated = {tag.strip(): count for tag, count in tags.items() if count > 1}
    if len(repeated) >= _FEWEST_TAGS and sum(repeated.values()) > _TAGGED_SHARE * len(lines):
        return f"an export with unknown tags ({', '.join(map(repr, list(repeated)[:_FEWEST_TAGS]))})"
    return None


def mostly_scraps(records: Sequence[RawPaper]) -> bool:
    """Whether a few real abstracts stand among many "abstracts" of a few words."""
    sizes = [len(str(record.values.get("abstract", "")).split()) for record in records]
    scraps, abstracts = sum(0 < size <= _SCRAP for size in sizes), sum(size >= _ABSTRACT for size in sizes)
    return scraps >= _FEWEST_SCRAPS and scraps > abstracts > 0
