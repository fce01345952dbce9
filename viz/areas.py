"""Group papers into research areas."""

from dataclasses import dataclass

import networkx
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from paperatlas.viz.facts import Facts
from paperatlas.viz.naming import OTHERS, leaders_of, name_of
from paperatlas.viz.topics import topic_vectors

_MOST_AREAS = 22
#: Communities are sought among so many papers at most. Each other paper joins the area that it is most like.
_SAMPLE = 5000

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Area:
    name: str
    papers: list[int]
    #: The entities that are most typical of it, best first. An entity leads one area at most.
    leaders: list[int]


def find_areas(facts: Facts, about: sparse.csr_array) -> tuple[list[Area], Floats]:
    """The areas, largest first, and how alike each two of them are."""
    if not facts.papers:
        return [], np.zeros((0, 0))
    vectors = topic_vectors(facts, about)
    groups = _groups(vectors)
    alone = sorted(set(range(facts.papers)).difference(*groups))
    groups += [alone] * bool(alone)
    leaders = leaders_of(facts, _members(groups, facts.papers) @ about.sqrt())
    areas: list[Area] = []
    for papers, own in zip(groups, leaders, strict=True):
        name, naming = (
            name_of(facts, about, papers, own) if papers is not alone else (OTHERS if areas else "All papers", [])
        )
        own = sorted(own, key=naming.__contains__)  # the name has said them already
        areas.append(Area(name, _in_runs(about, papers, own), own))
    centres = _centres(vectors, groups)
    return areas, centres @ centres.T


def _groups(vectors: sparse.csr_array) -> list[list[int]]:
    linked = np.flatnonzero(np.diff(vectors.indptr))
    if not len(linked):
        return []
    sample = linked[:: -(-len(linked) // _SAMPLE)]
    wanted = min(_MOST_AREAS, round(2.4 * len(linked) ** 0.3))
    neighbours = _neighbour_graph(vectors[sample])
    found = networkx.community.louvain_communities(neighbours, resolution=max(1, wanted / 12), threshold=1e-4, seed=0)
    groups = sorted(sample[sorted(community)].tolist() for community in found)
    while len(groups) > wanted:
        groups.sort(key=len, reverse=True)
        centres = _centres(vectors, groups)
        groups[int(np.argmax(centres[:-1] @ centres[-1]))] += groups[-1]
        groups.pop()
    for _ in range(3):
        nearest = np.argmax(vectors[linked] @ _centres(vectors, groups).T, axis=1)
        groups = [linked[nearest == group].tolist() for group in np.unique(nearest)]
    return sorted(groups, key=len, reverse=True)


def _neighbour_graph(vectors: sparse.csr_array) -> "networkx.Graph[int]":
    """Each paper joined to the few that are most like it."""
    count = vectors.shape[0]
    few = min(count, 3 if count < 200 else 8)
    graph: networkx.Graph[int] = networkx.empty_graph(count)
    for start in range(0, count, 500):
        alike = (vectors[start : start + 500] @ vectors.T).toarray()
        np.fill_diagonal(alike[:, start:], 0)
        floors = np.maximum(np.partition(alike, -few, axis=1)[:, -few], 1e-6)
        for paper, (row, floor) in enumerate(zip(alike, floors, strict=True), start):
            others = np.flatnonzero(row >= floor)[:few].tolist()
            graph.add_weighted_edges_from((paper, other, round(float(row[other]), 3) + 0.001) for other in others)
    return graph


def _members(groups: list[list[int]], papers: int) -> sparse.csr_array:
    rows = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    return sparse.csr_array((np.ones(len(rows)), (rows, np.concatenate(groups))), (len(groups), papers))


def _centres(vectors: sparse.csr_array, groups: list[list[int]]) -> Floats:
    sums = (_members(groups, vectors.shape[0]) @ vectors).toarray()
    return sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-9)


def _in_runs(about: sparse.csr_array, papers: list[int], leaders: list[int]) -> list[int]:
    """The papers in an order that keeps those of one leader together."""
    names = about[papers][:, leaders].toarray() > 0
    return [papers[row] for row in np.lexsort(~names.T[::-1])] if leaders else papers
