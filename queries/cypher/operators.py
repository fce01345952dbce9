"""Neo4j's operators."""

import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from paperatlas.queries.cypher import java
from paperatlas.queries.cypher.values import NUMBERS, Node, Unfit, checked, difference, equal, kind_of, negated, warn

#: The most items of a list, and characters of a string, that one operation may make.
MOST_ITEMS, MOST_CHARACTERS = 50_000_000, 500_000_000


def check_size(size: int, kind: type) -> None:
    most, what = (MOST_ITEMS, "items") if kind is list else (MOST_CHARACTERS, "characters")
    if size > most:
        raise Unfit(f"this would have {size:,} {what}, and the limit is {most:,}")


def truth(value: Any) -> bool | None:
    if value is not None and type(value) is not bool:
        raise Unfit(f"a condition needs a boolean, not {kind_of(value)}")
    return value


def items_of(value: Any, user: str) -> list[Any]:
    if type(value) is not list:
        raise Unfit(f"{user} needs a list, not {kind_of(value)}")
    return value


def as_text(value: Any) -> str:
    if type(value) not in (str, int, float, bool):
        raise Unfit(f"{kind_of(value)} cannot be made a string")
    return java.float_text(value) if type(value) is float else str(value).lower() if type(value) is bool else str(value)


def _comparison(holds: Callable[[float, int], bool], a: Any, b: Any) -> bool | None:
    sign = difference(a, b)
    return None if sign is None else holds(sign, 0)


def _member(item: Any, items: Any) -> bool | None:
    if items is None:
        return None
    found = item in items_of(items, "IN")
    if type(item) in (str, Node) and (found or set(map(type, items)) == {type(item)}):  # the usual case, quickly
        return found
    answer: bool | None = False
    for other in items:
        if same := equal(item, other):
            return True
        if same is None:
            answer = None
    return answer


def _text_test(name: str, holds: Callable[[str, str], bool], text: Any, part: Any) -> bool | None:
    if type(text) is str and type(part) is str:
        return holds(text, part)
    if text is not None and part is not None:
        warn(f"{name} needs two strings, so it is null for {kind_of(text)} and {kind_of(part)}")
    return None


def _joined(a: Any, b: Any) -> Any:
    if a is None or b is None:
        return None
    if list in (type(a), type(b)):
        a, b = (side if type(side) is list else [side] for side in (a, b))
    elif str in (type(a), type(b)):
        a, b = as_text(a), as_text(b)
    else:
        raise Unfit(f"cannot join {kind_of(a)} and {kind_of(b)}")
    check_size(len(a) + len(b), type(a))
    return a + b


def _arithmetic(name: str, work: Callable[[Any, Any], Any], a: Any, b: Any) -> Any:
    if type(a) in NUMBERS and type(b) in NUMBERS:
        number = work(a, b)
        return checked(number) if type(number) is int else number
    if a is None or b is None:
        return None
    if name == "+":
        return _joined(a, b)
    raise Unfit(f"{name} cannot take {kind_of(a)} and {kind_of(b)}")


def _divided(a: Any, b: Any) -> Any:
    if type(a) is int and type(b) is int:
        return (a - _remainder(a, b)) // b
    return a / b if b else a * math.copysign(math.inf, b)


def _remainder(a: Any, b: Any) -> Any:
    """It has the sign of `a`."""
    if type(a) is int and type(b) is int:
        if not b:
            raise Unfit("an integer is divided by zero")
        return a % abs(b) if a >= 0 else -(-a % abs(b))
    return math.fmod(a, b) if b and not math.isinf(a) else math.nan


def _power(a: float, b: float) -> float:
    try:
        return math.pow(a, b)
    except OverflowError:
        return -math.inf if a < 0 and b % 2 == 1 else math.inf
    except ValueError:
        return math.nan if a else math.inf


def _exclusive(a: Any, b: Any) -> bool | None:
    return None if None in (truth(a), truth(b)) else bool(a != b)


def item_at(items: Any, index: Any) -> Any:
    if items is None or index is None:
        return None
    size = len(items_of(items, "[...]"))
    return items[index] if -size <= _index(index) < size else None


def _slice(items: Any, *bounds: Any) -> Any:
    if items is None or None in bounds:
        return None
    start, end, *_ = *map(_index, bounds), None
    return items_of(items, "a slice")[start:end]


def _index(index: Any) -> int:
    if type(index) is not int:
        raise Unfit(f"a list's index needs an integer, not {kind_of(index)}")
    return index


_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": _divided, "%": _remainder, "^": _power}
_TEXT_TESTS: dict[str, Callable[[str, str], bool]] = {
    "STARTS WITH": str.startswith,
    "ENDS WITH": str.endswith,
    "CONTAINS": operator.contains,
    "=~": lambda text, pattern: bool(java.regular_expression(pattern).fullmatch(text)),
}
#: The operators that always work out all of their operands, by the `op` of their `Expr`.
OPERATORS: dict[str, Callable[..., Any]] = {
    **{name: partial(_comparison, holds) for name, holds in _COMPARISONS.items()},
    **{name: partial(_arithmetic, name, work) for name, work in _ARITHMETIC.items()},
    **{name: partial(_text_test, name, holds) for name, holds in _TEXT_TESTS.items()},
    "=": equal,
    "<>": lambda a, b: negated(equal(a, b)),
    "||": _joined,
    "IN": _member,
    "NOT": lambda value: negated(truth(value)),
    "XOR": _exclusive,
    "IS NULL": lambda value: value is None,
    "IS NOT NULL": lambda value: value is not None,
    "negative": partial(_arithmetic, "-", operator.mul, -1),
    "slice": _slice,
    "list": lambda *items: list(items),
}
