"""Compile an expression into a function of the row."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from operator import itemgetter
from typing import Any

from paperatlas.graph.schema import EDGE_PROPERTIES, NODE_PROPERTIES
from paperatlas.queries.cypher import aggregates, functions, iterations, java, names
from paperatlas.queries.cypher.operators import OPERATORS, item_at, truth
from paperatlas.queries.cypher.scope import Evaluate, Row, Scope, Variable, suggestion
from paperatlas.queries.cypher.store import Memo, Store
from paperatlas.queries.cypher.syntax import Expr
from paperatlas.queries.cypher.tokens import CypherError
from paperatlas.queries.cypher.values import Edge, Node, Unfit, checked, kind_of

#: Operators whose value needs no check that it is a boolean.
_TESTS = ("=", "<>", "<", "<=", ">", ">=", "AND", "OR", "NOT", "IN", "CONTAINS", "labelled")
_NODE_PROPERTIES = {name for own in NODE_PROPERTIES.values() for name in own}


@contextmanager
def placed(at: int) -> Iterator[None]:
    try:
        yield
    except Unfit as error:
        raise CypherError(at, str(error)) from error


def compiled(expression: Expr, scope: Scope) -> Evaluate:
    if scope.known and expression in scope.known:
        return itemgetter(scope.known[expression])
    with placed(expression.at):
        return _compiled(expression, scope)


def condition(expression: Expr, scope: Scope) -> Evaluate:
    """As `compiled`, for an expression that must give true, false or null."""
    test = compiled(expression, scope)
    return test if expression.op in _TESTS else _applied(truth, [test], expression.at)


def constant(expression: Expr, scope: Scope) -> Any:
    """The value of an expression that may use no variable."""
    if named := next((part for part in expression.walk() if part.op == "variable"), None):
        raise CypherError(named.at, "a variable cannot stand here; write a number or a parameter")
    return compiled(expression, replace(scope, variables={}, known={}))({})


def _compiled(expression: Expr, scope: Scope) -> Evaluate:
    op, args, detail, at = expression.op, expression.args, expression.detail, expression.at
    match op:
        case "literal":
            value = checked(detail[1]) if detail[0] is int else detail[1]
            return lambda row: value
        case "parameter":
            if detail not in scope.parameters:
                raise Unfit(f"${detail} has no value; give it as a parameter (--param {detail}=VALUE)")
            given = scope.parameters[detail]
            return lambda row: given
        case "variable":
            if detail not in scope.variables:
                hint = (
                    suggestion(detail, scope.variables) or "; WITH, DISTINCT and aggregation keep only what they name"
                )
                raise Unfit(f"the variable {detail} is not defined here{hint if scope.variables else ''}")
            return itemgetter(detail)
        case "list" if all(arg.op == "literal" for arg in args):  # it may be long, so it is made just once
            items = [constant(arg, scope) for arg in args]
            return lambda row: items
        case "AND" | "OR":
            return _connected(condition(args[0], scope), condition(args[1], scope), decisive=op == "OR")
        case "case":
            return _case(args, scope)
        case "subquery":
            from paperatlas.queries.cypher.clauses import subquery  # clauses hold expressions in their turn

            return subquery(detail[0], detail[1], scope)
        case "comprehension" | "quantifier" | "reduce":
            outside = 1 + (op == "reduce")
            inner = scope.with_locals(*detail[1:])
            parts = [compiled(arg, scope if place < outside else inner) for place, arg in enumerate(args)]
            work = partial(iterations.FORMS[detail[0]], *detail[1:], *parts[outside:])
            return _applied(work, [dict, *parts[:outside]], at)
        case "call" | "distinct":
            return _call(expression, scope)
    return _applied(_operation(expression, scope), [compiled(arg, scope) for arg in args], at)


def _operation(expression: Expr, scope: Scope) -> Callable[..., Any]:
    store, args, detail = scope.store, expression.args, expression.detail
    owner = scope.variables.get(args[0].detail, Variable()) if args and args[0].op == "variable" else Variable()
    match expression.op:
        case "property":
            if owner.kind in ("a node", "a relationship"):
                names.check_property(owner, detail)
                read = partial(_property, store, detail)
                return Memo(read).__getitem__ if owner.kind == "a node" else read
            return partial(_any_property, store, detail)
        case "index":
            return lambda owner, key: _any_property(store, key, owner) if type(key) is str else item_at(owner, key)
        case "labelled":
            every = {"a node": names.LABELS, "a relationship": names.TYPES}.get(owner.kind, names.LABELS | names.TYPES)
            return partial(_has_label, names.allowed(detail, every))
        case "map":
            return lambda *values: dict(zip(detail, values, strict=True))
        case "all properties":
            properties = functions.function("properties", 1, scope)
            return lambda owner, others: properties(owner) | others
        case "=~" if args[1].op == "literal" and args[1].detail[0] is str:
            java.regular_expression(args[1].detail[1])  # a fault in it is told even if no row comes
    return OPERATORS[expression.op]


def _applied(work: Callable[..., Any], args: Sequence[Evaluate], at: int) -> Evaluate:
    """`work` on the values of the arguments. One or two of them is the usual case, and is quicker written out."""
    first, second, *_ = *args, dict, dict

    def of_one(row: Row) -> Any:
        try:
            return work(first(row))
        except Unfit as error:
            raise CypherError(at, str(error)) from error

    def of_two(row: Row) -> Any:
        try:
            return work(first(row), second(row))
        except Unfit as error:
            raise CypherError(at, str(error)) from error

    def of_any(row: Row) -> Any:
        try:
            return work(*[arg(row) for arg in args])
        except Unfit as error:
            raise CypherError(at, str(error)) from error

    return {1: of_one, 2: of_two}.get(len(args), of_any)


def _property(store: Store, name: str, owner: Any) -> Any:
    if type(owner) is Node:
        return store.node_property(owner, name)
    if type(owner) is Edge:
        return store.edge_property(owner, name)
    if owner is not None and type(owner) is not dict:
        raise Unfit(f".{name} needs a node, a relationship or a map, not {kind_of(owner)}")
    return None if owner is None else owner.get(name)


def _any_property(store: Store, name: str, owner: Any) -> Any:
    """Where the owner's kind was not known beforehand, a slip in the name shows only now."""
    if (type(owner) is Node and name not in _NODE_PROPERTIES) or (type(owner) is Edge and name not in EDGE_PROPERTIES):
        names.check_property(Variable(kind_of(owner)), name)
    return _property(store, name, owner)


