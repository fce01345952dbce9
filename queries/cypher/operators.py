"""Neo4j's operators, on values that are already translated."""

import re

from paperatlas.graph.schema import EDGE_PROPERTIES, NODE_PROPERTIES
from paperatlas.queries.cypher.scalars import java_pattern
from paperatlas.queries.cypher.scope import Scope, suggestion
from paperatlas.queries.cypher.values import (
    BOOLEAN,
    EDGE,
    FLOAT,
    INTEGER,
    KINDS,
    NODE,
    NOTHING,
    NULL,
    NUMBERS,
    PATH,
    PROPERTIES,
    STRING,
    Unfit,
    Value,
    cast,
    common,
    item_kind,
    list_of,
    literal,
    make_list,
    require,
    without_strings,
)

ALL_NODE_PROPERTIES = {name: kind for own in NODE_PROPERTIES.values() for name, kind in own.items()}
_INSTEAD = {"label": "; write labels(n)[0]", "type": "; write type(r)"}


def property_of(owner: Value, name: str, scope: Scope) -> Value:
    if owner.kind == NULL or (owner.kind.name == "map" and name not in owner.kind.keys):
        return NOTHING
    if owner.kind.name == "map":
        return _field(owner, owner.kind.keys.index(name))
    if owner.kind not in (NODE, EDGE):
        raise Unfit(f".{name} needs a node, a relationship or a map, not {owner.kind}")
    known, what = EDGE_PROPERTIES if owner.kind == EDGE else ALL_NODE_PROPERTIES, owner.kind.name
    if owner.labels:
        known = {key: kind for label in sorted(owner.labels) for key, kind in NODE_PROPERTIES[label].items()}
        what = min(owner.labels) if len(owner.labels) == 1 else "such node"
    if name not in known:
        hint = _INSTEAD.get(name) or suggestion(name, known) or f"; it has {', '.join(known)}"
        scope.warn(f"no {what} has the property {name}, so it is null{hint}")
        return NOTHING
    return Value(f"{owner.code}.`{name}`", KINDS[known[name]], dense=True)


def _field(owner: Value, number: int) -> Value:
    kind = owner.kind.parts[number]
    return NOTHING if kind == NULL else Value(f"struct_extract({owner.code}, 'f{number}')", kind)


def identity(value: Value) -> Value:
    """What stands for a value when it is compared or counted."""
    if value.kind in (NODE, EDGE):
        return Value(f"id({value.code})", value.kind)
    if value.kind in (list_of(NODE), list_of(EDGE)):
        return Value(f"properties({value.code}, '_id')", value.kind, dense=value.dense)
    return value


def compare(op: str, left: Value, right: Value, scope: Scope) -> Value:
    if NULL in (left.kind, right.kind):
        return NOTHING
    try:
        kind = common([left.kind, right.kind])
    except Unfit:
        scope.warn(f"{left.kind} is compared with {right.kind}: they are never equal, and neither is less")
        either_null = f"{left.code} IS NULL OR {right.code} IS NULL"
        code = f"(CASE WHEN NOT ({either_null}) THEN {str(op == '<>').lower()} END)"
        return Value(code, BOOLEAN) if op in ("=", "<>") else NOTHING
    if kind in (PATH, PROPERTIES) or (op not in ("=", "<>") and kind not in (*NUMBERS, STRING, BOOLEAN)):
        raise Unfit(f"{op} is not available for {kind}; compare a property or an item, such as a.id {op} b.id")
    if kind.parts and not (left.dense and right.dense) and list_of(NULL) not in (left.kind, right.kind):
        scope.warn("nulls inside lists or maps are compared as values here, where Neo4j gives null")
    return Value(f"({cast(identity(left), kind)} {op} {cast(identity(right), kind)})", BOOLEAN)


def member(item: Value, items: Value, scope: Scope, null_is_false: bool) -> Value:
    if items.kind == NULL:
        return NOTHING
    held = item_kind(items, "IN")
    try:
        kind = common([item.kind, held])
    except Unfit:
        scope.warn(f"{item.kind} is looked for in a list of {held.name}s, and is never found")
        found = "false"
    else:
        code = f"list_contains({cast(identity(items), list_of(kind))}, {cast(identity(item), kind)})"
        found = "false" if NULL in (item.kind, held) else code
    if null_is_false:
        return Value(found, BOOLEAN)
    name = scope.fresh()
    holes = "" if items.dense else f" OR size({over_items('list_filter', items.code, name, f'{name} IS NULL')}) > 0"
    unknown = f"{items.code} IS NULL OR (size({items.code}) > 0 AND ({item.code} IS NULL{holes}))"
    return Value(f"(CASE WHEN {found} THEN true WHEN NOT ({unknown}) THEN false END)", BOOLEAN)


def text_test(op: str, text: Value, part: Value, scope: Scope) -> Value:
    if (text.kind, part.kind) != (STRING, STRING):
        if NULL not in (text.kind, part.kind):
            scope.warn(f"{op} needs two strings, so it is null for {text.kind} and {part.kind}")
        return NOTHING
    if op == "=~":
        try:
            java_pattern(part.constant or "")
        except (re.error, OverflowError) as error:
            raise Unfit(f"cannot use this regular expression: {error}") from error
        return Value(f"neo_matches({text.code}, {part.code})", BOOLEAN)
    if op == "CONTAINS" and not part.constant:  # the engine finds the empty string nowhere
        empty = f"{part.code} = '' AND size({text.code}) >= 0"
        return Value(f"(contains({text.code}, {part.code}) OR ({empty}))", BOOLEAN)
    return Value(f"({text.code} {op} {part.code})", BOOLEAN)


