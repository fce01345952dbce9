"""Entities by their names, with no guessing and no warning."""

import json
from collections.abc import Iterable

from paperatlas.graph.linked import AMONG, Graph
from paperatlas.graph.reading.entities import Counted
from paperatlas.names import name_key


def entities_called(graph: Graph, names: Iterable[str]) -> list[Counted]:
    """The entities with an alias that is a spelling of one of these names, the commonest first."""
    query = f"""
        SELECT DISTINCT id, label, name, papers FROM alias CROSS JOIN entity ON id = entity
        WHERE key {AMONG} ORDER BY papers DESC, id"""
    return list(map(Counted._make, graph.sql(query, [json.dumps(list(map(name_key, names)))])))
