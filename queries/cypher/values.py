"""Pieces of Ladybug code, each with the kind of value that it gives.

Ladybug converts between kinds where Neo4j does not (it finds 1 = '1'), so the translator tracks them itself.
"""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any


class Unfit(Exception):
    """An expression that cannot be translated. Whoever knows where it stands makes it a `CypherError`."""


@dataclass(frozen=True)
class Kind:
    """A list has one part, the kind of its items. A map has one for each key, and a mixed list one for each item."""

    name: str
    parts: tuple["Kind", ...] = ()
    keys: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.name if self.name == "null" else f"{'an' if self.name[0] in 'aeiou' else 'a'} {self.name}"


NULL, BOOLEAN, INTEGER, FLOAT, STRING = map(Kind, ("null", "boolean", "integer", "float", "string"))
NODE, EDGE, PATH, PROPERTIES = map(Kind, ("node", "relationship", "path", "properties() map"))
NUMBERS = (INTEGER, FLOAT)
_TYPES = {BOOLEAN: "BOOL", INTEGER: "INT64", FLOAT: "DOUBLE", STRING: "STRING"}


def list_of(item: Kind) -> Kind:
    return Kind("list", (item,))


KINDS = {bool: BOOLEAN, int: INTEGER, float: FLOAT, str: STRING, list: list_of(STRING)}


@dataclass(frozen=True)
class Value:
    code: str
    kind: Kind
    #: The value, if it is a scalar that is known beforehand.
    constant: Any = None
    #: Of a list: no item is null.
    dense: bool = False
    #: Of a node: a pattern bound it, so another may name it. These are the labels that it can have.
    labels: frozenset[str] | None = None
    #: Of a node or a relationship: an OPTIONAL MATCH bound it.
    optional: bool = False
    #: Of a relationship: the code of its start and end nodes, until the next WITH.
    ends: tuple[str, str] | None = None


NOTHING = Value("NULL", NULL)


def literal(value: Any) -> Value:
    """A Python value as code. This is the one way in which a user's text reaches the engine."""
    if value is None:
        return NOTHING
    if isinstance(value, bool):
        return Value(str(value).lower(), BOOLEAN, value)
    if isinstance(value, int):
        if abs(value) >= 2**63:
            raise Unfit("an integer must fit in 64 bits")
        return Value(f"({value:d})" if value < 0 else f"{value:d}", INTEGER, value)
    if isinstance(value, float):
        code = f"({float(value)!r})".replace("+", "") if math.isfinite(value) else f"CAST('{value}' AS DOUBLE)"
        return Value(code, FLOAT, value)
    if isinstance(value, str):
        text = value.encode(errors="replace").decode()
        return Value("'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("\0", "\\u0000") + "'", STRING, text)
    if isinstance(value, list | tuple):
        return make_list([literal(item) for item in value])
    if isinstance(value, Mapping):
        return make_map([literal(item) for item in value.values()], tuple(map(str, value)))
    raise Unfit(f"Cypher has no value like a Python {type(value).__name__}")


def without_strings(code: str) -> str:
    """Code in which users' text cannot be taken for a variable."""
    return re.sub(r"'(?:[^'\\]|\\.)*'", "''", code, flags=re.DOTALL)


def make_map(items: Sequence[Value], keys: tuple[str, ...], name: str = "map") -> Value:
    """The fields are numbered, because the engine ignores the letter case of their names."""
    fields = ", ".join(f"f{i}: {stored(item)}" for i, item in enumerate(items)) or "f0: true"
    return Value(f"{{{fields}}}", Kind(name, tuple(item.kind for item in items), keys))


def make_list(items: Sequence[Value]) -> Value:
    kinds = {item.kind for item in items} - {NULL}
    try:
        kind = common(kinds)
    except Unfit:
        return make_map(items, (), "mixed list")
    code = ", ".join(stored(item) if kind == NULL else cast(item, kind) for item in items)
    return Value(f"[{code}]", list_of(kind), dense=all(item.constant is not None for item in items))


def common(kinds: Iterable[Kind]) -> Kind:
    """The one kind that can hold all of these."""
    distinct = sorted(set(kinds) - {NULL}, key=str)
    if len(distinct) < 2:
        return distinct[0] if distinct else NULL
    if all(kind in NUMBERS for kind in distinct):
        return FLOAT
    if all(kind.name == "list" for kind in distinct):
        return list_of(common(kind.parts[0] for kind in distinct))
    if len({(kind.name, kind.keys, len(kind.parts)) for kind in distinct}) == 1:
        return Kind(
            distinct[0].name, tuple(map(common, zip(*(k.parts for k in distinct), strict=True))), distinct[0].keys
        )
    raise Unfit(f"{distinct[0]} and {distinct[1]} cannot be mixed here; convert one, for example with toString()")


def _type(kind: Kind) -> str | None:
    """The engine's name for a kind, unless it holds nodes or relationships."""
    parts = [_type(part) for part in kind.parts]
    if not parts or None in parts:
        return "STRING" if kind == NULL else _TYPES.get(kind)
    return f"{parts[0]}[]" if kind.name == "list" else f"STRUCT({', '.join(f'f{i} {p}' for i, p in enumerate(parts))})"


def cast(value: Value, kind: Kind) -> str:
    name = _type(kind)
    return value.code if value.kind == kind or not name else f"CAST({value.code} AS {name})"


def stored(value: Value) -> str:
    """Code that can fill a column or a field, which needs a type. A string can be cast to any other."""
    return "CAST(NULL AS STRING)" if value.kind == NULL else value.code


def require(value: Value, user: str, *kinds: Kind) -> None:
    if value.kind not in (*kinds, NULL):
        raise Unfit(f"{user} needs {' or '.join(map(str, kinds))}, not {value.kind}")


def item_kind(value: Value, user: str) -> Kind:
    if value.kind.name == "mixed list":
        raise Unfit(f"{user} needs a list whose items are of one kind; write a map instead, or convert the items")
    if value.kind.name != "list":
        raise Unfit(f"{user} needs a list, not {value.kind}")
    return value.kind.parts[0]