def as_text(value: Value) -> Value:
    require(value, "toString()", STRING, INTEGER, FLOAT, BOOLEAN)
    forms = {STRING: "{}", FLOAT: "neo_float_text({})", BOOLEAN: "lower(CAST({} AS STRING))"}
    return Value(forms.get(value.kind, "CAST({} AS STRING)").format(value.code), STRING)


def arithmetic(op: str, left: Value, right: Value, scope: Scope) -> Value:
    kinds = left.kind, right.kind
    if NULL in kinds:
        return NOTHING
    if op in ("+", "||") and "list" in (left.kind.name, right.kind.name):
        return _joined(left, right)
    if op in ("+", "||") and STRING in kinds:
        return Value(f"({as_text(left).code} + {as_text(right).code})", STRING)
    if op == "||" or left.kind not in NUMBERS or right.kind not in NUMBERS:
        raise Unfit(f"{op} cannot take {left.kind} and {right.kind}")
    kind = FLOAT if op == "^" else common(kinds)
    second = cast(right, kind)
    if op in "/%" and kind == INTEGER and scope.guarded and not right.constant:
        second = f"nullif({second}, 0)"
    return Value(f"({cast(left, kind)} {op} {second})", kind)


def _joined(*sides: Value) -> Value:
    lists = [side if side.kind.name == "list" else make_list([side]) for side in sides]
    kind = common(side.kind for side in lists)
    code = f"list_concat({', '.join(cast(side, kind) for side in lists)})"
    if single := next((side for side in sides if side.kind.name != "list" and side.constant is None), None):
        code = f"(CASE WHEN {single.code} IS NOT NULL THEN {code} END)"
    return Value(code, kind, dense=all(side.dense or side.kind.name != "list" for side in sides))


def _offset(items: Value, index: Value) -> str:
    """An index as an offset from the front. It is below 0 if it lies before the list."""
    require(index, "a list's index", INTEGER)
    if index.constant is not None and index.constant >= 0:
        return str(min(index.constant, 2**31))
    return f"(CASE WHEN {index.code} < 0 THEN size({items.code}) + {index.code} ELSE {index.code} END)"


def _between(items: Value, start: str, end: str) -> str:
    """The engine counts from 1, includes the end, and reads 0 and less in ways of its own."""
    first = f"CASE WHEN {end} <= 0 THEN 2147483648 WHEN {start} < 0 THEN 1 ELSE {start} + 1 END"
    last = f"CASE WHEN {end} <= 0 THEN 1 ELSE {end} END"
    # Once a function of three arguments has met a null, the engine gives null for the rows after it too.
    return f"list_slice(coalesce({items.code}, []), coalesce({first}, 2147483648), coalesce({last}, 0))"


def item_at(items: Value, index: Value, scope: Scope) -> Value:
    if NULL in (items.kind, index.kind):
        return NOTHING
    if items.kind.name == "mixed list" or index.kind == STRING:
        if index.constant is None:
            raise Unfit(f"the subscript of {items.kind} must be a literal or a parameter")
        if index.kind == STRING:
            return property_of(items, index.constant, scope)
        require(index, "a list's index", INTEGER)
        size = len(items.kind.parts)
        return _field(items, index.constant % size) if -size <= index.constant < size else NOTHING
    kind, offset = item_kind(items, "[...]"), _offset(items, index)
    one = _between(items, offset, f"({offset} + 1)")  # the engine's own subscript fails outside the list
    return NOTHING if kind == NULL else Value(f"(CASE WHEN size({one}) > 0 THEN list_any_value({one}) END)", kind)


def slice_of(items: Value, start: Value, end: Value | None = None) -> Value:
    end = end or literal(2**31)
    if NULL in (items.kind, start.kind, end.kind):
        return NOTHING
    item_kind(items, "a slice")
    given = " AND ".join(f"{value.code} IS NOT NULL" for value in (items, start, end))
    code = f"(CASE WHEN {given} THEN {_between(items, _offset(items, start), _offset(items, end))} END)"
    return Value(code, items.kind, dense=items.dense)


def over_items(function: str, items: str, name: str, body: str) -> str:
    """One of the engine's lambdas. They read a stored list from the wrong place, so they get a copy."""
    # A body that ignores its item is worked out only once. And a lambda in `items` reads outer values from the wrong
    # row unless this one reads them too.
    code = without_strings(items)
    inner = set(re.findall(r"(v\d+)(?:, (v\d+)\))? ->", code))
    local = {variable for pair in inner for variable in pair}
    read = re.finditer(r"\b(v\d+)\b(\.`?\w+`?)?", code if inner else "")
    needed = {name, *(match[0] for match in read if match[1] not in local)}
    always = " AND ".join(f"({each} IS NULL OR {each} IS NOT NULL)" for each in sorted(needed))
    body = f"CASE WHEN {always} THEN {body} END"
    return f"{function}(list_concat({items}, []), {name} -> {body})"
