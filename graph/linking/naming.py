"""What the linker needs to know of one entity in one text."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple, Self

from paperatlas.names import name_key, stands_for
from paperatlas.records import Entity, Extraction

#: How a name is written: as ordinary words, as a Title, or as no ordinary word is (LoRA, GSM8K).
PLAIN, TITLE, STYLED = range(3)
#: A thing called a dataset here and a benchmark there is one thing.
KIND = {
    "Method": "Method",
    "Task": "Task",
    "Benchmark": "Data",
    "Dataset": "Data",
    "Metric": "Metric",
    "Concept": "Concept",
}
#: One term is often called each of these, by people too.
EASILY_CONFUSED = frozenset({"Method", "Task", "Concept"})
#: An abbreviation and its long form are looked for among so many of an entity's forms.
_FORMS_COMPARED = 6

_STYLED_WORD = re.compile(r"[^\W_][A-Z]|[A-Za-z]-?\d|\+")
_PLAIN_WORD = re.compile(r"(?:^| )(?!(?:of|for|with|from|and|via|in|on|to|the|an?|by|as|through)\b)[a-z]{3}")
_NUMBERED = re.compile(r"(?P<stem>.{1,40}?[^\d./])(?P<list>\d[\d.]{0,5}[A-Za-z]?(?:/\d[\d.]{0,5}[A-Za-z]?){1,5})")


class Naming(NamedTuple):
    """How one text names an entity."""

    type: str
    #: Whether the paper proposes the thing, under a name rather than a description.
    coined: bool
    #: The form that identifies it best.
    name: str
    #: The abbreviation that the paper gives for `name`.
    short: str = ""
    others: tuple[str, ...] = ()
    #: The title of the work that the name cites.
    cited: str = ""

    @classmethod
    def of(cls, type: str, forms: Sequence[str], proposed: bool = False, cited: str = "") -> Self:
        proper = [form for form in forms if style_of(form) != PLAIN]
        coined = proposed and bool(proper)
        definitions = (pair for pair in permutations(forms[:_FORMS_COMPARED], 2) if stands_for(*pair))
        short, name = next(definitions, ("", proper[0] if coined else forms[0]))
        return cls(type, coined, name, short, tuple(form for form in forms if form not in (name, short)), cited)

    @property
    def forms(self) -> tuple[str, ...]:
        return (self.name, self.short, *self.others) if self.short else (self.name, *self.others)

    @property
    def misfit(self) -> bool:
        """Whether its abbreviation begins otherwise than its long form. An X stands for "ex", as in XAI."""
        initial = name_key(self.short)[:1]
        return not name_key(self.name).startswith((initial, "ex" if initial == "x" else initial))

    @property
    def own_keys(self) -> set[str]:
        """The keys of its name and abbreviation. Its other forms may be no names for it outside the paper."""
        return {name_key(form) for form in (self.name, self.short) if form}

    @property
    def keys(self) -> set[str]:
        return set(map(name_key, self.forms))


#: For each naming, the ids of the papers that use it.
Uses = dict[Naming, list[str]]


def kindred(a: str, b: str) -> bool:
    """Whether one thing may well get either label."""
    return KIND[a] == KIND[b] or {a, b} <= EASILY_CONFUSED


def namings(extraction: Extraction, titles: Sequence[str] = ()) -> Iterator[tuple[int, Naming]]:
    """Each naming with the index of its entity. "CIFAR-10/100" gives two. `titles` are those of the references."""
    cited = {work.entity: titles[work.reference] for work in reversed(extraction.citations)}
    for index, entity in enumerate(extraction.entities):
        if listed := _listed(entity):
            yield from ((index, Naming.of(entity.type, [form])) for form in listed)
        else:
            proposed = any(role.name == "proposes" for role in entity.roles)
            yield index, Naming.of(entity.type, entity.forms, proposed, cited.get(index, ""))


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


@lru_cache(maxsize=1 << 16)
def cased_key(form: str) -> str:
    """The form's key, in capitals for a name whose letters could also be an ordinary word.

    >>> cased_key("MATH"), cased_key("Math"), cased_key("KV-cache")
    ('MATH', 'math', 'kvcache')
    """
    return name_key(form).upper() if form.isalpha() and style_of(form) == STYLED else name_key(form)


def letters(form: str) -> str:
    """The form in its own letter case, without hyphens, spaces or a plural."""
    return form.removesuffix("s").replace("-", "").replace(" ", "")
