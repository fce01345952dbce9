"""What a page holds of the graph, numbered so that it can be kept in columns."""

import json
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paperatlas.graph.linked import Graph
from paperatlas.graph.schema import EDGE_ENDS, NODE_PROPERTIES

LABELS = tuple(NODE_PROPERTIES)
RELATIONS = tuple(EDGE_ENDS)
_LONG_NAME = 28
_AMONG = "IN (SELECT value FROM json_each(?))"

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

    @property
    def papers(self) -> int:
        return len(self.years)

    def short_name(self, node: int) -> str:
        """A node's name, or its acronym if the name is too long for a label."""
        name, others = self.names[node], self.aliases[node - self.papers : node - self.papers + 1]
        if len(name) <= _LONG_NAME or node < self.papers or not others:
            return name
        return next((alias for alias in others[0] if len(alias) <= 6 and alias[:2].isupper()), name)


def read_facts(graph: Graph, papers: Sequence[str]) -> Facts:
    def rows(query: str, ids: Sequence[str]) -> Any:
        return graph.sql(query, [json.dumps(ids)])

    own = rows(f"SELECT id, title, year, venue FROM paper WHERE id {_AMONG} ORDER BY id", papers).fetchall()
    entities = rows(
        "SELECT id, name, label, aliases FROM entity WHERE id IN "
        f"(SELECT target FROM link WHERE paper {_AMONG} UNION SELECT source FROM link WHERE paper {_AMONG}) "
        "ORDER BY id".replace("?", "?1"),
        papers,
    ).fetchall()
    results = rows(f"SELECT id, text, value, unit, kind FROM result WHERE paper {_AMONG} ORDER BY paper, id", papers)
    results = results.fetchall()
    nodes = own + entities + results
    numbers = {row[0]: number for number, row in enumerate(nodes)}
    labels = ["Paper"] * len(own) + [row[2] for row in entities] + ["Result"] * len(results)

    relations, links = {name: place for place, name in enumerate(RELATIONS)}, array("i")
    query = f"SELECT * FROM link WHERE paper {_AMONG} ORDER BY paper, source, type, target"
    for source, kind, target, paper, start, end, confidence in rows(query, papers):
        percent = int(confidence * 100 + 1e-6)
        links.extend((numbers[source], relations[kind], numbers[target], numbers[paper], percent, start, end))
    columns = np.array(links, dtype=np.int32).reshape(-1, 7)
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
        sentence=columns[:, 5:],
    )
