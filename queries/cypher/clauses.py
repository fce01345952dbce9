"""Translate a query, clause by clause."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from paperatlas.queries.cypher.aggregates import aggregate, aggregates_in
from paperatlas.queries.cypher.expressions import condition, placed, translate
from paperatlas.queries.cypher.patterns import translate_match
from paperatlas.queries.cypher.scope import Scope
from paperatlas.queries.cypher.syntax import Clause, Expr, Match, Projection, Unwind
from paperatlas.queries.cypher.tokens import CypherError
from paperatlas.queries.cypher.values import (
    BOOLEAN,
    EDGE,
    INTEGER,
    NODE,
    NOTHING,
    NULL,
    NUMBERS,
    STRING,
    Kind,
    Value,
    item_kind,
    list_of,
    stored,
)


class Statement(NamedTuple):
    """Code for the engine, and for each of the answer's columns its place in the engine's rows and its kind."""

    code: str
    columns: dict[str, tuple[int, Kind]]


class _Columns:
    """The columns of one WITH or RETURN. The engine confuses two columns of the same code, so they share one."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self.names: dict[str, str] = {}

    def add(self, code: str) -> str:
        return self.names.setdefault(code, code if re.fullmatch(r"v\d+", code) else self._scope.fresh())

    def name_of(self, value: Value) -> str:
        if value.kind == EDGE and value.optional:  # an unmatched edge still has an end, by which the engine would group
            return self.add(f"(CASE WHEN id({value.code}) IS NOT NULL THEN {value.code} END)")
        return self.add(stored(value))

    def keep(self, value: Value) -> Value:
        name = self.name_of(value)
        if value.kind == NULL or value.constant is not None:
            return value
        return replace(value, ends=None) if name == value.code else Value(name, value.kind, dense=value.dense)

    def __str__(self) -> str:
        return ", ".join(code if code == name else f"{code} AS {name}" for code, name in self.names.items())


def translate_clauses(clauses: list[Clause], scope: Scope) -> Statement:
    writer = _Writer(scope)
    for clause in clauses:
        if isinstance(clause, Match):
            writer.match(clause)
        elif isinstance(clause, Unwind):
            writer.unwind(clause)
        else:
            writer.project(clause)
    return Statement("\n".join(writer.lines), writer.answer)


