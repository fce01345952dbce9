"""`compare`: what ties two things, what their papers share, and where they differ."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.entities import tally
from paperatlas.graph.reading.links import EdgeKey, Quote, in_one_sentence, links_between, links_to, relations_between
from paperatlas.graph.schema import ROLE_EDGES, Node
from paperatlas.queries.boards.board import Board
from paperatlas.queries.boards.measures import measure_of
from paperatlas.queries.boards.tables import method_of
from paperatlas.queries.results import boards_of
from paperatlas.queries.rows import Row, first, named, nodes_by_id, quoted
from paperatlas.queries.scope import find_pair, label_of, papers_on
from paperatlas.records import ENTITY_TYPES

_FIELDS = ("section", "id", "name", "type", "relation", "direction", "papers", "metric", "a_result", "b_result")
#: Among more papers than this, what only one has does not mark a difference.
_FEW = 10
_BLANK = dict.fromkeys((*_FIELDS, "a_papers", "a_total", "b_papers", "b_total"))
_OF_RESULTS = ("unit", "a_score", "b_score", "a_method", "b_method", "a_setting", "b_setting")


class _Score(NamedTuple):
    board: Board
    row: Row


def compare(graph: Graph, a: str, b: str, limit: int, quotes: int) -> list[Row]:
    one, other = find_pair(graph, a, b)
    rows = [
        *_ties(graph, one, other, quotes),
        *_scores(graph, one, other, limit),
        *_company(graph, one, other, limit, quotes),
    ]
    rows = [{"a": one.caption, "b": other.caption} | _BLANK | row for row in rows]
    # These come last, so that the columns before them keep their places.
    for row in rows:
        row |= {field: row.pop(field, None) for field in _OF_RESULTS}
    return rows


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


def _scores(graph: Graph, a: Node, b: Node, limit: int) -> list[Row]:
    """The best ranked score of each in each setting that both have; and where they share none, in their main ones."""
    slot = "on" if a.label in ("Method", "Paper") else "method"
    lefts, rights = (_best(graph, node, slot) for node in (a, b))
    alike, unlike = [], []
    for test in (test for test in lefts if test in rights):
        left, right = lefts[test], rights[test]
        alike += [(left[setting], right[setting]) for setting in left if setting in right]
        if left.keys().isdisjoint(right):
            unlike.append((next(iter(left.values())), next(iter(right.values()))))
    return [
        {"section": section} | _side_by_side(*pair, slot)
        for section, pairs in (("result", alike), ("unlike", unlike))
        for pair in first([(one, other) for one, other in pairs if one.row["id"] != other.row["id"]], limit)
    ]


def _best(graph: Graph, node: Node, slot: str) -> dict[tuple[object, ...], dict[str | None, _Score]]:
    """By benchmark or method and by metric, then by setting. A paper stands only for its own figures."""
    best: dict[tuple[object, ...], dict[str | None, _Score]] = defaultdict(dict)
    for board in boards_of(graph, node, variants=False):
        for row in board.ranked:
            if row[f"{slot}_id"] and (row["own"] or node.label != "Paper"):
                measure = measure_of(board.metric or "")
                test = (board.on_id, measure.key) if slot == "on" else (method_of(row), measure.family)
                best[test].setdefault(board.setting, _Score(board, row))
    return best


def _side_by_side(a: _Score, b: _Score, slot: str) -> Row:
    quotes = [{field: side.row[field] for field in Quote._fields} for side in (a, b)]
    id, name = (a.board.on_id, a.board.on) if slot == "on" else (a.row["method_id"], a.row["method"])
    row = {"id": id, "name": name, "type": label_of(id or ""), "metric": a.board.metric, "unit": a.board.unit}
    for prefix, side in (("a", a), ("b", b)):
        row |= {f"{prefix}_result": side.row["text"], f"{prefix}_score": side.row["score"]}
        row |= {f"{prefix}_method": method_of(side.row), f"{prefix}_setting": side.board.setting}
    return row | renamed(quotes[0]) | {"quotes": quotes}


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
