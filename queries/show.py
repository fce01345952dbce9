"""`show`: all that the atlas holds on one entity or paper."""

from collections import defaultdict

from paperatlas.graph.linked import Graph
from paperatlas.graph.lookup import find
from paperatlas.graph.schema import LINK_EDGES, ROLE_EDGES, Node
from paperatlas.queries.results import results_of
from paperatlas.queries.rows import Row, first, links_between, named, nodes_by_id, quoted

_ORDER = (*LINK_EDGES, *ROLE_EDGES, "MENTIONS")
_OUT = """
    SELECT type, target FROM link JOIN entity ON id = target WHERE source = ?
    GROUP BY type, target ORDER BY count(*) DESC, max(confidence) DESC, target"""
#: A paper is left out where its main contribution carries the same edge, and so stands for it.
_IN = """
    SELECT type, source FROM (
        SELECT type, source, paper, confidence, count(*) OVER (PARTITION BY type, paper) AS edges
        FROM link WHERE target = ?
    ) LEFT JOIN entity ON id = source
    WHERE id IS NOT NULL OR (source = paper AND edges = 1)
    GROUP BY type, source ORDER BY count(*) DESC, papers DESC, max(confidence) DESC, source"""


def show(graph: Graph, name: str, limit: int | None, quotes: int) -> Row:
    node = find(graph, name)
    if limit is None:
        limit = 0 if node.label == "Paper" or node.properties["papers"] <= 5 else 5
    answer = named(node) | {key: value for key, value in node.properties.items() if key != "title"}
    if node.label == "Paper":
        answer["text"] = next(graph.texts([node.id])).text
    links = [*_links(graph, node, _OUT, "out", limit, quotes), *_links(graph, node, _IN, "in", limit, quotes)]
    answer["links"] = sorted(links, key=lambda row: row["relation"] != "PROPOSES")
    claims = results_of(graph, node, [node.id])
    return answer | {"results": first(claims, limit), "total_results": len(claims)}


def _links(graph: Graph, node: Node, query: str, direction: str, limit: int, quotes: int) -> list[Row]:
    """The first neighbours by each relation. `total` says how many there are."""
    groups: dict[str, list[str]] = defaultdict(list)
    for relation, other in graph.sql(query, [node.id]):
        groups[relation].append(other)
    shown = [(relation, other) for relation in _ORDER for other in first(groups[relation], limit)]
    others, rows = nodes_by_id(graph, (other for _, other in shown)), []
    for relation, other in shown:
        source, target = (node.id, other) if direction == "out" else (other, node.id)
        links = links_between(graph, source, relation, target)
        row = {"relation": relation, "direction": direction, "total": len(groups[relation]), **named(others[other])}
        rows.append(row | {"papers": len(links)} | quoted(graph, links, quotes))
    return rows
