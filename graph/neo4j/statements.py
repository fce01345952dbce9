"""Every Cypher statement that `push` sends and that the Cypher export writes. They suit Neo4j 5 and later.

Nodes carry the schema's labels and no other, so a query means the same on both engines. Two properties mark what is
ours: `_atlas`, the atlas's id, on nodes and edges; and `_key`, that id and the node's own, unique within a label.
Only names from the schema are put into a statement; data travels in `$atlas` and `$rows`.
"""

from paperatlas.graph.schema import EDGE_ENDS, EDGE_PROPERTIES, NODE_PROPERTIES
from paperatlas.records import ENTITY_TYPES

OWNER, KEY = "_atlas", "_key"

# Titles and abstracts get no index: Neo4j refuses to store a value of over 8 kB in an indexed property.
_INDEXED = {
    "Paper": ("id", "year"),
    **dict.fromkeys(ENTITY_TYPES, ("id", "name")),
    "Result": ("id",),
    "Reference": ("id",),
}
_ROWS = "UNWIND $rows AS row"


def key(atlas: str, id: str) -> str:
    return f"{atlas}/{id}"


def schema() -> list[str]:
    """Constraints and indexes. A node without `_key` is free of the constraint, so others' data is not held to it."""
    constraints = [
        f"CREATE CONSTRAINT paperatlas_{label}_key IF NOT EXISTS FOR (n:{label}) REQUIRE n.{KEY} IS UNIQUE"
        for label in NODE_PROPERTIES
    ]
    return constraints + [
        f"CREATE INDEX paperatlas_{label}_{name} IF NOT EXISTS FOR (n:{label}) ON (n.{name})"
        for label, names in _INDEXED.items()
        for name in names
    ]


def _node(variable: str, label: str, field: str) -> str:
    return f"({variable}:{label} {{{KEY}: $atlas + '/' + row.{field}}})"


def _edge(type: str) -> str:
    return f"-[r:{type} {{{OWNER}: $atlas, paper: row.paper}}]->"


def write_nodes(label: str) -> str:
    values = ", ".join(f"n.{name} = row.{name}" for name in NODE_PROPERTIES[label])
    return f"{_ROWS} MERGE {_node('n', label, 'id')} SET n.{OWNER} = $atlas, {values}"


def write_edges(source: str, type: str, target: str) -> str:
    values = ", ".join(f"r.{name} = row.{name}" for name in EDGE_PROPERTIES if name != "paper")
    ends = f"MATCH {_node('a', source, 'source')} MATCH {_node('b', target, 'target')}"
    return f"{_ROWS} {ends} MERGE (a){_edge(type)}(b) SET {values}"


def delete_edges(source: str, type: str, target: str) -> str:
    return f"{_ROWS} MATCH {_node('a', source, 'source')}{_edge(type)}{_node('b', target, 'target')} DELETE r"


def delete_nodes(label: str) -> str:
    """Spares a node to which someone else has added an edge, a label or a property."""
    ours = [OWNER, KEY, *NODE_PROPERTIES[label]]
    untouched = f"NOT EXISTS {{ (n)--() }} AND size(labels(n)) = 1 AND all(name IN keys(n) WHERE name IN {ours})"
    return f"{_ROWS} MATCH {_node('n', label, 'id')} WHERE {untouched} DELETE n"


def find_nodes(label: str) -> str:
    return f"{_ROWS} MATCH {_node('n', label, 'id')} RETURN row.id"


def _own_nodes(label: str) -> str:
    return f"MATCH (n:{label}) WHERE n.{KEY} STARTS WITH $atlas + '/'"


def _own_edges(label: str) -> str:
    return (
        f"{_own_nodes(label)} MATCH (n)-[r:{'|'.join(EDGE_ENDS)}]->(b) WHERE r.{OWNER} = $atlas AND b.{OWNER} = $atlas"
    )


def _id(variable: str) -> str:
    """A node's id as we wrote it, whatever has become of the property."""
    return f"substring({variable}.{KEY}, size($atlas) + 1)"


def read_nodes(label: str) -> str:
    """Each node's id, and then its properties."""
    return f"{_own_nodes(label)} RETURN {_id('n')}, {', '.join(f'n.{name}' for name in NODE_PROPERTIES[label])}"


def read_edges(label: str) -> str:
    """The edges that start at this label, with the fields of an `Edge`."""
    values = ", ".join(f"r.{name}" for name in EDGE_PROPERTIES)
    return f"{_own_edges(label)} RETURN {_id('n')}, type(r), {_id('b')}, {values}"


def count_nodes(label: str) -> str:
    return f"{_own_nodes(label)} RETURN count(n)"


def count_edges(label: str) -> str:
    return f"{_own_edges(label)} RETURN count(r)"


def other_atlases() -> str:
    return f"MATCH (n:Paper) WHERE n.{OWNER} <> $atlas RETURN DISTINCT n.{OWNER}"
