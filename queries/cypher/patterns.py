"""Take a MATCH apart: into its nodes, the hops between them, its named paths and its tests."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from paperatlas.queries.cypher.names import LABELS, TYPES, allowed
from paperatlas.queries.cypher.scope import HIDDEN, Scope, Variable
from paperatlas.queries.cypher.syntax import Element, Expr, Match, Pattern
from paperatlas.queries.cypher.tokens import CypherError

_OPPOSITE = {">": "<", "<": ">", "": ""}


class Hop(NamedTuple):
    """The edge between two nodes, or with `lengths` a list of edges. All three are given by their variables."""

    near: str
    edge: str
    far: str
    direction: str
    types: frozenset[str]
    lengths: tuple[int, int | None] | None
    #: For several edges: what each must pass, under the name `edge`.
    tests: tuple[Expr, ...] = ()
    #: Whether `near` is the right one as written.
    backwards: bool = False

    def turned(self) -> "Hop":
        return self._replace(
            near=self.far, far=self.near, direction=_OPPOSITE[self.direction], backwards=not self.backwards
        )


class Route(NamedTuple):
    """A path that has a name. `shortest` is as in `Pattern`."""

    name: str
    start: str
    hops: tuple[Hop, ...]
    shortest: str


class Shape:
    def __init__(self, match: Match, scope: Scope) -> None:
        self._at, self._outer = match.at, scope.variables
        #: The scope after the clause.
        self.scope = scope
        #: For each node, the labels that this clause allows it.
        self.nodes: dict[str, frozenset[str]] = {}
        #: All hops but those of shortest paths.
        self.hops: list[Hop] = []
        self.routes: list[Route] = []
        #: What must all hold: the property maps and the parts of each WHERE.
        self.tests: list[Expr] = []
        for pattern in match.patterns:
            self._pattern(pattern)
        self.tests += _conjuncts(match.where)
        if match.optional:  # its labels say nothing of the nodes that were there before
            self.scope = self.scope.plus(self._outer)

    def _pattern(self, pattern: Pattern) -> None:
        nodes = [self._node(element) for element in pattern.elements[::2]]
        between = zip(nodes, pattern.elements[1::2], nodes[1:], strict=False)
        hops = [self._hop(*parts, shortest=bool(pattern.shortest)) for parts in between]
        if pattern.shortest and len(hops) != 1:
            raise CypherError(self._at, "a shortest path needs two nodes and one relationship, as in (a)-[*]-(b)")
        if not pattern.shortest:
            self.hops += hops
        if pattern.name or pattern.shortest:
            name = self._declare(pattern.name, Variable("a path"), again=False)
            self.routes.append(Route(name, nodes[0], tuple(hops), pattern.shortest))

    def _declare(self, name: str | None, variable: Variable, again: bool = True) -> str:
        name = name or f"{HIDDEN}{variable.kind} {len(self.scope.variables)} at {self._at}"
        if earlier := self.scope.variables.get(name):
            if not again:
                raise CypherError(self._at, f"the variable {name} is already defined")
            if earlier.kind not in (variable.kind, ""):
                raise CypherError(self._at, f"the variable {name} is {earlier.kind}, not {variable.kind}")
            variable = variable._replace(labels=variable.labels & (earlier.labels or LABELS))
        self.scope = replace(self.scope.plus({name: variable}), known={})
        return name

    def _node(self, element: Element) -> str:
        labels = allowed(element.labels, LABELS)
        name = self._declare(element.name, Variable("a node", labels))
        self.nodes[name] = labels & self.nodes.get(name, LABELS)
        self.tests += _tests(element, name)
        return name

    def _hop(self, left: str, element: Element, right: str, shortest: bool) -> Hop:
        types = allowed(element.labels, TYPES)
        if not (element.hops or shortest):
            name = self._declare(element.name, Variable("a relationship"))
            self.tests += _tests(element, name)
            return Hop(left, name, right, element.direction, types, None)
        least, most = lengths = element.hops or (1, 1)
        if most is not None and most < least:
            raise CypherError(self._at, "a variable length must run upwards")
        if shortest and least > 1:
            raise CypherError(self._at, "a shortest path starts at one hop; write [*] or [*..5]")
        name = self._declare(element.name, Variable("a list"), again=False)
        return Hop(left, name, right, element.direction, types, lengths, tuple(_tests(element, name)))


def _tests(element: Element, name: str) -> list[Expr]:
    """What an element's property map and its own WHERE ask for."""
    wanted = zip(element.properties.detail, element.properties.args, strict=True) if element.properties else ()
    tests = [
        Expr("=", value.at, (Expr("property", value.at, (Expr("variable", value.at, detail=name),), key), value))
        for key, value in wanted
    ]
    return [*tests, *_conjuncts(element.where)]


def _conjuncts(test: Expr | None) -> Iterator[Expr]:
    if test and test.op == "AND":
        for arg in test.args:
            yield from _conjuncts(arg)
    elif test:
        yield test
