"""The works that the papers nearest to a draft cite, and that it does not."""

from collections import defaultdict
from collections.abc import Container, Mapping

from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.citations import citing
from paperatlas.graph.reading.links import EdgeKey, links_from
from paperatlas.graph.reading.papers import whole_papers
from paperatlas.queries.review.bibliography import Bibliography
from paperatlas.queries.review.points import point
from paperatlas.queries.review.subject import vote
from paperatlas.queries.rows import Row, named, nodes_by_id, quoted

#: How many of the nearest papers must cite a work for it to be missed.
_AGREEING = 2


def uncited(
    graph: Graph, own: Bibliography, near: Mapping[str, float], listed: Container[str], limit: int, quotes: int
) -> list[Row]:
    """The works, other than those `listed`, that the `near` papers cite more than the atlas's others do."""
    cited = {paper: links_from(graph, paper, ["CITES"]) for paper in near}
    votes = {paper: vote(near[paper], len(edges)) for paper, edges in cited.items() if edges}
    links: dict[str, list[EdgeKey]] = defaultdict(list)
    for paper in sorted(votes, key=lambda paper: -votes[paper]):
        for link in cited[paper]:
            links[link.target].append(link)
    others = len(whole_papers(graph)) - len(votes) + 1
    scores = {
        work: sum(votes[link.paper] for link in edges) / sum(votes.values())
        - (len(citing(graph, work)) - len(edges)) / others
        for work, edges in links.items()
        if len(edges) >= _AGREEING and work not in listed
    }
    nodes, rows = nodes_by_id(graph, scores), list[Row]()
    for id in sorted(scores, key=lambda id: (-scores[id], id)):
        if scores[id] <= 0 or 0 < limit == len(rows):
            break
        if not own.has(work := nodes[id]):
            count = len(links[id])
            fields = named(work) | {"year": work.properties["year"], "score": round(scores[id], 3), "papers": count}
            finding = f"{count} of the nearest papers cite it, and the draft does not."
            rows.append(point("citation", finding, fields | {"cited": False} | quoted(graph, links[id], quotes)))
    return rows
