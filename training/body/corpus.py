"""The labelled whole papers. GUIDE.md says what the labels mean, and where the papers lie."""

import re
from collections.abc import Iterable
from pathlib import Path

from paperatlas.names import name_key
from paperatlas.readers import read
from paperatlas.records import Paper
from training.corpus import SHARED

#: For each role, the things that have it, each with its names.
Labels = dict[str, list[list[str]]]

_ROLE_OF_LINE = {"own": "proposes", "on": "evaluated_on", "vs": "compares", "by": "measured_by", "uses": "uses"}
#: A paper that is there in several formats is read from the first of these.
_FOLDERS = ("pdf-2014-2020", "pdf-2021-2024", "html-arxiv", "html-ar5iv", "latex-flat", "latex-trees")
#: Holds the papers that sources.tsv lists, as ID.pdf.
WORK = Path(__file__).parent.parent / "work" / "body"
_SUFFIXES = re.compile(r"(\.(pdf|html|tex|gz))+$")
#: Sizes, splits, settings in brackets and generic heads, none of which makes a name another thing's.
_INESSENTIAL = re.compile(
    r"\([^()]*\)|\[[^\[\]]*\]|(?<![a-z\d.])(?:(?:\dx)?\d+(?:\.\d+)?[bmd]|base|small|large|xx?l|the"
    r"|data ?sets?|benchmarks?|corpus|models?|baseline|scores?|shared task|test|dev|development|validation|sets?)"
    r"(?![a-z\d])|[*†‡]",
    re.IGNORECASE,
)


def labelled(split: str) -> dict[str, Labels]:
    """The labels of each paper of `tuning` or `test`, by its id."""
    papers: dict[str, Labels] = {}
    typed = (Path(__file__).parent / "labels" / f"{split}.txt").read_text(encoding="utf-8")
    for block in re.split(r"^# ", typed, flags=re.MULTILINE)[1:]:
        id, *lines = block.splitlines()
        papers[id] = {role: [] for role in _ROLE_OF_LINE.values()}
        for line in lines:
            kind, _, things = line.partition(": ")
            papers[id][_ROLE_OF_LINE[kind]] = [thing.split(" | ") for thing in things.split("; ")]
    return papers


def path_of(id: str) -> Path:
    for folder in (*(SHARED / "papers" / name for name in _FOLDERS), WORK):
        for path in sorted(folder.glob("*")):
            if _SUFFIXES.sub("", path.name) == id:
                return path
    raise SystemExit(f"{id}: not in {SHARED / 'papers'} or {WORK}; training/body/sources.tsv says where it is from")


def paper_of(id: str) -> Paper:
    return next(found for found in read([path_of(id)]) if isinstance(found, Paper))


def keys(names: Iterable[str]) -> set[str]:
    """Two lists of names are of one thing if these share a key."""
    return {name_key(_INESSENTIAL.sub(" ", name).strip() or name) for name in names}
