"""Neo4j's functions. No other name reaches the engine."""

import math
from collections.abc import Sequence

from paperatlas.graph.schema import EDGE_PROPERTIES
from paperatlas.queries.cypher.operators import ALL_NODE_PROPERTIES, as_text, item_at, slice_of
from paperatlas.queries.cypher.scalars import ROUNDING_MODES
from paperatlas.queries.cypher.scope import Scope, suggestion
from paperatlas.queries.cypher.values import (
    BOOLEAN,
    EDGE,
    FLOAT,
    INTEGER,
    NODE,
    NOTHING,
    NULL,
    PATH,
    PROPERTIES,
    STRING,
    Kind,
    Unfit,
    Value,
    cast,
    common,
    item_kind,
    list_of,
    literal,
)

_ANY_LIST = Kind("list")
_Form = tuple[tuple[Kind, ...], Kind | None, str]


def _keys(names: Sequence[str]) -> str:
    present = ", ".join(f"CASE WHEN {{0}}.`{name}` IS NOT NULL THEN '{name}' END" for name in names)
    return f"(CASE WHEN {{0}} IS NOT NULL THEN list_filter([{present}], k -> k IS NOT NULL) END)"


def _of_float(template: str) -> list[_Form]:
    return [((FLOAT,), FLOAT, template)]


def _of_string(template: str) -> list[_Form]:
    return [((STRING,), STRING, template)]


_SIZE: list[_Form] = [((STRING,), INTEGER, "neo_size({0})"), ((_ANY_LIST,), INTEGER, "size({0})")]
_SAME = ("sqrt", "sin", "cos", "tan", "cot", "asin", "acos", "atan", "degrees", "radians", "floor", "ceil", "log10")
#: Each function's forms: the kinds that it takes, the kind that it gives (None: that of its argument), and its code.
_FORMS: dict[str, list[_Form]] = {
    **{name: _of_float(f"{name}({{0}})") for name in _SAME},
    "abs": [((INTEGER,), INTEGER, "abs({0})"), *_of_float("abs({0})")],
    "sign": [((FLOAT,), INTEGER, "sign({0})")],
    "log": _of_float("ln({0})"),
    "exp": _of_float(f"pow({math.e}, {{0}})"),
    "atan2": [((FLOAT, FLOAT), FLOAT, "atan2({0}, {1})")],
    "isNaN": [((FLOAT,), BOOLEAN, "(neo_float_text({0}) = 'NaN')")],
    "pi": [((), FLOAT, str(math.pi))],
    "e": [((), FLOAT, str(math.e))],
    "rand": [((), FLOAT, "random()")],
    "round": [
        *_of_float("floor({0} + 0.5)"),
        ((FLOAT, INTEGER), FLOAT, "(CASE WHEN {1} = 0 THEN floor({0} + 0.5) ELSE neo_round({0}, {1}, '') END)"),
        ((FLOAT, INTEGER, STRING), FLOAT, "neo_round({0}, {1}, {2})"),
    ],
    "toInteger": [
        ((INTEGER,), INTEGER, "{0}"),
        ((FLOAT,), INTEGER, "CAST(CASE WHEN {0} < 0 THEN ceil({0}) ELSE floor({0}) END AS INT64)"),
        ((STRING,), INTEGER, "neo_to_integer({0})"),
        ((BOOLEAN,), INTEGER, "(CASE WHEN {0} THEN 1 WHEN NOT {0} THEN 0 END)"),
    ],
    "toFloat": [*_of_float("{0}"), ((STRING,), FLOAT, "neo_to_float({0})")],
    "toBoolean": [
        ((BOOLEAN,), BOOLEAN, "{0}"),
        ((INTEGER,), BOOLEAN, "({0} <> 0)"),
        ((STRING,), BOOLEAN, "(CASE WHEN lower(trim({0})) IN ['true', 'false'] THEN lower(trim({0})) = 'true' END)"),
    ],
    **{name: _of_string("lower({0})") for name in ("toLower", "lower")},
    **{name: _of_string("neo_upper({0})") for name in ("toUpper", "upper")},
    **{name: _of_string(f"{name}({{0}})") for name in ("trim", "ltrim", "rtrim")},
    "left": [((STRING, INTEGER), STRING, "neo_substring({0}, 0, {1})")],
    "right": [((STRING, INTEGER), STRING, "neo_reverse(neo_substring(neo_reverse({0}), 0, {1}))")],
    "substring": [
        ((STRING, INTEGER), STRING, "neo_substring({0}, {1}, 2147483647)"),
        ((STRING, INTEGER, INTEGER), STRING, "neo_substring({0}, {1}, {2})"),
    ],
    "replace": [((STRING, STRING, STRING), STRING, "neo_replace({0}, {1}, {2})")],
    "split": [((STRING, STRING), list_of(STRING), "neo_split({0}, {1})")],
    "reverse": [*_of_string("neo_reverse({0})"), ((_ANY_LIST,), None, "list_reverse({0})")],
    "size": _SIZE,
    "isEmpty": [(takes, BOOLEAN, f"({code} = 0)") for takes, _, code in _SIZE],
    "range": [
        ((INTEGER, INTEGER), list_of(INTEGER), "range({0}, {1})"),
        ((INTEGER, INTEGER, INTEGER), list_of(INTEGER), "neo_range({0}, {1}, {2})"),
    ],
    "labels": [((NODE,), list_of(STRING), "(CASE WHEN {0}.label IS NOT NULL THEN [{0}.label] END)")],
    "type": [((EDGE,), STRING, "{0}.type")],
    "keys": [
        ((NODE,), list_of(STRING), _keys(list(ALL_NODE_PROPERTIES))),
        ((EDGE,), list_of(STRING), _keys(list(EDGE_PROPERTIES))),
    ],
    "properties": [((kind,), PROPERTIES, "{0}") for kind in (NODE, EDGE)],
    "id": [((kind,), INTEGER, "offset(id({0}))") for kind in (NODE, EDGE)],
    "elementId": [((kind,), STRING, "CAST(id({0}) AS STRING)") for kind in (NODE, EDGE)],
    "length": [((PATH,), INTEGER, "size(struct_extract({0}, 'f1'))")],
    "nodes": [((PATH,), list_of(NODE), "struct_extract({0}, 'f0')")],
    "relationships": [((PATH,), list_of(EDGE), "struct_extract({0}, 'f1')")],
}
_OTHERS = ("coalesce", "nullIf", "exists", "toString", "head", "last", "tail", "startNode", "endNode")
NAMES = {name.lower(): name for name in (*_FORMS, *_OTHERS)}
_INSTEAD = {"label": "labels(n)[0] or type(r)", "rels": "relationships()", "len": "size()", "contains": "a CONTAINS b"}


