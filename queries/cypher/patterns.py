"""Translate a MATCH. The engine has one table of nodes and one of edges, so labels and types become conditions."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from paperatlas.graph.schema import EDGE_ENDS, NODE_PROPERTIES
from paperatlas.queries.cypher.hops import Hop, write_match
from paperatlas.queries.cypher.operators import identity
from paperatlas.queries.cypher.scope import Scope, suggestion
from paperatlas.queries.cypher.syntax import Element, Expr, Match, Pattern
from paperatlas.queries.cypher.tokens import CypherError
from paperatlas.queries.cypher.values import BOOLEAN, EDGE, NODE, NOTHING, NULL, PATH, Kind, Value, list_of, require

MAX_HOPS = 30
Condition = Callable[[Expr, Scope], str]


def translate_match(match: Match, scope: Scope, condition: Condition, inner: bool = False) -> tuple[str, Scope]:
    """The clause's code, and the scope after it. `condition` translates the tests that it holds."""
    matcher = _Matcher(match, scope, condition)
    for pattern in match.patterns:
        matcher.pattern(pattern)
    tests = matcher.tests
    for test in [*matcher.pending, *_conjuncts(match.where)]:
        tests.append(condition(test, matcher.scope))
        if (inner or match.optional) and _passes_outer_null(test, scope):
            scope.warn(
                "the embedded engine finds no match in OPTIONAL MATCH, EXISTS or COUNT where an outer value is null; "
                "if one can be, replace it first: WITH coalesce(x, ...) AS x"
            )
        searched = {name for p in match.patterns if p.shortest for name in (p.name, p.elements[1].name)}
        if any(part.op == "variable" and part.detail in searched for part in test.walk()):
            scope.warn("here WHERE filters the shortest paths, where Neo4j seeks the shortest of those that pass")
    bound = {value.code for value in scope.variables.values()} & set(matcher.nodes)
    code = write_match(matcher.hops, matcher.nodes, bound, tests, scope, whole=inner or match.optional)
    return "OPTIONAL " * match.optional + code, matcher.scope


def label_test(value: Value, labels: Expr, scope: Scope) -> Value:
    require(value, "a label", NODE, EDGE)
    if value.kind == NULL:
        return NOTHING
    column = f"{value.code}.{'label' if value.kind == NODE else 'type'}"
    return Value(_among(column, _allowed(labels, value.kind, scope)), BOOLEAN)


def _allowed(labels: Expr | None, kind: Kind, scope: Scope) -> frozenset[str]:
    """The labels or types that satisfy a label expression. Each node has one label and each edge one type."""
    every = frozenset(NODE_PROPERTIES if kind == NODE else EDGE_ENDS)
    if labels is None or labels.op == "%":
        return every
    if labels.op == "label":
        if labels.detail not in every:
            hint = suggestion(labels.detail, every) or "; `paperatlas schema` lists them"
            scope.warn(f"there is no {'label' if kind == NODE else 'relationship type'} {labels.detail}{hint}")
        return every & {labels.detail}
    first, *rest = (_allowed(arg, kind, scope) for arg in labels.args)
    return every - first if labels.op == "!" else first | rest[0] if labels.op == "|" else first & rest[0]


def _among(column: str, names: Collection[str]) -> str:
    return "(" + " OR ".join(f"{column} = '{name}'" for name in sorted(names) or [""]) + ")"


def _conjuncts(test: Expr | None) -> Iterator[Expr]:
    if test and test.op == "AND":
        for arg in test.args:
            yield from _conjuncts(arg)
    elif test:
        yield test


def _passes_outer_null(test: Expr, outer: Scope) -> bool:
    """Whether a test may hold although it reads a null from outside its clause."""

    def may_be_null(part: Expr) -> bool:
        named = part.args[0] if part.op == "property" else part
        if named.op != "variable" or not (value := outer.variables.get(named.detail)) or value.constant is not None:
            return False
        return (
            (value.optional or value.kind not in (NODE, EDGE))
            if named is part
            else value.kind == NODE and part.detail != "id"
        )

    if any(value.optional for value in outer.variables.values()) and any(p.op == "subquery" for p in test.walk()):
        return True
    lenient = (p for p in test.walk() if p.op in ("OR", "IS NULL", "case") or (p.op, p.detail) == ("call", "coalesce"))
    return any(may_be_null(part) for whole in lenient for part in whole.walk())


