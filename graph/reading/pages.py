"""Many papers and all that they state, read in one go for a page of the explorer."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paperatlas.graph.linked import AMONG, Graph
from paperatlas.graph.reading.entities import Reach
from paperatlas.names import name_key


class Stated(NamedTuple):
    """An edge. `start` and `end` are those of its sentence in its paper's text."""

    source: str
    type: str
    target: str
    paper: str
    confidence: float
    in_abstract: bool
    start: int
    end: int
    #: As JSON: its evidence, section, page and table. None where that is just a sentence of a paper without a body.
    quote: str | None


def newest_papers(graph: Graph, about: Sequence[str] = ()) -> list[str]:
    """The papers that are among these nodes or state something of them, or else all papers. The newest first."""
    if not about:
        return [id for (id,) in graph.sql("SELECT id FROM paper ORDER BY year DESC, id")]
    query = """
        WITH wanted AS (SELECT value FROM json_each(?))
        SELECT id FROM paper WHERE id IN wanted OR id IN (
            SELECT paper FROM link WHERE target IN wanted UNION SELECT paper FROM link WHERE source IN wanted
        ) ORDER BY year DESC, id"""
    return [id for (id,) in graph.sql(query, [json.dumps(about)])]


def stated_in(graph: Graph, papers: Sequence[str], results: Sequence[str]) -> Iterator[Stated]:
    """These papers' edges, paper by paper. Of results, only those that an abstract gives and those in `results`."""
    query = """
        WITH held AS (SELECT value FROM json_each(?1)), kept AS (
            SELECT target FROM link WHERE paper IN held AND source = paper AND +type = 'REPORTS' AND in_abstract
            UNION SELECT value FROM json_each(?2)
        )
        SELECT source, type, target, paper, confidence, in_abstract, start, end, CASE
            WHEN start < 0 OR sequel != '' OR paper IN (SELECT paper FROM body) THEN (
                SELECT json_array(evidence, section, page, "table") FROM edge
                WHERE (edge.paper, edge.source, edge.type, edge.target) = (own.paper, own.source, own.type, own.target)
            ) END
        FROM link AS own WHERE paper IN held AND CASE
            WHEN type = 'REPORTS' THEN target IN kept WHEN type GLOB 'RESULT_*' THEN source IN kept ELSE 1 END
        ORDER BY paper, source, type, target"""
    return map(Stated._make, graph.sql(query, [json.dumps(papers), json.dumps(results)]))


def papers_of_entities(graph: Graph, entities: Sequence[str], reach: Reach) -> Iterator[tuple[str, str]]:
    """Each of these entities with each paper that names it."""
    query = f"SELECT DISTINCT target, paper FROM link WHERE target {AMONG} AND source = paper AND {reach.value}"
    return graph.sql(query, [json.dumps(entities)])


def called_exactly(graph: Graph, text: str) -> list[str]:
    """The entities that have this very name, and the papers that have this title."""
    query = """
        SELECT id FROM alias JOIN entity ON id = entity WHERE key = ?1 AND name = ?2
        UNION ALL SELECT id FROM paper WHERE title = ?2 COLLATE NOCASE"""
    return [id for (id,) in graph.sql(query, [name_key(text), text])]
