"""Neo4j's functions."""

import math
import random
from collections.abc import Callable
from hashlib import blake2b
from typing import Any, NamedTuple

from paperatlas.queries.cypher import java
from paperatlas.queries.cypher.operators import as_text, check_size
from paperatlas.queries.cypher.scope import Scope, suggestion
from paperatlas.queries.cypher.store import Store
from paperatlas.queries.cypher.values import NUMBERS, Edge, Node, Path, Unfit, checked, equal, kind_of, warn

_TEXT, _INTEGER, _LIST, _ELEMENT = (str,), (int,), (list,), (Node, Edge)
_SCALAR = (str, bool, *NUMBERS)
#: Neo4j trims no space that does not break.
_SPACES = "".join(c for c in map(chr, range(0x3001)) if c.isspace() and c not in "\x85\xa0\u2007\u202f")
_INSTEAD = {
    "label": "labels(n)[0] or type(r)",
    "rels": "relationships()",
    "len": "size()",
    "contains": "a CONTAINS b",
    "exists": "x IS NOT NULL",
}


class _Function(NamedTuple):
    """`takes` has the types of each argument, of which the last `optional` may be left out. A null gives null."""

    work: Callable[..., Any]
    takes: list[tuple[type, ...]]
    optional: int = 0
    needs_store: bool = False


def _mathematical(work: Callable[[float], float], at_zero: float = math.nan) -> _Function:
    """Where Python raises, Java gives NaN or an infinity."""

    def total(number: float) -> float:
        try:
            return work(number)
        except (ValueError, ZeroDivisionError):
            return math.nan if number else at_zero
        except OverflowError:
            return math.inf

    return _Function(total, [NUMBERS])


def _whole(work: Callable[[float], int]) -> _Function:
    return _Function(lambda x: math.copysign(work(x), x) if math.isfinite(x) else x, [NUMBERS])


def _to_integer(value: Any) -> int | None:
    number = java.parse_integer(value) if type(value) is str else java.truncated(value)
    return number and checked(number)


def _to_boolean(value: Any) -> bool | None:
    return {"true": True, "false": False}.get(value.strip().lower()) if type(value) is str else bool(value)


def _substring(text: str, start: int, length: int | None = None) -> str:
    if start < 0 or (length or 0) < 0:
        raise Unfit("the start and length of a substring cannot be negative")
    return text[start:][:length]


def _replace(text: str, old: str, new: str) -> str:
    check_size(len(text) + text.count(old) * (len(new) - len(old)), str)
    return text.replace(old, new)


def _split(text: str, by: str) -> list[str]:
    return text.split(by) if by else list(text) or [""]


