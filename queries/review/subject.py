"""The papers by which a draft is judged, and whether they are near enough to it."""

from collections import defaultdict
from typing import NamedTuple

from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.approaches import roles_in
from paperatlas.graph.words.keeping import index_of
from paperatlas.queries.drafts import Draft
from paperatlas.queries.review.bibliography import Bibliography
from paperatlas.queries.scope import DATA, RIVALRY, label_of
from paperatlas.queries.similar import nearest

#: How many papers a draft is judged by, and among how many of the most similar they are sought.
_NEAR, _SOUGHT = 30, 100
#: What a citation adds to a nearness, of which words and tests each give up to 1.
_CITED = 0.3
#: A paper counts by this power of its nearness.
_POWER = 2
#: A paper is on the draft's subject from the first cosine; or from the second, if it is cited or shares tests.
_ON_SUBJECT, _AKIN, _SHARED_TESTS = 0.11, 0.05, 2
#: How many papers must be on a draft's subject for it to be judged.
_ENOUGH = 3


class Subject(NamedTuple):
    #: The papers to judge by, each with its weight, the heaviest first.
    near: dict[str, float]
    #: How many papers are on the draft's subject. If they are too few, `near` has no others.
    size: int

    @property
    def is_thin(self) -> bool:
        return self.size < _ENOUGH


def subject_of(graph: Graph, draft: Draft, bibliography: Bibliography) -> Subject:
    """A paper is near by its words, by the benchmarks and baselines that it shares, and by being cited."""
    index, similar = index_of(graph), nearest(graph, draft.profile, draft.itself, _SOUGHT)
    tests: dict[str, set[str]] = defaultdict(set)
    for link, _ in roles_in(graph, similar, ["EVALUATED_ON", "PROPOSES", *RIVALRY]):
        if label_of(link.target) in ("Method", *DATA):
            tests[link.paper].add(link.target)
    own = draft.with_role("evaluated_on", "outperforms", "compares")
    overlaps, best = _overlaps(own, tests), max(similar.values(), default=1)
    cited = {node.id for node in graph.nodes("Paper", ids=similar) if bibliography.has(node)}
    weights = {
        paper: (score / best + overlaps.get(paper, 0) + (_CITED if paper in cited else 0)) ** _POWER
        for paper, score in similar.items()
    }
    cosines = index.cosines(draft.profile.counts())
    tied = cited | {paper for paper in similar if len(own & tests[paper]) >= _SHARED_TESTS}
    kin = {paper for paper in similar if cosines[index.row(paper)] >= (_AKIN if paper in tied else _ON_SUBJECT)}
    near = sorted(weights if len(kin) >= _ENOUGH else kin, key=lambda paper: (-weights[paper], paper))[:_NEAR]
    return Subject({paper: weights[paper] for paper in near}, len(kin))


def _overlaps(own: set[str], tests: dict[str, set[str]]) -> dict[str, float]:
    """From 0 to nearly 1. A name counts the less, the more papers have it and the more names its paper has."""
    spread = {name: sum(name in theirs for theirs in tests.values()) for name in own}
    shared = {
        paper: sum((spread[name] * len(theirs)) ** -0.5 for name in sorted(own & theirs))
        for paper, theirs in tests.items()
    }
    most = max(shared.values(), default=0) + 0.1
    return {paper: weight / most for paper, weight in shared.items()}


def vote(weight: float, names: int) -> float:
    """What a paper gives to each of so many names. A survey that lists a hundred says little of each."""
    return float(weight / (names + 3) ** 0.5)
