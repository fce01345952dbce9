"""Which works a draft cites, and which it does not although the papers nearest to it do."""

from collections import defaultdict
from collections.abc import Container, Mapping

from rapidfuzz import fuzz, process

from paperatlas.graph.deriving.works import Entry
from paperatlas.graph.linked import Graph
from paperatlas.graph.papers.duplicates import words_of, work_keys
from paperatlas.graph.reading.citations import citing
from paperatlas.graph.reading.links import EdgeKey, links_from
from paperatlas.graph.reading.papers import whole_papers
from paperatlas.graph.schema import Node
from paperatlas.queries.drafts import Draft
from paperatlas.queries.review.points import point
from paperatlas.queries.review.subject import vote
from paperatlas.queries.rows import Row, named, nodes_by_id, quoted

#: A title of this many letters is also sought within the printed entries, where it must be this alike, out of 100.
_LONG_TITLE, _ALIKE = 25, 92
#: How many of the nearest papers must cite a work for it to be missed.
_AGREEING = 2


class Bibliography:
    """A draft's references. It is false if the draft has none."""

    def __init__(self, draft: Draft) -> None:
        references = draft.paper.body.references if draft.paper.body else ()
        self._clues = {clue for reference in references for clue in Entry.of(reference).clues}
        self._printed = [_letters(reference.text or reference.title) for reference in references]

    def __bool__(self) -> bool:
        return bool(self._printed)

    def has(self, work: Node) -> bool:
        """Whether an entry has the DOI, the arXiv id or nearly the title of this paper or reference."""
        known = work.properties
        if self._clues.intersection(work_keys(words_of(work.caption), known["doi"] or "", known["arxiv"] or "")):
            return True
        title = _letters(work.caption)
        entries = [entry for entry in self._printed if len(entry) >= len(title) >= _LONG_TITLE]
        return process.extractOne(title, entries, scorer=fuzz.partial_ratio, score_cutoff=_ALIKE) is not None


def _letters(text: str) -> str:
    return "".join(words_of(text))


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
