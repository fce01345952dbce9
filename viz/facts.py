"""What a page holds of the graph, numbered so that it can be kept in columns."""

import json
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paperatlas.graph.linked import Graph
from paperatlas.graph.schema import EDGE_ENDS, NODE_PROPERTIES, ROLE_EDGES

LABELS = tuple(label for label in NODE_PROPERTIES if label != "Reference")
RELATIONS = tuple(relation for relation in EDGE_ENDS if relation != "CITES")
_LONG_NAME = 28
_AMONG = "IN (SELECT value FROM json_each(?1))"
#: Of a body, a page holds the roles of its paper, and what is stated of the nodes that the page is about.
_SHOWN = f"""
    paper {_AMONG} AND type != 'CITES' AND (
        in_abstract OR type IN {ROLE_EDGES} OR (type = 'MENTIONS' AND target IN (SELECT value FROM json_each(?2)))
    )"""

Numbers = NDArray[np.int32]


@dataclass(frozen=True)
class Facts:
    """Some papers and all that they state. Nodes are numbered: the papers, then the entities, then the results."""

    ids: list[str]
    numbers: dict[str, int]
    #: For each node, its place in LABELS and its caption.
    labels: Numbers
    names: list[str]
    years: list[int | None]
    venues: list[str | None]
    #: For each entity, its other names. For each result, its value, unit and kind.
    aliases: list[list[str]]
    figures: list[tuple[float, str, str]]
    #: The edges, in the order of their papers. `relation` is a place in RELATIONS, `confidence` whole percent, and
    #: `sentence` the start and end of the evidence in the paper's text.
    source: Numbers
    relation: Numbers
    target: Numbers
    paper: Numbers
    confidence: Numbers
    sentence: Numbers
    #: For each edge, whether its paper's abstract names both ends.
    in_abstract: NDArray[np.bool_]
    #: The evidence of the edges for which it stands in a body.
    excerpts: dict[int, str]

    @property
    def papers(self) -> int:
        return len(self.years)

    def short_name(self, node: int) -> str:
        """A node's name, or its acronym if the name is too long for a label."""
        name, others = self.names[node], self.aliases[node - self.papers : node - self.papers + 1]
        if len(name) <= _LONG_NAME or node < self.papers or not others:
            return name
        return next((alias for alias in others[0] if len(alias) <= 6 and alias[:2].isupper()), name)


def read_facts(graph: Graph, papers: Sequence[str], about: Sequence[str] = ()) -> Facts:
    def rows(query: str) -> list[Any]:
        return graph.sql(query, [json.dumps(papers), json.dumps(about)]).fetchall()

    query = f"SELECT id, title, year, venue FROM paper WHERE id {_AMONG} ORDER BY id"
    own = graph.sql(query, [json.dumps(papers)]).fetchall()
    ends = f"SELECT target FROM link WHERE {_SHOWN} UNION SELECT source FROM link WHERE {_SHOWN}"
    entities = rows(f"SELECT id, name, label, aliases FROM entity WHERE id IN ({ends}) ORDER BY id")
    reported = f"SELECT target FROM link WHERE {_SHOWN} AND type = 'REPORTS'"
    results = rows(f"SELECT id, text, value, unit, kind FROM result WHERE id IN ({reported}) ORDER BY paper, id")
    nodes = own + entities + results
    numbers = {row[0]: number for number, row in enumerate(nodes)}
    labels = ["Paper"] * len(own) + [row[2] for row in entities] + ["Result"] * len(results)

    relations, links = {name: place for place, name in enumerate(RELATIONS)}, array("i")
    query = f"""
        SELECT source, type, target, paper, start, end, confidence, in_abstract, (
            SELECT cell || text || ' (' || coalesce("table", section, 'body') || coalesce(', p. ' || page, '') || ')'
            FROM excerpt WHERE excerpt.paper = link.paper AND excerpt.start = link.start
            AND excerpt.start >= (SELECT length(text) FROM paper WHERE id = link.paper)
        ) FROM link WHERE {_SHOWN} ORDER BY paper, source, type, target"""
    excerpts = {}
    shown = graph.sql(query, [json.dumps(papers), json.dumps(about)])
    for edge, (source, kind, target, paper, start, end, confidence, in_abstract, excerpt) in enumerate(shown):
        percent = int(confidence * 100 + 1e-6)
        links.extend((numbers[source], relations[kind], numbers[target], numbers[paper]))
        links.extend((percent, start, end, in_abstract))
        if excerpt:
            excerpts[edge] = excerpt
    columns = np.array(links, dtype=np.int32).reshape(-1, 8)
    return Facts(
        ids=list(numbers),
        numbers=numbers,
        labels=np.array([LABELS.index(label) for label in labels], dtype=np.int32),
        names=[row[1] for row in nodes],
        years=[row[2] for row in own],
        venues=[row[3] for row in own],
        aliases=[[alias for alias in json.loads(aliases) if alias != name] for _, name, _, aliases in entities],
        figures=[row[2:] for row in results],
        source=columns[:, 0],
        relation=columns[:, 1],
        target=columns[:, 2],
        paper=columns[:, 3],
        confidence=columns[:, 4],
        sentence=columns[:, 5:7],
        in_abstract=columns[:, 7].astype(bool),
        excerpts=excerpts,
    )
