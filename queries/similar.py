"""`similar`: the papers that share a paper's rarest entities."""

from collections import defaultdict
from math import log

from paperatlas.graph.linked import Graph
from paperatlas.graph.lookup import find
from paperatlas.queries.rows import Link, Row, first, links_to, named, nodes_by_id, quoted

#: How much a shared entity counts where one of the two papers only mentions it, or measures by it.
_WEIGHT = {"MENTIONS": 0.5, "MEASURED_BY": 0.5}


def similar(graph: Graph, paper: str, limit: int, quotes: int) -> list[Row]:
    """A paper's `score` is the part that it shares of the weight of this paper's entities, the unique ones aside."""
    id = find(graph, paper, ["Paper"]).id
    (total,) = graph.sql("SELECT count(*) FROM paper").fetchone()
    own: dict[str, float] = defaultdict(float)
    query = """
        SELECT target, type, papers FROM link JOIN entity ON id = target
        WHERE paper = ?1 AND source = ?1 AND papers > 1"""
    for entity, relation, papers in graph.sql(query, [id]):
        own[entity] = max(own[entity], _WEIGHT.get(relation, 1) * log((total + 1) / papers))
    scores: dict[str, float] = defaultdict(float)
    shared: dict[str, list[Link]] = defaultdict(list)
    for entity in sorted(own, key=lambda entity: (-own[entity], entity)):
        for link in links_to(graph, entity):
            if link[0] != id:
                scores[link[0]] += own[entity] * _WEIGHT.get(link[2], 1)
                shared[link[0]].append(link)
    best = first(sorted(scores, key=lambda other: (-scores[other], other)), limit)
    nodes = nodes_by_id(graph, [*best, *own])
    return [
        named(nodes[other])
        | {"year": nodes[other].properties["year"], "score": round(scores[other] / sum(own.values()), 3)}
        | {"shared": [nodes[target].caption for *_, target in shared[other]]}
        | quoted(graph, shared[other], quotes)
        for other in best
    ]
