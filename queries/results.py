"""`results`: the numbers that the papers claim, in groups within which they can be compared."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from paperatlas.graph.linked import Graph
from paperatlas.graph.lookup import find
from paperatlas.graph.metrics import better
from paperatlas.graph.reading.links import Quote
from paperatlas.graph.reading.results import claims
from paperatlas.graph.schema import Node
from paperatlas.queries.boards.board import Board
from paperatlas.queries.rows import Row, nodes_by_id
from paperatlas.queries.scope import DATA, family, label_of

_SLOTS = ("on", "metric", "method")
_FIELDS = ("id", "kind", "text", "value", "unit", "year")


def results(graph: Graph, name: str, metric: str | None, variants: bool) -> list[Row]:
    node = find(graph, name)
    rows = results_of(graph, node, family(graph, node) if variants else [node.id])
    if metric is not None:
        wanted = find(graph, metric, ["Metric"]).id
        rows = [row for row in rows if row["metric_id"] == wanted]
    return rows


def results_of(graph: Graph, node: Node, ids: Sequence[str]) -> list[Row]:
    """The results of a paper, or of the entities of a family, group by group and the best first."""
    rows = _read(graph, node, ids)
    groups: dict[tuple[str, str, str, bool], list[Row]] = defaultdict(list)
    for row in rows:
        groups[row["on_id"] or "", row["metric_id"] or "", row["unit"], row["kind"] == "gain"].append(row)
    sizes = Counter(row["on_id"] for row in rows)

    def place(key: tuple[str, str, str, bool]) -> tuple[object, ...]:
        on, metric, _, gain = key
        return on != node.id, not on, -sizes[on], on, gain, not metric, -len(groups[key]), key

    # A rank among one paper's or one method's numbers alone would read as a place on the benchmark.
    whole = node.label not in ("Paper", "Method")
    return [row for n, key in enumerate(sorted(groups, key=place), 1) for row in _ranked(groups[key], n, whole)]


def _read(graph: Graph, node: Node, ids: Sequence[str]) -> list[Row]:
    found = list(claims(graph, papers=ids) if node.label == "Paper" else claims(graph, entities=ids))
    nodes = nodes_by_id(graph, {id for claim in found for targets in claim.slots.values() for id in targets})
    ways = {id: better([n.caption, *n.properties["aliases"]]) for id, n in nodes.items() if n.label == "Metric"}
    rows, members = [], set(ids)
    for claim in found:
        row: Row = {}
        for slot in _SLOTS:
            # A result on "CIFAR-10/100" has two targets: it is listed under the one that was asked for.
            target = min(claim.slots[slot], key=lambda id: (id != node.id, id not in members, id), default=None)
            row |= {slot: target and nodes[target].caption, f"{slot}_id": target}
        row["method"] = row["method"] or claim.described_as
        row |= {"better": ways.get(row["metric_id"])} | {field: getattr(claim, field) for field in _FIELDS}
        rows.append(row | claim.quote._asdict() | {"own": claim.own, "setting": claim.setting, "error": claim.error})
    return rows


def _ranked(rows: list[Row], group: int, whole: bool) -> list[Row]:
    """Only scores on one benchmark or dataset have ranks. Each gain is over a baseline of its own."""
    way, on = rows[0]["better"], rows[0]["on_id"]
    sign = 1 if way == "lower" and rows[0]["kind"] != "gain" else -1
    rows = sorted(rows, key=lambda row: (sign * row["value"], row["paper"], row["id"]))
    ranks: dict[float, int] = {}
    if whole and way and on and label_of(on) in DATA:
        for rank, row in enumerate((row for row in rows if row["kind"] == "score"), 1):
            ranks.setdefault(row["value"], rank)
    return [{"group": group, "rank": ranks.get(row["value"]) if row["kind"] == "score" else None} | row for row in rows]


def boards_of(graph: Graph, node: Node, variants: bool = True) -> list[Board]:
    """The boards of a benchmark, dataset, task or metric, the main one first; or a method's or paper's rows on them."""
    boards = []
    for _, own in groupby(results_of(graph, node, family(graph, node) if variants else [node.id]), itemgetter("group")):
        rows = [_completed(row) for row in own]
        head = rows[0]
        names = (head[field] for field in ("on", "on_id", "metric", "metric_id"))
        on, on_id, metric, metric_id = names
        kind = "gains" if head["kind"] == "gain" else "scores"
        boards.append(Board(on, on_id, metric, metric_id, None, head["unit"], head["better"], kind, rows))
    return boards


def _completed(row: Row) -> Row:
    source = {field: row[field] for field in ("id", "text", "own", *Quote._fields)}
    unknown = dict.fromkeys(("model", "variant", "unranked", "under"))
    return (
        row | unknown | {"place": row["rank"], "score": row["value"], "disputed": [], "papers": 1, "quotes": [source]}
    )
