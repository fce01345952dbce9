"""`compare`: what ties two things, what their papers share, and where they differ."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.entities import tally
from paperatlas.graph.reading.links import EdgeKey, Quote, in_one_sentence, links_between, links_to, relations_between
from paperatlas.graph.schema import ROLE_EDGES, Node
from paperatlas.queries.results import results_of
from paperatlas.queries.rows import Row, first, named, nodes_by_id, quoted
from paperatlas.queries.scope import find_pair, label_of, papers_on
from paperatlas.records import ENTITY_TYPES

_FIELDS = ("section", "id", "name", "type", "relation", "direction", "papers", "metric", "a_result", "b_result")
#: Among more papers than this, what only one has does not mark a difference.
_FEW = 10
_BLANK = dict.fromkeys((*_FIELDS, "a_papers", "a_total", "b_papers", "b_total"))


def compare(graph: Graph, a: str, b: str, limit: int, quotes: int) -> list[Row]:
    one, other = find_pair(graph, a, b)
    rows = [
        *_ties(graph, one, other, quotes),
        *first(list(_scores(graph, one, other)), limit),
        *_company(graph, one, other, limit, quotes),
    ]
    return [{"a": one.caption, "b": other.caption} | _BLANK | row for row in rows]


def renamed(trace: Row) -> Row:
    """Here `section` is a section of the answer, so that of the paper goes by another name."""
    return {"evidence_section" if field == "section" else field: value for field, value in trace.items()}


def _ties(graph: Graph, a: Node, b: Node, quotes: int) -> Iterator[Row]:
    """The edges between the two, and the papers that name both."""
    for direction, source, target in (("out", a, b), ("in", b, a)):
        for relation in relations_between(graph, source.id, target.id):
            links = links_between(graph, source.id, relation, target.id)
            row = {"section": "link", **named(b), "relation": relation, "direction": direction, "papers": len(links)}
            yield row | renamed(quoted(graph, links, quotes))
    if links := links_to(graph, b.id, {link.paper for link in links_to(graph, a.id)}):
        closest = in_one_sentence(graph, a.id, b.id)
        links.sort(key=lambda link: link.paper not in closest)
        yield {"section": "together", **named(b), "papers": len(links)} | renamed(quoted(graph, links, quotes))


def _scores(graph: Graph, a: Node, b: Node) -> Iterator[Row]:
    """The best score of each, where both have one in the same metric and unit: on one thing, or by one method."""
    slot = "on" if a.label in ("Method", "Paper") else "method"
    best: tuple[dict[tuple[str, str, str], Row], ...] = ({}, {})
    for node, own in zip((a, b), best, strict=True):
        for row in results_of(graph, node, [node.id]):
            if row["kind"] == "score" and row[slot] and row["metric"]:
                own.setdefault((row[f"{slot}_id"], row["metric_id"], row["unit"]), row)
    for key, left in best[0].items():
        if (right := best[1].get(key)) and left["id"] != right["id"]:
            quotes = [{field: side[field] for field in Quote._fields} for side in (left, right)]
            yield {
                "section": "result",
                "id": key[0],
                "name": left[slot],
                "type": label_of(key[0]),
                "metric": left["metric"],
                "a_result": left["text"],
                "b_result": right["text"],
                **renamed(quotes[0]),
                "quotes": quotes,
            }


def _company(graph: Graph, a: Node, b: Node, limit: int, quotes: int) -> Iterator[Row]:
    """What the papers that work with each of the two have a role for: the commonest of each type."""
    sides = [{node.id} if node.label == "Paper" else papers_on(graph, [node.id]) for node in (a, b)]
    left, right = (Counter(tally(graph, papers, ROLE_EDGES)) for papers in sides)
    weights = {
        "both": {id: left[id] * right[id] for id in left.keys() & right.keys()},
        "a": {id: left[id] for id in left.keys() - right.keys() if left[id] > 1 or len(sides[0]) <= _FEW},
        "b": {id: right[id] for id in right.keys() - left.keys() if right[id] > 1 or len(sides[1]) <= _FEW},
    }
    for section, weight in weights.items():
        ranked = sorted(weight.keys() - {a.id, b.id}, key=lambda id: (-weight[id], id))
        of_type: dict[str, list[str]] = {label: [] for label in ENTITY_TYPES}
        for id in ranked:
            of_type[label_of(id)].append(id)
        ids = [id for own in of_type.values() for id in first(own, limit)]
        nodes = nodes_by_id(graph, ids)
        for id in ids:
            counts = {"a_papers": left[id], "a_total": len(sides[0]), "b_papers": right[id], "b_total": len(sides[1])}
            links = _in_turn(links_to(graph, id), sides)
            row = {"section": section, **named(nodes[id]), "papers": len(links), **counts}
            yield row | renamed(quoted(graph, links, quotes))


def _in_turn(links: list[EdgeKey], sides: list[set[str]]) -> list[EdgeKey]:
    """The edges of one side's papers and of the other's by turns, so that the first two quotes speak for both."""
    own = ([link for link in links if link.paper in papers and link.type != "MENTIONS"] for papers in sides)
    return list(dict.fromkeys(link for pair in zip_longest(*own) for link in pair if link))
