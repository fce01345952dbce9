"""The steps of a MATCH. Each takes rows, and gives them with one more node, hop or path in every way that fits."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from paperatlas.queries.cypher.expressions import condition
from paperatlas.queries.cypher.names import LABELS
from paperatlas.queries.cypher.patterns import Hop, Route
from paperatlas.queries.cypher.scope import Evaluate, Row, Scope, Stage, Variable
from paperatlas.queries.cypher.store import Memo, Store
from paperatlas.queries.cypher.tokens import CypherError
from paperatlas.queries.cypher.values import Edge, Node, Path, kind_of
from paperatlas.queries.cypher.walking import Steps, passing, steps_of, trails


def checking(name: str, labels: Collection[str], at: int) -> Stage:
    """Keep the rows in which a variable from before is a node of these labels."""

    def fits(row: Row) -> bool:
        node = row[name]
        if node is not None and type(node) is not Node:
            raise CypherError(at, f"the variable {name} is {kind_of(node)}, not a node")
        return node is not None and node.label in labels

    return lambda rows: filter(fits, rows)


def scanning(name: str, labels: tuple[str, ...], store: Store) -> Stage:
    return lambda rows: ({**row, name: node} for row in rows for label in labels for node in store.labelled(label))


def seeking(name: str, labels: tuple[str, ...], key: str, values: Evaluate, store: Store) -> Stage:
    """Start from the nodes that may have one of these values. The test itself comes afterwards."""

    def stage(rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            wanted = values(row) or []
            if type(wanted) is list and all(value is None or type(value) is str for value in wanted):
                found = (node for value in wanted if value is not None for node in store.having(labels, key, value))
                yield from ({**row, name: node} for node in dict.fromkeys(found))
            else:  # the test will say what is wrong with them
                yield from scanning(name, labels, store)([row])

    return stage


def at_ends(hop: Hop, labels: Collection[str], store: Store, at: int) -> Stage:
    """Start from either end of an edge that the row already has. The hop itself comes afterwards."""

    def stage(rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            edge = row[hop.edge]
            if edge is not None and type(edge) is not Edge:
                raise CypherError(at, f"the variable {hop.edge} is {kind_of(edge)}, not a relationship")
            for id in dict.fromkeys([edge.source, edge.target] if edge else []):
                if store.nodes[id].label in labels:
                    yield {**row, hop.near: store.nodes[id]}

    return stage


def hopping(hop: Hop, labels: frozenset[str], bound: Collection[str], rivals: list[Hop], scope: Scope) -> Stage:
    """`labels` are those of the far end. A MATCH uses no edge twice, so the hop avoids those of its `rivals`."""
    singles = [other.edge for other in rivals if not other.lengths]
    lists = [other.edge for other in rivals if other.lengths]

    def used(row: Row) -> list[Edge]:
        edges = [row[name] for name in singles]
        for name in lists:
            edges += row[name]
        return edges

    if hop.lengths:
        return _several(hop, labels, hop.far in bound, used, scope)
    return _single(hop, steps_of(scope.store, hop.types, hop.direction, labels), bound, used if rivals else None)


def _single(hop: Hop, steps: Steps, bound: Collection[str], used: Evaluate | None) -> Stage:
    near, name, far = hop.near, hop.edge, hop.far
    far_is_given, edge_is_given = far in bound, name in bound

    def by_far_end(node: Node) -> dict[Node, list[tuple[Edge, Node]]]:
        grouped = defaultdict(list)
        for step in steps[node]:
            grouped[step[1]].append(step)
        return grouped

    between = Memo(by_far_end)

    def stage(rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            found = between[row[near]].get(row[far], ()) if far_is_given else steps[row[near]]
            if edge_is_given:
                found = [step for step in found if step[0] == row[name]]
            taken = used(row) if used and found else ()
            for edge, node in found:
                if edge not in taken:
                    yield {**row, name: edge, far: node}

    return stage


def _several(hop: Hop, labels: frozenset[str], far_is_given: bool, used: Evaluate, scope: Scope) -> Stage:
    assert hop.lengths
    least, most = hop.lengths
    steps, tests = steps_of(scope.store, hop.types, hop.direction, LABELS), edge_tests(hop, scope)

    def steps_for(row: Row) -> Steps:
        return passing(steps, lambda edge, _: all(test({**row, hop.edge: edge}) for test in tests)) if tests else steps

    def stage(rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            for edges, node in trails(steps_for(row), row[hop.near], least, most, used(row)):
                if node is row[hop.far] if far_is_given else node.label in labels:
                    yield {**row, hop.edge: edges[::-1] if hop.backwards else edges, hop.far: node}

    return stage


def edge_tests(hop: Hop, scope: Scope) -> list[Evaluate]:
    """What each edge of a variable length must pass, when it is bound to the hop's name."""
    inner = replace(scope, variables={**scope.variables, hop.edge: Variable("a relationship")})
    return [condition(test, inner) for test in hop.tests]


def naming(route: Route, store: Store) -> Stage:
    def edges(row: Row) -> list[Any]:
        return [edge for hop in route.hops for edge in (row[hop.edge] if hop.lengths else [row[hop.edge]])]

    return lambda rows: ({**row, route.name: path_along(row[route.start], edges(row), store)} for row in rows)


def path_along(start: Node, edges: Sequence[Edge], store: Store) -> Path:
    nodes = [start]
    for edge in edges:
        nodes.append(store.nodes[edge.target if edge.source == nodes[-1].id else edge.source])
    return Path(tuple(nodes), tuple(edges))
