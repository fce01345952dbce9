"""`path`: the most telling chain of facts between two things."""

from itertools import pairwise
from math import log2
from typing import Any

from paperatlas.errors import AtlasError
from paperatlas.graph.linked import Graph
from paperatlas.graph.lookup import find
from paperatlas.graph.schema import LINK_EDGES, ROLE_EDGES
from paperatlas.queries.rows import Row, links_between, named, nodes_by_id, quoted

#: What a step costs, before the doubt about it is added. Results are no stepping stones.
_COST = dict.fromkeys((*ROLE_EDGES, *LINK_EDGES), 1.0) | {"COMPARES": 1.3, "MEASURED_BY": 2.0, "MENTIONS": 3.0}
#: What passing through an entity costs for each doubling of its papers.
_HUB_TOLL = 0.6
#: A paper and its main contribution carry the same edges. This toll lets the contribution stand for both.
_PAPER_TOLL = 0.6
_NEIGHBOURS = """
    SELECT target, type, 'out', confidence, papers FROM link JOIN entity ON id = target WHERE source = ?1
    UNION ALL
    SELECT source, type, 'in', confidence, papers FROM link LEFT JOIN entity ON id = source WHERE target = ?1"""


def path(graph: Graph, a: str, b: str, quotes: int) -> list[Row]:
    start, end = find(graph, a), find(graph, b)
    if start.id == end.id:
        raise AtlasError(f"{a!r} and {b!r} are the same thing, {start.id}")
    steps = _Neighbours(graph, {start.id, end.id})
    ids = steps.cheapest_chain(start.id, end.id)
    nodes, rows = nodes_by_id(graph, ids), []
    for number, (here, there) in enumerate(pairwise(ids), 1):
        _, relation, direction = steps[here][there]
        source, target = (here, there) if direction == "out" else (there, here)
        links = links_between(graph, source, relation, target)
        step = {"step": number, **named(nodes[here], "from_"), "relation": relation, "direction": direction}
        rows.append(step | named(nodes[there], "to_") | {"papers": len(links)} | quoted(graph, links, quotes))
    return rows


class _Neighbours(dict[str, dict[str, tuple[float, str, str]]]):
    """For each node, its neighbours with the cost, type and direction of the cheapest edge, read when first needed."""

    def __init__(self, graph: Graph, ends: set[str]) -> None:
        self._graph = graph
        self._tolls = dict.fromkeys(ends, 0.0)

    def __missing__(self, node: str) -> dict[str, tuple[float, str, str]]:
        found = self[node] = {}
        for other, relation, direction, confidence, papers in self._graph.sql(_NEIGHBOURS, [node]):
            if relation in _COST:
                toll = self._tolls.setdefault(other, _HUB_TOLL * log2(papers) if papers else _PAPER_TOLL)
                # Half of a toll is paid on the way in and half on the way out, so that both searches agree.
                step = (_COST[relation] + 1 - confidence + (self._tolls[node] + toll) / 2, relation, direction)
                if other not in found or step < found[other]:
                    found[other] = step
        return found

    def cheapest_chain(self, start: str, end: str) -> list[str]:
        import networkx

        factories: dict[str, Any] = {
            "adjlist_outer_dict_factory": lambda _: self,
            "node_dict_factory": lambda _: {start: {}, end: {}},
        }
        lazy = type("LazyGraph", (networkx.Graph,), factories)()
        try:
            return list(networkx.bidirectional_dijkstra(lazy, start, end, lambda u, v, step: step[0])[1])
        except networkx.NetworkXNoPath:
            return []
