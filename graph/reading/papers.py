"""The papers of a graph."""

import json
from collections.abc import Iterable

from paperatlas.graph.linked import AMONG, Graph
from paperatlas.identifiers import arxiv_id_in


def paper_count(graph: Graph) -> int:
    return int(graph.sql("SELECT count(*) FROM paper").fetchone()[0])


def whole_papers(graph: Graph) -> set[str]:
    """The papers whose bodies were read."""
    return {id for (id,) in graph.sql("SELECT paper FROM body")}


def papers_by_facet(graph: Graph, facet: str) -> dict[str, set[str]]:
    """The papers of each "year" or "venue", in order, whatever its letter case. Those that have none are left out."""
    query = f"""
        SELECT min({facet}), json_group_array(id) FROM paper INDEXED BY paper_facets WHERE {facet} != ''
        GROUP BY {facet} COLLATE NOCASE ORDER BY {facet} COLLATE NOCASE"""
    return {str(value): set(json.loads(ids)) for value, ids in graph.sql(query)}


def papers_known_as(graph: Graph, name: str) -> list[str]:
    """The papers with a record that has this id, default id, arXiv id, or title in any markup."""
    from paperatlas.graph.papers.duplicates import plain_title, words_of, work_keys

    keys = work_keys(words_of(plain_title(name)), "", arxiv_id_in([name]))
    by_id = "SELECT DISTINCT paper FROM record WHERE ? IN (nullif(own_id, ''), default_id)"
    by_key = f"SELECT DISTINCT paper FROM work_key JOIN record ON record.key = record WHERE work_key.key {AMONG}"
    rows = graph.sql(by_id, [name]).fetchall() or graph.sql(by_key, [json.dumps(keys)])
    return [paper for (paper,) in rows]


def signatures(graph: Graph) -> dict[str, str]:
    """For each paper, a key that changes whenever its properties, results or edges do."""
    return dict(graph.sql("SELECT id, signature FROM paper"))


def papers_of_records(graph: Graph) -> dict[str, str]:
    """For each stored record's key, the id of its paper."""
    return dict(graph.sql("SELECT key, paper FROM record"))


def records_of(graph: Graph, papers: Iterable[str]) -> list[str]:
    """The keys of these papers' stored records."""
    return [key for (key,) in graph.sql(f"SELECT key FROM record WHERE paper {AMONG}", [json.dumps(list(papers))])]
