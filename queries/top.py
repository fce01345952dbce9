"""`top`: the entities that the most papers name."""

import json
from bisect import insort
from collections.abc import Sequence

from paperatlas.errors import AtlasError
from paperatlas.graph.linked import Graph
from paperatlas.graph.lookup import find
from paperatlas.graph.schema import ROLE_EDGES
from paperatlas.queries.rows import AMONG, Row, first, links_to, named, nodes_by_id, quoted
from paperatlas.queries.scope import entity_types, facet_value, label_of, papers_by, papers_within, tally
from paperatlas.records import ENTITY_TYPES

RELATIONS = (*ROLE_EDGES, "MENTIONS")
#: Among this many papers it is quicker to count the commonest entities than to read every paper's.
_MANY = 3000


def top(
    graph: Graph,
    types: Sequence[str],
    *,
    within: str | None,
    variants: bool,
    relation: str | None,
    year: int | None,
    venue: str | None,
    limit: int,
    quotes: int,
) -> list[Row]:
    labels, edge = entity_types(types), (relation or "").upper().replace("-", "_")
    if edge and edge not in RELATIONS:
        raise AtlasError(f"{relation!r} is not a relation; choose from {', '.join(RELATIONS).lower()}")
    subject = None if within is None else find(graph, within, ENTITY_TYPES)
    papers = None if subject is None else papers_within(graph, subject, variants)
    for facet, value in (("year", year), ("venue", venue)):
        if value is not None:
            groups = papers_by(graph, facet)
            own = groups[facet_value(groups, facet, value)]
            papers = own if papers is None else papers & own
    counts = _counts(graph, labels, papers, edge, limit)
    ids = [id for id in counts if label_of(id) in labels and not (subject and id == subject.id)]
    ids = first(sorted(ids, key=lambda id: (-counts[id], id)), limit)
    total = graph.sql("SELECT count(*) FROM paper").fetchone()[0] if papers is None else len(papers)
    nodes = nodes_by_id(graph, ids)
    return [
        named(nodes[id])
        | {"papers": counts[id], "total": total, "share": round(counts[id] / total, 6)}
        | quoted(graph, links_to(graph, id, papers, edge), quotes)
        for id in ids
    ]


def _counts(graph: Graph, labels: list[str], papers: set[str] | None, edge: str, limit: int) -> dict[str, int]:
    """The counts of at least the `limit` commonest entities."""
    if papers is not None and (len(papers) < _MANY or limit <= 0):
        return tally(graph, papers, [edge] if edge else RELATIONS)
    counts: dict[str, int] = {}
    highest: list[int] = []
    naming = "SELECT paper FROM link WHERE target = ?1 AND source = paper AND ?2 IN ('', type)"
    query = f"SELECT id, papers FROM entity WHERE label {AMONG} ORDER BY papers DESC"
    for id, at_most in graph.sql(query, [json.dumps(labels)]):
        # One more than the limit is kept, since the entity that the question is about is left out later.
        if 0 < limit < len(highest) and at_most < highest[-limit - 1]:
            break
        count = at_most
        if papers is not None or edge:
            count = len({paper for (paper,) in graph.sql(naming, [id, edge]) if papers is None or paper in papers})
        if count:
            counts[id] = count
            insort(highest, count)
    return counts
