"""`similar`: the papers whose abstracts share the rarest entities of a paper's."""

from collections import defaultdict
from math import log

from paperatlas.graph.linked import Graph
from paperatlas.graph.lookup import find
from paperatlas.graph.reading.entities import Reach
from paperatlas.graph.reading.links import EdgeKey, links_to, neighbours
from paperatlas.graph.reading.papers import paper_count
from paperatlas.queries.rows import Row, first, named, nodes_by_id, quoted

#: How much a shared entity counts where one of the two papers only mentions it, or measures by it.
_WEIGHT = {"MENTIONS": 0.5, "MEASURED_BY": 0.5}


def similar(graph: Graph, paper: str, limit: int, quotes: int) -> list[Row]:
    """A paper's `score` is the part that it shares of the weight of this paper's entities, the unique ones aside."""
    id = find(graph, paper, ["Paper"]).id
    total = paper_count(graph)
    own: dict[str, float] = defaultdict(float)
    for entity, relation, _, _, in_abstract, papers in neighbours(graph, id):
        if in_abstract and papers and papers > 1:
            own[entity] = max(own[entity], _WEIGHT.get(relation, 1) * log((total + 1) / papers))
    scores: dict[str, float] = defaultdict(float)
    shared: dict[str, list[EdgeKey]] = defaultdict(list)
    for entity in sorted(own, key=lambda entity: (-own[entity], entity)):
        for link in links_to(graph, entity, reach=Reach.ABSTRACT):
            if link.paper != id:
                scores[link.paper] += own[entity] * _WEIGHT.get(link.type, 1)
                shared[link.paper].append(link)
    best = first(sorted(scores, key=lambda other: (-scores[other], other)), limit)
    nodes = nodes_by_id(graph, [*best, *own])
    return [
        named(nodes[other])
        | {"year": nodes[other].properties["year"], "score": round(scores[other] / sum(own.values()), 3)}
        | {"shared": [nodes[target].caption for *_, target in shared[other]]}
        | quoted(graph, shared[other], quotes)
        for other in best
    ]
