"""Nodes and edges, cut into the batches of rows that one statement handles."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from paperatlas.graph.schema import Edge, Node, label_of

#: A batch is full at this many rows, or at this many characters of text, so that a transaction stays small.
ROWS, CHARACTERS = 1000, 1_000_000


class Batch(NamedTuple):
    statement: str
    rows: list[dict[str, Any]]


def node_batches(nodes: Iterable[Node], statement: Callable[[str], str]) -> Iterator[Batch]:
    """`statement` gives the Cypher for a label."""
    statement = cache(statement)
    return _batches((statement(node.label), node.properties) for node in nodes)


def edge_batches(edges: Iterable[Edge], statement: Callable[[str, str, str], str]) -> Iterator[Batch]:
    """`statement` gives the Cypher for a source's label, a type and a target's label."""
    statement = cache(statement)
    return _batches(
        (
            statement(label_of(edge.source), edge.type, label_of(edge.target)),
            {name: value for name, value in edge._asdict().items() if name != "type"},
        )
        for edge in edges
    )


def _batches(rows: Iterable[tuple[str, dict[str, Any]]]) -> Iterator[Batch]:
    waiting: dict[str, list[dict[str, Any]]] = defaultdict(list)
    sizes: dict[str, int] = defaultdict(int)
    for statement, row in rows:
        waiting[statement].append(row)
        sizes[statement] += sum(len(value) for value in row.values() if isinstance(value, str))
        if len(waiting[statement]) >= ROWS or sizes[statement] >= CHARACTERS:
            del sizes[statement]
            yield Batch(statement, waiting.pop(statement))
    yield from map(Batch._make, waiting.items())
