"""From what a user types to a node."""

import json
import re
import warnings
from collections.abc import Iterable, Sequence
from itertools import product
from math import log2
from typing import NoReturn

from paperatlas.errors import AtlasError, AtlasWarning
from paperatlas.graph.linked import Graph
from paperatlas.graph.schema import Node
from paperatlas.names import name_key, name_words, stands_for
from paperatlas.records import ENTITY_TYPES
from paperatlas.text import counted

#: The share of a name's papers at which one meaning is taken without asking.
_USUAL = 0.9
_SHOWN = 8
_ENDS_IN_S = re.compile(r"(?<![^\W\d_])([^\W\d_]{1,40}[sS])(?![^\W\d_])")
_DOI = re.compile(r"\b10\.\d{1,9}/\S+")
#: The likeness, out of 100, of a name that holds what was typed.
_HOLDS = 88


def typed(text: str) -> str:
    """What a user typed, fit to be looked up. Bytes that were not text arrive as surrogates, which SQLite refuses."""
    return " ".join(text.encode(errors="replace").decode().split())


def find(graph: Graph, name: str, labels: Sequence[str] = (*ENTITY_TYPES, "Paper")) -> Node:
    """The node with this id, or the entity with this name or alias, or the paper with this title, DOI or address.

    Where only papers are wanted, the name of a paper's main contribution will do.
    """
    node = graph.node(name.encode(errors="replace").decode()) or graph.node(typed(name))
    if node and node.label in labels:
        return node
    if not (name := typed(name)):
        raise AtlasError("the name is empty")
    if entities := _entities(graph, name, labels):
        return _usual(name, entities)
    if "Paper" in labels and (papers := _papers(graph, name)):
        return papers[0] if len(papers) == 1 else _ambiguous(name, papers)
    if other := node or next(iter(_entities(graph, name, ENTITY_TYPES)), None):
        wanted = "an entity" if set(labels) == set(ENTITY_TYPES) else f"a {' or '.join(labels)}"
        raise AtlasError(f"{name!r} is a {other.label}; this needs {wanted}")
    names = [node.caption for node in near(graph, name, 5, labels)]
    titles = _near_titles(graph, name) if "Paper" in labels and (not names or name.count(" ") > 3) else []
    hints = ", ".join(map(repr, dict.fromkeys(titles + names)))
    raise AtlasError(f"nothing is called {name!r}; " + (f"did you mean {hints}?" if hints else "try a search for it"))


def near(graph: Graph, name: str, limit: int | None, labels: Sequence[str] = ENTITY_TYPES) -> list[Node]:
    """The entities of this name, then those whose names hold its words or nearly spell it, the commoner first."""
    key, words = name_key(name), name_words(name)
    if not set(labels) & set(ENTITY_TYPES):
        return []
    columns = "SELECT key, id, label, papers, aliases FROM alias CROSS JOIN entity ON id = entity"
    likeness = _misspellings(graph, key)
    rows = graph.sql(
        f"{columns} WHERE key IN (SELECT value FROM json_each(?))", [json.dumps(list(likeness))]
    ).fetchall()
    if len(key) > 1:
        rows += graph.sql(f"{columns} WHERE instr(key, ?) AND key != ?1", [key])

    def score(row: tuple[str, str, str, int, str]) -> float:
        return max(likeness.get(row[0], 0), _HOLDS * (key in row[0])) + 3 * log2(row[3] or 1)

    ids = dict.fromkeys(node.id for node in _entities(graph, name, labels)[:limit])
    for other, id, label, _, aliases in sorted(rows, key=lambda row: (-score(row), len(row[0]), row[1])):
        if len(ids) == limit:
            break
        begins = len(key) > 3 and other.startswith(key)
        if label in labels and (other in likeness or begins or any(_holds(a, words) for a in json.loads(aliases))):
            ids[id] = None
    nodes = {node.id: node for node in graph.nodes(*ENTITY_TYPES, ids=ids)}
    return [nodes[id] for id in ids]


