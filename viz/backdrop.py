"""What a page knows of its whole atlas, whichever papers it holds."""

from collections import Counter, defaultdict
from typing import Any

import numpy as np

from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.entities import Reach
from paperatlas.graph.reading.pages import newest_papers, papers_of_entities
from paperatlas.graph.reading.papers import whole_papers
from paperatlas.graph.storage.former import present_ids
from paperatlas.queries.scope import papers_by
from paperatlas.viz.facts import Facts

_FACETS = ("year", "venue")


def backdrop(graph: Graph, facts: Facts) -> dict[str, Any]:
    """The atlas's size, the ids that the page's entities once had, and what a share of papers takes.

    An issue is a year and a venue together. `issues` has the size of each. An entity that has papers beyond the page
    is in `beyond`, with how many it has in all, and with how many count in each issue by either facet.
    """
    years, venues = (papers_by(graph, facet) for facet in _FACETS)
    year_of = {paper: int(year) for year, own in years.items() for paper in own}
    venue_of = {paper: venue for venue, own in venues.items() for paper in own}
    issue_of = {paper: (year_of.get(paper), venue_of.get(paper)) for paper in newest_papers(graph)}
    sizes = Counter(issue_of.values())
    numbers = {issue: number for number, issue in enumerate(sizes)}
    whole = whole_papers(graph)
    # As in `trends`, bodies count only where every paper has one.
    reaches = {
        "year": Reach.ROLES if year_of.keys() <= whole else Reach.ABSTRACT,
        "venue": Reach.ROLES if venue_of.keys() <= whole else Reach.ABSTRACT,
    }
    beyond = _named_beyond(facts)
    counts: dict[Reach, dict[str, Counter[int]]] = {reach: defaultdict(Counter) for reach in reaches.values()}
    for reach, own in counts.items():
        for entity, paper in papers_of_entities(graph, list(beyond), reach):
            own[entity][numbers[issue_of[paper]]] += 1
    return {
        "total": len(issue_of),
        "issues": [(*issue, size) for issue, size in sizes.items()],
        "countsBodies": {facet: reach is Reach.ROLES for facet, reach in reaches.items()},
        "beyond": {
            facts.numbers[id]: {"papers": papers} | {f: sorted(counts[reaches[f]][id].items()) for f in _FACETS}
            for id, papers in beyond.items()
        },
        "former": {old: facts.numbers[id] for old, id in sorted(present_ids(graph).items()) if id in facts.numbers},
    }


def _named_beyond(facts: Facts) -> dict[str, int]:
    """The entities that other papers name too, and how many papers name each."""
    own = facts.source == facts.paper
    pairs = np.unique(facts.target[own].astype(np.int64) * len(facts.ids) + facts.paper[own])
    held = np.bincount(pairs // max(len(facts.ids), 1), minlength=len(facts.ids))
    return {
        node.id: node.properties["papers"]
        for node in facts.entities
        if node.properties["papers"] > held[facts.numbers[node.id]]
    }
