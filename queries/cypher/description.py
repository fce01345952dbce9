"""What there is to query."""

from typing import Any

from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.links import edge_counts
from paperatlas.graph.schema import EDGE_ENDS, EDGE_PROPERTIES, NODE_PROPERTIES

_TYPES = {str: "string", int: "integer", float: "float", bool: "boolean", list: "list of strings"}


def describe(graph: Graph) -> list[dict[str, Any]]:
    counts = graph.counts() | edge_counts(graph)
    labels = [("node", label, properties, ((), ())) for label, properties in NODE_PROPERTIES.items()]
    types = [("relationship", name, EDGE_PROPERTIES, ends) for name, ends in EDGE_ENDS.items()]
    return [
        {
            "kind": kind,
            "name": name,
            "count": counts.get(name, 0),
            "properties": {key: _TYPES[held] for key, held in properties.items()},
            "from": list(sources),
            "to": list(targets),
        }
        for kind, name, properties, (sources, targets) in [*labels, *types]
    ]
