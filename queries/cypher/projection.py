"""Compile WITH and RETURN: group, work out the items, drop repeats, sort, cut, and filter."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from operator import itemgetter
from typing import Any

from paperatlas.queries.cypher.aggregates import Aggregate, Distinct, aggregates_in, maker
from paperatlas.queries.cypher.expressions import compiled, condition, constant, placed
from paperatlas.queries.cypher.scope import HIDDEN, Evaluate, Row, Scope, Stage, Variable
from paperatlas.queries.cypher.syntax import Expr, Projection
from paperatlas.queries.cypher.tokens import CypherError
from paperatlas.queries.cypher.values import LARGEST_INTEGER, Unfit, group_key, sort_key

#: With a LIMIT, rows are sorted this many at a time, and only the first are kept.
SORTED_AT_ONCE = 100_000


def projecting(clause: Projection, scope: Scope) -> tuple[Stage, Scope]:
    """The clause's stage, and the scope after it."""
    items = _items(clause, scope)
    grouping: Stage = iter
    if any(any(aggregates_in(item)) for item in items.values()):
        grouping, scope = _grouping(list(items.values()), [key for key, _ in clause.order], scope)
    values = {name: compiled(item, scope) for name, item in items.items()}
    after = {
        name: scope.variables[item.detail] if item.op == "variable" else Variable() for name, item in items.items()
    }

    # ORDER BY and WHERE see the items, and behind them the variables from before: after DISTINCT, only those kept.
    if clause.distinct:
        kept = {item.detail for item in items.values() if item.op == "variable"}
        known = {item: name for name, item in items.items() if item.op != "variable"}
        scope = replace(scope, variables={name: scope.variables[name] for name in kept}, known=known)
    seen = scope.plus(after)
    keys = [(compiled(key, seen), descending) for key, descending in clause.order]
    test = condition(clause.where, seen) if clause.where else None
    start = _count(clause.skip, scope) if clause.skip else 0
    stop = min(start + _count(clause.limit, scope), LARGEST_INTEGER) if clause.limit else None

    def stage(rows: Iterable[Row]) -> Iterable[Row]:
        rows = _projected(grouping(rows), values, keep_old=bool(keys or test))
        if clause.distinct:
            rows = distinct(rows, list(items))
        if keys:
            rows = _sorted(rows, keys, stop)
        rows = islice(rows, start, stop)
        return filter(test, rows) if test else rows

    return stage, replace(scope, variables=after, known={})


def _items(clause: Projection, scope: Scope) -> dict[str, Expr]:
    named = sorted(name for name in scope.variables if clause.star and not name.startswith(HIDDEN))
    items = {name: Expr("variable", clause.at, detail=name) for name in named}
    for name, item in clause.items:
        if name in items and name not in named:
            raise CypherError(item.at, f"two columns are called {name}; rename one with AS")
        items[name] = item
    if not items and clause.final:
        raise CypherError(clause.at, "* needs a variable to stand for")
    return items


def _count(expression: Expr, scope: Scope) -> int:
    count = constant(expression, scope)
    if type(count) is not int or count < 0:
        raise CypherError(expression.at, "SKIP and LIMIT need an integer of 0 or more")
    return count


def _projected(rows: Iterable[Row], values: dict[str, Evaluate], keep_old: bool) -> Iterator[Row]:
    pairs = list(values.items())
    for row in rows:
        new = row.copy() if keep_old else {}
        for name, value in pairs:
            new[name] = value(row)
        yield new


def distinct(rows: Iterable[Row], columns: list[str]) -> Iterator[Row]:
    seen: set[Hashable] = set()
    for row in rows:
        if (key := tuple([group_key(row[name]) for name in columns])) not in seen:
            seen.add(key)
            yield row


def _sorted(rows: Iterable[Row], keys: list[tuple[Evaluate, bool]], most: int | None) -> Iterator[Row]:
    keyed = ([*(sort_key(key(row)) for key, _ in keys), row] for row in rows)
    kept: list[list[Any]] = []
    while more := list(islice(keyed, None if most is None else max(SORTED_AT_ONCE, len(kept)))):
        kept += more
        for place, (_, descending) in reversed(list(enumerate(keys))):
            kept.sort(key=itemgetter(place), reverse=descending)
        kept = kept[:most]
    yield from map(itemgetter(-1), kept)


def _grouping(items: list[Expr], order: list[Expr], scope: Scope) -> tuple[Stage, Scope]:
    """A stage that gives one row for each group, with its keys and aggregates, and the scope that knows of them."""
    keys = list(dict.fromkeys(item for item in items if not any(aggregates_in(item))))
    calls = list(dict.fromkeys(call for item in [*items, *order] for call in aggregates_in(item)))
    names = {e: e.detail if e.op == "variable" else f"{HIDDEN}{place}" for place, e in enumerate([*keys, *calls])}
    key_values = [compiled(key, scope) for key in keys]
    arguments, makers = zip(*(_aggregate(call, scope) for call in calls), strict=True)
    places = range(len(calls))

    def stage(rows: Iterable[Row]) -> Iterator[Row]:
        groups: dict[Hashable, tuple[list[Any], list[Aggregate]]] = {}
        if not keys:
            groups[()] = [], [make() for make in makers]
        try:
            for row in rows:
                values = [value(row) for value in key_values]
                if (group := groups.get(key := tuple(map(group_key, values)))) is None:
                    groups[key] = group = values, [make() for make in makers]
                for place in places:
                    if (argument := arguments[place](row)) is not None:
                        group[1][place].add(argument)
            for values, aggregates in groups.values():
                for place in places:
                    values.append(aggregates[place].result())
                yield dict(zip(names.values(), values, strict=True))
        except Unfit as error:
            raise CypherError(calls[place].at, str(error)) from error

    variables = {key.detail: scope.variables[key.detail] for key in keys if key.op == "variable"}
    return stage, replace(
        scope, variables=variables, known={e: name for e, name in names.items() if e.op != "variable"}
    )


def _aggregate(call: Expr, scope: Scope) -> tuple[Evaluate, Callable[[], Aggregate]]:
    """What an aggregate takes from each row, and what makes one for each group."""
    if not call.args and call.detail != "count":
        raise CypherError(call.at, f"{call.detail}() cannot take 0 arguments")
    with placed(call.at):
        make = maker(call.detail, [constant(arg, scope) for arg in call.args[1:]])
    argument = compiled(call.args[0], scope) if call.args else lambda row: True
    return argument, partial(Distinct, make) if call.op == "distinct" else make
