"""What the linker needs to know of one entity in one text."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations
from typing import Self

from paperatlas.names import name_key, stands_for
from paperatlas.records import Entity, Extraction

#: How a name is written: as ordinary words, as a Title, or as no ordinary word is (LoRA, GSM8K).
PLAIN, TITLE, STYLED = range(3)
#: A thing called a dataset here and a benchmark there is one thing.
FAMILY = {"Method": "Method", "Task": "Task", "Benchmark": "Data", "Dataset": "Data", "Metric": "Metric"}
FAMILY["Concept"] = "Concept"
#: One term is often called each of these, by people too.
EASILY_CONFUSED = frozenset({"Method", "Task", "Concept"})

_STYLED_WORD = re.compile(r"[^\W_][A-Z]|[A-Za-z]-?\d|\+")
_PLAIN_WORD = re.compile(r"(?:^| )(?!(?:of|for|with|from|and|via|in|on|to|the|an?|by|as|through)\b)[a-z]{3}")
_NUMBERED = re.compile(r"(?P<stem>.{1,40}?[^\d./])(?P<list>\d[\d.]{0,5}[A-Za-z]?(?:/\d[\d.]{0,5}[A-Za-z]?){1,5})")


@dataclass(slots=True, eq=False)  # the linker makes one for each distinct line, and hashing by identity is quick
class Naming:
    """An entity's forms, the one that identifies it best first. `short` is the key of its abbreviation, if any."""

    type: str
    coined: bool
    style: int
    short: str
    forms: tuple[str, ...]
    keys: tuple[str, ...]

    @classmethod
    def of(cls, type: str, forms: tuple[str, ...], proposed: bool = False) -> Self:
        short, long = next((pair for pair in permutations(forms[:6], 2) if stands_for(*pair)), ("", forms[0]))
        ordered = (long, *(form for form in forms if form != long))
        coined = proposed and any(map(style_of, forms))
        return cls(type, coined, style_of(long), short and name_key(short), ordered, tuple(map(name_key, ordered)))

    def dump(self) -> str:
        return "\t".join([self.type, "c" * self.coined, str(self.style), self.short, *self.forms, *self.keys])

    @classmethod
    def load(cls, line: str) -> Self:
        parts = tuple(line.split("\t"))
        keys = len(parts) // 2 + 2
        return cls(sys.intern(parts[0]), parts[1] != "", int(parts[2]), parts[3], parts[4:keys], parts[keys:])


def namings(extraction: Extraction) -> Iterator[tuple[int, Naming]]:
    """Each naming with the index of its entity. "CIFAR-10/100" gives two."""
    for index, entity in enumerate(extraction.entities):
        if listed := _listed(entity):
            yield from ((index, Naming.of(entity.type, (form,))) for form in listed)
        else:
            proposed = any(role.name == "proposes" for role in entity.roles)
            yield index, Naming.of(entity.type, entity.forms, proposed)


def _listed(entity: Entity) -> list[str]:
    match = "/" in entity.forms[0] and _NUMBERED.fullmatch(entity.forms[0])
    if not match or len(entity.forms) > 1:
        return []
    return [match["stem"] + number for number in dict.fromkeys(match["list"].split("/"))]


@lru_cache(maxsize=1 << 16)
def style_of(form: str) -> int:
    """
    >>> [style_of(form) for form in ("offline RL", "Flow Matching", "SWE-bench Verified")] == [PLAIN, TITLE, STYLED]
    True
    """
    if " " in form and _PLAIN_WORD.search(form):
        return PLAIN
    return STYLED if _STYLED_WORD.search(form) else PLAIN if form.islower() else TITLE
