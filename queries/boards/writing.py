"""A board's entries as the rows of an answer."""

from collections.abc import Callable
from dataclasses import replace

from paperatlas.queries.boards.board import Board
from paperatlas.queries.boards.conditions import worded
from paperatlas.queries.boards.entries import Entry
from paperatlas.queries.boards.figure import Figure
from paperatlas.queries.boards.making import Standings
from paperatlas.queries.rows import Row

_AS_CLAIMED = ("id", "kind", "text", "value", "unit", "year")


def written(
    standings: Standings, group: int, wanted: Callable[[Figure], bool] | None = None, with_rivals: bool = False
) -> Board:
    """The board with all its rows, or only with those that have a wanted source, which then comes first.

    A rank among one paper's or one method's rows alone would be misread, so those have only their `place`.
    `with_rivals` adds the rows that disagree with the wanted ones.
    """

    def first_wanted(entry: Entry) -> Figure | None:
        return next((source for source in entry.sources if wanted is None or wanted(source)), None)

    board = standings.board()
    rows = []
    for entry in standings.entries:
        is_rival = with_rivals and any(first_wanted(other) for other in entry.disputed)
        if source := first_wanted(entry) or (entry.lead if is_rival else None):
            rank = None if wanted else entry.place
            rows.append({"group": group, "rank": rank} | _claim(source, board) | _standing(entry, source, board))
    return replace(board, rows=rows)


def one_by_one(standings: Standings, group: int, wanted: Callable[[Figure], bool], with_ranks: bool) -> list[Row]:
    """A row for each wanted figure, also where several state one claim."""
    board = standings.board()
    return [
        {"group": group, "rank": entry.place if with_ranks else None}
        | _claim(source, board)
        | _standing(entry, source, board)
        for entry in standings.entries
        for source in filter(wanted, entry.sources)
    ]


def _claim(figure: Figure, board: Board) -> Row:
    claim, row = figure.claim, Row()
    for slot, node in (("on", figure.on), ("metric", figure.metric), ("method", figure.method)):
        row |= {slot: node and node.caption, f"{slot}_id": node and node.id}
    row |= {"method": figure.method_name, "better": board.better} | {name: getattr(claim, name) for name in _AS_CLAIMED}
    return row | claim.quote._asdict() | {"own": claim.own}


def _standing(entry: Entry, first: Figure, board: Board) -> Row:
    figure = first.repeats or first
    sources = [first, *(source for source in entry.sources if source is not first)]
    return {
        "setting": board.setting if figure.stated is None else worded(figure.stated),
        "error": first.claim.error,
        "model": figure.model or None,
        "variant": figure.variant or None,
        "board": board.title,
        "board_setting": board.setting,
        "score": figure.score,
        "place": entry.place,
        "unranked": entry.unranked,
        "under": entry.under and entry.under.lead.claim.id,
        "disputed": [other.lead.claim.id for other in entry.disputed],
        "corrected": first.claim.corrected,
        "papers": len(entry.papers),
        "quotes": [_source(source) for source in sources],
    }


def _source(figure: Figure) -> Row:
    claim = figure.claim
    return {name: getattr(claim, name) for name in (*_AS_CLAIMED, "own")} | claim.quote._asdict()
