"""Put the facts of a text's passages together into one Extraction."""

from collections.abc import Iterable
from dataclasses import replace

from paperatlas.extractors.facts import Facts
from paperatlas.extractors.segmenting import Sentences
from paperatlas.names import name_key
from paperatlas.records import Entity, Extraction, Link, Result


def assemble(text: str, sentences: Sentences, parts: Iterable[Facts]) -> Extraction:
    """Entities of different passages that share a spelling become one."""
    entities: list[Entity] = []
    links: dict[tuple[int, str, int], Link] = {}
    results: list[Result] = []
    known: dict[str, int] = {}
    for part in parts:
        place = [_place(entity, entities, known) for entity in part.entities]
        for link in part.links:
            head, tail = place[link.head], place[link.tail]
            if head != tail:
                links.setdefault((head, link.relation, tail), replace(link, head=head, tail=tail))
        for result in part.results:
            metric, on, subject = (None if i is None else place[i] for i in (result.metric, result.on, result.subject))
            results.append(replace(result, metric=metric, on=on, subject=subject))
    return Extraction(text, sentences, tuple(entities), tuple(links.values()), tuple(results))


def _place(entity: Entity, entities: list[Entity], known: dict[str, int]) -> int:
    keys = [name_key(form) for form in entity.forms]
    index = next((known[key] for key in keys if key in known), len(entities))
    if index == len(entities):
        entities.append(entity)
    else:
        entities[index] = _merged(entities[index], entity)
    for key in keys:
        known.setdefault(key, index)
    return index


def _merged(earlier: Entity, later: Entity) -> Entity:
    roles = {role.name: role for role in sorted(earlier.roles + later.roles, key=lambda role: role.confidence)}
    return Entity(
        type=earlier.type,
        forms=tuple(dict.fromkeys(earlier.forms + later.forms)),
        main=earlier.main or later.main,
        roles=tuple(roles.values()),
        mentions=earlier.mentions + later.mentions,
        confidence=max(earlier.confidence, later.confidence),
        main_confidence=max(earlier.main_confidence, later.main_confidence),
    )
