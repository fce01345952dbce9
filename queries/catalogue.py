"""The boards of many papers at once, and which of them `results` gives for each name."""

from collections import defaultdict
from collections.abc import Sequence

from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.papers import paper_count
from paperatlas.graph.reading.results import Claim, claims
from paperatlas.graph.schema import Node
from paperatlas.queries.boards.benchmarks import Benchmarks
from paperatlas.queries.boards.figure import grouped
from paperatlas.queries.boards.making import standings_of
from paperatlas.queries.boards.reading import material_of
from paperatlas.queries.boards.writing import one_by_one, written
from paperatlas.queries.rows import Row
from paperatlas.queries.scope import DATA


class Catalogue:
    """Each board on which one of these papers has a figure, with all its rows. Boards go by their place in `boards`."""

    def __init__(self, graph: Graph, papers: Sequence[str]) -> None:
        self._benchmarks = Benchmarks(graph)
        held, found = set(papers), self._claims(graph, papers)
        material = material_of(graph, found)
        batches = sorted(grouped(found, _batch).items())
        every = [each for _, own in batches for each in standings_of(material._replace(claims=own), self._benchmarks)]
        self._standings = [each for each in every if any(figure.paper in held for figure in each.sources)]
        self.boards = [written(each, group) for group, each in enumerate(self._standings, 1)]
        #: What each of a row's `quotes` stands for, by its id.
        self.claims = {claim.id: claim for claim in found}
        #: For each figure that names a method, that method's id.
        self.methods = {f.claim.id: f.method.id for each in self._standings for f in each.sources if f.method}
        self._about: dict[str, set[int]] = defaultdict(set)
        self._on: dict[str, list[int]] = defaultdict(list)
        for number, each in enumerate(self._standings):
            if each.benchmark:
                self._on[each.benchmark.id].append(number)
            for figure in each.sources:
                for id in (figure.paper, *(node.id for node in (figure.on, figure.metric, figure.method) if node)):
                    self._about[id].add(number)

    def _claims(self, graph: Graph, papers: Sequence[str]) -> list[Claim]:
        """Those of the papers, and all others on their benchmarks, among which they are ranked."""
        if len(papers) == paper_count(graph):
            return list(claims(graph))
        own = list(claims(graph, papers=papers))
        measured = {id for claim in own for id in claim.slots["on"]} & self._benchmarks.of.keys()
        others = claims(graph, entities=self._benchmarks.with_others(measured))
        return list({claim.id: claim for claim in (*own, *others)}.values())

    def restated(self, board: int) -> dict[str, Row]:
        """By its id, the row that each figure of a board has where it is the source asked for, and not the first."""
        standings = self._standings[board]
        later = {source for entry in standings.entries for source in entry.sources[1:]}
        return {row["id"]: row for row in one_by_one(standings, board + 1, later.__contains__, with_ranks=False)}

    def boards_of(self, node: Node, family: Sequence[str]) -> list[int]:
        """The boards with a figure about a node or its family. A benchmark's own come before its variants'."""
        about = set[int]().union(*(self._about.get(id, ()) for id in family))
        if node.label not in DATA:
            return sorted(about)
        asked = self._benchmarks.named(node.id, node.caption)
        own = [n for n in self._on.get(asked.id, ()) if set(asked.conditions) <= set(self._standings[n].conditions)]
        return own + sorted(about.difference(own))


def _batch(claim: Claim) -> tuple[str, ...]:
    """Sentences that name no benchmark are read metric by metric, or one's metric would be the title over all."""
    return () if claim.cell or claim.slots["on"] else ("sentences", *sorted(claim.slots["metric"]))
