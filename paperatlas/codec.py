"""Records as the JSON that the store holds. A change here is a change of the store's format."""

import json
from dataclasses import fields

from paperatlas.records import Entity, Extraction, Link, Mention, Paper, Result, Role

compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def dump_paper(paper: Paper) -> str:
    return compact({field.name: getattr(paper, field.name) for field in fields(paper)})


def load_paper(data: str) -> Paper:
    values = json.loads(data)
    return Paper(**{**values, "authors": tuple(values["authors"])})


def dump_extraction(extraction: Extraction) -> str:
    entities = [
        [e.type, e.forms, e.main, _roles(e), e.mentions, e.confidence, e.main_confidence] for e in extraction.entities
    ]
    links = [[x.head, x.relation, x.tail, x.sentence, x.confidence] for x in extraction.links]
    results = [
        [r.text, r.value, r.unit, r.kind, r.metric, r.on, r.subject, r.mention, r.sentence, r.confidence]
        for r in extraction.results
    ]
    return compact([extraction.text, extraction.sentences, entities, links, results])


def _roles(entity: Entity) -> list[tuple[str, int, float]]:
    return [(role.name, role.sentence, role.confidence) for role in entity.roles]


def load_extraction(data: str) -> Extraction:
    text, sentences, entities, links, results = json.loads(data)
    return Extraction(
        text,
        tuple(map(tuple, sentences)),
        tuple(
            Entity(
                kind, tuple(forms), main, tuple(Role(*r) for r in roles), tuple(map(Mention._make, at)), *confidences
            )
            for kind, forms, main, roles, at, *confidences in entities
        ),
        tuple(Link(*link) for link in links),
        tuple(
            Result(printed, value, unit, kind, metric, on, subject, Mention(*at), sentence, confidence)
            for printed, value, unit, kind, metric, on, subject, at, sentence, confidence in results
        ),
    )
