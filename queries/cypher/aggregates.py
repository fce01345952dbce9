"""Neo4j's aggregating functions. Each is a class whose instance takes one group's values, nulls aside."""

import math
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from operator import gt, lt
from typing import Any, Protocol

from paperatlas.queries.cypher.syntax import Expr
from paperatlas.queries.cypher.values import NUMBERS, Unfit, checked, group_key, kind_of, sort_key


class Aggregate(Protocol):
    def add(self, value: Any) -> None: ...

    def result(self) -> Any: ...


def _number(value: Any) -> Any:
    if type(value) not in NUMBERS:
        raise Unfit(f"this aggregate needs numbers, not {kind_of(value)}")
    return value


class _Count:
    count = 0

    def add(self, value: Any) -> None:
        self.count += 1

    def result(self) -> int:
        return self.count


class _Sum:
    total: Any = 0

    def add(self, value: Any) -> None:
        self.total += _number(value)

    def result(self) -> Any:
        return checked(self.total) if type(self.total) is int else self.total


class _Mean:
    """A running mean, as in Neo4j, so that the last digits agree more often."""

    count, mean = 0, 0.0

    def add(self, value: Any) -> None:
        self.count += 1
        self.mean += (_number(value) - self.mean) / self.count

    def result(self) -> float | None:
        return self.mean if self.count else None


class _Extreme:
    def __init__(self, beats: Callable[[Any, Any], bool]) -> None:
        self._beats = beats
        self._key: tuple[Any, ...] = ()
        self._value = None

    def add(self, value: Any) -> None:
        key = sort_key(value)
        if not self._key or self._beats(key, self._key):
            self._key, self._value = key, value

    def result(self) -> Any:
        return self._value


class _Collected:
    """Keeps all values, for `finish` to work on."""

    def __init__(self, finish: Callable[[list[Any]], Any]) -> None:
        self._finish = finish
        self._values: list[Any] = []

    def add(self, value: Any) -> None:
        self._values.append(value)

    def result(self) -> Any:
        return self._finish(self._values)


class Distinct:
    """Gives another aggregate each value once."""

    def __init__(self, make: Callable[[], Aggregate]) -> None:
        self._inner = make()
        self._seen: set[Hashable] = set()

    def add(self, value: Any) -> None:
        if (key := group_key(value)) not in self._seen:
            self._seen.add(key)
            self._inner.add(value)

    def result(self) -> Any:
        return self._inner.result()


def _deviation(lost_degrees: int, numbers: list[Any]) -> float | None:
    if not numbers:
        return None
    mean = sum(map(_number, numbers)) / len(numbers)
    squares = sum((number - mean) * (number - mean) for number in numbers)
    return math.sqrt(squares / (len(numbers) - lost_degrees)) if len(numbers) > 1 else 0.0


def _percentile(smooth: bool, share: float, numbers: list[Any]) -> Any:
    if not (ranked := sorted(map(_number, numbers), key=sort_key)):
        return None
    if not smooth:
        return ranked[max(math.ceil(share * len(ranked)) - 1, 0)]
    place = share * (len(ranked) - 1)
    low, high = math.floor(place), math.ceil(place)
    return ranked[low] if low == high else ranked[low] * (high - place) + ranked[high] * (place - low)


_AGGREGATES: dict[str, Callable[[], Aggregate]] = {
    "count": _Count,
    "sum": _Sum,
    "avg": _Mean,
    "min": partial(_Extreme, lt),
    "max": partial(_Extreme, gt),
    "collect": partial(_Collected, list),
    "stdev": partial(_Collected, partial(_deviation, 1)),
    "stdevp": partial(_Collected, partial(_deviation, 0)),
}
NAMES = (*_AGGREGATES, "percentilecont", "percentiledisc")


def aggregates_in(expression: Expr) -> Iterator[Expr]:
    return (part for part in expression.walk() if part.op in ("call", "distinct") and part.detail in NAMES)


def maker(name: str, settings: list[Any]) -> Callable[[], Aggregate]:
    """What makes this aggregate for each group. `settings` are the values of its arguments after the first."""
    if len(settings) != (name not in _AGGREGATES):
        raise Unfit(f"{name}() cannot take {len(settings) + 1} arguments")
    if name in _AGGREGATES:
        return _AGGREGATES[name]
    if type(share := settings[0]) not in NUMBERS or not 0 <= share <= 1:
        raise Unfit("a percentile must be a number from 0 to 1")
    return partial(_Collected, partial(_percentile, name == "percentilecont", share))
