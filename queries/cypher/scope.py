"""What a name means at one place in a query, and what the whole translation shares."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from itertools import count
from typing import Any

from paperatlas.queries.cypher.syntax import Expr
from paperatlas.queries.cypher.values import Value


@dataclass(frozen=True)
class Scope:
    parameters: Mapping[str, Any]
    variables: Mapping[str, Value] = field(default_factory=dict)
    #: Expressions that an earlier step has worked out: grouping keys, aggregates, and the columns to sort by.
    known: Mapping[Expr, Value] = field(default_factory=dict)
    #: Inside a branch of CASE, which the engine works out even for the rows that do not take it.
    guarded: bool = False
    warnings: list[str] = field(default_factory=list)
    _numbers: Iterator[int] = field(default_factory=count)

    def fresh(self) -> str:
        """A name for the engine. Users' own would not do: it ignores their case, and reserves other words."""
        return f"v{next(self._numbers)}"

    def plus(self, variables: Mapping[str, Value]) -> "Scope":
        return replace(self, variables={**self.variables, **variables})

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)


def suggestion(name: str, names: Iterable[str]) -> str:
    """The end of a message about an unknown name."""
    by_key = {known.lower(): known for known in names}
    return "".join(f"; did you mean {by_key[key]}?" for key in get_close_matches(name.lower(), by_key, 1))
