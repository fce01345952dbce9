"""What a set of papers does, and what it is tested on and against."""

import json
from collections.abc import Iterable, Sequence

from paperatlas.graph.linked import AMONG, Graph
from paperatlas.graph.reading.links import EdgeKey


def approaches(graph: Graph, papers: Iterable[str]) -> dict[str, int]:
    """The names of the methods and tasks that these papers' abstracts work with, and in how many of them.

    A proper name that only one paper has is left out.
    """
    query = """
        SELECT name, count(DISTINCT paper) FROM json_each(?) CROSS JOIN link ON paper = value AND source = value
        CROSS JOIN entity ON entity.id = target
        WHERE in_abstract AND label IN ('Method', 'Task') AND +link.type IN ('PROPOSES', 'USES', 'EXTENDS', 'ADDRESSES')
        AND (papers > 1 OR substr(name, -4) = lower(substr(name, -4)) AND instr(name, ' '))
        GROUP BY name"""
    return dict(graph.sql(query, [json.dumps(list(papers))]))


def roles_in(graph: Graph, papers: Iterable[str], relations: Sequence[str]) -> list[tuple[EdgeKey, float]]:
    """These papers' edges of these types, each with its confidence, in the order of the papers."""
    query = f"""
        SELECT paper, source, link.type, target, confidence FROM json_each(?)
        CROSS JOIN link ON paper = value AND source = value WHERE +link.type {AMONG}"""
    rows = graph.sql(query, [json.dumps(list(papers)), json.dumps(relations)])
    return [(EdgeKey._make(row[:-1]), row[-1]) for row in rows]
