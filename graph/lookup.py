"""From what a user types to a node."""

import warnings
from collections.abc import Sequence
from typing import NoReturn

from paperatlas.errors import AtlasError, AtlasWarning
from paperatlas.graph.linked import Graph
from paperatlas.graph.schema import Node
from paperatlas.names import name_key
from paperatlas.records import ENTITY_TYPES
from paperatlas.text import counted

#: The share of a name's papers at which one meaning is taken without asking.
_USUAL = 0.9
_SHOWN = 8


def find(graph: Graph, name: str, labels: Sequence[str] = (*ENTITY_TYPES, "Paper")) -> Node:
    """The node with this id, or the entity with this name or alias, or the paper with this title, DOI or address.

    Where only papers are wanted, the name of a paper's main contribution will do.
    """
    name = name.strip().encode(errors="replace").decode()
    if (node := graph.node(name)) and node.label in labels:
        return node
    if entities := _entities(graph, name, labels):
        return _usual(name, entities)
    if "Paper" in labels and (papers := _papers(graph, name)):
        return papers[0] if len(papers) == 1 else _ambiguous(name, papers)
    if other := node or next(iter(_entities(graph, name, ENTITY_TYPES)), None):
        raise AtlasError(f"{name!r} is a {other.label}; this needs a {' or '.join(labels)}")
    hints = [repr(node.caption) for node in near(graph, name, 5, labels)] or _near_titles(graph, name, labels)
    raise AtlasError(f"nothing is called {name!r}" + f"; did you mean {', '.join(dict.fromkeys(hints))}?" * bool(hints))


def near(graph: Graph, name: str, limit: int, labels: Sequence[str] = ENTITY_TYPES) -> list[Node]:
    """The entities whose names are most like this one: those that it nearly spells, then those that it begins."""
    from rapidfuzz import fuzz, process

    key = name_key(name)
    keys = [key for (key,) in graph.sql("SELECT DISTINCT key FROM alias")]
    scores = {
        other: score for other, score, _ in process.extract(key, keys, scorer=fuzz.ratio, score_cutoff=74, limit=50)
    }
    scores = {other: 74.0 for other in keys if len(key) > 2 and other.startswith(key)} | scores
    best: dict[str, float] = {}
    for other in sorted(scores, key=scores.__getitem__)[-500:]:
        best |= {id: scores[other] for (id,) in graph.sql("SELECT entity FROM alias WHERE key = ?", [other])}
    nodes = [node for node in graph.nodes(*ENTITY_TYPES, ids=best) if node.label in labels]
    return sorted(nodes, key=lambda node: -best[node.id] - 2 * node.properties["papers"].bit_length())[:limit]


def _entities(graph: Graph, name: str, labels: Sequence[str]) -> list[Node]:
    ids = [id for (id,) in graph.sql("SELECT entity FROM alias WHERE key = ?", [name_key(name)])]
    nodes = [node for node in graph.nodes(*ENTITY_TYPES, ids=ids) if node.label in labels]
    spelled = [node for node in nodes if name.casefold() in map(str.casefold, node.properties["aliases"])]
    return sorted(spelled or nodes, key=lambda node: -node.properties["papers"])


def _usual(name: str, entities: list[Node]) -> Node:
    first, *others = entities
    if others:
        if first.properties["papers"] < _USUAL * sum(node.properties["papers"] for node in entities):
            exact = [node for node in entities if name in node.properties["aliases"]]
            if len(exact) != 1 or name.islower():
                _ambiguous(name, entities)
            first, others = exact[0], [node for node in entities if node is not exact[0]]
        warnings.warn(f"taking {name!r} as {first.id}; it also names {_listed(others)}", AtlasWarning, stacklevel=2)
    return first


def _papers(graph: Graph, name: str) -> list[Node]:
    for query, value in (
        ("SELECT id FROM paper WHERE title = ? COLLATE NOCASE", name),
        (
            "SELECT paper FROM alias JOIN link ON target = entity JOIN paper ON paper.id = paper "
            "WHERE key = ? AND type = 'PROPOSES' AND instr(main, json_quote(entity))",
            name_key(name),
        ),
        ("SELECT paper FROM record WHERE own_id = ? AND own_id != ''", name),
        ("SELECT id FROM paper WHERE doi = ?1 COLLATE NOCASE OR url = ?1", name),
    ):
        if ids := [id for (id,) in graph.sql(query, [value])]:
            return list(graph.nodes("Paper", ids=ids))
    return []


def _near_titles(graph: Graph, name: str, labels: Sequence[str]) -> list[str]:
    from rapidfuzz import fuzz, process

    titles = [title for (title,) in graph.sql("SELECT title FROM paper")] if "Paper" in labels and len(name) > 5 else []
    found = process.extract(
        name[:200], titles, scorer=fuzz.partial_ratio, processor=str.lower, score_cutoff=85, limit=3
    )
    return [repr(title) for title, _, _ in found]


def _listed(nodes: list[Node]) -> str:
    def described(node: Node) -> str:
        if node.label == "Paper":
            return f"{node.id} ({node.caption})"
        longest = max(node.properties["aliases"], key=len) if len(node.caption) < 12 else node.caption
        return f"{node.id} ({longest}, {counted(node.properties['papers'], 'paper')})"

    return ", ".join(map(described, nodes[:_SHOWN])) + f" and {len(nodes) - _SHOWN} more" * (len(nodes) > _SHOWN)


def _ambiguous(name: str, nodes: list[Node]) -> NoReturn:
    raise AtlasError(f"{name!r} names {len(nodes)} things; give one of these ids: {_listed(nodes)}")
