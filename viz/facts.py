"""What a page holds of the graph, numbered so that it can be kept in columns."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.pages import Stated, stated_in
from paperatlas.graph.schema import EDGE_ENDS, NODE_PROPERTIES, Node
from paperatlas.queries.scope import papers_by
from paperatlas.records import ENTITY_TYPES
from paperatlas.viz.places import place_of

LABELS = tuple(NODE_PROPERTIES)
RELATIONS = tuple(EDGE_ENDS)
_LONG_NAME = 28

Numbers = NDArray[np.int32]


class Excerpt(NamedTuple):
    """Evidence, and where it stands, such as "Table 2, p. 7"."""

    text: str
    place: str


@dataclass(frozen=True)
class Facts:
    """Some papers and what they state. Nodes are numbered: the papers, the entities, the works, then the results.

    A work is what these papers cite besides each other: a reference, or a paper of the atlas that is not among them.
    """

    papers: list[Node]
    entities: list[Node]
    works: list[Node]
    results: list[Node]
    ids: list[str]
    numbers: dict[str, int]
    #: For each node, its place in LABELS and its caption.
    labels: Numbers
    names: list[str]
    #: For each paper, its venue as the questions spell it.
    venues: list[str | None]
    #: For each entity, its other names.
    aliases: list[list[str]]
    #: The edges, in the order of their papers. `relation` is a place in RELATIONS, `confidence` whole percent, and
    #: `sentence` the start and end of the evidence in the paper's text.
    source: Numbers
    relation: Numbers
    target: Numbers
    paper: Numbers
    confidence: Numbers
    sentence: Numbers
    #: For each edge, whether its paper's abstract names both ends.
    in_abstract: Numbers
    #: The evidence of the edges for which `sentence` may not be enough.
    excerpts: dict[int, Excerpt]

    def short_name(self, node: int) -> str:
        """A node's name, or its acronym if the name is too long for a label."""
        name, entity = self.names[node], node - len(self.papers)
        if len(name) <= _LONG_NAME or not 0 <= entity < len(self.entities):
            return name
        return next((alias for alias in self.aliases[entity] if len(alias) <= 6 and alias[:2].isupper()), name)


def read_facts(graph: Graph, paper_ids: Sequence[str], about: Sequence[str] = ()) -> Facts:
    """The results of bodies are too many to be nodes, so only those in `about` are. The boards have them all."""
    edges = list(stated_in(graph, paper_ids, about))
    ends = sorted({end for edge in edges for end in (edge.source, edge.target)}.difference(paper_ids))
    papers = list(graph.nodes("Paper", ids=paper_ids))
    entities = sorted(graph.nodes(*ENTITY_TYPES, ids=ends), key=lambda node: node.id)
    works, results = list(graph.nodes("Paper", "Reference", ids=ends)), list(graph.nodes("Result", ids=ends))
    nodes = [*papers, *entities, *works, *results]
    numbers = {node.id: number for number, node in enumerate(nodes)}
    labels = [node.label for node in (*papers, *entities)] + ["Reference"] * len(works) + ["Result"] * len(results)
    venues = {paper: venue for venue, own in papers_by(graph, "venue").items() for paper in own}
    columns = np.array([_numbered(edge, numbers) for edge in edges], dtype=np.int32).reshape(-1, 8)
    return Facts(
        papers=papers,
        entities=entities,
        works=works,
        results=results,
        ids=list(numbers),
        numbers=numbers,
        labels=np.array([LABELS.index(label) for label in labels], dtype=np.int32),
        names=[node.caption for node in nodes],
        venues=[venues.get(paper.id) for paper in papers],
        aliases=[[alias for alias in node.properties["aliases"] if alias != node.caption] for node in entities],
        source=columns[:, 0],
        relation=columns[:, 1],
        target=columns[:, 2],
        paper=columns[:, 3],
        confidence=columns[:, 4],
        sentence=columns[:, 5:7],
        in_abstract=columns[:, 7],
        excerpts={number: _excerpt(edge.quote) for number, edge in enumerate(edges) if edge.quote},
    )


def percent(confidence: float) -> int:
    """Rounded down, so that a filter at 50% keeps just what is at 0.5 or more."""
    return int(confidence * 100 + 1e-6)


def _numbered(edge: Stated, numbers: dict[str, int]) -> tuple[int, ...]:
    ends = numbers[edge.source], RELATIONS.index(edge.type), numbers[edge.target], numbers[edge.paper]
    return *ends, percent(edge.confidence), edge.start, edge.end, edge.in_abstract


def _excerpt(quote: str) -> Excerpt:
    evidence, *place = json.loads(quote)
    return Excerpt(evidence, place_of(*place))
