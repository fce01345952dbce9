"""Write a MATCH's patterns as single hops, in an order in which they join cheaply.

Ladybug 0.22 loses rows when it walks two edges in a row and filters the first. So no two single edges meet in one
variable here: the later one gets a twin of the node, and a condition that the two are the same.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from paperatlas.queries.cypher.scope import Scope
from paperatlas.queries.cypher.values import without_strings


class Hop(NamedTuple):
    """An edge, or `many`, between two node variables. `inside` is the code in its brackets, `path` a name for it."""

    left: str
    right: str
    direction: str
    variable: str
    inside: str
    types: frozenset[str]
    many: bool
    path: str = ""


def write_match(
    hops: list[Hop], nodes: Iterable[str], bound: Collection[str], tests: list[str], scope: Scope, whole: bool
) -> str:
    """The MATCH for these hops and nodes. `bound` nodes come from earlier clauses.

    The engine finds all matches before it joins them to earlier rows. So unless the result must be one `whole`
    clause, a MATCH that starts from earlier rows becomes a clause for each hop.
    """
    stepwise = bool(bound) and not whole
    tests = [*tests, *_each_edge_once(hops)]
    seen, walked = set(bound), set[str]()

    def end(node: str, single: bool) -> str:
        if single and node in walked:
            twin = scope.fresh()
            tests.append(f"id({twin}) = id({node})")
            return f"({twin}:Node)"
        known = node in seen
        seen.add(node)
        walked.update([node] * single)
        return f"({node})" if known else f"({node}:Node)"

    patterns = []
    for hop in list(_ordered(hops, bound, tests)):
        arrow = f"{'<' * (hop.direction == '<')}-[{hop.inside}]-{'>' * (hop.direction == '>')}"
        named = f"{hop.path} = " * bool(hop.path)
        patterns.append(named + end(hop.left, not hop.many) + arrow + end(hop.right, not hop.many))
        if stepwise:
            walked.clear()
    on_hops = {node for hop in hops for node in (hop.left, hop.right)}
    patterns += [end(node, False) for node in dict.fromkeys(nodes) if node not in on_hops]
    if not stepwise:
        return _clause(", ".join(patterns), tests)
    clauses, available = [], set(bound)
    for place, pattern in enumerate(patterns):
        available |= _variables(pattern)
        later = _variables(" ".join(patterns[place + 1 :])) - available
        clauses.append(_clause(pattern, [test for test in tests if not _variables(test) & later]))
        tests[:] = [test for test in tests if _variables(test) & later]
    return " WITH * ".join(clauses)


def _clause(patterns: str, tests: list[str]) -> str:
    return f"MATCH {patterns}" + f" WHERE {' AND '.join(tests)}" * bool(tests)


def _variables(code: str) -> set[str]:
    return set(re.findall(r"\bv\d+\b", without_strings(code)))


def _ordered(hops: list[Hop], bound: Collection[str], tests: list[str]) -> Iterator[Hop]:
    """The engine joins in the order given: start where the tests leave least, and go on by neighbours."""
    narrowing = Counter(dict.fromkeys(bound, 4))
    for test in tests:
        if len(names := _variables(test)) == 1:
            narrowing[names.pop()] += 4 if re.search("`(id|name|aliases|title|doi)`", test) else 1
    left, reached = list(hops), set[str]()
    while left:
        hop = max(
            left, key=lambda h: (len(reached & {h.left, h.right}), sum(narrowing[v] for v in (*h[:2], h.variable)))
        )
        left.remove(hop)
        reached |= {hop.left, hop.right}
        yield hop


def _each_edge_once(hops: list[Hop]) -> Iterator[str]:
    """Neo4j never uses an edge twice in one MATCH; the engine would."""

    def ids(hop: Hop) -> str:
        return f"properties(rels({hop.variable}), '_id')" if hop.many else f"id({hop.variable})"

    for a, b in combinations(sorted(hops, key=lambda hop: hop.many), 2):
        if a.types & b.types:
            test = "list_has_any" if a.many else "list_contains"
            yield f"{test}({ids(b)}, {ids(a)}) = false" if b.many else f"{ids(a)} <> {ids(b)}"
