"""`results`: the numbers that the papers claim, on boards within which they can be compared."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from paperatlas.graph.linked import Graph
from paperatlas.graph.lookup import find
from paperatlas.graph.reading.results import claims
from paperatlas.graph.schema import Node
from paperatlas.queries.boards.benchmarks import Benchmarks
from paperatlas.queries.boards.board import Board
from paperatlas.queries.boards.figure import Figure
from paperatlas.queries.boards.making import Standings, standings_of
from paperatlas.queries.boards.measures import measure_of
from paperatlas.queries.boards.reading import material_of
from paperatlas.queries.boards.writing import one_by_one, written
from paperatlas.queries.citation_keys import citation_keys
from paperatlas.queries.rows import Row
from paperatlas.queries.scope import DATA, family


def results(graph: Graph, name: str | None, metric: str | None, variants: bool, disputed: bool = False) -> list[Board]:
    """The boards of what has this name, or of the whole atlas. With `disputed`, only the rows that disagree."""
    node = None if name is None else find(graph, name)
    ids = [] if node is None else family(graph, node) if variants else [node.id]
    standings = _every_standing(graph, shared=disputed) if node is None else _standings(graph, node, ids)
    if metric is not None:
        standings = _in_metric(graph, standings, metric)
    boards = _boards(standings, node and _own_figures(node, ids), with_rivals=disputed)
    if disputed:
        boards = [replace(board, rows=_disputes(board.rows)) for board in boards]
    boards = [board for board in boards if board.rows]
    sources = [source for row in rows_of(boards) for source in row["quotes"]]
    keys = citation_keys(graph, {source["paper"] for source in sources})
    for source in sources:
        source["key"] = keys[source["paper"]]
    return boards


def boards_of(graph: Graph, node: Node, variants: bool = True) -> list[Board]:
    """The boards of a benchmark, dataset, task or metric, the main one first; or a method's or paper's rows on them."""
    ids = family(graph, node) if variants else [node.id]
    return _boards(_standings(graph, node, ids), _own_figures(node, ids))


def every_board(graph: Graph) -> list[Board]:
    """All the boards of the atlas. Each benchmark's stand together, the main one first."""
    return _boards(_every_standing(graph), None)


def results_of(graph: Graph, node: Node, ids: Sequence[str]) -> list[Row]:
    """A row for each result of a paper, or of the entities of a family, board by board and the best first."""
    is_wanted, with_ranks = partial(_is_about, ids=set(ids)), _own_figures(node, ids) is None
    numbered = enumerate(_standings(graph, node, ids), 1)
    return [row for group, standings in numbered for row in one_by_one(standings, group, is_wanted, with_ranks)]


def rows_of(boards: Iterable[Board]) -> list[Row]:
    return [row for board in boards for row in board.rows]


def _every_standing(graph: Graph, shared: bool = False) -> list[Standings]:
    """With `shared`, only those on the benchmarks that more than one paper has results on."""
    benchmarks = Benchmarks(graph)
    found = claims(graph, entities=benchmarks.shared() if shared else None)
    return standings_of(material_of(graph, list(found)), benchmarks)


def _standings(graph: Graph, node: Node, ids: Sequence[str]) -> list[Standings]:
    """Each board is made of all the figures on its benchmark, so that it is the same whatever was asked for."""
    own = list(claims(graph, papers=ids) if node.label == "Paper" else claims(graph, entities=ids))
    if not own and node.label not in DATA:
        return []
    benchmarks, members = Benchmarks(graph), set(ids)
    measured = (
        members if node.label in DATA else {id for claim in own for id in claim.slots["on"]} & benchmarks.of.keys()
    )
    others = claims(graph, entities=benchmarks.with_others(measured) - members)
    standings = standings_of(
        material_of(graph, list({claim.id: claim for claim in (*own, *others)}.values())), benchmarks
    )
    if node.label not in DATA:
        return [each for each in standings if any(_is_about(figure, members) for figure in each.sources)]
    asked = benchmarks.named(node.id, node.caption)

    def is_asked(each: Standings) -> bool:
        is_same = each.benchmark is not None and each.benchmark.id == asked.id
        return is_same and set(asked.conditions) <= set(each.conditions)

    wanted = [each for each in standings if is_asked(each) or any(_is_about(f, members) for f in each.sources)]
    return sorted(wanted, key=lambda each: not is_asked(each))


def _is_about(figure: Figure, ids: set[str]) -> bool:
    return figure.paper in ids or any(node.id in ids for node in (figure.on, figure.metric, figure.method) if node)


def _own_figures(node: Node, ids: Sequence[str]) -> Callable[[Figure], bool] | None:
    """Which figures of a board are asked for. None for all."""
    members = set(ids)
    return (lambda figure: _is_about(figure, members)) if node.label in ("Paper", "Method") else None


def _in_metric(graph: Graph, standings: Sequence[Standings], name: str) -> list[Standings]:
    """The boards that have a figure in this metric, however that is spelled."""
    key = measure_of(name).key
    if not key or not any(figure.measure.key == key for each in standings for figure in each.figures):
        metric = find(graph, name, ["Metric"])
        if not (key := measure_of(metric.caption).key):
            return [each for each in standings if any(_is_about(figure, {metric.id}) for figure in each.sources)]
    return [each for each in standings if any((f.measured_like or f).measure.key == key for f in each.figures)]


def _boards(
    standings: Sequence[Standings], wanted: Callable[[Figure], bool] | None, with_rivals: bool = False
) -> list[Board]:
    return [written(each, group, wanted, with_rivals) for group, each in enumerate(standings, 1)]


def _disputes(rows: Sequence[Row]) -> list[Row]:
    """The rows that disagree, those on one method together."""
    order = {quote["id"]: at for at, row in enumerate(rows) for quote in row["quotes"]}
    disputed = (row for row in rows if row["disputed"])
    return sorted(disputed, key=lambda row: min(order.get(id, len(rows)) for id in (row["id"], *row["disputed"])))
