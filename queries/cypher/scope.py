"""What a name means at one place in a query."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any, NamedTuple

from paperatlas.queries.cypher.store import Store
from paperatlas.queries.cypher.syntax import Expr

#: The value of each variable. What has no name in the query is kept under one that starts with `HIDDEN`.
Row = dict[str, Any]
HIDDEN = "\0"
#: A compiled expression, and a compiled clause.
Evaluate = Callable[[Row], Any]
Stage = Callable[[Iterable[Row]], Iterable[Row]]


class Variable(NamedTuple):
    """What is known of a variable beforehand. `kind` is "a node", "a relationship" and so on, or "" if it is open."""

    kind: str = ""
    #: Of a node: the labels that it can have.
    labels: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Scope:
    store: Store
    parameters: Mapping[str, Any]
    variables: Mapping[str, Variable] = field(default_factory=dict)
    #: Expressions that an earlier step has worked out, and their names in the row: grouping keys and aggregates.
    known: Mapping[Expr, str] = field(default_factory=dict)

    def plus(self, variables: Mapping[str, Variable]) -> "Scope":
        return replace(self, variables={**self.variables, **variables})

    def with_locals(self, *names: str) -> "Scope":
        """The scope inside a list expression, whose own variables hide outer ones."""
        hidden = {Expr("variable", 0, detail=name) for name in names}
        known = {expression: name for expression, name in self.known.items() if hidden.isdisjoint(expression.walk())}
        return replace(self, known=known).plus(dict.fromkeys(names, Variable()))


def suggestion(name: str, names: Iterable[str]) -> str:
    """The end of a message about an unknown name."""
    by_key = {known.lower(): known for known in names}
    return "".join(f"; did you mean {by_key[key]}?" for key in get_close_matches(name.lower(), by_key, 1))
