"""`search`: the entities with names like a text, and the papers that hold its words."""

import re
from collections.abc import Sequence

from paperatlas.errors import AtlasError
from paperatlas.graph.linked import Graph
from paperatlas.graph.lookup import near, typed
from paperatlas.graph.reading.links import Quote, links_to
from paperatlas.graph.schema import Node
from paperatlas.names import name_key
from paperatlas.queries.rows import Row, first, named, nodes_by_id, quoted, traced
from paperatlas.queries.scope import entity_types
from paperatlas.records import ABSTRACT_SECTION
from paperatlas.sentences import sentences

_TERM = re.compile(r'"[^"]*"|[^\s"]+')
#: What the index puts before each word that matched.
_MARK = "\x02"
#: Scripts that put no spaces between words, which the index cannot take apart.
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")


def search(graph: Graph, text: str, types: Sequence[str], limit: int, quotes: int) -> list[Row]:
    text = typed(text)
    terms = [term.strip('"') for term in _TERM.findall(text) if any(map(str.isalnum, term))]
    if not terms:
        raise AtlasError(f"{text!r} has no word to search for")
    others = [word for word in types if word.lower() not in ("paper", "papers")]
    entities = first(near(graph, text, limit or None, entity_types(others)), limit)
    rows = [
        named(node)
        | {"papers": node.properties["papers"], "year": None}
        | quoted(graph, links_to(graph, node.id), quotes)
        for node in (entities if others or not types else [])
    ]
    if len(others) < len(types) or not types:
        found = _scan(graph, terms, limit) if _UNSPACED.search(text) else _match(graph, terms, entities, limit)
        nodes = nodes_by_id(graph, found)
        rows += [_paper_row(nodes[id], marked) for id, marked in found.items()]
    return rows


def _match(graph: Graph, terms: list[str], entities: list[Node], limit: int) -> dict[str, str]:
    """The marked text of the papers that have every term, or the full name of the entity that the terms name."""
    expression = " ".join(map(_phrase, terms))
    text, aliases = " ".join(terms), entities[0].properties["aliases"] if entities else []
    if name_key(text) in map(name_key, aliases) and len(entities[0].caption) > len(text):
        expression = f"({expression}) OR {_phrase(entities[0].caption)}"
    query = """
        SELECT rowid, bm25(paper_search, 4, 1) AS score FROM paper_search WHERE paper_search MATCH ?
        ORDER BY score LIMIT ?"""
    best = graph.sql(query, [expression, limit or -1]).fetchall()
    query = f"""
        SELECT id, highlight(paper_search, 1, '{_MARK}', '') FROM paper_search JOIN paper ON n = paper_search.rowid
        WHERE paper_search MATCH ? AND paper_search.rowid = ?"""
    return dict(row for _, row in sorted((score, graph.sql(query, [expression, n]).fetchone()) for n, score in best))


def _phrase(words: str) -> str:
    return '"' + words.replace('"', " ").replace("\0", " ") + '"'


def _scan(graph: Graph, terms: list[str], limit: int) -> dict[str, str]:
    query = f"""
        SELECT id, replace(text, ?1, '{_MARK}' || ?1), title || ' ' || text FROM paper
        WHERE instr(title, ?1) OR instr(text, ?1) ORDER BY NOT instr(title, ?1), id"""
    rows = graph.sql(query, [next(term for term in terms if _UNSPACED.search(term))])
    found = [(id, marked) for id, marked, whole in rows if all(term.casefold() in whole.casefold() for term in terms)]
    return dict(first(found, limit))


def _paper_row(paper: Node, marked: str) -> Row:
    """The evidence is the sentence with the most matches, or the title if only that has any."""
    text = marked.replace(_MARK, "")
    matches = [found.start() - before for before, found in enumerate(re.finditer(_MARK, marked))]
    counts = {text[start:end]: sum(start <= at < end for at in matches) for start, end in sentences(text)}
    best = max([paper.caption, *counts], key=lambda sentence: counts.get(sentence, 0))
    quote = Quote(paper.id, paper.caption, best, None, ABSTRACT_SECTION if best in counts else None, None, None)
    return named(paper) | {"papers": None, "year": paper.properties["year"]} | traced([quote])
