"""`compare`: what ties two things, what their papers share, and where they differ."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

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
_OF_RESULTS = ("setting", "unit", "a_score", "b_score", "a_method", "b_method")


def compare(graph: Graph, a: str, b: str, limit: int, quotes: int) -> list[Row]:
    one, other = find_pair(graph, a, b)
    rows = [
        *_ties(graph, one, other, quotes),
        *first(list(_scores(graph, one, other)), limit),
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


def _scores(graph: Graph, a: Node, b: Node) -> Iterator[Row]:
    """The best ranked score of each: on one board, or by one method in one metric and setting."""
    slot = "on" if a.label in ("Method", "Paper") else "method"
    lefts, rights = (_best(graph, node, slot) for node in (a, b))
    for key, (board, left) in lefts.items():
        if key in rights and left["id"] != (right := rights[key][1])["id"]:
            quotes = [{field: side[field] for field in Quote._fields} for side in (left, right)]
            id, name = (board.on_id, board.on) if slot == "on" else (left["method_id"], left["method"])
            yield {
                "section": "result",
                "id": id,
                "name": name,
                "type": label_of(id or ""),
                "metric": board.metric,
                "setting": board.setting,
                "a_result": left["text"],
                "b_result": right["text"],
                "unit": board.unit,
                "a_score": left["score"],
                "b_score": right["score"],
                "a_method": method_of(left),
                "b_method": method_of(right),
                **renamed(quotes[0]),
                "quotes": quotes,
            }


def _best(graph: Graph, node: Node, slot: str) -> dict[tuple[object, ...], tuple[Board, Row]]:
    """By what two rows must share to be set side by side. A paper stands for its own figures, not those it quotes."""
    best: dict[tuple[object, ...], tuple[Board, Row]] = {}
    for board in boards_of(graph, node, variants=False):
        for row in board.ranked:
            if row[f"{slot}_id"] and (row["own"] or node.label != "Paper"):
                test = board.on_id, board.metric_id, board.unit
                if slot == "method":
                    test = row["method_id"], measure_of(board.metric or "").family, method_of(row)
                best.setdefault((*test, board.setting), (board, row))
    return best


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
