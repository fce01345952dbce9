"""shortestPath() and allShortestPaths(), between two nodes that the row already has."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice
from typing import Any

from paperatlas.queries.cypher.expressions import condition, constant
from paperatlas.queries.cypher.names import LABELS
from paperatlas.queries.cypher.patterns import Route
from paperatlas.queries.cypher.scope import Row, Scope, Stage
from paperatlas.queries.cypher.stages import edge_tests, path_along
from paperatlas.queries.cypher.syntax import Expr, names_in
from paperatlas.queries.cypher.values import Edge, Node
from paperatlas.queries.cypher.walking import Reach, Steps, passing, shortest_ways, steps_of, trails

#: Whether a node or an edge may be part of the path, in this row.
_Allows = Callable[[Row, Any], bool]


def shortest_paths(route: Route, tests: list[Expr], scope: Scope) -> Stage:
    """The shortest of the paths that pass the tests."""
    search = _Search(route, tests, scope)
    most = 1 if route.shortest == "SHORTEST" else None

    def stage(rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            yield from islice(search.rows(row), most)

    return stage


class _Search:
    def __init__(self, route: Route, tests: list[Expr], scope: Scope) -> None:
        (self._hop,), self._name, self._store = route.hops, route.name, scope.store
        hop = self._hop
        self._least, self._most = hop.lengths or (1, 1)
        self._forth, self._back = (steps_of(scope.store, h.types, h.direction, LABELS) for h in (hop, hop.turned()))
        self._tests = [condition(test, scope) for test in tests]
        self._allows: dict[str, list[_Allows]] = {"nodes": [], "relationships": []}
        self._allows["relationships"] += [_on_each(hop.edge, test, True) for test in edge_tests(hop, scope)]
        for test in tests:
            self._narrow_by(test, scope)
            self._shorten_by(test, scope)
        self._reaches: list[Reach] = []

    def _narrow_by(self, test: Expr, scope: Scope) -> None:
        """all() and none() over the path's nodes or edges keep the search off those that fail."""
        if test.op != "quantifier" or test.detail[0] not in ("all", "none"):
            return
        (word, item), (source, each) = test.detail, test.args
        path = Expr("variable", 0, detail=self._name)
        sources = {Expr("call", 0, (path,), name): name for name in self._allows}
        sources[Expr("variable", 0, detail=self._hop.edge)] = "relationships"
        if source in sources and not names_in([each]) & {self._name, self._hop.edge}:
            self._allows[sources[source]].append(
                _on_each(item, condition(each, scope.with_locals(item)), word == "all")
            )

    def _shorten_by(self, test: Expr, scope: Scope) -> None:
        """length(p) < 4 and the like end the search, which would otherwise go on to ever longer ways."""
        length = Expr("call", 0, (Expr("variable", 0, detail=self._name),), "length")
        for place, operators in enumerate([("<", "<=", "="), (">", ">=", "=")]):
            if test.op in operators and test.args[place] == length and not names_in([other := test.args[1 - place]]):
                most = constant(other, scope)
                if type(most) is int and (self._most is None or most < self._most):
                    self._most = most

    def rows(self, row: Row) -> Iterator[Row]:
        start, end = row[self._hop.near], row[self._hop.far]
        if start is end:
            yield from self._passing(row, [[]] if self._least == 0 else [])
            return
        if not all(allows(row, node) for allows in self._allows["nodes"] for node in (start, end)):
            return
        forth, back = self._narrowed(self._forth, row), self._narrowed(self._back, row)
        if forth is not self._forth or not self._reaches:
            self._reaches = [Reach(forth, start), Reach(back, end)]
        else:  # rows often share an end, whose search can then go on from where it is
            pairs = zip(self._reaches, (forth, back), (start, end), strict=True)
            self._reaches = [reach if reach.start is node else Reach(steps, node) for reach, steps, node in pairs]
        length, found = None, False
        for way in shortest_ways(self._reaches[0], self._reaches[1], self._most):
            length = len(way)
            for passed in self._passing(row, [way]):
                found = True
                yield passed
        if length is not None and not found:
            yield from self._longer(row, forth, length + 1)

    def _longer(self, row: Row, steps: Steps, least: int) -> Iterator[Row]:
        """Where every shortest way fails a test, try all ways of each greater length in turn."""
        start, end = row[self._hop.near], row[self._hop.far]
        for length in count(least) if self._most is None else range(least, self._most + 1):
            if not any(trails(steps, start, length, length)):
                return
            found = False
            for passed in self._passing(
                row, (way for way, node in trails(steps, start, length, length) if node is end)
            ):
                found = True
                yield passed
            if found:
                return

    def _narrowed(self, steps: Steps, row: Row) -> Steps:
        nodes, edges = self._allows.values()

        def allowed(edge: Edge, node: Node) -> bool:
            return all(allows(row, edge) for allows in edges) and all(allows(row, node) for allows in nodes)

        return passing(steps, allowed) if nodes or edges else steps

    def _passing(self, row: Row, ways: Iterable[list[Edge]]) -> Iterator[Row]:
        for way in ways:
            longer = {**row, self._hop.edge: way, self._name: path_along(row[self._hop.near], way, self._store)}
            if all(test(longer) for test in self._tests):
                yield longer


def _on_each(name: str, test: Callable[[Row], Any], wanted: bool) -> _Allows:
    return lambda row, item: test({**row, name: item}) is wanted
