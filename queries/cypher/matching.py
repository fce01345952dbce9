"""Compile a MATCH: choose where to start and which hop to take next, and apply each test as early as it can be."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from paperatlas.graph.schema import NODE_PROPERTIES
from paperatlas.queries.cypher import stages
from paperatlas.queries.cypher.expressions import compiled, condition, constant
from paperatlas.queries.cypher.names import check_name
from paperatlas.queries.cypher.patterns import Hop, Route, Shape
from paperatlas.queries.cypher.scope import Row, Scope, Stage
from paperatlas.queries.cypher.shortest import shortest_paths
from paperatlas.queries.cypher.syntax import Expr, Match, is_random, names_in

#: The properties by which a node is looked up: each value of one picks out few nodes.
_NAMING = ("id", "name", "aliases", "title", "doi", "arxiv", "url")
#: The share of rows that a test is taken to let through.
_PASSING = 0.2


class _Lookup(NamedTuple):
    """A test that says that a node's `key` is or holds one of `values`, which is a list."""

    node: str
    key: str
    values: Expr


def matching(match: Match, scope: Scope) -> tuple[Stage, Scope]:
    """The clause's stage, and the scope after it."""
    shape = Shape(match, scope)
    steps = _Planner(shape, scope, match.at).plan()
    nothing = dict.fromkeys(shape.scope.variables.keys() - scope.variables.keys())

    def required(rows: Iterable[Row]) -> Iterable[Row]:
        for step in steps:
            rows = step(rows)
        return rows

    def optional(rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            found = iter(required([row]))
            yield next(found, row | nothing)
            yield from found

    return optional if match.optional else required, shape.scope


class _Planner:
    def __init__(self, shape: Shape, before: Scope, at: int) -> None:
        self._shape, self._scope, self._at = shape, shape.scope, at
        self._bound = set(before.variables)
        self._steps: list[Stage] = []
        self._hops, self._routes = list(shape.hops), list(shape.routes)
        self._tests = [test for test in shape.tests if not is_random([test])]
        self._taken: list[Hop] = []
        self._lookups = [lookup for test in self._tests for lookup in _lookups(test) if lookup.node in shape.nodes]

    def plan(self) -> list[Stage]:
        self._check_names()
        for name, labels in self._shape.nodes.items():
            if name in self._bound:
                self._steps.append(stages.checking(name, labels, self._at))
        self._bind()
        while self._hops or self._shape.nodes.keys() - self._bound:
            ready = [hop for hop in self._hops if self._bound & {hop.near, hop.far} and self._can_take(hop)]
            if ready:
                self._take(min(ready, key=self._hop_cost))
            elif given := next((hop for hop in self._hops if not hop.lengths and hop.edge in self._bound), None):
                self._steps.append(stages.at_ends(given, self._shape.nodes[given.near], self._scope.store, self._at))
                self._bind(given.near)
            elif unbound := [name for name in self._shape.nodes if name not in self._bound]:
                self._start(min(unbound, key=self._start_cost))
            else:
                self._take(self._hops[0])  # compiling its tests names the variable that is not there yet
        for route in list(self._routes):
            self._search(route)
        chancy = [test for test in self._shape.tests if is_random([test])]  # these are drawn once for each whole match
        return self._steps + [partial(filter, condition(test, self._scope)) for test in chancy]

    def _check_names(self) -> None:
        for node, key, values in self._lookups:
            if key in ("name", "aliases") and all(
                part.op in ("literal", "parameter", "list") for part in values.walk()
            ):
                texts = constant(values, self._scope)
                for text in texts if type(texts) is list else ():
                    if type(text) is str:
                        check_name(self._scope.store, self._scope.variables[node].labels, key, text)

    def _reads(self, *expressions: Expr) -> set[str]:
        return names_in(expressions) & self._scope.variables.keys()

    def _bind(self, *names: str) -> None:
        """Note that these variables have values now, and add the paths and tests that waited for them."""
        self._bound.update(names)
        for route in list(self._routes):
            if not route.shortest and route.start in self._bound and not set(route.hops) & set(self._hops):
                self._routes.remove(route)
                self._bound.add(route.name)
                self._steps.append(stages.naming(route, self._scope.store))
        for test in [test for test in self._tests if self._reads(test) <= self._bound]:
            self._tests.remove(test)
            self._steps.append(partial(filter, condition(test, self._scope)))

    def _lookup(self, node: str) -> _Lookup | None:
        usable = (each for each in self._lookups if each.node == node and self._reads(each.values) <= self._bound)
        return min(usable, key=lambda lookup: _NAMING.index(lookup.key), default=None)

    def _share_passing(self, *names: str) -> float:
        return _PASSING ** sum(self._reads(test) <= {*self._bound, *names} for test in self._tests)

    def _start_cost(self, node: str) -> float:
        if self._lookup(node):
            return 0
        return sum(map(self._scope.store.count, self._shape.nodes[node])) * self._share_passing(node)

    def _start(self, node: str) -> None:
        store, labels = self._scope.store, tuple(label for label in NODE_PROPERTIES if label in self._shape.nodes[node])
        if lookup := self._lookup(node):
            self._steps.append(stages.seeking(node, labels, lookup.key, compiled(lookup.values, self._scope), store))
        else:
            self._steps.append(stages.scanning(node, labels, store))
        self._bind(node)

    def _can_take(self, hop: Hop) -> bool:
        return self._reads(*hop.tests) <= {*self._bound, hop.edge}

    def _hop_cost(self, hop: Hop) -> tuple[bool, bool, float, bool]:
        """First a hop that only closes a ring, then one to a named node, then the one that most tests narrow."""
        far = hop.far if hop.near in self._bound else hop.near
        return far not in self._bound, not self._lookup(far), self._share_passing(far, hop.edge), bool(hop.lengths)

    def _is_fixed(self, node: str) -> bool:
        """Whether the node is looked up by one value that is the same in every row."""
        values = lookup.values if (lookup := self._lookup(node)) else None
        return bool(values and values.op == "list" and len(values.args) == 1 and not self._reads(values))

    def _take(self, written: Hop) -> None:
        hop = written if written.near in self._bound else written.turned()
        if not hop.lengths and hop.far not in self._bound and self._is_fixed(hop.far):
            self._start(hop.far)  # its edges are read once, where those of each row's near end would all be read
            hop = hop.turned()
        rivals = [other for other in self._taken if other.types & hop.types]
        self._steps.append(stages.hopping(hop, self._shape.nodes[hop.far], self._bound, rivals, self._scope))
        self._hops.remove(written)  # only now, since a named path is made as soon as none of its hops is left
        self._taken.append(hop)
        self._bind(hop.edge, hop.far)

    def _search(self, route: Route) -> None:
        """The tests of a shortest path are part of its search: it is the shortest of those that pass."""
        self._routes.remove(route)
        own = {route.name, route.hops[0].edge}
        tests = [test for test in self._tests if self._reads(test) <= self._bound | own]
        self._tests = [test for test in self._tests if test not in tests]
        self._steps.append(shortest_paths(route, tests, self._scope))
        self._bind(*own)


def _lookups(test: Expr) -> Iterator[_Lookup]:
    """n.name = x, x = n.name, n.name IN xs, and x IN n.aliases."""
    if test.op not in ("=", "IN"):
        return
    for place, (side, other) in enumerate([test.args, test.args[::-1]]):
        if side.op == "property" and side.detail in _NAMING and side.args[0].op == "variable":
            holds = test.op == "IN" and place == 1
            if holds == (side.detail == "aliases"):
                is_list = test.op == "IN" and place == 0
                yield _Lookup(side.args[0].detail, side.detail, other if is_list else Expr("list", other.at, (other,)))
