"""The leaderboards as the page carries them. assets/boards.js reads them."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from paperatlas.graph.linked import Graph
from paperatlas.queries.boards.board import Board
from paperatlas.queries.boards.tables import method_of, score_of
from paperatlas.queries.catalogue import Catalogue
from paperatlas.queries.rows import Row
from paperatlas.queries.scope import family
from paperatlas.viz.facts import Facts, percent
from paperatlas.viz.places import place_of

#: Boards are packed together until they have this many rows. The page unpacks a bundle when it first needs it.
_BUNDLE_ROWS = 600


class Boards:
    """The boards of a page's papers. A row that only other papers give is left out, and the rest keep their places."""

    def __init__(self, graph: Graph, facts: Facts) -> None:
        self._graph, self._facts = graph, facts
        self._held = {paper.id for paper in facts.papers}
        self._catalogue = Catalogue(graph, sorted(self._held))
        #: For each paper and table, what follows a cell's headers in its evidence.
        self.captions: dict[tuple[str, int], str] = {}
        #: Lists of boards, each board a list of rows.
        self.bundles: list[list[list[Any]]] = [[]]
        self._heads: list[dict[str, Any]] = []
        size = 0
        for board, key in zip(self._catalogue.boards, _keys(self._catalogue.boards), strict=True):
            if size >= _BUNDLE_ROWS:
                self.bundles.append([])
                size = 0
            rows = self._rows(board, self._catalogue.restated(len(self._heads)))
            at = len(self.bundles) - 1, len(self.bundles[-1])
            self._heads.append(self._head(board) | {"key": key, "at": at, "held": len(rows)})
            self.bundles[-1].append(rows)
            size += len(rows)

    def index(self) -> dict[str, Any]:
        """Each board's head; and for each node that has results its boards, its family and how many rows it has."""
        numbers, of = self._facts.numbers, {}
        own_rows = self._own_rows()
        for node in (*self._facts.papers, *self._facts.entities):
            ids = family(self._graph, node)
            if not (boards := self._catalogue.boards_of(node, ids)):
                continue
            if node.label in ("Paper", "Method"):
                rows = set[tuple[int, int]]().union(*(own_rows.get(id, ()) for id in ids))
                boards, count = sorted({board for board, _ in rows}), len(rows)
            else:
                count = sum(self._heads[board]["held"] for board in boards)
            if count:
                of[numbers[node.id]] = boards, [numbers[id] for id in ids if id in numbers], count
        return {"heads": self._heads, "of": of}

    def _own_rows(self) -> dict[str | None, set[tuple[int, int]]]:
        """For each paper and method, the board and row of each of its figures."""
        rows: dict[str | None, set[tuple[int, int]]] = {}
        for number, board in enumerate(self._catalogue.boards):
            for place, row in enumerate(board.rows):
                for source in self._sources(row):
                    for id in (source["paper"], self._catalogue.methods.get(source["id"])):
                        rows.setdefault(id, set()).add((number, place))
        return rows

    def _head(self, board: Board) -> dict[str, Any]:
        named = {name: getattr(board, name) for name in ("title", "on", "metric", "setting", "unit", "better", "kind")}
        return named | {"node": self._facts.numbers.get(board.on_id or ""), "rows": len(board.rows)}

    def _sources(self, row: Row) -> list[Row]:
        return [source for source in row["quotes"] if source["paper"] in self._held]

    def _rows(self, board: Board, restated: dict[str, Row]) -> list[Any]:
        rows = [row for row in board.rows if self._sources(row)]
        at = {source["id"]: place for place, row in enumerate(rows) for source in row["quotes"]}
        printed = {source["id"]: score_of(row) for row in board.rows for source in row["quotes"]}
        return [
            [
                *_wording(row),
                row["place"],
                row["unranked"],
                at.get(row["under"]),
                [(at.get(id), printed[id]) for id in row["disputed"]],
                row["corrected"],
                [
                    [*self._source(source), *_other_wording(row, restated.get(source["id"]))]
                    for source in self._sources(row)
                ],
            ]
            for row in rows
        ]

    def _source(self, source: Row) -> list[Any]:
        """A sentence ends in its text and place; a cell in its headers, its table, and its row and column there."""
        claim, numbers = self._catalogue.claims[source["id"]], self._facts.numbers
        method = numbers.get(self._catalogue.methods.get(claim.id, ""))
        shared = [numbers[source["paper"]], method, claim.kind, claim.text, percent(source["confidence"])]
        if not claim.cell:
            return [*shared, source["evidence"], place_of(source["section"], source["page"], source["table"])]
        self.captions[source["paper"], claim.cell.table] = source["evidence"].removeprefix(claim.cell_quote)
        return [*shared, claim.cell_quote, list(claim.cell)]


def _wording(row: Row) -> list[Any]:
    return [method_of(row), score_of(row), row["score"]]


def _other_wording(row: Row, restated: Row | None) -> list[Any]:
    """A source's own name for the method and its own figure, where they are not those of the row."""
    return _wording(restated) if restated and _wording(restated) != _wording(row) else []


def _keys(boards: list[Board]) -> Iterator[str]:
    """What an address calls each board: its title, with a number if an earlier one has that too."""
    seen = Counter[str]()
    for board in boards:
        seen[board.title] += 1
        yield f"{board.title} {seen[board.title]}" if seen[board.title] > 1 else board.title
