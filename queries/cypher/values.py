"""Cypher's values, and when two of them are equal or in order.

Null, booleans, numbers, strings, lists and maps are Python's own. Three-valued logic uses None for unknown.
"""

import warnings
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from paperatlas.errors import AtlasWarning
from paperatlas.graph.reading.elements import BareEdge as Edge

__all__ = ["NUMBERS", "Edge", "Node", "Path", "Unfit"]

NUMBERS = (int, float)
SMALLEST_INTEGER, LARGEST_INTEGER = -(2**63), 2**63 - 1


class Unfit(Exception):
    """A value that an operation cannot take. Whoever knows where the operation stands makes it a `CypherError`."""


class Node:
    """A `Store` makes just one for each id, so nodes compare by identity."""

    __slots__ = ("id", "label")

    def __init__(self, id: str, label: str) -> None:
        self.id, self.label = id, label


class Path(NamedTuple):
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]


#: What each type of value is called, in the order in which ORDER BY puts them. Numbers sort as one type.
_KINDS: dict[type, str] = {
    dict: "a map",
    Node: "a node",
    Edge: "a relationship",
    list: "a list",
    Path: "a path",
    str: "a string",
    bool: "a boolean",
    int: "an integer",
    float: "a float",
    type(None): "null",
}
_RANKS = {kind: rank for rank, kind in enumerate(_KINDS)}
_NOT_A_NUMBER = (_RANKS[float],)
_NO_ORDER = "nodes, relationships and paths have no order that Neo4j shares; use a property, such as n.id"


def kind_of(value: Any) -> str:
    return _KINDS[type(value)]


def warn(message: str) -> None:
    warnings.warn(message, AtlasWarning, stacklevel=1)


def checked(number: int) -> int:
    if not SMALLEST_INTEGER <= number <= LARGEST_INTEGER:
        raise Unfit("an integer must fit in 64 bits")
    return number


def all_of(truths: Iterable[bool | None]) -> bool | None:
    answer: bool | None = True
    for truth in truths:
        if truth is False:
            return False
        if truth is None:
            answer = None
    return answer


def negated(truth: bool | None) -> bool | None:
    return None if truth is None else not truth


def _alike(a: Any, b: Any) -> bool:
    if type(a) is type(b) or (type(a) in NUMBERS and type(b) in NUMBERS):
        return True
    warn(f"{kind_of(a)} is compared with {kind_of(b)}: they are never equal, and neither is less")
    return False


def equal(a: Any, b: Any) -> bool | None:
    if a is None or b is None:
        return None
    if type(a) is not type(b) and not _alike(a, b):
        return False
    if type(a) is list:
        return len(a) == len(b) and all_of(map(equal, a, b))
    if type(a) is dict:
        return a.keys() == b.keys() and all_of(equal(a[key], b[key]) for key in a)
    return bool(a == b)


def difference(a: Any, b: Any) -> float | None:
    """Below 0 if a < b, and so on. NaN if either is, which fails every comparison, and None if it is unknown."""
    if a is None or b is None or (type(a) is not type(b) and not _alike(a, b)):
        return None
    if type(a) is list:
        for sign in map(difference, a, b):
            if sign != 0:
                return sign if sign == sign else None
        return len(a) - len(b)
    if type(a) in (dict, Node, Edge, Path):
        raise Unfit(f"{kind_of(a)} has no order; compare a property, as in a.id < b.id")
    return -1 if a < b else 1 if a > b else 0 if a == b else float("nan")


def sort_key(value: Any) -> tuple[Any, ...]:
    """The one order over all values that ORDER BY, min() and max() use."""
    kind = type(value)
    if kind is str or kind is int or kind is bool:
        return _RANKS[kind], value
    if kind is float:
        return (_RANKS[int], value) if value == value else _NOT_A_NUMBER
    if value is None:
        return (_RANKS[kind],)
    if kind is list:
        return _RANKS[kind], [sort_key(item) for item in value]
    if kind is dict:
        return _RANKS[kind], len(value), sorted(value), [sort_key(value[key]) for key in sorted(value)]
    warn(_NO_ORDER)
    return _RANKS[kind], value.id if kind is Node else value.edges if kind is Path else value


def group_key(value: Any) -> Hashable:
    """The same for values that DISTINCT and grouping take for one: 1 and 1.0, but not true."""
    kind = type(value)
    if kind is list:
        return list, *map(group_key, value)
    if kind is dict:
        return frozenset((key, group_key(item)) for key, item in value.items())
    return (bool, value) if kind is bool else value