def _misspellings(graph: Graph, key: str) -> dict[str, float]:
    """The keys that are a few slips from this one, and itself, with their likeness out of 100."""
    from rapidfuzz import distance, process

    slips = min(len(key) // 4, 1 + len(key) // 10, 4)
    query = "SELECT json_group_array(key) FROM alias WHERE length(key) BETWEEN ? AND ?"
    keys = json.loads(graph.sql(query, [len(key) - slips, len(key) + slips]).fetchone()[0])
    found = process.extract(key, keys, scorer=distance.OSA.distance, score_cutoff=slips, limit=None)
    return {other: 100 - 100 * count / max(len(key), 1) for other, count, _ in found}


def _holds(alias: str, words: tuple[str, ...]) -> bool:
    return f" {' '.join(words)} " in f" {' '.join(name_words(alias))} "


def _entities(graph: Graph, name: str, labels: Sequence[str]) -> list[Node]:
    """Those with this alias in any letter case, or else with a spelling of it."""

    def keyed(keys: Iterable[str]) -> list[Node]:
        query = "SELECT entity FROM alias WHERE key IN (SELECT value FROM json_each(?))"
        ids = [id for (id,) in graph.sql(query, [json.dumps(list(keys))])]
        return [node for node in graph.nodes(*ENTITY_TYPES, ids=ids) if node.label in labels]

    nodes = [n for n in keyed(_keys_in_any_case(name)) if name.casefold() in map(str.casefold, n.properties["aliases"])]
    nodes = nodes or keyed([name_key(name)]) or keyed([name_key(name.lower())])
    return sorted(nodes, key=lambda node: -node.properties["papers"])


def _keys_in_any_case(name: str) -> set[str]:
    """Letter case tells a plural from an acronym's last S: "LMs" has the key "lm", and "LPIPS" has "lpips"."""
    parts = _ENDS_IN_S.split(name, maxsplit=4)
    ways = [(p.lower(), p.upper(), p[:-1].upper() + "s", p[:-1]) if i % 2 else (p,) for i, p in enumerate(parts)]
    return {name_key(name), *(name_key("".join(way)) for way in product(*ways))}


def _usual(name: str, entities: list[Node]) -> Node:
    """The meaning that nearly all papers give the name, or the only one that is spelled just as it was typed."""
    first, *others = entities
    # A paper on offline reinforcement learning calls it RL too. That is no second meaning of RL.
    longer = {name_words(alias) for alias in first.properties["aliases"] if name_key(alias) != name_key(name)}
    others = [node for node in others if not any(_narrows(node.caption, words) for words in longer)]
    if others:
        entities = [first, *others]
        # A stray paper calls language models LLMs. Their other papers are no votes for that meaning.
        rivals = [node for node in others if _spells_out(node, name) or not _spells_out(first, name)]
        if first.properties["papers"] < _USUAL * sum(node.properties["papers"] for node in (first, *rivals)):
            exact = [node for node in entities if name in node.properties["aliases"]]
            if len(exact) != 1 or name.islower():
                _ambiguous(name, entities)
            first, others = exact[0], [node for node in entities if node is not exact[0]]
        warnings.warn(f"taking {name!r} as {first.id}; it also names {_listed(others)}", AtlasWarning, stacklevel=2)
    return first


def _spells_out(entity: Node, name: str) -> bool:
    return name_key(entity.caption) == name_key(name) or stands_for(name.upper().removesuffix("S"), entity.caption)


def _narrows(name: str, words: tuple[str, ...]) -> bool:
    return _holds(name, words) and name_words(name) != words


def _papers(graph: Graph, name: str) -> list[Node]:
    for query, value in (
        ("SELECT id FROM paper WHERE title = ? COLLATE NOCASE", name),
        (
            "SELECT paper FROM alias JOIN link ON target = entity JOIN paper ON paper.id = paper "
            "WHERE key = ? AND type = 'PROPOSES' AND instr(main, json_quote(entity))",
            name_key(name),
        ),
        ("SELECT paper FROM record WHERE own_id = ? AND own_id != ''", name),
        ("SELECT id FROM paper WHERE doi = ? COLLATE NOCASE", (doi := _DOI.search(name)) and doi[0]),
        ("SELECT id FROM paper WHERE url = ?", "/" in name and name),
    ):
        if value and (ids := [id for (id,) in graph.sql(query, [value])]):
            return list(graph.nodes("Paper", ids=ids))
    return []


def _near_titles(graph: Graph, name: str) -> list[str]:
    """The titles that hold this text, or nearly. Only those that share the most with it in the index are compared."""
    from rapidfuzz import fuzz, process

    if len(name) < 5 or not (words := re.findall(r"[^\W_]{4,}", name)[:12]):
        return []
    query = "SELECT title FROM paper_search WHERE title MATCH ? ORDER BY rank LIMIT 50"
    titles = [title for (title,) in graph.sql(query, [" OR ".join(f'"{word}"' for word in words)])]
    found = process.extract(
        name[:200], titles, scorer=fuzz.partial_ratio, processor=str.lower, score_cutoff=85, limit=3
    )
    return [title for title, _, _ in found]


def _listed(nodes: list[Node]) -> str:
    def described(node: Node) -> str:
        if node.label == "Paper":
            return f"{node.id} ({node.caption})"
        longest = max(node.properties["aliases"], key=len) if len(node.caption) < 12 else node.caption
        return f"{node.id} ({longest}, {counted(node.properties['papers'], 'paper')})"

    return ", ".join(map(described, nodes[:_SHOWN])) + f" and {len(nodes) - _SHOWN} more" * (len(nodes) > _SHOWN)


def _ambiguous(name: str, nodes: list[Node]) -> NoReturn:
    raise AtlasError(f"{name!r} names {len(nodes)} things; give one of these ids: {_listed(nodes)}")
