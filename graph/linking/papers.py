"""What the linker takes from one paper."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from paperatlas.graph.linking.definitions import checked
from paperatlas.graph.linking.headers import spelled_out
from paperatlas.graph.linking.kinship import stems_of
from paperatlas.graph.linking.naming import Naming, namings
from paperatlas.graph.linking.senses import handle
from paperatlas.names import name_key
from paperatlas.records import Extraction


class Slot(NamedTuple):
    """A naming of the extraction's entity with this index."""

    entity: int
    naming: Naming
    handle: str


class Hint(NamedTuple):
    """A `families.Claim` between two entities of the extraction."""

    variant: int
    family: int
    relation: str
    confidence: float


class Named(NamedTuple):
    slots: list[Slot]
    hints: list[Hint]

    @classmethod
    def of(cls, extraction: Extraction, titles: Sequence[str] = ()) -> Self:
        """`titles` are those of the paper's references."""
        given = _with_headers_spelled_out(extraction, list(namings(extraction, titles)))
        found = [(at, checked(naming, extraction.entities[at].main)) for at, naming in given]
        slots = [Slot(entity, naming, handle(naming)) for entity, naming in found]
        stated = [link for link in extraction.links if link.relation == "is_a"]
        hints = [Hint(link.head, link.tail, link.relation, link.confidence) for link in stated]
        return cls(slots, [*hints, *_names_in_names(extraction, slots)])


def _with_headers_spelled_out(extraction: Extraction, given: list[tuple[int, Naming]]) -> list[tuple[int, Naming]]:
    def in_text(entity: int) -> bool:
        return any(extraction.part_at(mention.start).table is None for mention in extraction.entities[entity].mentions)

    written = {at: naming for at, naming in given if not extraction.parts or in_text(at)}
    return [(at, naming if at in written else spelled_out(naming, written.values())) for at, naming in given]


def _names_in_names(extraction: Extraction, slots: list[Slot]) -> Iterator[Hint]:
    entities = {key: slot.entity for slot in slots for key in slot.naming.own_keys}
    for variant, naming, _ in slots:
        keys = {name_key(stem.text) for name in (naming.name, naming.short) for stem in stems_of(name)}
        for family in sorted({entities[key] for key in keys & entities.keys()}):
            extends = naming.coined and any(role.name == "extends" for role in extraction.entities[family].roles)
            yield Hint(variant, family, "extends" if extends else "beside", 1.0)
