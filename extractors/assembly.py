"""Put the facts of a text's excerpts together into one Extraction."""

from collections.abc import Iterable
from dataclasses import replace

from paperatlas.extractors.findings import Findings
from paperatlas.names import name_key
from paperatlas.records import Entity, Extraction
from paperatlas.sentences import sentences


def blank(text: str) -> Extraction:
    """A text and its sentences, with no facts yet."""
    return Extraction(text, sentences(text), (), (), ())


def assemble(so_far: Extraction, found: Iterable[Findings]) -> Extraction:
    """Add to an extraction, whose entities keep their places. Entities that share a spelling become one."""
    entities, results = list(so_far.entities), list(so_far.results)
    links = {(link.head, link.relation, link.tail): link for link in so_far.links}
    known = entities_by_key(entities)
    for part in found:
        place = [_place(entity, entities, known) for entity in part.entities]
        for link in part.links:
            head, tail = place[link.head], place[link.tail]
            if head != tail:
                links.setdefault((head, link.relation, tail), replace(link, head=head, tail=tail))
        for result in part.results:
            metric, on, subject = (None if i is None else place[i] for i in (result.metric, result.on, result.subject))
            results.append(replace(result, metric=metric, on=on, subject=subject))
    return replace(so_far, entities=tuple(entities), links=tuple(links.values()), results=tuple(results))


def entities_by_key(entities: Iterable[Entity]) -> dict[str, int]:
    """For the `name_key` of each form, the index of the first entity that has it."""
    known: dict[str, int] = {}
    for index, entity in enumerate(entities):
        for form in entity.forms:
            known.setdefault(name_key(form), index)
    return known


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
