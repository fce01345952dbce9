"""Compile a series of clauses. Each becomes a stage that takes rows and gives rows, lazily where it can."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from paperatlas.queries.cypher.expressions import compiled
from paperatlas.queries.cypher.matching import matching
from paperatlas.queries.cypher.projection import projecting
from paperatlas.queries.cypher.scope import Evaluate, Row, Scope, Stage, Variable
from paperatlas.queries.cypher.syntax import Clause, Match, Projection, Unwind, is_random, names_in
from paperatlas.queries.cypher.tokens import CypherError
from paperatlas.queries.cypher.values import Edge, Node

#: The types of value by which a subquery's answers are remembered, and how many of them are.
_PLAIN, _MOST_REMEMBERED = (Node, Edge, str, int, type(None)), 1_000_000


class Pipeline:
    """Clauses, compiled. The variables of the scope that they start in stay visible throughout."""

    def __init__(self, clauses: Sequence[Clause], scope: Scope) -> None:
        outer = scope.variables
        self._stages: list[tuple[Stage, bool]] = []
        #: The names of the last WITH or RETURN.
        self.columns: list[str] = []
        for clause in clauses:
            if isinstance(clause, Match):
                stage, scope = matching(clause, scope)
            elif isinstance(clause, Unwind):
                stage, scope = _unwinding(clause, scope)
            else:
                stage, scope = projecting(clause, scope)
                self.columns = list(scope.variables)
                scope = replace(scope, variables={**outer, **scope.variables})
            self._stages.append((stage, bool(outer) and isinstance(clause, Projection)))

    def rows(self, start: Row) -> Iterable[Row]:
        rows: Iterable[Row] = [start]
        for stage, drops_outer in self._stages:
            rows = (start | row for row in stage(rows)) if drops_outer else stage(rows)
        return rows


def _unwinding(clause: Unwind, scope: Scope) -> tuple[Stage, Scope]:
    if clause.name in scope.variables:
        raise CypherError(clause.source.at, f"the variable {clause.name} is already defined")
    source, name = compiled(clause.source, scope), clause.name

    def stage(rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            items = source(row)
            for item in items if type(items) is list else [] if items is None else [items]:
                yield {**row, name: item}

    return stage, scope.plus({name: Variable()})


def subquery(word: str, clauses: tuple[Clause, ...], scope: Scope) -> Evaluate:
    """EXISTS, COUNT or COLLECT. It is worked out once for all rows that agree in what it reads of them."""
    read = sorted(names_in(clauses) & scope.variables.keys())
    pipeline = Pipeline(clauses, replace(scope, known={}, variables={name: scope.variables[name] for name in read}))
    repeatable = not is_random(clauses)
    answers: dict[tuple[Any, ...], Any] = {}

    def work(values: tuple[Any, ...]) -> Any:
        rows = pipeline.rows(dict(zip(read, values, strict=True)))
        if word == "COLLECT":
            return [row[pipeline.columns[0]] for row in rows]
        return any(True for _ in rows) if word == "EXISTS" else sum(1 for _ in rows)

    def evaluate(row: Row) -> Any:
        values = tuple(row[name] for name in read)
        if not (repeatable and all(type(value) in _PLAIN for value in values)):
            return work(values)
        if values not in answers:
            if len(answers) == _MOST_REMEMBERED:
                answers.clear()
            answers[values] = work(values)
        return answers[values]

    return evaluate
