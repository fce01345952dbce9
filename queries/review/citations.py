"""Which works a draft cites, and which it does not although the papers nearest to it do."""

from collections import defaultdict
from collections.abc import Mapping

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
    graph: Graph, draft: Draft, own: Bibliography, near: Mapping[str, float], limit: int, quotes: int
) -> list[Row]:
    """The works that the `near` papers cite much more often than the others do. `near` has each paper's weight."""
    links: dict[str, list[EdgeKey]] = defaultdict(list)
    for paper in near:
        for link in links_from(graph, paper, ["CITES"]):
            links[link.target].append(link)
    whole = whole_papers(graph)
    total = sum(weight for paper, weight in near.items() if paper in whole)
    scores = {
        work: sum(near[link.paper] for link in edges) / total - len(citing(graph, work)) / (len(whole) + len(near))
        for work, edges in links.items()
        if len(edges) >= _AGREEING and work not in draft.itself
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
