"""The drawing that a page opens on, as a pyvis network: the map of the areas, or a query's answer."""

from collections.abc import Sequence
from typing import Any

import networkx
import numpy as np
from pyvis.network import Network
from scipy import sparse

from paperatlas.viz.areas import find_areas
from paperatlas.viz.facts import LABELS, Facts
from paperatlas.viz.layout import Spot, answer_spots, discs, leader_spots
from paperatlas.viz.topics import aboutness

_LINKS_OF_A_LEADER = 10
_MOST_DRAWN = 300
_OPTIONS = """{
    "physics": {"enabled": false},
    "layout": {"improvedLayout": false, "randomSeed": 0},
    "interaction": {"selectable": false, "selectConnectedEdges": false, "zoomSpeed": 0.6},
    "edges": {"chosen": false, "arrowStrikethrough": false}
}"""


def overview(facts: Facts) -> tuple[Network, list[dict[str, Any]]]:
    """The leading entities, joined where they share papers, and the areas that they stand in."""
    about = aboutness(facts)
    areas, likeness = find_areas(facts, about)
    network, described = _network(), list[dict[str, Any]]()
    if not areas:
        return network, described
    centres, radii = discs([len(area.papers) for area in areas], likeness)
    for number, (area, (x, y), radius) in enumerate(zip(areas, centres.tolist(), radii.tolist(), strict=True)):
        heading, spots = leader_spots(radius, [facts.names[leader] for leader in area.leaders])
        for leader, spot in zip(area.leaders, spots, strict=False):
            _add(network, facts, leader, Spot(x + spot.x, y + spot.y, spot.zoom), area=number)
        alike = [other for other in np.argsort(-likeness[number], kind="stable").tolist() if other != number]
        near = [other for other in alike[:4] if likeness[number, other] > 0.05]
        place = {"x": x, "y": y, "radius": radius, "heading": heading}
        described.append({"name": area.name, "papers": area.papers, "near": near, **place})
    for a, b, papers in _shared_papers(about, network.get_nodes()):
        network.add_edge(a, b, papers=papers, arrows="")
    return network, described


def answer(facts: Facts, nodes: Sequence[int]) -> Network:
    """The first of these nodes, and the edges among them."""
    graph: networkx.Graph[int] = networkx.empty_graph(nodes[:_MOST_DRAWN])
    among = np.isin(facts.source, list(graph)) & np.isin(facts.target, list(graph))
    graph.add_edges_from(zip(facts.source[among].tolist(), facts.target[among].tolist(), strict=True))
    network = _network()
    for node, spot in answer_spots(graph).items():
        _add(network, facts, node, spot)
    for a, b in graph.edges:
        network.add_edge(a, b, arrows="")
    return network


def _network() -> Network:
    network = Network(directed=True, cdn_resources="in_line")  # undirected, each new edge is compared with all others
    network.set_options(_OPTIONS)
    return network


def _add(network: Network, facts: Facts, node: int, spot: Spot, **more: int) -> None:
    place = {"x": round(spot.x, 1), "y": round(spot.y, 1), "zoom": spot.zoom}
    network.add_node(node, facts.names[node], "custom", group=LABELS[facts.labels[node]], **place, **more)


def _shared_papers(about: sparse.csr_array, leaders: list[int]) -> list[tuple[int, int, int]]:
    """For each leader, the others that its papers name most, hubs discounted, and in how many papers."""
    named = (about[:, leaders] > 0).astype(np.int32)
    shared = (named.T @ named).toarray()
    strength = shared / np.maximum(shared.diagonal(), 1) ** 0.4
    np.fill_diagonal(strength, 0)
    best = np.argsort(-strength, axis=1, kind="stable")[:, :_LINKS_OF_A_LEADER].tolist()
    pairs = {(min(a, b), max(a, b)) for a, row in enumerate(best) for b in row if strength[a, b]}
    return [(leaders[a], leaders[b], int(shared[a, b])) for a, b in sorted(pairs)]