def _range(start: int, end: int, step: int = 1) -> list[int]:
    if not step:
        raise Unfit("the step of range() cannot be 0")
    check_size((end - start) // step + 1, list)
    return list(range(start, end + (1 if step > 0 else -1), step))


def present(store: Store, owner: Node | Edge | dict[str, Any]) -> dict[str, Any]:
    """A map, or the properties of a node or relationship that are not null."""
    if isinstance(owner, dict):
        return owner
    return {name: value for name, value in store.properties(owner).items() if value is not None}


def _number_of(element: Node | Edge) -> int:
    warn("id() and elementId() give numbers that are not Neo4j's and may change; use n.id")
    identity = element.id if isinstance(element, Node) else repr(element[:4])
    return int.from_bytes(blake2b(identity.encode(), digest_size=8).digest()) >> 1


_SAME_IN_PYTHON = ("sqrt", "exp", "sin", "cos", "tan", "asin", "acos", "atan", "degrees", "radians")
_FUNCTIONS = {
    **{name: _mathematical(getattr(math, name)) for name in _SAME_IN_PYTHON},
    "log": _mathematical(math.log, at_zero=-math.inf),
    "log10": _mathematical(math.log10, at_zero=-math.inf),
    "cot": _mathematical(lambda x: 1 / math.tan(x), at_zero=math.inf),
    "atan2": _Function(math.atan2, [NUMBERS, NUMBERS]),
    "floor": _whole(math.floor),
    "ceil": _whole(math.ceil),
    "round": _Function(java.rounded, [NUMBERS, _INTEGER, _TEXT], optional=2),
    "abs": _Function(lambda x: checked(abs(x)) if type(x) is int else abs(x), [NUMBERS]),
    "sign": _Function(lambda x: (x > 0) - (x < 0), [NUMBERS]),
    "isNaN": _Function(math.isnan, [NUMBERS]),
    "pi": _Function(lambda: math.pi, []),
    "e": _Function(lambda: math.e, []),
    "rand": _Function(random.random, []),
    "toInteger": _Function(_to_integer, [_SCALAR]),
    "toFloat": _Function(lambda x: java.parse_float(x) if type(x) is str else float(x), [(str, *NUMBERS)]),
    "toBoolean": _Function(_to_boolean, [(str, bool, int)]),
    "toString": _Function(as_text, [_SCALAR]),
    **dict.fromkeys(("toLower", "lower"), _Function(str.lower, [_TEXT])),
    **dict.fromkeys(("toUpper", "upper"), _Function(str.upper, [_TEXT])),
    "trim": _Function(lambda text: text.strip(_SPACES), [_TEXT]),
    "ltrim": _Function(lambda text: text.lstrip(_SPACES), [_TEXT]),
    "rtrim": _Function(lambda text: text.rstrip(_SPACES), [_TEXT]),
    "left": _Function(lambda text, length: _substring(text, 0, length), [_TEXT, _INTEGER]),
    "right": _Function(lambda text, length: _substring(text, max(len(text) - length, 0), length), [_TEXT, _INTEGER]),
    "substring": _Function(_substring, [_TEXT, _INTEGER, _INTEGER], optional=1),
    "replace": _Function(_replace, [_TEXT, _TEXT, _TEXT]),
    "split": _Function(_split, [_TEXT, _TEXT]),
    "reverse": _Function(lambda items: items[::-1], [(str, list)]),
    "size": _Function(len, [(str, list)]),
    "isEmpty": _Function(lambda items: not items, [(str, list, dict)]),
    "range": _Function(_range, [_INTEGER, _INTEGER, _INTEGER], optional=1),
    "head": _Function(lambda items: items[0] if items else None, [_LIST]),
    "last": _Function(lambda items: items[-1] if items else None, [_LIST]),
    "tail": _Function(lambda items: items[1:], [_LIST]),
    "labels": _Function(lambda node: [node.label], [(Node,)]),
    "type": _Function(lambda edge: edge.type, [(Edge,)]),
    "startNode": _Function(lambda store, edge: store.nodes[edge.source], [(Edge,)], needs_store=True),
    "endNode": _Function(lambda store, edge: store.nodes[edge.target], [(Edge,)], needs_store=True),
    "properties": _Function(present, [(*_ELEMENT, dict)], needs_store=True),
    "keys": _Function(lambda store, owner: list(present(store, owner)), [(*_ELEMENT, dict)], needs_store=True),
    "id": _Function(_number_of, [_ELEMENT]),
    "elementId": _Function(lambda element: str(_number_of(element)), [_ELEMENT]),
    "length": _Function(lambda path: len(path.edges), [(Path,)]),
    "nodes": _Function(lambda path: list(path.nodes), [(Path,)]),
    "relationships": _Function(lambda path: list(path.edges), [(Path,)]),
}
_NAMES = {name.lower(): name for name in _FUNCTIONS}
_HINTS = {"size": "; count a pattern with COUNT { ... } and a path with length()", "length": "; write size()"}


def function(key: str, count: int, scope: Scope) -> Callable[..., Any]:
    """The function of this lower-case name, for a call with `count` arguments."""
    if (key, count) == ("nullif", 2):
        return lambda a, b: None if equal(a, b) else a
    if not (name := _NAMES.get(key)):
        hint = f"; write {_INSTEAD[key]}" if key in _INSTEAD else suggestion(key, [*_FUNCTIONS, "coalesce", "nullIf"])
        raise Unfit(f"the function {key}() is not available{hint}")
    work, takes, optional, needs_store = _FUNCTIONS[name]
    if not len(takes) - optional <= count <= len(takes):
        raise Unfit(f"{name}() cannot take {count} arguments")
    first = [scope.store] if needs_store else []

    def call(*values: Any) -> Any:
        if None in values:
            return None
        for value, kinds in zip(values, takes, strict=False):
            if type(value) not in kinds:
                raise Unfit(f"{name}() cannot take {' and '.join(map(kind_of, values))}{_HINTS.get(name, '')}")
        return work(*first, *values)

    return call
