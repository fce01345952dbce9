"""From the names that a user types to a correction, or to the reason why it would do nothing."""

import warnings
from collections.abc import Mapping, Sequence

from paperatlas.errors import AtlasError, AtlasWarning
from paperatlas.graph.fixes.anchors import thing_for
from paperatlas.graph.fixes.corrections import ADDABLE, Correction
from paperatlas.graph.linked import Graph
from paperatlas.graph.lookup import find, typed
from paperatlas.graph.schema import EDGE_ENDS, RESULT_SLOTS, Node
from paperatlas.names import name_key
from paperatlas.records import ENTITY_TYPES
from paperatlas.text import printable


def merge(graph: Graph, names: Sequence[str]) -> Correction:
    nodes = {node.id: node for node in (find(graph, name, ENTITY_TYPES) for name in names)}
    if len(nodes) == 1:
        raise AtlasError(f"{' and '.join(map(repr, names))} are one thing already: {min(nodes)}")
    return Correction("merge", tuple(thing_for(graph, node) for node in nodes.values()))


def split(graph: Graph, name: str, aliases: Sequence[str], papers: Sequence[str], new_name: str) -> Correction:
    node = find(graph, name, ENTITY_TYPES)
    own = node.properties["aliases"]
    spelled = []
    for alias in aliases:
        if not (alike := [form for form in own if name_key(form) == name_key(alias)]):
            raise AtlasError(f"{alias!r} is not an alias of {node.id}, which has: {'; '.join(own[:20])}")
        spelled.append(alias if alias in own else alike[0])
    ids = _paper_ids(graph, papers)
    for id in ids:
        if not any(graph.edges(sources=[id], targets=[node.id])):
            raise AtlasError(f"the paper {id} does not name {node.id}")
    return Correction("split", (thing_for(graph, node),), new_name.strip(), tuple(spelled), ids)


def rename(graph: Graph, name: str, new_name: str) -> Correction:
    node = find(graph, name, ENTITY_TYPES)
    if node.caption == new_name.strip():
        raise AtlasError(f"{node.id} is called {node.caption!r} already")
    query = "SELECT entity FROM alias WHERE key = ? AND entity != ?"
    if namesake := graph.sql(query, [name_key(printable(new_name)), node.id]).fetchone():
        warnings.warn(f"{namesake[0]} goes by that name too; `fix merge` makes them one", AtlasWarning, stacklevel=2)
    return Correction("rename", (thing_for(graph, node),), new_name.strip())


def retype(graph: Graph, name: str, type: str) -> Correction:
    node = find(graph, name, ENTITY_TYPES)
    if node.label == type.title():
        raise AtlasError(f"{node.id} is a {node.label} already")
    return Correction("retype", (thing_for(graph, node),), type.title())


def drop(graph: Graph, name: str) -> Correction:
    node = find(graph, name, (*ENTITY_TYPES, "Paper", "Result"))
    if node.label == "Paper":
        raise AtlasError(f"{node.id} is a paper; `remove` takes papers out")
    return Correction("drop", (thing_for(graph, node),))


def drop_edge(graph: Graph, source: str, type: str, target: str, papers: Sequence[str]) -> Correction:
    kind = type.upper().replace("-", "_")
    if kind not in EDGE_ENDS:
        raise AtlasError(f"unknown edge type {type!r}; use one of {', '.join(EDGE_ENDS)}")
    start, end = (find(graph, name, labels) for name, labels in zip((source, target), EDGE_ENDS[kind], strict=True))
    ids = _paper_ids(graph, papers)
    paper = _stating(graph, start, kind, end, ids)
    return Correction("drop-edge", (thing_for(graph, start, paper), thing_for(graph, end, paper)), kind, papers=ids)


def add(graph: Graph, source: str, type: str, target: str, paper: str) -> Correction:
    """Every edge belongs to a paper: its source, or the one given, or the one that is most about its source."""
    kind = type.upper().replace("-", "_")
    if kind not in ADDABLE:
        hint = "`fix result` sets that" if kind in RESULT_SLOTS else f"use one of {', '.join(ADDABLE)}"
        raise AtlasError(f"an edge of type {type!r} cannot be added; {hint}")
    start, end = (find(graph, name, labels) for name, labels in zip((source, target), EDGE_ENDS[kind], strict=True))
    if start.id == end.id:
        raise AtlasError(f"{source!r} and {target!r} are the same thing, {start.id}")
    given = find(graph, paper, ["Paper"]).id if paper else ""
    if start.label == "Paper" and given not in ("", start.id):
        raise AtlasError(f"an edge from the paper {start.id} cannot belong to {given}")
    home = start.id if start.label == "Paper" else given or thing_for(graph, start).paper
    edges = graph.edges(sources=[start.id], targets=[end.id])
    if stating := [edge.paper for edge in edges if edge.type == kind and given in ("", edge.paper)]:
        raise AtlasError(f"the paper {stating[0]} states {start.id} -{kind}-> {end.id} already")
    return Correction("add", (thing_for(graph, start, home), thing_for(graph, end, home)), kind, papers=(home,))


def result(graph: Graph, id: str, names: Mapping[str, str | None], texts: Mapping[str, str | None]) -> Correction:
    """`names` has the entity for each of the result's edges, and `texts` the text for each field; None keeps it."""
    node = graph.node(typed(id)) or graph.node(f"result:{typed(id)}")
    if node is None or node.label != "Result":
        raise AtlasError(f"no result has the id {id!r}; `results NAME --quotes 1` shows the ids")
    thing = thing_for(graph, node)
    entities = [_entity(graph, name, EDGE_ENDS[kind][1]) for kind, name in names.items() if name is not None]
    changes = tuple((field, " ".join(text.split())) for field, text in texts.items() if text is not None)
    things = (thing, *(thing_for(graph, entity, thing.paper) for entity in entities))
    return Correction("result", things, changes=changes)


def _entity(graph: Graph, name: str, labels: Sequence[str]) -> Node:
    try:
        return find(graph, name, labels)
    except AtlasError as error:
        if str(error).startswith("nothing is called"):
            raise AtlasError(f"{error} (`fix term` adds a name that the papers have and the atlas lacks)") from error
        raise


def _stating(graph: Graph, start: Node, kind: str, end: Node, papers: Sequence[str]) -> str:
    """A paper that states the edge. Each of `papers` must."""
    edges = list(graph.edges(sources=[start.id], targets=[end.id]))
    wanted = f"{start.id} -{kind}-> {end.id}"
    if not (stating := {edge.paper for edge in edges if edge.type == kind}):
        others = ", ".join(sorted({edge.type for edge in edges}))
        hint = f"; there is {others}" if others else ""
        raise AtlasError(f"there is no edge {wanted}{hint}")
    if silent := [paper for paper in papers if paper not in stating]:
        raise AtlasError(f"the paper {silent[0]} does not state {wanted}")
    return min(papers or stating)


def _paper_ids(graph: Graph, papers: Sequence[str]) -> tuple[str, ...]:
    return tuple(sorted({find(graph, paper, ["Paper"]).id for paper in papers}))