class _Writer:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self.lines: list[str] = []
        self.answer: dict[str, tuple[int, Kind]] = {}
        #: Whether an ORDER BY lies behind, and whether a later step may have undone its order.
        self._sorted = self._shuffled = False

    def match(self, clause: Match) -> None:
        code, self._scope = translate_match(clause, self._scope, condition)
        # The engine merges two clauses in a row. That lets single edges meet, but gives a path search its ends.
        if self.lines and self.lines[-1].startswith("MATCH") and ":Edge]" in code:
            self.lines.append("WITH *")
        self.lines.append(code)
        self._shuffled = self._sorted

    def unwind(self, clause: Unwind) -> None:
        if clause.name in self._scope.variables:
            raise CypherError(clause.source.at, f"the variable {clause.name} is already defined")
        items, name = translate(clause.source, self._scope), self._scope.fresh()
        with placed(clause.source.at):
            kind = NULL if items.kind == NULL else item_kind(items, "UNWIND")
        self.lines.append(f"UNWIND {'CAST(NULL AS BOOL[])' if items.kind == NULL else items.code} AS {name}")
        self._scope = self._scope.plus({clause.name: NOTHING if kind == NULL else Value(name, kind)})

    def project(self, clause: Projection) -> None:
        items = self._items(clause)
        scope, grouped = self._scope, any(any(aggregates_in(item)) for item in items.values())
        if grouped:
            scope = self._group(list(items.values()), clause)
        values = {name: translate(item, scope) for name, item in items.items()}
        if clause.distinct or clause.order or clause.where:
            values, scope = self._widen(clause, items, values, scope)
        if self._shuffled and not clause.order and (clause.skip or clause.limit or (clause.final and not grouped)):
            self._warn_of_order()
        columns = _Columns(scope)
        kept = {name: columns.keep(value) for name, value in values.items()}
        test = f" WHERE {columns.add(condition(clause.where, scope))} = true" if clause.where else ""
        self.lines.append(f"{'RETURN' if clause.final else 'WITH'} {columns}{self._paging(clause, scope)}{test}")
        places = list(columns.names.values())
        self.answer = {name: (places.index(columns.name_of(value)), value.kind) for name, value in values.items()}
        self._scope = replace(scope, variables=kept, known={})

    def _items(self, clause: Projection) -> dict[str, Expr]:
        named = sorted(name for name in self._scope.variables if clause.star and not name.startswith("`"))
        items = {name: Expr("variable", clause.at, detail=name) for name in named}
        for name, item in clause.items:
            if items.setdefault(name, item) is not item and name not in named:
                raise CypherError(item.at, f"two columns are called {name}; rename one with AS")
            items[name] = item
        if not items:
            raise CypherError(clause.at, "* needs a variable to stand for")
        return items

    def _group(self, items: list[Expr], clause: Projection) -> Scope:
        """Work out the keys and the aggregates in a step of their own; the engine cannot mix them with more."""
        scope = self._scope
        columns = _Columns(scope)
        known = {item: columns.keep(translate(item, scope)) for item in items if not any(aggregates_in(item))}
        if self._sorted and not known:  # else the engine drops the ORDER BY, even one that has a LIMIT
            self.lines.append(f"UNWIND [1] AS {scope.fresh()}")
        variables = {key.detail: value for key, value in known.items() if key.op == "variable"}
        for call in (call for item in [*items, *(key for key, _ in clause.order)] for call in aggregates_in(item)):
            if call.detail == "collect" and self._shuffled:
                self._warn_of_order()
            args = [translate(arg, scope) for arg in call.args]
            with placed(call.at):
                known[call] = aggregate(call.detail, call.op == "distinct", args, columns.add)
        self.lines.append(f"WITH {columns}")
        self._shuffled = self._sorted
        return replace(scope, variables=variables, known={k: v for k, v in known.items() if k.op != "variable"})

    def _widen(
        self, clause: Projection, items: dict[str, Expr], values: Mapping[str, Value], scope: Scope
    ) -> tuple[dict[str, Value], Scope]:
        """Work out the items, and keep beside them what ORDER BY and WHERE may see of the scope before."""
        columns = _Columns(scope)
        kept = {name: columns.keep(value) for name, value in values.items()}
        variables = {item.detail: kept[name] for name, item in items.items() if item.op == "variable"}
        known = {item: kept[name] for name, item in items.items() if item.op != "variable"}
        if not clause.distinct:
            variables |= {name: columns.keep(value) for name, value in scope.variables.items()}
            known |= {key: columns.keep(value) for key, value in scope.known.items()}
        self.lines.append(f"WITH {'DISTINCT ' * clause.distinct}{columns}")
        self._shuffled |= self._sorted and clause.distinct
        return kept, replace(scope, variables=variables | kept, known=known)

    def _paging(self, clause: Projection, scope: Scope) -> str:
        keys: dict[str, bool] = {}
        for key, descending in clause.order:
            if (value := translate(key, scope)).kind != NULL and value.constant is None:
                keys.setdefault(_sort_key(value, key.at), descending)
        code = f" ORDER BY {', '.join(key + ' DESC' * down for key, down in keys.items())}" * bool(keys)
        if keys:
            self._sorted, self._shuffled = True, False
        if clause.skip or (keys and not (clause.limit or clause.final)):  # the engine sorts in WITH only to page
            code += f" SKIP {_count(clause.skip, scope) if clause.skip else 0}"
        return code + (f" LIMIT {_count(clause.limit, scope)}" if clause.limit else "")

    def _warn_of_order(self) -> None:
        self._scope.warn(
            "the embedded engine does not keep an order through MATCH, DISTINCT or grouping; "
            "if the order matters, repeat ORDER BY after them"
        )


def _sort_key(value: Value, at: int) -> str:
    if value.kind in (*NUMBERS, STRING, BOOLEAN):
        return value.code
    if value.kind == list_of(STRING):
        return f"list_to_string('\\u0001', {value.code})"
    hint = "a property, such as n.id" if value.kind in (NODE, EDGE) else "one of its items or its size"
    raise CypherError(at, f"cannot sort by {value.kind}; sort by {hint}")


def _count(expression: Expr, scope: Scope) -> int:
    value = translate(expression, scope)
    if value.kind != INTEGER or value.constant is None or value.constant < 0:
        raise CypherError(expression.at, "SKIP and LIMIT need an integer of 0 or more, as a literal or a parameter")
    return min(int(value.constant), 2**31 - 1)
