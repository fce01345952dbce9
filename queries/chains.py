"""The cheapest chain between two nodes, found by networkx on a part of the graph that grows from both ends."""

from itertools import pairwise
from math import log2
from typing import NamedTuple

import networkx

from paperatlas.graph.linked import Graph
from paperatlas.graph.reading import links
from paperatlas.graph.schema import LINK_EDGES, ROLE_EDGES

#: What a step costs, before the doubt about it is added. Results and references are no stepping stones.
_COST = dict.fromkeys((*ROLE_EDGES, *LINK_EDGES), 1.0) | {"COMPARES": 1.3, "CITES": 2.0, "MENTIONS": 4.0}
#: What a step costs more where only a body names one of its ends: an abstract says what matters to its paper.
_BODY_TOLL = 0.5
#: What a step costs more where its confidence is under `_LIKELY`.
_DOUBT_TOLL, _LIKELY = 3.0, 0.5
#: What passing through an entity costs for each doubling of its papers.
_HUB_TOLL = 0.6
#: A paper and its main contribution carry the same edges. This toll lets the contribution stand for both.
_PAPER_TOLL = 1.5
#: All of these, for the explorer, which finds its chains in the browser.
PRICES = {
    "step": _COST,
    "body": _BODY_TOLL,
    "doubt": _DOUBT_TOLL,
    "likely": _LIKELY,
    "hub": _HUB_TOLL,
    "paper": _PAPER_TOLL,
}
#: How much farther one end looks in each round.
_STRIDE = 0.5
#: Once there is a chain, the search for a cheaper one ends when both ends reach this many nodes.
_ENOUGH = 3000


class Step(NamedTuple):
    here: str
    relation: str
    direction: str
    there: str


class _Neighbours(dict[str, dict[str, tuple[float, str, str]]]):
    """For each node, its neighbours with the cost, type and direction of the cheapest edge, read when first needed."""

    def __init__(self, graph: Graph, ends: tuple[str, str]) -> None:
        self._graph = graph
        self.tolls = dict.fromkeys(ends, 0.0)

    def __missing__(self, node: str) -> dict[str, tuple[float, str, str]]:
        found = self[node] = {}
        for other, relation, direction, confidence, in_abstract, papers in links.neighbours(self._graph, node):
            # That two works share a metric says nothing of either, so a metric can only be an end.
            if relation not in _COST or (other.startswith("metric:") and other not in self.tolls):
                continue
            if other not in self.tolls:
                self.tolls[other] = _PAPER_TOLL if papers is None else _HUB_TOLL * log2(papers or 1)
            doubt = 1 - confidence + (_DOUBT_TOLL if confidence < _LIKELY else 0)
            edge = (_COST[relation] + doubt + (0 if in_abstract else _BODY_TOLL), relation, direction)
            if other not in found or edge < found[other]:
                found[other] = edge
        return found


class _Ball:
    """The `nodes` within `radius` of one end, and with their neighbours, its `reach`."""

    def __init__(self, centre: str, neighbours: _Neighbours) -> None:
        nodes: dict[str, dict[str, None]] = {centre: {}}

        class LazyGraph(networkx.Graph):
            adjlist_outer_dict_factory = staticmethod(lambda: neighbours)
            node_dict_factory = staticmethod(lambda: nodes)

        self.centre, self._neighbours, self._graph = centre, neighbours, LazyGraph()
        self.radius, self.nodes, self.reach = 0.0, {centre}, {centre, *neighbours[centre]}

    def grow(self) -> None:
        self.radius += _STRIDE
        tolls = self._neighbours.tolls
        within = networkx.single_source_dijkstra_path_length(
            self._graph, self.centre, self.radius, lambda _, there, edge: edge[0] + tolls[there]
        )
        new = within.keys() - self.nodes
        self.reach.update(*(self._neighbours[node] for node in new))
        self.nodes |= new


def cheapest_chain(graph: Graph, start: str, end: str) -> list[Step]:
    """No steps if nothing joins the two. A hub is met from both sides, so its own edges are seldom read."""
    neighbours = _Neighbours(graph, (start, end))
    a, b = _Ball(start, neighbours), _Ball(end, neighbours)

    def smaller() -> _Ball:
        return min(a, b, key=lambda ball: len(ball.reach))

    while a.reach.isdisjoint(b.reach):
        if smaller().reach == smaller().nodes:
            return []
        smaller().grow()
    cost, chain = _cheapest_known(neighbours, a, b)
    size = len(neighbours)
    # A chain that is not known yet has an edge with neither end in a ball, so it costs more than this sum.
    while cost > a.radius + b.radius + min(_COST.values()) and len(smaller().reach) < _ENOUGH:
        smaller().grow()
    if len(neighbours) > size:
        _, chain = _cheapest_known(neighbours, a, b)
    return [Step(here, *_edge(neighbours, here, there), there) for here, there in pairwise(chain)]


def _cheapest_known(neighbours: _Neighbours, a: _Ball, b: _Ball) -> tuple[float, list[str]]:
    inner, known = a.nodes | b.nodes, networkx.Graph()
    kept = inner | (a.reach & b.reach)
    known.add_weighted_edges_from(
        (here, there, neighbours[here][there][0] + (neighbours.tolls[here] + neighbours.tolls[there]) / 2)
        for here in sorted(inner)
        for there in neighbours[here]
        if there in kept
    )
    return networkx.bidirectional_dijkstra(known, a.centre, b.centre)


def _edge(neighbours: _Neighbours, here: str, there: str) -> tuple[str, str]:
    if here in neighbours:
        return neighbours[here][there][1:]
    _, relation, direction = neighbours[there][here]
    return relation, "in" if direction == "out" else "out"
