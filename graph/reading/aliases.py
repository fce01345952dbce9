"""Entities by their names, with no guessing and no warning."""

import json
from collections.abc import Iterable

from paperatlas.graph.linked import AMONG, Graph
from paperatlas.graph.reading.entities import Counted
from paperatlas.names import name_key, stands_for
from paperatlas.records import Entity

#: Papers call one thing by any label of its group.
_KINDS = (("Benchmark", "Dataset"), ("Method", "Task", "Concept"), ("Metric",))


def entities_called(graph: Graph, names: Iterable[str]) -> list[Counted]:
    """The entities with an alias that is a spelling of one of these names, the commonest first."""
    query = f"""
        SELECT DISTINCT id, label, name, papers FROM alias CROSS JOIN entity ON id = entity
        WHERE key {AMONG} ORDER BY papers DESC, id"""
    return list(map(Counted._make, graph.sql(query, [json.dumps(list(map(name_key, names)))])))


def entity_meant(graph: Graph, entity: Entity) -> Counted | None:
    """The graph's entity for one that was extracted from a paper outside it: the commonest of its kind and name.

    An abbreviation that the paper spells out is not taken for one that stands for other words.
    """
    kind = next(labels for labels in _KINDS if entity.type in labels)
    for form in sorted(entity.forms, key=len, reverse=True):
        spelled_out = any(stands_for(form, other) for other in entity.forms)
        for known in entities_called(graph, [form]):
            if known.label in kind and not (spelled_out and stands_for(form, known.name)):
                return known
    return None


def works_headed(graph: Graph, name: str) -> list[str]:
    """The papers and references whose title is this name, a colon and more."""
    query = """
        SELECT id FROM paper WHERE title COLLATE NOCASE BETWEEN ?1 || ':' AND ?1 || ';'
        UNION SELECT id FROM reference WHERE title COLLATE NOCASE BETWEEN ?1 || ':' AND ?1 || ';'"""
    return [id for (id,) in graph.sql(query, [name])]
