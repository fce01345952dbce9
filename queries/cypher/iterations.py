"""The expressions that step through a list: comprehensions, reduce(), and any() and its kin.

Each takes the names of its own variables, its compiled parts, a copy of the row to bind them in, and its values.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from paperatlas.queries.cypher.operators import items_of, truth
from paperatlas.queries.cypher.scope import Evaluate, Row
from paperatlas.queries.cypher.values import all_of, negated


def _rows(name: str, row: Row, items: Any) -> Iterator[Row]:
    for item in items_of(items, "IN"):
        row[name] = item
        yield row


def _comprehension(name: str, test: Evaluate, each: Evaluate, row: Row, items: Any) -> list[Any] | None:
    return None if items is None else [each(inner) for inner in _rows(name, row, items) if truth(test(inner))]


def _reduce(total: str, name: str, step: Evaluate, row: Row, first: Any, items: Any) -> Any:
    if items is None:
        return None
    row[total] = first
    for inner in _rows(name, row, items):
        row[total] = step(inner)
    return row[total]


def _quantifier(decide: Callable[..., bool | None], name: str, test: Evaluate, row: Row, items: Any) -> bool | None:
    return None if items is None else decide(truth(test(inner)) for inner in _rows(name, row, items))


def _none(truths: Iterator[bool | None]) -> bool | None:
    return all_of(map(negated, truths))


def _single(truths: Iterator[bool | None]) -> bool | None:
    found = list(truths)
    return None if found.count(True) < 2 and None in found else found.count(True) == 1


FORMS: dict[str, Callable[..., Any]] = {
    "comprehension": _comprehension,
    "reduce": _reduce,
    "all": partial(_quantifier, all_of),
    "none": partial(_quantifier, _none),
    "any": partial(_quantifier, lambda truths: negated(_none(truths))),
    "single": partial(_quantifier, _single),
}
