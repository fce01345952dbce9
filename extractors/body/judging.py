"""Decide the roles that a body gives, from its running text and its tables together.

A small network weighs each entity's traits, and a linear model the words around its name. `training/body/` fits both.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit

from paperatlas.extractors.body.occurrences import Occurrence
from paperatlas.extractors.body.traits import Traits
from paperatlas.extractors.segmenting import Floats
from paperatlas.extractors.voice import speaks_of_own_work
from paperatlas.names import name_key
from paperatlas.records import Entity, Extraction, Mention, Role

WEIGHTS = Path(__file__).with_name("judge.npz")
_DATA = ("Benchmark", "Dataset")
#: The roles that a body can give, and the types of entity that can have each.
JUDGED = {
    "proposes": ("Method", *_DATA),
    "evaluated_on": _DATA,
    "compares": ("Method",),
    "measured_by": ("Metric",),
    "uses": ("Method", *_DATA),
}
_THRESHOLD = 0.5
#: How sure a proposal must be to count as the main contribution of a paper whose abstract names none.
_MAIN = 0.7

Weights = dict[str, Floats]


@cache
def shipped_weights() -> Weights:
    return {name: values.astype(np.float32) for name, values in np.load(WEIGHTS).items()}


def probabilities(traits: Traits, weights: Weights) -> Floats:
    """[entity, judged role]"""
    hidden = np.maximum(traits.numbers @ weights["hidden"] + weights["hidden_bias"], 0)
    return expit(hidden @ weights["out"] + weights["out_bias"] + traits.words() @ weights["words"])


def judged(paper: Extraction, traits: Traits, weights: Weights) -> Extraction:
    """What the abstract says stands. The body's other roles give way to those that the judge believes."""
    chances, telling = probabilities(traits, weights), traits.contexts @ weights["words"]
    owners = np.array([place.entity for place in traits.places], dtype=np.int64)
    entities = []
    for index, entity in enumerate(_retyped(paper, chances)):
        own = np.flatnonzero(owners == index)
        best_places = [traits.places[own[i]] for i in telling[own].argmax(0)] if len(own) else [None] * len(JUDGED)
        entities.append(_with_roles(paper, entity, chances[index].tolist(), best_places))
    return replace(paper, entities=tuple(_with_main(entities)))


def _retyped(paper: Extraction, chances: Floats) -> Iterator[Entity]:
    """One sentence seldom shows that a name is a benchmark's and not a method's, but the role in the paper does.

    The abstract's entities keep their types. So do those of results, and names that have an entity of the other type.
    """
    with_result = {slot for one in paper.results if one.cell for slot in (one.metric, one.on, one.subject)}
    taken = {(entity.type, name_key(form)) for entity in paper.entities for form in entity.forms}
    for index, entity in enumerate(paper.entities):
        types = list(JUDGED.values())[chances[index].argmax()]
        is_fixed = index in with_result or entity.mentions[0].start < paper.abstract_end
        is_typed = any((kind, name_key(form)) in taken for kind in types for form in entity.forms)
        yield entity if is_fixed or is_typed or chances[index].max() < _THRESHOLD else replace(entity, type=types[0])


def _with_roles(paper: Extraction, entity: Entity, chances: list[float], places: list[Occurrence | None]) -> Entity:
    """For each judged role, `places` has the place in the text whose words speak most for it."""
    roles = [role for role in entity.roles if paper.sentences[role.sentence][0] < paper.abstract_end]
    stated = {"compares" if role.name == "outperforms" else role.name for role in roles}
    if entity.main:
        stated |= {"compares", "uses"}
    mentions = list(entity.mentions)
    for (name, types), chance, place in zip(JUDGED.items(), chances, places, strict=True):
        if chance < _THRESHOLD or entity.type not in types or name in stated:
            continue
        if shown := next(_evidence_at_hand(paper, entity, name), None):
            roles.append(replace(shown, confidence=round(chance, 3), second=None))
        elif place:
            roles.append(Role(name, paper.sentence_at(place.start), round(chance, 3)))
            mentions += _as_new_mention(paper, place, mentions)
    return replace(entity, roles=tuple(roles), mentions=tuple(mentions))


def _evidence_at_hand(paper: Extraction, entity: Entity, name: str) -> Iterator[Role]:
    """What the network or a table has already shown of a role. A win counts where the authors claim it as theirs."""
    if name == "compares":
        wins = (role for role in entity.roles if role.name == "outperforms")
        yield from (role for role in wins if speaks_of_own_work(paper.sentence(role.sentence)))
    yield from (role for role in entity.roles if role.name == name)


def _as_new_mention(paper: Extraction, place: Occurrence, known: list[Mention]) -> Iterator[Mention]:
    if not any(mention.start < place.end and place.start < mention.end for mention in known):
        origin = paper.part_at(place.start).start
        yield Mention(place.start, place.end, place.start - origin, place.end - origin)


def _with_main(entities: list[Entity]) -> list[Entity]:
    """Where the abstract names no main contribution, the surest proposal becomes it."""
    proposals = [
        (role.confidence, -index)
        for index, entity in enumerate(entities)
        for role in entity.roles
        if role.name == "proposes" and role.confidence >= _MAIN
    ]
    if not proposals or any(entity.main for entity in entities):
        return entities
    confidence, index = max(proposals)
    entities[-index] = replace(entities[-index], main=True, main_confidence=confidence)
    return entities
