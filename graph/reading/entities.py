"""The entities of a graph, and how many papers stand behind each."""

import json
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from paperatlas.graph.linked import AMONG, Graph


class Reach(Enum):
    """How far into a whole paper a count looks. Each value is a condition on the table `link`."""

    #: Only what its abstract names, which puts it on a level with the papers that have no body.
    ABSTRACT = "in_abstract"
    #: That, and what has a role in its body; not a name that merely stands there.
    ROLES = "(in_abstract OR link.type != 'MENTIONS')"
    ALL = "1"


class Counted(NamedTuple):
    id: str
    label: str
    name: str
    papers: int


def entity_ids(graph: Graph) -> set[str]:
    return {id for (id,) in graph.sql("SELECT id FROM entity")}


def commonest(graph: Graph, labels: Sequence[str], at_least: int = 0) -> Iterator[Counted]:
    """The entities of these labels that `at_least` so many papers name, the commonest first."""
    query = f"SELECT id, label, name, papers FROM entity WHERE label {AMONG} AND papers >= ? ORDER BY papers DESC"
    return map(Counted._make, graph.sql(query, [json.dumps(labels), at_least]))


def variants(graph: Graph, entity: str, relations: Sequence[str], confidence: float) -> list[Counted]:
    """The entities that point to this one by one of these edges, with at least this confidence."""
    query = f"""
        SELECT DISTINCT id, label, name, papers FROM link CROSS JOIN entity ON id = source
        WHERE target = ? AND type {AMONG} AND confidence >= ? ORDER BY id"""
    return list(map(Counted._make, graph.sql(query, [entity, json.dumps(relations), confidence])))


def papers_naming(graph: Graph, entity: str, relations: Sequence[str], reach: Reach = Reach.ALL) -> set[str]:
    """The papers that point to an entity by one of these edges."""
    query = f"SELECT paper, type FROM link WHERE target = ? AND source = paper AND {reach.value}"
    return {paper for paper, relation in graph.sql(query, [entity]) if relation in relations}


def tally(graph: Graph, papers: Iterable[str], relations: Sequence[str], reach: Reach = Reach.ALL) -> dict[str, int]:
    """For each entity, how many of these papers point to it by one of these edges."""
    query = f"""
        SELECT target, count(DISTINCT paper) FROM json_each(?) CROSS JOIN link ON paper = value AND source = value
        WHERE +link.type {AMONG} AND {reach.value} GROUP BY +target"""
    return dict(graph.sql(query, [json.dumps(sorted(papers)), json.dumps(relations)]))
