"""Group papers into research areas."""

from dataclasses import dataclass

import networkx
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from paperatlas.graph.words.index import Index
from paperatlas.viz.facts import Facts
from paperatlas.viz.naming import OTHERS, Name, Namer, leaders_of

_MOST_AREAS = 22
#: Communities are sought among so many papers at most. Each other paper joins the area that it is most like.
_SAMPLE = 5000
#: The share of the papers that a term must be in.
_RAREST = 0.001

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Area:
    name: str
    #: How many of its papers the name fits, if it is not mixed.
    fitting: int | None
    papers: list[int]
    #: The entities that are most typical of it, best first. An entity leads one area at most.
    leaders: list[int]


def find_areas(facts: Facts, about: sparse.csr_array, index: Index) -> tuple[list[Area], Floats]:
    """The areas, largest first, and how alike each two of them are."""
    count = len(facts.papers)
    vectors = _vectors(index, facts)
    groups = _groups(vectors)
    alone = sorted(set(range(count)).difference(*groups))
    if alone:
        groups.append(alone)
    leaders = leaders_of(facts, _members(groups, count) @ about.sqrt())
    namer, areas = Namer(facts, about, index), list[Area]()
    for papers, own in zip(groups, leaders, strict=True):
        name = Name(OTHERS if areas else "All papers", None, []) if papers is alone else namer.name(papers, own)
        own = sorted(own, key=name.nodes.__contains__)  # the name has said them already
        areas.append(Area(name.text, name.fitting, _in_runs(about, papers, own), own))
    centres = _centres(vectors, groups)
    return areas, centres @ centres.T


def _vectors(index: Index, facts: Facts) -> sparse.csr_array:
    """Those by which `similar` compares papers, without the terms that are too rare to say anything of an area."""
    vectors = index.matrix()[[index.row(paper.id) for paper in facts.papers]]
    spread = np.bincount(vectors.indices, minlength=vectors.shape[1])
    vectors = sparse.csr_array(vectors[:, spread >= max(2, len(facts.papers) * _RAREST)], dtype=np.float32)
    vectors.eliminate_zeros()
    vectors.data /= np.repeat(np.sqrt((vectors * vectors).sum(axis=1)), np.diff(vectors.indptr))
    return vectors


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
