"""The papers by which a draft is judged, and whether they are near enough to it."""

from collections import defaultdict

from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.entities import papers_naming
from paperatlas.graph.words.keeping import index_of
from paperatlas.queries.drafts import Draft
from paperatlas.queries.scope import RIVALRY
from paperatlas.queries.similar import nearest

#: How many papers a draft is judged by, and among how many of the most similar they are sought.
_NEAR, _SOUGHT = 20, 100
#: What testing on and against the same things weighs beside similar words.
_SAME_TESTS = 1.0
#: A paper counts by this power of its nearness.
_POWER = 2
#: The cosine from which a paper is on the draft's subject.
_ON_SUBJECT = 0.07


def near_papers(graph: Graph, draft: Draft) -> dict[str, float]:
    """Each with its weight, the heaviest first. Those that share the draft's rarer benchmarks and baselines gain."""
    similar, tests = nearest(graph, draft.profile, draft.itself, _SOUGHT), _same_tests(graph, draft)
    best = max(similar.values(), default=1)
    weights = {paper: (score / best + _SAME_TESTS * tests[paper]) ** _POWER for paper, score in similar.items()}
    return dict(sorted(weights.items(), key=lambda item: (-item[1], item[0]))[:_NEAR])


def _same_tests(graph: Graph, draft: Draft) -> dict[str, float]:
    """From 0 to nearly 1. A name counts the less, the more papers have it."""
    shared: dict[str, float] = defaultdict(float)
    for entity in sorted(draft.with_role("evaluated_on", "outperforms", "compares")):
        papers = papers_naming(graph, entity, ("EVALUATED_ON", "PROPOSES", *RIVALRY)) - {*draft.itself}
        for paper in papers:
            shared[paper] += len(papers) ** -0.5
    most = max(shared.values(), default=0) + 0.5
    return defaultdict(float, {paper: weight / most for paper, weight in shared.items()})


def on_subject(graph: Graph, draft: Draft) -> int:
    """How many other papers are on the draft's subject."""
    index = index_of(graph)
    cosines = index.cosines(draft.profile.counts())
    cosines[[index.row(paper) for paper in draft.itself]] = 0
    return int((cosines >= _ON_SUBJECT).sum())
