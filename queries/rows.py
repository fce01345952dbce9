"""What the answers have in common: how a row names a node, and how it quotes the papers behind it."""

from collections.abc import Container, Iterable, Sequence
from typing import Any, TypeVar

from paperatlas.errors import AtlasError
from paperatlas.graph.linked import Graph
from paperatlas.graph.schema import Node

Row = dict[str, Any]
#: The key of an edge: its paper, source, type and target.
Link = tuple[str, str, str, str]
T = TypeVar("T")

AMONG = "IN (SELECT value FROM json_each(?))"
QUOTE_FIELDS = ("paper", "title", "evidence", "confidence")
_BEST_FIRST = "ORDER BY type = 'MENTIONS', confidence DESC, paper, type"


def first(items: Sequence[T], limit: int) -> list[T]:
    """The first so many, or all for 0."""
    if limit < 0:
        raise AtlasError(f"a limit is a number of rows, or 0 for all, not {limit}")
    return list(items[: limit or None])


def named(node: Node, prefix: str = "") -> Row:
    return {f"{prefix}id": node.id, f"{prefix}name": node.caption, f"{prefix}type": node.label}


def nodes_by_id(graph: Graph, ids: Iterable[str]) -> dict[str, Node]:
    return {node.id: node for node in graph.nodes(ids=ids)}


def links_between(graph: Graph, source: str, relation: str, target: str) -> list[Link]:
    """One edge for each paper that states this fact, the surest first."""
    query = f"SELECT paper, source, type, target FROM link WHERE source = ? AND type = ? AND target = ? {_BEST_FIRST}"
    return graph.sql(query, [source, relation, target]).fetchall()


def links_to(graph: Graph, entity: str, papers: Container[str] | None = None, relation: str = "") -> list[Link]:
    """Each paper's most telling edge to an entity, the surest first and mere mentions last."""
    query = f"SELECT paper, source, type, target FROM link WHERE target = ? AND source = paper {_BEST_FIRST}"
    best: dict[str, Link] = {}
    for link in graph.sql(query, [entity]):
        if (papers is None or link[0] in papers) and relation in ("", link[2]):
            best.setdefault(link[0], link)
    return list(best.values())


def quote(graph: Graph, link: Link) -> Row:
    query = """
        SELECT paper, title, substr(text, start + 1, end - start), confidence FROM link JOIN paper ON id = paper
        WHERE paper = ? AND link.source = ? AND type = ? AND target = ?"""
    return dict(zip(QUOTE_FIELDS, graph.sql(query, link).fetchone(), strict=True))


def quoted(graph: Graph, links: Sequence[Link], limit: int) -> Row:
    """The fields that trace a row: its first quote, and under `quotes` the first so many."""
    quotes = [quote(graph, link) for link in first(links, limit)]
    return {**(quotes[0] if quotes else dict.fromkeys(QUOTE_FIELDS)), "quotes": quotes}
