"""The figures in the atlas that beat a draft's, and the rivals that it quotes below their own papers."""

from collections.abc import Iterator

from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.links import Quote
from paperatlas.queries.boards.board import Board
from paperatlas.queries.boards.drafts import Placed, placed
from paperatlas.queries.boards.tables import method_of
from paperatlas.queries.drafts import Draft
from paperatlas.queries.review.points import point
from paperatlas.queries.rows import Row, first, traced
from paperatlas.records import Evidence

#: How many better figures are given for one of the draft's.
_BETTER = 3


def figures_of(graph: Graph, draft: Draft) -> list[Placed]:
    """The draft's ranked figures for which another paper has one on the same board."""
    known = {index: entity.id for index, entity in enumerate(draft.entities) if entity}
    found = placed(graph, draft.extraction, known, without=draft.itself)
    return [figure for figure in found if figure.row["place"] and figure.board.ranked]


def better_figures(figures: list[Placed], limit: int, quotes: int) -> list[Row]:
    """For the draft's best figure on each of `limit` boards, those that beat it and that it does not quote itself."""
    boards: dict[str, list[Placed]] = {}
    for figure in figures:
        boards.setdefault(figure.board.title, []).append(figure)
    found = [rows for own in boards.values() if (rows := list(_better(own, quotes)))]
    return [row for rows in first(found, limit) for row in rows]


def _better(figures: list[Placed], quotes: int) -> Iterator[Row]:
    if not (own := [figure.row for figure in figures if figure.row["own"]]):
        return
    board, best = figures[0].board, min(own, key=lambda row: row["place"])
    quoted = {rival["id"] for figure in figures for rival in figure.same_method}
    rivals = [row for row in board.ranked if _beats(board, row, best) and row["id"] not in quoted]
    for rival in rivals[:_BETTER]:
        finding = f"{method_of(rival)} has {rival['text']}, against the draft's {best['text']}."
        yield _point("better", finding, board, rival, best, rival["quotes"], quotes)


def understated_rivals(figures: list[Placed], limit: int, quotes: int) -> list[Row]:
    """The rivals whose own papers give a better figure for the same method, size and test."""
    rows = []
    for board, row, same_method in figures:
        theirs = [rival for rival in same_method if rival["own"]]
        if row["own"] or not all(_beats(board, rival, row) for rival in theirs):
            continue
        for rival in [rival for rival in theirs if rival["id"] in row["disputed"]][-1:]:
            finding = f"The draft gives {method_of(rival)} {row['text']}; its own paper gives {rival['text']}."
            rows.append(_point("understated", finding, board, rival, row, rival["quotes"][:1], quotes))
    return first(rows, limit)


def _beats(board: Board, row: Row, other: Row) -> bool:
    return bool(row["score"] > other["score"] if board.better == "higher" else row["score"] < other["score"])


def _point(kind: str, finding: str, board: Board, rival: Row, own: Row, sources: list[Row], quotes: int) -> Row:
    fields = {
        "id": rival["id"],
        "name": method_of(rival),
        "type": "Result",
        "year": rival["year"],
        "board": board.title,
    }
    fields |= {"result": rival["text"], "draft_result": own["text"], "papers": rival["papers"]}
    fields |= traced([Quote._make(source[name] for name in Quote._fields) for source in first(sources, quotes)])
    return point(kind, finding, fields, Evidence(own["evidence"], own["section"], own["page"], own["table"]))
