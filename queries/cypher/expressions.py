"""Translate an expression."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from paperatlas.queries.cypher import aggregates, functions, operators
from paperatlas.queries.cypher.grammar import constant
from paperatlas.queries.cypher.patterns import label_test, translate_match
from paperatlas.queries.cypher.scope import Scope, suggestion
from paperatlas.queries.cypher.syntax import Expr
from paperatlas.queries.cypher.tokens import CypherError
from paperatlas.queries.cypher.values import (
    BOOLEAN,
    EDGE,
    INTEGER,
    NOTHING,
    NULL,
    NUMBERS,
    STRING,
    Kind,
    Unfit,
    Value,
    cast,
    common,
    item_kind,
    list_of,
    literal,
    make_list,
    make_map,
    require,
    stored,
)


@contextmanager
def placed(at: int) -> Iterator[None]:
    try:
        yield
    except Unfit as error:
        raise CypherError(at, str(error)) from error


def translate(expression: Expr, scope: Scope) -> Value:
    with placed(expression.at):
        return scope.known.get(expression) or _translate(expression, scope)


def condition(expression: Expr, scope: Scope) -> str:
    """Code for a test in which null counts as false, which allows the forms that the engine runs fastest."""
    with placed(expression.at):
        if expression not in scope.known and expression.op in ("AND", "OR"):
            return "(" + f" {expression.op} ".join(condition(arg, scope) for arg in expression.args) + ")"
        if expression not in scope.known and expression.op == "IN":
            item, items = (translate(arg, scope) for arg in expression.args)
            return _boolean(operators.member(item, items, scope, null_is_false=True))
        code = _boolean(translate(expression, scope))
        # The engine picks the wrong rows when it filters by a bare variable or literal.
        return code if code.startswith("(") else f"({code} = true)"


def _boolean(value: Value) -> str:
    require(value, "a condition", BOOLEAN)
    return cast(value, BOOLEAN)


def _translate(expression: Expr, scope: Scope) -> Value:
    op, args, detail = expression.op, expression.args, expression.detail
    match op:
        case "literal":
            return literal(detail[1])
        case "parameter":
            if detail not in scope.parameters:
                raise Unfit(f"${detail} has no value; give it as a parameter (--param {detail}=VALUE)")
            return literal(scope.parameters[detail])
        case "variable":
            if detail not in scope.variables:
                hint = (
                    suggestion(detail, scope.variables) or "; WITH, DISTINCT and aggregation keep only what they name"
                )
                raise Unfit(f"the variable {detail} is not defined here{hint * bool(scope.variables)}")
            return scope.variables[detail]
        case "subquery":
            code, _ = translate_match(detail[1], scope, condition, inner=True)
            return Value(f"{detail[0]} {{ {code} }}", INTEGER if detail[0] == "COUNT" else BOOLEAN)
        case "case":
            return _case(args, scope)
        case "comprehension" | "quantifier" | "reduce":
            return _iteration(expression, scope)
        case "call" | "distinct":
            return _call(expression, scope)
        case "property" if detail == "id" and args[0].op == "call" and args[0].detail in ("startnode", "endnode"):
            if [(edge := translate(arg, scope)).kind for arg in args[0].args] == [EDGE]:
                return Value(f"{edge.code}.{'source' if args[0].detail == 'startnode' else 'target'}", STRING)
    return _operation(expression, [translate(arg, scope) for arg in args], scope)


def _operation(expression: Expr, values: list[Value], scope: Scope) -> Value:
    match op := expression.op:
        case "list":
            return make_list(values)
        case "map":
            return make_map(values, expression.detail)
        case "property":
            return operators.property_of(values[0], expression.detail, scope)
        case "labelled":
            return label_test(values[0], expression.detail, scope)
        case "index":
            return operators.item_at(values[0], values[1], scope)
        case "slice":
            return operators.slice_of(*values)
        case "negative":
            require(values[0], "-", *NUMBERS)
            known = values[0].constant
            return operators.arithmetic("*", literal(-1), values[0], scope) if known is None else literal(-known)
        case "NOT":
            return Value(f"(NOT {_boolean(values[0])})", BOOLEAN)
        case "AND" | "OR" | "XOR":
            return Value(f"({_boolean(values[0])} {op} {_boolean(values[1])})", BOOLEAN)
        case "IS NULL" | "IS NOT NULL":
            return Value(f"({stored(operators.identity(values[0]))} {op})", BOOLEAN)
        case "IN":
            return operators.member(values[0], values[1], scope, null_is_false=False)
        case "STARTS WITH" | "ENDS WITH" | "CONTAINS" | "=~":
            return operators.text_test(op, values[0], values[1], scope)
        case "=" | "<>" | "<" | "<=" | ">" | ">=":
            return operators.compare(op, values[0], values[1], scope)
    return operators.arithmetic(op, values[0], values[1], scope)


def _call(expression: Expr, scope: Scope) -> Value:
    name, args, at = expression.detail, expression.args, expression.at
    if name in aggregates.NAMES:
        raise Unfit(f"{name}() can stand only among the items of WITH or RETURN, and not inside another aggregate")
    if expression.op == "distinct":
        raise Unfit(f"{name}() cannot take DISTINCT")
    if name == "exists" and [arg.op for arg in args] == ["subquery"]:
        return translate(args[0], scope)
    if name == "nullif" and len(args) == 2:
        return _case((Expr("=", at, args), constant(None, at), args[0]), scope)
    return functions.call(name, [translate(arg, scope) for arg in args], scope)


def _case(args: tuple[Expr, ...], scope: Scope) -> Value:
    tests = [condition(test, replace(scope, guarded=scope.guarded or i > 0)) for i, test in enumerate(args[:-1:2])]
    *branches, otherwise = (translate(arg, replace(scope, guarded=True)) for arg in (*args[1::2], args[-1]))
    kind = common(value.kind for value in (*branches, otherwise))
    whens = " ".join(f"WHEN {test} THEN {cast(value, kind)}" for test, value in zip(tests, branches, strict=True))
    return NOTHING if kind == NULL else Value(f"(CASE {whens} ELSE {cast(otherwise, kind)} END)", kind)


def _iteration(expression: Expr, scope: Scope) -> Value:
    """A comprehension, a quantifier or reduce(): each becomes one of the engine's lambdas."""
    op, args = expression.op, expression.args
    items = translate(args[op == "reduce"], scope)
    if items.kind == NULL:
        return NOTHING
    item = item_kind(items, "IN")
    name = expression.detail if op == "comprehension" else expression.detail[1]
    each = scope.fresh()
    inner = _with_local(scope, name, each, item)
    if op == "reduce":
        return _reduce(expression, items, each, inner, translate(args[0], scope))
    if op == "quantifier":
        tests = operators.over_items("list_transform", items.code, each, _boolean(translate(args[1], inner)))
        return Value(f"neo_{expression.detail[0]}({tests})", BOOLEAN)
    if args[1] != constant(True, 0):
        test = condition(args[1], inner)
        items = replace(items, code=operators.over_items("list_filter", items.code, each, f"coalesce({test}, false)"))
    if (made := translate(args[2], inner)).code == each:
        return items
    return Value(operators.over_items("list_transform", items.code, each, stored(made)), list_of(made.kind))


