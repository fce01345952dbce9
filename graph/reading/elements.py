"""Nodes and edges piece by piece, for Cypher: one property, or one node's edges, or the same for all at once."""

from collections.abc import Collection, Iterator
from functools import cache, partial
from typing import Any, Literal, NamedTuple

from paperatlas.graph.linked import _READERS, _TABLE_OF, Graph
from paperatlas.graph.schema import EDGE_PROPERTIES, NODE_PROPERTIES
from paperatlas.names import name_key
from paperatlas.records import ENTITY_TYPES


class BareEdge(NamedTuple):
    """What is quick to read of an edge. The first four fields identify it."""

    source: str
    type: str
    target: str
    paper: str
    confidence: float


#: The other properties of an edge.
DETAILS = tuple(name for name in EDGE_PROPERTIES if name not in BareEdge._fields)
_BARE = ", ".join(BareEdge._fields)


def _nodes_of(label: str) -> str:
    return f"{_TABLE_OF[label]} WHERE " + (f"+label = '{label}'" if label in ENTITY_TYPES else "true")


def node_count(graph: Graph, label: str) -> int:
    return int(graph.sql(f"SELECT count(*) FROM {_nodes_of(label).replace('+', '')}").fetchone()[0])


def property_values(graph: Graph, label: str, name: str, id: str | None = None) -> Iterator[tuple[str, Any]]:
    """Each id with its value of one property: for the node with this id, or for all of the label."""
    query = f'SELECT id, "{name}" FROM {_nodes_of(label)}'
    rows = graph.sql(query) if id is None else graph.sql(f"{query} AND id = ?", [id])
    read = _READERS.get(NODE_PROPERTIES[label][name])
    return ((id, None if value is None else read(value)) for id, value in rows) if read else rows


def spelled_like(graph: Graph, name: str) -> list[str]:
    """The ids of the entities that have this alias, or another spelling of it."""
    return [id for (id,) in graph.sql("SELECT entity FROM alias WHERE key = ?", [name_key(name)])]


class EdgeSort(NamedTuple):
    """Edges as seen from one of their ends: the label there, the labels at the other end, and the types."""

    end: Literal["source", "target"]
    label: str
    far_labels: frozenset[str]
    types: frozenset[str]


def bare_edges(graph: Graph, sort: EdgeSort, id: str | None = None) -> Iterator[BareEdge]:
    """The edges that have `id` at the sort's end; or all of the sort, in the order of that end."""
    if id is None:
        rows = graph.sql(f"{_selection(sort)} AND {_labelled(sort.end, {sort.label})} ORDER BY {sort.end}")
    else:
        rows = graph.sql(f"{_selection(sort)} AND {sort.end} = ?", [id])
    return map(partial(tuple.__new__, BareEdge), rows)  # twice as quick as `_make`


@cache
def _selection(sort: EdgeSort) -> str:
    types = ", ".join(f"'{type}'" for type in sorted(sort.types))
    far = _labelled("+target" if sort.end == "source" else "+source", sort.far_labels)
    return f"SELECT {_BARE} FROM link WHERE {'+' if len(sort.types) > 1 else ''}type IN ({types}) AND {far}"


def _labelled(column: str, labels: Collection[str]) -> str:
    """SQL for `label_of(column) in labels`. A semicolon is the character after the colon."""
    if "Paper" in labels:
        return f"NOT {_labelled(column, NODE_PROPERTIES.keys() - labels)}"
    ranges = [f"({column} >= '{label.lower()}:' AND {column} < '{label.lower()};')" for label in sorted(labels)]
    return f"({' OR '.join(ranges) or 'false'})"


def edge_details(graph: Graph, type: str, edge: BareEdge | None = None) -> Iterator[tuple[BareEdge, tuple[Any, ...]]]:
    """Each edge with its `DETAILS`: for this edge, or for all of the type."""
    query = f"SELECT {_BARE}, {', '.join(DETAILS)} FROM edge WHERE "
    if edge is None:
        rows = graph.sql(query + "+type = ?", [type])
    else:
        rows = graph.sql(query + "source = ? AND type = ? AND target = ? AND paper = ?", edge[:4])
    width = len(BareEdge._fields)
    return ((BareEdge._make(row[:width]), row[width:]) for row in rows)
