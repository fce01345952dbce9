"""What the answers have in common: how a row names a node, and how it quotes the papers behind it."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from paperatlas.errors import AtlasError
from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.links import EdgeKey, Quote, quote
from paperatlas.graph.schema import Node

Row = dict[str, Any]
T = TypeVar("T")


def first(items: Sequence[T], limit: int) -> list[T]:
    """The first so many, or all for 0."""
    if limit < 0:
        raise AtlasError(f"a limit is a number of rows, or 0 for all, not {limit}")
    return list(items[: limit or None])


def named(node: Node, prefix: str = "") -> Row:
    return {f"{prefix}id": node.id, f"{prefix}name": node.caption, f"{prefix}type": node.label}


def nodes_by_id(graph: Graph, ids: Iterable[str]) -> dict[str, Node]:
    return {node.id: node for node in graph.nodes(ids=ids)}


def quoted(graph: Graph, links: Sequence[EdgeKey], limit: int) -> Row:
    """The fields that trace a row to the first so many of these edges."""
    return traced([quote(graph, link) for link in first(links, limit)])


def traced(quotes: Sequence[Quote]) -> Row:
    """The fields of the first quote, and under `quotes` all of them."""
    listed = [each._asdict() for each in quotes]
    return {**(listed[0] if listed else dict.fromkeys(Quote._fields)), "quotes": listed}