def call(key: str, args: list[Value], scope: Scope) -> Value:
    if not (name := NAMES.get(key)):
        hint = f"; write {_INSTEAD[key]}" if key in _INSTEAD else suggestion(key, NAMES.values())
        raise Unfit(f"the function {key}() is not available{hint}")
    if name == "coalesce" and args:
        kind = common(arg.kind for arg in args)
        codes = [cast(arg, kind) for arg in args if arg.kind != NULL]
        return Value(f"coalesce({', '.join(codes)})" if len(codes) > 1 else codes[0], kind) if codes else NOTHING
    if name in _OTHERS:
        if len(args) != 1:
            raise Unfit(f"{name}() cannot take {len(args)} arguments")
        return NOTHING if args[0].kind == NULL else _other(name, args[0], scope)
    if name in ("id", "elementId"):
        scope.warn(f"{name}() gives the engine's own numbering, which is not Neo4j's and may change; use n.id")
    if name == "round" and len(args) == 3 and args[2].constant not in ROUNDING_MODES:
        raise Unfit(f"the mode of round() must be one of {', '.join(ROUNDING_MODES)}")
    for takes, gives, template in _FORMS[name]:
        if len(takes) == len(args) and all(map(_fits, args, takes)):
            if any(arg.kind == NULL for arg in args):
                return NOTHING
            codes = [cast(arg, kind) for arg, kind in zip(args, takes, strict=True)]
            return Value(template.format(*codes), gives or args[0].kind, dense=gives is not None)
    hints = {"size": "; count a pattern with COUNT { ... } and a path with length()", "length": "; write size()"}
    raise Unfit(f"{name}() cannot take {' and '.join(str(a.kind) for a in args) or 'nothing'}{hints.get(name, '')}")


def _fits(value: Value, kind: Kind) -> bool:
    return value.kind.name in (kind.name, "null") or (value.kind, kind) == (INTEGER, FLOAT)


def _other(name: str, value: Value, scope: Scope) -> Value:
    if name == "toString":
        return as_text(value)
    if name in ("head", "last", "tail"):
        item_kind(value, f"{name}()")
        return slice_of(value, literal(1)) if name == "tail" else item_at(value, literal(-(name == "last")), scope)
    if name in ("startNode", "endNode"):
        if not value.ends:
            raise Unfit(f"here only {name}(r).id is available; name the node in the pattern, or use nodes(path)")
        return Value(value.ends[name == "endNode"], NODE)
    raise Unfit(f"{name}() cannot take {value.kind}" + "; write x IS NOT NULL" * (name == "exists"))