class _Matcher:
    def __init__(self, match: Match, scope: Scope, condition: Condition) -> None:
        self._at, self._condition, self.scope = match.at, condition, replace(scope, known={})
        self._optional = match.optional
        self.tests: list[str] = []
        self.nodes: list[str] = []
        self.hops: list[Hop] = []
        #: The tests inside the patterns, which wait until every variable is bound.
        self.pending: list[Expr] = []

    def pattern(self, pattern: Pattern) -> None:
        if pattern.shortest and len(pattern.elements) != 3:
            raise CypherError(self._at, "a shortest path needs two nodes and one relationship, as in (a)-[*]-(b)")
        nodes = [self._node(element) for element in pattern.elements[::2]]
        hops = [
            self._edges(element, left, right, pattern)
            if element.hops or pattern.shortest
            else self._edge(element, left, right)
            for element, left, right in zip(pattern.elements[1::2], nodes, nodes[1:], strict=False)
        ]
        if pattern.name:
            if not hops:
                raise CypherError(self._at, "a named path needs a relationship")
            hops = [hop._replace(path=self.scope.fresh()) for hop in hops]
            self._declare(pattern.name, self._path(hops))
        self.hops += hops

    def _path(self, hops: list[Hop]) -> Value:
        nodes, edges = f"nodes({hops[0].path})", f"rels({hops[0].path})"
        for hop in hops[1:]:
            nodes = f"list_concat({nodes}, list_slice(nodes({hop.path}), 2, {MAX_HOPS + 1}))"
            edges = f"list_concat({edges}, rels({hop.path}))"
        path, last = f"{{f0: {nodes}, f1: {edges}}}", hops[-1]
        if self._optional:  # where nothing matches, the engine makes a path of nulls
            path = f"(CASE WHEN {last.variable if last.many else f'id({last.variable})'} IS NOT NULL THEN {path} END)"
        return Value(path, PATH)

    def _declare(self, name: str | None, value: Value) -> None:
        if name in self.scope.variables:
            raise CypherError(self._at, f"the variable {name} is already defined")
        self.scope = self.scope.plus({name: value} if name else {})

    def _bind(self, element: Element, value: Value) -> None:
        """Give the element its name, or tie it to what has that name already."""
        name = element.name or f"`{value.code}"
        earlier = self.scope.variables.get(name)
        if earlier and earlier.kind not in (value.kind, NULL):
            raise CypherError(self._at, f"the variable {name} is {earlier.kind}, not {value.kind}")
        if not earlier or (earlier.code == value.code and not self._optional):
            self.scope = self.scope.plus({name: value})
        elif earlier.code != value.code:
            self.tests.append("false" if earlier.kind == NULL else f"{identity(value).code} = {identity(earlier).code}")
        self.pending += _tests(element, name)

    def _node(self, element: Element) -> str:
        labels, earlier = _allowed(element.labels, NODE, self.scope), self.scope.variables.get(element.name or "")
        if earlier and earlier.labels is not None:
            code, possible = earlier.code, labels & earlier.labels
        else:
            code, possible = self.scope.fresh(), labels
        self._bind(element, Value(code, NODE, labels=possible, optional=self._optional))
        self.tests += [_among(f"{code}.label", labels)] * bool(element.labels)
        self.nodes.append(code)
        return code

    def _edge(self, element: Element, before: str, after: str) -> Hop:
        code, types = self.scope.fresh(), _allowed(element.labels, EDGE, self.scope)
        ends = (before, after) if element.direction == ">" else (after, before)
        if not element.direction:
            either = f"(CASE WHEN {code}.source = {before}.id THEN {{}} ELSE {{}} END)"
            ends = either.format(before, after), either.format(after, before)
        self._bind(element, Value(code, EDGE, ends=ends, optional=self._optional))
        self.tests += [_among(f"{code}.type", types)] * bool(element.labels)
        return Hop(before, after, element.direction, code, f"{code}:Edge", types, many=False)

    def _edges(self, element: Element, before: str, after: str, pattern: Pattern) -> Hop:
        code, edge, node = self.scope.fresh(), self.scope.fresh(), self.scope.fresh()
        types, (low, high) = _allowed(element.labels, EDGE, self.scope), element.hops or (1, 1)
        if pattern.shortest and low != 1:
            raise CypherError(self._at, "a shortest path starts at one hop here; write [*] or [*..5]")
        if max(low, high or 0) > MAX_HOPS or (high is not None and high < low):
            raise CypherError(self._at, f"a variable length must run upwards, to {MAX_HOPS} hops at most")
        if high is None and not pattern.shortest:
            self.scope.warn(f"a path without an upper bound stops at {MAX_HOPS} hops here; give one, as in [*1..4]")
        name = element.name or f"`{edge}"
        each = self.scope.plus({name: Value(edge, EDGE)})
        tests = [_among(f"{edge}.type", types)] * bool(element.labels)
        tests += [self._condition(test, each) for test in _tests(element, name)]
        self._declare(element.name, Value(f"rels({code})", list_of(EDGE), dense=True))
        where = f" | WHERE {' AND '.join(tests)}" * bool(tests)
        rest = where + " | {}, {}" * (not (element.name or pattern.name))  # load no properties that nobody can see
        rest = f" ({edge}, {node}{rest})" * bool(rest)
        inside = f"{code}:Edge* {pattern.shortest or 'TRAIL'} {low}..{MAX_HOPS if high is None else high}{rest}"
        return Hop(before, after, element.direction, code, inside, types, many=True)


def _tests(element: Element, name: str) -> list[Expr]:
    """What an element's property map and its own WHERE ask for."""
    wanted = zip(element.properties.detail, element.properties.args, strict=True) if element.properties else ()
    tests = [
        Expr("=", value.at, (Expr("property", value.at, (Expr("variable", value.at, detail=name),), key), value))
        for key, value in wanted
    ]
    return [*tests, *_conjuncts(element.where)]
