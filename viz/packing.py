"""Facts as the page carries them: JSON, compressed and in base 64, where no text can be taken for markup."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from paperatlas.document import Table
from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.bodies import body_of, outline
from paperatlas.graph.schema import Node
from paperatlas.queries.bibliography.bibtex import bibtex
from paperatlas.queries.bibliography.entries import entries
from paperatlas.viz.facts import LABELS, RELATIONS, Facts
from paperatlas.viz.places import place_of

#: How many papers' texts are packed together. The page unpacks such a bundle when it first needs one of them.
_BUNDLE, _BUNDLE_OF_WHOLE_PAPERS = 32, 4
_COLUMNS = ("labels", "source", "relation", "target", "confidence", "in_abstract")


def packed(value: Any) -> str:
    return b64encode(zlib.compress(json.dumps(value, separators=(",", ":")).encode())).decode()


def packed_graph(facts: Facts, **more: Any) -> str:
    """All that the page needs at once. assets/data.js reads it."""
    columns = {name: getattr(facts, name).tolist() for name in _COLUMNS}
    lists = {name: getattr(facts, name) for name in ("ids", "names", "venues", "aliases")}
    nodes = {
        "years": [paper.properties["year"] for paper in facts.papers],
        "works": list(map(_work, facts.works)),
        "kinds": [result.properties["kind"] for result in facts.results],
    }
    layout = {"types": LABELS, "relations": RELATIONS, "bundle": _bundle(facts), "firstEdge": _first_edges(facts)}
    return packed(columns | lists | nodes | layout | more)


def packed_texts(graph: Graph, facts: Facts, captions: Mapping[tuple[str, int], str]) -> Iterator[str]:
    """`captions` has, for a paper and one of its tables, the end of the evidence of its cells."""
    first, size = _first_edges(facts), _bundle(facts)
    citations = entries(graph, [{"id": paper.id} for paper in facts.papers])
    for start in range(0, len(facts.papers), size):
        papers = facts.papers[start : start + size]
        texts = graph.texts(paper.id for paper in papers)
        yield packed(
            [
                {
                    "authors": paper.properties["authors"],
                    "url": paper.properties["url"],
                    "doi": paper.properties["doi"],
                    "arxiv": paper.properties["arxiv"],
                    **_text_with_evidence(facts, text.text, range(first[number], first[number + 1])),
                    "bibtex": bibtex([citations[number]]),
                    "mentions": [(a, b, facts.numbers[id]) for a, b, id in text.mentions if id in facts.numbers],
                    **_contents(graph, paper, captions),
                }
                for number, (paper, text) in enumerate(zip(papers, texts, strict=True), start)
            ]
        )


def _bundle(facts: Facts) -> int:
    mostly_whole = 4 * sum(paper.properties["whole"] for paper in facts.papers) > len(facts.papers)
    return _BUNDLE_OF_WHOLE_PAPERS if mostly_whole else _BUNDLE


def _work(work: Node) -> list[Any]:
    """Its first author, its year, its DOI and its arXiv id."""
    known, authors = work.properties, work.properties["authors"]
    byline = authors[0] if authors else ""
    if len(authors) > 1:
        byline += " et al."
    return [byline, known["year"], known["doi"], known["arxiv"]]


def _text_with_evidence(facts: Facts, abstract: str, edges: range) -> dict[str, Any]:
    """The abstract, followed by all other evidence; and for each edge its evidence's start, end and place."""
    text, sentences, spans = abstract, facts.sentence[edges.start : edges.stop].tolist(), {}
    for number, edge in enumerate(edges):
        (start, end), excerpt = sentences[number], facts.excerpts.get(edge)
        if excerpt and (excerpt.place or excerpt.text != abstract[start:end]):
            if excerpt.text not in spans:
                spans[excerpt.text] = len(text), len(text) + len(excerpt.text)
                text += excerpt.text
            sentences[number] = [*spans[excerpt.text], excerpt.place]
    return {"text": text, "abstractEnd": len(abstract), "sentences": sentences}


def _contents(graph: Graph, paper: Node, captions: Mapping[tuple[str, int], str]) -> dict[str, Any]:
    if not (paper.properties["whole"] and (body := body_of(graph, paper.id))):
        return {"outline": [], "tables": []}
    tables = [_table(table, captions.get((paper.id, number), "")) for number, table in enumerate(body.tables)]
    return {"outline": outline(body), "tables": tables}


def _table(table: Table, evidence_end: str) -> dict[str, Any]:
    """A plain cell is its text. Any other is its text, its rows, its columns and whether it is bold."""
    grid: list[list[Any]] = [[""] * table.width for _ in range(table.height)]
    for cell in table.cells:
        details = [cell.row_span, cell.column_span, int(cell.bold)]
        grid[cell.row][cell.column] = cell.text if details == [1, 1, 0] else [cell.text, *details]
    head = {"label": table.label, "caption": table.caption, "place": place_of(None, table.page, table.label)}
    return head | {"evidenceEnd": evidence_end, "grid": grid, "rules": table.rules}


def _first_edges(facts: Facts) -> list[int]:
    return np.searchsorted(facts.paper, np.arange(len(facts.papers) + 1)).tolist()
