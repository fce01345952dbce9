"""Running a user's query on a server, with answers in the shape that the embedded engine gives."""

import re
from collections.abc import Mapping
from typing import Any

import neo4j
from neo4j.graph import Node, Path, Relationship
from neo4j.spatial import Point

from paperatlas.errors import AtlasError
from paperatlas.graph.neo4j.connection import ONLY_READS, Server, connected
from paperatlas.graph.neo4j.statements import KEY, OWNER
from paperatlas.graph.schema import EDGE_PROPERTIES, NODE_PROPERTIES

_IDS = "MATCH (n) WHERE elementId(n) IN $elements RETURN elementId(n), n.id"
_TEXT_OR_COMMENT = re.compile(
    r"""'(?:\\.|[^'\\])*+'?|"(?:\\.|[^"\\])*+"?|`[^`]*`?|//[^\r\n]*|/\*.*?(?:\*/|\Z)""", re.DOTALL
)
#: What a rollback does not undo on every server.
_LASTING = re.compile(r"\b(?:LOAD\s+CSV|(?:CREATE|DROP)\s+(?:\w+\s+)?(?:INDEX|CONSTRAINT))\b", re.IGNORECASE)


def run_query(
    server: Server, cypher: str, parameters: Mapping[str, Any] | None = None, timeout: float | None = None
) -> list[dict[str, Any]]:
    """The rows of a query. It runs in read mode and is never committed. The server enforces `timeout`, in seconds."""
    if found := _LASTING.search(_TEXT_OR_COMMENT.sub(" ", cypher)):
        raise AtlasError(f"a query can only read the graph, so {' '.join(found[0].upper().split())} is refused")
    with connected(server, neo4j.READ_ACCESS) as session, session.begin_transaction(timeout=timeout) as transaction:
        try:
            result = transaction.run(cypher, dict(parameters or {}))
        except (TypeError, ValueError, OverflowError) as error:
            raise AtlasError(f"cannot send the query: {error}") from error
        records, nodes = list(result), list(result.graph().nodes)
        if result.consume().counters.contains_updates:  # not every Bolt server enforces read mode
            raise AtlasError(f"{server.uri}: {ONLY_READS}")
        ids = {node.element_id: node.get("id") for node in nodes}
        # An edge comes without the properties of its ends, unless the query returns those too.
        if bare := [element for element, id in ids.items() if id is None]:
            ids |= {row[0]: row[1] for row in transaction.run(_IDS, elements=bare)}
        transaction.rollback()
    return [{name: _plain(value, ids) for name, value in record.items()} for record in records]


def _plain(value: Any, ids: Mapping[str, Any]) -> Any:
    if isinstance(value, Node):
        label = min(value.labels, key=lambda label: (label not in NODE_PROPERTIES, label), default=None)
        return {"label": label, **dict.fromkeys(NODE_PROPERTIES.get(label or "", ["id"])), **_plain(dict(value), ids)}
    if isinstance(value, Relationship):
        source, target = (None if node is None else ids[node.element_id] for node in value.nodes)
        ends = {"type": value.type, "source": source, "target": target}
        return {**ends, **dict.fromkeys(EDGE_PROPERTIES), **_plain(dict(value), ids)}
    if isinstance(value, Path):
        return {"nodes": _plain(list(value.nodes), ids), "edges": _plain(list(value.relationships), ids)}
    if isinstance(value, dict):
        return {name: _plain(item, ids) for name, item in value.items() if name not in (OWNER, KEY)}
    if isinstance(value, list | Point):
        return [_plain(item, ids) for item in value]
    return value.iso_format() if hasattr(value, "iso_format") else value