def _has_label(wanted: frozenset[str], owner: Any) -> bool | None:
    if owner is not None and type(owner) not in (Node, Edge):
        raise Unfit(f"a label needs a node or a relationship, not {kind_of(owner)}")
    return None if owner is None else (owner.label if type(owner) is Node else owner.type) in wanted


def _connected(left: Evaluate, right: Evaluate, decisive: bool) -> Evaluate:
    """AND, which false decides, or OR, which true does."""

    def evaluate(row: Row) -> bool | None:
        if (first := left(row)) is decisive or (second := right(row)) is decisive:
            return decisive
        return None if first is None or second is None else not decisive

    return evaluate


def _case(args: tuple[Expr, ...], scope: Scope) -> Evaluate:
    pairs = zip(args[:-1:2], args[1::2], strict=True)
    branches = [(condition(test, scope), compiled(then, scope)) for test, then in pairs]
    otherwise = compiled(args[-1], scope)

    def evaluate(row: Row) -> Any:
        for test, then in branches:
            if test(row):
                return then(row)
        return otherwise(row)

    return evaluate


def _call(expression: Expr, scope: Scope) -> Evaluate:
    name = expression.detail
    if name in aggregates.NAMES:
        raise Unfit(f"{name}() can stand only among the items of WITH or RETURN, and not inside another aggregate")
    if expression.op == "distinct":
        raise Unfit(f"{name}() cannot take DISTINCT")
    args = [compiled(arg, scope) for arg in expression.args]
    if [(arg.op, arg.op == "subquery" and arg.detail[0]) for arg in expression.args] == [("subquery", "EXISTS")]:
        if name == "exists":
            return args[0]
        if name == "size":
            raise Unfit("size() cannot take a pattern; count it with COUNT { ... }")
    if name == "coalesce" and args:
        return lambda row: next((value for arg in args if (value := arg(row)) is not None), None)
    return _applied(functions.function(name, len(args), scope), args, expression.at)
