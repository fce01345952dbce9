"""Which papers a page holds, and what it opens on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from paperatlas.errors import AtlasError
from paperatlas.graph.linked import Graph
from paperatlas.graph.lookup import find
from paperatlas.graph.reading.pages import called_exactly, newest_papers
from paperatlas.queries.results import boards_of, rows_of
from paperatlas.viz.reports import Report


@dataclass(frozen=True)
class Part:
    """The papers that state something of these nodes, or all papers. With a `query`, the nodes are its answer."""

    nodes: Sequence[str] = ()
    query: str = ""
    #: Results whose papers are held too.
    sources: Sequence[str] = ()
    #: With one, the page holds just its papers, and opens on it.
    report: Report | None = None

    def papers(self, graph: Graph) -> list[str]:
        """The newest first."""
        if self.report:
            listed = set(self.report.papers())
            return [paper for paper in newest_papers(graph) if paper in listed]
        return newest_papers(graph, [*self.nodes, *self.sources])


WHOLE = Part()


def neighbourhood(graph: Graph, name: str) -> Part:
    """A node, with the results that `results` gives for it."""
    node = find(graph, name)
    return Part([node.id], sources=[quote["id"] for row in rows_of(boards_of(graph, node)) for quote in row["quotes"]])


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
        return ("id",) if isinstance(value["id"], str) else ()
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
    ids = called_exactly(graph, text)
    # A paper without a title is called after its contribution, which is then the one that is meant.
    return [id for id in ids if not id.startswith("paper:")] or ids
