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


def arrange(
    hops: list[Hop], nodes: Iterable[str], bound: Collection[str], tests: list[str], scope: Scope
) -> tuple[list[str], list[str]]:
    """The patterns for these hops and nodes, and the conditions that they need. `bound` nodes come from before."""
    patterns: list[str] = []
    ties = list(_each_edge_once(hops))
    seen: set[str] = set()
    walked: set[str] = set()

    def end(node: str, single: bool) -> str:
        if single and node in walked:
            twin = scope.fresh()
            ties.append(f"id({twin}) = id({node})")
            return f"({twin}:Node)"
        known = node in seen or node in bound
        seen.add(node)
        walked.update([node] * single)
        return f"({node})" if known else f"({node}:Node)"

    for hop in _ordered(hops, bound, tests):
        arrow = f"{'<' * (hop.direction == '<')}-[{hop.inside}]-{'>' * (hop.direction == '>')}"
        patterns.append(
            f"{hop.path} = " * bool(hop.path) + end(hop.left, not hop.many) + arrow + end(hop.right, not hop.many)
        )
    return [*patterns, *(end(node, False) for node in nodes if node not in seen)], ties


def _ordered(hops: list[Hop], bound: Collection[str], tests: list[str]) -> Iterator[Hop]:
    """The engine joins in the order given: start where the tests leave least, and go on by neighbours."""
    narrowing = Counter(dict.fromkeys(bound, 4))
    for test in tests:
        if len(names := set(re.findall(r"\bv\d+\b", test))) == 1:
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
