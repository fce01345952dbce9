"""A parsed query. Two expressions are equal if they are written alike, wherever they stand."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple


@dataclass(frozen=True)
class Expr:
    """`op` is an operator as written or a lower-case word; `detail` is a name, a literal's value or the like."""

    op: str
    at: int = field(compare=False)
    args: tuple["Expr", ...] = ()
    detail: Any = None

    def walk(self) -> Iterator["Expr"]:
        """This expression and all inside it, subqueries aside."""
        yield self
        for arg in self.args:
            yield from arg.walk()


class Element(NamedTuple):
    """A node or a relationship of a pattern. `hops` is the range of a variable length, open above if None."""

    name: str | None
    labels: Expr | None
    properties: Expr | None
    where: Expr | None
    direction: str = ""
    hops: tuple[int, int | None] | None = None


class Pattern(NamedTuple):
    """Nodes and relationships in turn. `shortest` is "", "SHORTEST" or "ALL SHORTEST"."""

    name: str | None
    elements: tuple[Element, ...]
    shortest: str = ""


@dataclass(frozen=True)
class Match:
    at: int = field(compare=False)
    patterns: tuple[Pattern, ...]
    where: Expr | None
    optional: bool = False


class Unwind(NamedTuple):
    source: Expr
    name: str


@dataclass(frozen=True)
class Projection:
    """WITH, or RETURN if `final`. `order` holds each key and whether it descends."""

    at: int = field(compare=False)
    final: bool
    distinct: bool
    star: bool
    items: tuple[tuple[str, Expr], ...]
    order: tuple[tuple[Expr, bool], ...] = ()
    skip: Expr | None = None
    limit: Expr | None = None
    where: Expr | None = None


Clause = Match | Unwind | Projection


class Query(NamedTuple):
    """The parts of a UNION, or just one. `distinct` tells UNION from UNION ALL."""

    parts: list[tuple[Clause, ...]]
    distinct: bool


def parts_of(trees: Iterable[Any]) -> Iterator[Any]:
    """These clauses or expressions and all that they are made of, inside subqueries too."""
    for tree in trees:
        yield tree
        if isinstance(tree, Expr | Match | Projection):
            yield from parts_of(vars(tree).values())
        elif isinstance(tree, tuple):
            yield from parts_of(tree)


def names_in(trees: Iterable[Any]) -> set[str]:
    """Every variable that they mention, their own included."""
    parts = list(parts_of(trees))
    in_patterns = {part.name for part in parts if isinstance(part, Element | Pattern) and part.name}
    return in_patterns | {part.detail for part in parts if isinstance(part, Expr) and part.op == "variable"}


def is_random(trees: Iterable[Any]) -> bool:
    """Whether they call rand(), and so may give another answer each time."""
    return any(isinstance(part, Expr) and (part.op, part.detail) == ("call", "rand") for part in parts_of(trees))
