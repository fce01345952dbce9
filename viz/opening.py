"""The drawing that a page opens on, as a pyvis network: the map of the areas, or a query's answer."""

from collections.abc import Sequence
from typing import Any

import networkx
import numpy as np
from pyvis.network import Network
from scipy import sparse

from paperatlas.graph.words.index import Index
from paperatlas.viz.areas import Floats, find_areas
from paperatlas.viz.facts import LABELS, Facts
from paperatlas.viz.interior import Interior
from paperatlas.viz.layout import Spot, answer_spots, discs
from paperatlas.viz.topics import aboutness

_MOST_DRAWN = 300
_OPTIONS = """{
    "autoResize": false,
    "physics": {"enabled": false},
    "layout": {"improvedLayout": false, "randomSeed": 0},
    "interaction": {"selectable": false, "selectConnectedEdges": false, "zoomSpeed": 0.6},
    "edges": {"chosen": false, "arrowStrikethrough": false}
}"""


def overview(facts: Facts, index: Index) -> tuple[Network, list[dict[str, Any]]]:
    """The leading entities, each joined to one that shares its papers, and the areas that they stand in."""
    network, described = _network(), list[dict[str, Any]]()
    if not facts.papers:
        return network, described
    about = aboutness(facts)
    areas, likeness = find_areas(facts, about, index)
    centres, radii = discs([len(area.papers) for area in areas], likeness)
    for number, (area, (x, y), radius) in enumerate(zip(areas, centres.tolist(), radii.tolist(), strict=True)):
        labels = [facts.short_name(leader) for leader in area.leaders]
        interior = Interior(radius, area.name, labels, _ties(about, area.leaders))
        for rank, spot in interior.spots.items():
            _add(network, facts, area.leaders[rank], Spot(x + spot.x, y + spot.y, spot.zoom), area=number)
        for upper, lower, zoom in interior.edges():
            network.add_edge(area.leaders[upper], area.leaders[lower], zoom=zoom, arrows="")
        place = {"x": x, "y": y, "radius": radius, "heading": round(interior.heading, 1), "rows": interior.rows}
        described.append({"name": area.name, "fitting": area.fitting, "papers": area.papers, **place})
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
    network.add_node(node, facts.short_name(node), "custom", group=LABELS[facts.labels[node]], **place, **more)


def _ties(about: sparse.csr_array, leaders: list[int]) -> Floats:
    """How much the papers of each two leaders overlap, from 0 to 1."""
    named = (about[:, leaders] > 0).astype(np.int32)
    shared = (named.T @ named).toarray()
    return shared / np.sqrt(np.outer(shared.diagonal(), shared.diagonal()))
