"""The edges about one node, and the evidence of each."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.entities import Reach

_BEST_FIRST = "ORDER BY type = 'MENTIONS', confidence DESC, paper, type"


class EdgeKey(NamedTuple):
    paper: str
    source: str
    type: str
    target: str


class Quote(NamedTuple):
    """What shows a fact, and where it stands. `table` is a table's label."""

    paper: str
    title: str
    evidence: str
    confidence: float | None
    section: str | None
    page: int | None
    table: str | None


class Neighbour(NamedTuple):
    """The other end of an edge. `papers` is None for a paper."""

    id: str
    relation: str
    direction: str
    confidence: float
    in_abstract: bool
    papers: int | None


def quote(graph: Graph, edge: EdgeKey) -> Quote:
    query = """
        SELECT paper, title, evidence, confidence, section, page, "table" FROM edge
        WHERE paper = ? AND source = ? AND type = ? AND target = ?"""
    return Quote._make(graph.sql(query, edge).fetchone())


def links_between(graph: Graph, source: str, relation: str, target: str) -> list[EdgeKey]:
    """One edge for each paper that states this fact, the surest first."""
    query = f"SELECT paper, source, type, target FROM link WHERE source = ? AND type = ? AND target = ? {_BEST_FIRST}"
    return list(map(EdgeKey._make, graph.sql(query, [source, relation, target])))


def links_to(
    graph: Graph, node: str, papers: Container[str] | None = None, relation: str = "", reach: Reach = Reach.ALL
) -> list[EdgeKey]:
    """Each paper's most telling edge to a node, the surest first and mere mentions last."""
    query = f"""
        SELECT paper, source, type, target FROM link WHERE target = ? AND source = paper AND {reach.value}
        {_BEST_FIRST}"""
    best: dict[str, EdgeKey] = {}
    for link in map(EdgeKey._make, graph.sql(query, [node])):
        if (papers is None or link.paper in papers) and relation in ("", link.type):
            best.setdefault(link.paper, link)
    return list(best.values())


def links_from(graph: Graph, paper: str, relations: Container[str] = (), reach: Reach = Reach.ALL) -> list[EdgeKey]:
    """A paper's most telling edge to each node, of these types or of any; the surest first and mere mentions last."""
    query = (
        f"SELECT paper, source, type, target FROM link WHERE paper = ?1 AND source = ?1 AND {reach.value} {_BEST_FIRST}"
    )
    best: dict[str, EdgeKey] = {}
    for link in map(EdgeKey._make, graph.sql(query, [paper])):
        if not relations or link.type in relations:
            best.setdefault(link.target, link)
    return list(best.values())


def relations_between(graph: Graph, source: str, target: str) -> list[str]:
    query = "SELECT DISTINCT type FROM link WHERE source = ? AND +target = ? ORDER BY type"
    return [relation for (relation,) in graph.sql(query, [source, target])]


def in_one_sentence(graph: Graph, a: str, b: str) -> set[str]:
    """The papers whose edges to both nodes have the same evidence."""
    query = """
        SELECT a.paper FROM link AS a CROSS JOIN link AS b ON b.paper = a.paper AND b.source = a.paper
        WHERE a.target = ? AND a.source = a.paper AND +b.target = ? AND b.start = a.start"""
    return {paper for (paper,) in graph.sql(query, [a, b])}


def targets_of(graph: Graph, node: str) -> list[tuple[str, str]]:
    """The relations by which a node points to entities, and those entities; the best attested first."""
    query = """
        SELECT type, target FROM link JOIN entity ON id = target WHERE source = ?
        GROUP BY type, target ORDER BY count(*) DESC, max(in_abstract) DESC, max(confidence) DESC, target"""
    return graph.sql(query, [node]).fetchall()


def sources_of(graph: Graph, node: str) -> list[tuple[str, str]]:
    """The relations by which entities and papers point to a node, and those; the best attested first.

    A paper is left out where its main contribution carries the same edge, and so stands for it.
    """
    query = """
        SELECT type, source FROM (
            SELECT type, source, paper, confidence, count(*) OVER (PARTITION BY type, paper) AS edges
            FROM link WHERE target = ?
        ) LEFT JOIN entity ON id = source
        WHERE id IS NOT NULL OR (source = paper AND edges = 1)
        GROUP BY type, source ORDER BY count(*) DESC, papers DESC, max(confidence) DESC, source"""
    return graph.sql(query, [node]).fetchall()


def neighbours(graph: Graph, node: str) -> Iterator[Neighbour]:
    """One for each edge between a node and an entity or paper."""
    query = """
        SELECT target, type, 'out', confidence, in_abstract, papers FROM link LEFT JOIN entity ON id = target
        WHERE source = ?1 AND type != 'REPORTS' AND target NOT GLOB 'reference:*'
        UNION ALL
        SELECT source, type, 'in', confidence, in_abstract, papers FROM link LEFT JOIN entity ON id = source
        WHERE target = ?1 AND type NOT GLOB 'RESULT_*'"""
    return map(Neighbour._make, graph.sql(query, [node]))


def edge_counts(graph: Graph) -> dict[str, int]:
    """How many edges each type has."""
    return dict(graph.sql("SELECT type, count(*) FROM link GROUP BY type"))
