"""What papers cite. A work is a paper of the atlas or a reference."""

import json
from collections import Counter, defaultdict
from collections.abc import Container

from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.links import Quote


def cited_by(graph: Graph, paper: str) -> list[str]:
    """The id of the work that each of `Body.references` is; "" for the paper itself and for a dropped edge."""
    row = graph.sql("SELECT cited FROM body WHERE paper = ?", [paper]).fetchone()
    return list(json.loads(row[0])) if row else []


def citing(graph: Graph, work: str) -> list[str]:
    """The papers that cite a work."""
    query = "SELECT source FROM link WHERE target = ? AND type = 'CITES' ORDER BY source"
    return [paper for (paper,) in graph.sql(query, [work])]


def missing_works(graph: Graph, papers: Container[str] | None = None) -> Counter[str]:
    """For each reference, how many of these papers, or of all, cite it."""
    rows = graph.sql("SELECT source, target FROM link WHERE target GLOB 'reference:*'")
    return Counter(work for paper, work in rows if papers is None or paper in papers)


def origins(graph: Graph, entity: str) -> dict[str, list[Quote]]:
    """The works that are cited beside an entity's name, the commonest first, with a sentence of each citing paper."""
    query = """
        SELECT work, paper.id, title, excerpt.text, NULL, section, page, "table" FROM origin
        CROSS JOIN excerpt USING (paper, start) CROSS JOIN paper ON paper.id = origin.paper
        WHERE entity = ? ORDER BY work, paper.id"""
    quotes = defaultdict(list)
    for work, *quote in graph.sql(query, [entity]):
        quotes[work].append(Quote._make(quote))
    return dict(sorted(quotes.items(), key=lambda item: -len(item[1])))


def references_titled(graph: Graph, title: str) -> list[str]:
    return [id for (id,) in graph.sql("SELECT id FROM reference WHERE title = ? COLLATE NOCASE", [title])]
