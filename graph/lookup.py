"""From what a user types to a node."""

import json
import re
import warnings
from collections.abc import Iterable, Sequence
from itertools import product
from math import log2
from typing import NoReturn

from paperatlas.errors import AtlasError, AtlasWarning
from paperatlas.graph.linked import AMONG, Graph
from paperatlas.graph.reading.papers import papers_known_as
from paperatlas.graph.schema import Node
from paperatlas.graph.storage.former import present_id
from paperatlas.names import name_key, name_words
from paperatlas.records import ENTITY_TYPES
from paperatlas.text import counted

#: A meaning is taken without asking if more than so many times as many papers give it as give all the others.
_USUAL = 2
_SHOWN = 8
_ENDS_IN_S = re.compile(r"(?<![^\W\d_])([^\W\d_]{1,40}[sS])(?![^\W\d_])")
_ENTITY_ID = re.compile(rf"(?:{'|'.join(ENTITY_TYPES).lower()}):([^~ ]+)(~[0-9a-f]+)?")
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
    node = (
        graph.node(name.encode(errors="replace").decode()) or graph.node(typed(name)) or _formerly(graph, typed(name))
    )
    if node and node.label in labels:
        return node
    if not (name := typed(name)):
        raise AtlasError("the name is empty")
    if entities := _entities(graph, name, labels):
        return _usual(graph, name, entities)
    if "Paper" in labels and (papers := _papers(graph, name)):
        return papers[0] if len(papers) == 1 else _ambiguous(name, papers)
    if entities := _by_the_fields_name(graph, name, labels):
        return _usual(graph, name, entities)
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
        return max(likeness.get(row[0], 0), _HOLDS if key in row[0] else 0) + 3 * log2(row[3] or 1)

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


def _formerly(graph: Graph, id: str) -> Node | None:
    """The entity that had this id. Where the atlas has no record of that, the name within the id may tell."""
    if not (match := _ENTITY_ID.fullmatch(id)):
        return None
    if present := present_id(graph, id):
        return graph.node(present)
    unrecorded = not graph.sql("SELECT * FROM former_id WHERE id = ?", [id]).fetchone()
    entities = _keyed(graph, _keys_in_any_case(match[1]), ENTITY_TYPES) if unrecorded and not match[2] else []
    return _usual(graph, match[1], entities) if entities else None


def _keyed(graph: Graph, keys: Iterable[str], labels: Sequence[str]) -> list[Node]:
    ids = [id for (id,) in graph.sql(f"SELECT entity FROM alias WHERE key {AMONG}", [json.dumps(list(keys))])]
    nodes = (node for node in graph.nodes(*ENTITY_TYPES, ids=ids) if node.label in labels)
    return sorted(nodes, key=lambda node: -node.properties["papers"])


def _entities(graph: Graph, name: str, labels: Sequence[str]) -> list[Node]:
    """Those with this alias in any letter case, or else with a spelling of it."""
    alike = _keyed(graph, _keys_in_any_case(name), labels)
    nodes = [node for node in alike if name.casefold() in map(str.casefold, node.properties["aliases"])]
    return nodes or _keyed(graph, [name_key(name)], labels) or _keyed(graph, [name_key(name.lower())], labels)


def _by_the_fields_name(graph: Graph, name: str, labels: Sequence[str]) -> list[Node]:
    """Those that the field calls so, though no paper of the atlas does."""
    from paperatlas.graph.linking.spelling import dominant_meaning, usual_name, written_out

    usual = usual_name(dominant_meaning(name) or dominant_meaning(name.upper()) or name)
    return _keyed(graph, [name_key(usual), name_key(written_out(usual))], labels)


def _keys_in_any_case(name: str) -> set[str]:
    """Letter case tells a plural from an acronym's last S: "LMs" has the key "lm", and "LPIPS" has "lpips"."""
    parts = _ENDS_IN_S.split(name, maxsplit=4)
    ways = [(p.lower(), p.upper(), p[:-1].upper() + "s", p[:-1]) if i % 2 else (p,) for i, p in enumerate(parts)]
    return {name_key(name), *(name_key("".join(way)) for way in product(*ways))}


def _usual(graph: Graph, name: str, entities: list[Node]) -> Node:
    """The thing that most papers mean by the name, or else the only one that is spelled just as it was typed."""
    if len(entities) == 1:
        return entities[0]
    keys = _keys_in_any_case(name)
    query = f"SELECT entity, sum(votes) FROM alias WHERE key {AMONG} GROUP BY entity"
    votes = dict(graph.sql(query, [json.dumps(list(keys))]))
    votes |= {node.id: node.properties["papers"] for node in entities if name_key(node.caption) in keys}
    entities = sorted(entities, key=lambda node: -votes.get(node.id, 0))
    first, *rest = (votes.get(node.id, 0) for node in entities)
    exact = [node for node in entities if name in node.properties["aliases"]]
    if first > _USUAL * sum(rest):
        taken = entities[0]
    elif len(exact) == 1 and not name.islower():
        taken = exact[0]
    else:
        _ambiguous(name, entities)
    others = _listed([node for node in entities if node is not taken])
    warnings.warn(f"taking {name!r} as {taken.id}; it also names {others}", AtlasWarning, stacklevel=2)
    return taken


def _papers(graph: Graph, name: str) -> list[Node]:
    for query, value in (
        ("SELECT id FROM paper WHERE title = ? COLLATE NOCASE", name),
        (
            "SELECT paper FROM alias JOIN link ON target = entity JOIN paper ON paper.id = paper "
            "WHERE key = ? AND type = 'PROPOSES' AND instr(main, json_quote(entity))",
            name_key(name),
        ),
        ("SELECT id FROM paper WHERE doi = ? COLLATE NOCASE", (doi := _DOI.search(name)) and doi[0]),
        ("SELECT id FROM paper WHERE url = ?", "/" in name and name),
    ):
        if value and (ids := [id for (id,) in graph.sql(query, [value])]):
            return list(graph.nodes("Paper", ids=ids))
    return list(graph.nodes("Paper", ids=papers_known_as(graph, name)))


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

    shown = ", ".join(map(described, nodes[:_SHOWN]))
    return f"{shown} and {len(nodes) - _SHOWN} more" if len(nodes) > _SHOWN else shown


def _ambiguous(name: str, nodes: list[Node]) -> NoReturn:
    raise AtlasError(f"{name!r} names {len(nodes)} things; give one of these ids: {_listed(nodes)}")