def _with_local(scope: Scope, name: str, code: str, kind: Kind) -> Scope:
    local = Expr("variable", 0, detail=name)
    known = {expression: value for expression, value in scope.known.items() if local not in expression.walk()}
    return replace(scope, known=known).plus({name: NOTHING if kind == NULL else Value(code, kind)})


def _reduce(expression: Expr, items: Value, each: str, inner: Scope, first: Value) -> Value:
    """The engine's reduce has one kind for the total and the items, so only `total + f(item)` and `*` can go."""
    total, step = Expr("variable", 0, detail=expression.detail[0]), expression.args[2]
    op, terms = step.op, list[Expr]()
    while step.op == op and op in ("+", "*"):
        step, term = step.args
        terms.insert(0, term)
    if step != total or not terms or any(total in term.walk() for term in terms):
        raise Unfit("reduce() is available as total + ... or total * ...; otherwise UNWIND the list and aggregate")
    added = literal("") if first.kind == STRING else literal(int(op == "*")) if first.kind in NUMBERS else literal([])
    for term in terms:
        added = operators.arithmetic(op, added, translate(term, inner), inner)
    kind, a, b = common([first.kind, added.kind]), inner.fresh(), inner.fresh()
    steps = operators.over_items("list_transform", items.code, each, cast(added, kind))
    body = operators.arithmetic(op, Value(a, kind), Value(b, kind), inner).code
    return Value(f"list_reduce(list_concat([{cast(first, kind)}], {steps}), ({a}, {b}) -> {body})", kind)
