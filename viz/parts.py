"""Which papers a page holds, and what it opens on."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from paperatlas.errors import AtlasError
from paperatlas.graph.linked import Graph
from paperatlas.graph.lookup import find
from paperatlas.names import name_key


@dataclass(frozen=True)
class Part:
    """The papers that state something of these nodes, or all papers. With a `query`, the nodes are its answer."""

    nodes: Sequence[str] = ()
    query: str = ""

    def papers(self, graph: Graph) -> list[str]:
        """The newest first."""
        if not self.nodes:
            return [id for (id,) in graph.sql("SELECT id FROM paper ORDER BY year DESC, id")]
        query = """
            WITH wanted AS (SELECT value FROM json_each(?))
            SELECT id FROM paper WHERE id IN wanted OR id IN (
                SELECT paper FROM link WHERE target IN wanted UNION SELECT paper FROM link WHERE source IN wanted
            ) ORDER BY year DESC, id"""
        return [id for (id,) in graph.sql(query, [json.dumps(self.nodes)])]

    def backdrop(self, graph: Graph) -> dict[str, Any]:
        """The size of the atlas, and for a part, which cannot count them, the sizes of the years and venues."""
        facets = ("year", "venue") if self.nodes else ()
        sizes = {facet: graph.sql(f"SELECT {facet}, count(*) FROM paper GROUP BY 1").fetchall() for facet in facets}
        return {"total": graph.sql("SELECT count(*) FROM paper").fetchone()[0], "sizes": sizes}


WHOLE = Part()


def neighbourhood(graph: Graph, name: str) -> Part:
    return Part([find(graph, name).id])


def answered(graph: Graph, query: str, rows: Sequence[Mapping[str, Any]]) -> Part:
    """The nodes in a query's rows. Where there are none, those whose ids, names or titles are in them."""
    values = [value for row in rows for cell in row.values() for value in _leaves(cell)]
    ids = [value[end] for value in values if isinstance(value, Mapping) for end in _ends(value)]
    texts = dict.fromkeys(ids or (value for value in values if isinstance(value, str)))
    known = {node.id for node in graph.nodes(ids=texts)}
    nodes = [id for text in texts for id in ([text] if text in known else _named(graph, text))]
    if not nodes:
        found = "no node, and no id, name or title of one" if rows else "no rows"
        raise AtlasError(f"nothing to draw: the query's answer has {found}")
    return Part(list(dict.fromkeys(nodes)), query)


def _ends(value: Mapping[str, Any]) -> tuple[str, ...]:
    """The keys that hold node ids, if this is a node or an edge."""
    if {"label", "id"} <= value.keys():
        return ("id",) * isinstance(value["id"], str)
    return ("source", "target") if {"type", "source", "target", "evidence"} <= value.keys() else ()


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, Mapping) and not _ends(value):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from _leaves(item)
    else:
        yield value


def _named(graph: Graph, text: str) -> list[str]:
    query = """
        SELECT id FROM alias JOIN entity ON id = entity WHERE key = ?1 AND name = ?2
        UNION ALL SELECT id FROM paper WHERE title = ?2 COLLATE NOCASE"""
    ids = [id for (id,) in graph.sql(query, [name_key(text), text])]
    # A paper without a title is called after its contribution, which is then the one that is meant.
    return [id for id in ids if not id.startswith("paper:")] or ids
