"""Neo4j's aggregating functions."""

from collections.abc import Callable, Iterator

from paperatlas.queries.cypher.operators import identity
from paperatlas.queries.cypher.syntax import Expr
from paperatlas.queries.cypher.values import (
    BOOLEAN,
    FLOAT,
    INTEGER,
    NOTHING,
    NULL,
    NUMBERS,
    STRING,
    Unfit,
    Value,
    cast,
    list_of,
    literal,
    require,
    stored,
)

NAMES = ("count", "sum", "avg", "min", "max", "collect", "stdev", "stdevp", "percentilecont", "percentiledisc")


def aggregates_in(expression: Expr) -> Iterator[Expr]:
    return (part for part in expression.walk() if part.op in ("call", "distinct") and part.detail in NAMES)


def aggregate(name: str, distinct: bool, args: list[Value], column: Callable[[str], str]) -> Value:
    """`column` has the grouping step work out one of the engine's aggregates, and gives the name that it gets."""
    if name == "count" and not args:
        return Value(column("count(*)"), INTEGER)
    if len(args) != 1 + name.startswith("percentile"):
        raise Unfit(f"{name}() cannot take {len(args)} arguments")
    value = args[0]

    def over(function: str, code: str = stored(value)) -> str:
        return column(f"{function}({'DISTINCT ' * distinct}{code})")

    if name == "count":
        return Value(over("count", stored(identity(value))), INTEGER)
    if name == "collect":
        return Value(over("collect"), list_of(value.kind), dense=True)
    require(value, f"{name}()", *NUMBERS, *[STRING, BOOLEAN] * (name in ("min", "max")))
    if value.kind == NULL:
        over("count")
        return literal(0) if name == "sum" else NOTHING
    if name == "sum":
        return Value(f"coalesce(CAST({over(name)} AS {'INT64' if value.kind == INTEGER else 'DOUBLE'}), 0)", value.kind)
    if name in ("min", "max", "avg"):
        return Value(over(name), FLOAT if name == "avg" else value.kind)
    numbers = over("collect", cast(value, FLOAT))
    if name.startswith("stdev"):
        return Value(f"neo_deviation({numbers}, {int(name == 'stdev')})", FLOAT)
    if args[1].kind not in NUMBERS or args[1].constant is None or not 0 <= args[1].constant <= 1:
        raise Unfit("a percentile must be a number from 0 to 1, as a literal or a parameter")
    smooth = name == "percentilecont"
    found = Value(f"neo_percentile({numbers}, {cast(args[1], FLOAT)}, {literal(smooth).code})", FLOAT)
    return found if smooth else Value(cast(found, value.kind), value.kind)
