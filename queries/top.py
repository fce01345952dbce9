"""`top`: the entities that the most papers name, or the missing works that the most papers cite."""

from bisect import insort
from collections.abc import Sequence

from paperatlas.errors import AtlasError
from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.citations import missing_works
from paperatlas.graph.reading.entities import Reach, commonest, papers_naming, tally
from paperatlas.graph.reading.links import links_to
from paperatlas.graph.reading.papers import paper_count, whole_papers
from paperatlas.queries.rows import Row, first, named, nodes_by_id, quoted
from paperatlas.queries.scope import RELATIONS, entity_types, label_of, narrowed, topic_scope

#: Among this many papers it is quicker to count the commonest entities than to read every paper's.
_MANY = 3000


def top(
    graph: Graph,
    types: Sequence[str],
    *,
    within: Sequence[str],
    variants: bool,
    relation: str | None,
    year: int | None,
    venue: str | None,
    limit: int,
    quotes: int,
) -> list[Row]:
    references = [word for word in types if word.lower().removesuffix("s") == "reference"]
    if references and (relation or len(references) < len(types)):
        raise AtlasError("references are ranked by themselves, with no other type and no relation")
    labels, edge = entity_types([] if references else types), (relation or "").upper().replace("-", "_")
    if edge and edge not in RELATIONS:
        raise AtlasError(f"{relation!r} is not a relation; choose from {', '.join(RELATIONS).lower()}")
    papers, subjects = topic_scope(graph, within, variants)
    papers = narrowed(graph, papers, year, venue)
    if references:
        return _references(graph, papers, limit, quotes)
    reach = Reach.ALL if edge else Reach.ROLES
    counts = _counts(graph, labels, papers, edge, reach, limit + len(subjects) if limit > 0 else limit)
    ids = [id for id in counts if label_of(id) in labels and id not in subjects]
    ids = first(sorted(ids, key=lambda id: (-counts[id], id)), limit)
    total = paper_count(graph) if papers is None else len(papers)
    nodes = nodes_by_id(graph, ids)
    return [
        named(nodes[id]) | _share(counts[id], total) | quoted(graph, links_to(graph, id, papers, edge, reach), quotes)
        for id in ids
    ]


def _share(papers: int, total: int) -> Row:
    return {"papers": papers, "total": total, "share": round(papers / total, 6)}


def _references(graph: Graph, papers: set[str] | None, limit: int, quotes: int) -> list[Row]:
    """The shares are of the whole papers, since no other can cite."""
    counts = missing_works(graph, papers)
    ids = first(sorted(counts, key=lambda id: (-counts[id], id)), limit)
    total = len(whole_papers(graph) if papers is None else whole_papers(graph) & papers)
    nodes = nodes_by_id(graph, ids)
    return [
        named(nodes[id])
        | {name: nodes[id].properties[name] for name in ("authors", "year", "doi", "arxiv")}
        | _share(counts[id], total)
        | quoted(graph, links_to(graph, id, papers), quotes)
        for id in ids
    ]


def _counts(
    graph: Graph, labels: list[str], papers: set[str] | None, edge: str, reach: Reach, limit: int
) -> dict[str, int]:
    """The counts of at least the `limit` commonest entities."""
    relations = [edge] if edge else RELATIONS
    if papers is not None and (len(papers) < _MANY or limit <= 0):
        return tally(graph, papers, relations, reach)
    every_edge_counts = papers is None and not edge and not whole_papers(graph)
    counts: dict[str, int] = {}
    highest: list[int] = []
    for id, _, _, at_most in commonest(graph, labels):
        if 0 < limit <= len(highest) and at_most < highest[-limit]:
            break
        count = at_most
        if not every_edge_counts:
            naming = papers_naming(graph, id, relations, reach)
            count = len(naming if papers is None else naming & papers)
        if count:
            counts[id] = count
            insort(highest, count)
    return counts
