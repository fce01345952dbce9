"""One reported number on its way to a board."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from paperatlas.graph.reading.results import Claim
from paperatlas.graph.schema import Node
from paperatlas.names import name_key
from paperatlas.queries.boards.benchmarks import Benchmark
from paperatlas.queries.boards.conditions import Condition
from paperatlas.queries.boards.measures import Measure

Key = TypeVar("Key", bound=Hashable)
Item = TypeVar("Item")

#: Far below any printed digit, and far above a float's error.
TINY = 1e-9
#: From this confidence on, a cell's names are taken on the model's word.
SURE = 0.6


@dataclass(eq=False, slots=True)
class Figure:
    """A claim with what has been worked out about it. The steps in `boards.making` fill it in."""

    claim: Claim
    on: Node | None
    metric: Node | None
    method: Node | None
    benchmark: Benchmark | None
    measure: Measure
    #: `SCORES`, or what else it is.
    nature: str
    conditions: tuple[Condition, ...]
    model: str
    variant: str
    #: Whether its paper proposes its method.
    is_at_home: bool
    #: Its `conditions` as its own paper gives them, if it has since moved to a board with others.
    stated: tuple[Condition, ...] | None = None
    #: The key of its board's metric.
    column: str = ""
    #: Where it names no metric: a figure in the one that it is taken to be in.
    measured_like: "Figure | None" = None
    #: What its value is multiplied by to be on its board's scale.
    scale: int = 1
    #: Why it gets no rank, if it gets none.
    doubt: str | None = None
    #: The cell of the same paper that this figure of a sentence repeats.
    repeats: "Figure | None" = None

    @property
    def paper(self) -> str:
        return self.claim.quote.paper

    @property
    def table(self) -> tuple[str, int | None]:
        """Its paper and its table there. All sentences of a paper count as one more table."""
        return self.paper, self.claim.cell and self.claim.cell.table

    @property
    def headers(self) -> str:
        """Those of its cell's row and column, parted by " | "."""
        return self.claim.cell_quote.rpartition(": ")[0]

    @property
    def sides(self) -> list[str]:
        """The headers of its cell's row, and those of its column."""
        return self.headers.split(" | ")

    @property
    def cell_text(self) -> str:
        return self.claim.cell_quote.rpartition(": ")[2].removesuffix(" — ")

    @property
    def caption(self) -> str:
        """That of its cell's table."""
        return self.claim.quote.evidence.removeprefix(self.claim.cell_quote)

    @property
    def labels(self) -> list[str]:
        """All that stands over or beside its cell: the headers of its row, those of its column, and the caption."""
        return [*self.sides, self.caption]

    @property
    def is_sure(self) -> bool:
        return (self.claim.quote.confidence or 0) >= SURE

    @property
    def score(self) -> float:
        return round(self.claim.value * self.scale, 12)

    @property
    def method_name(self) -> str | None:
        return self.method.caption if self.method else self.claim.described_as

    @property
    def entrant(self) -> tuple[str, str, str]:
        """Tells apart the methods of one paper, and their sizes and variants."""
        method = self.method.id if self.method else name_key(self.claim.described_as or "")
        return method, name_key(self.model), name_key(self.variant.replace("-", " minus ").replace("−", " minus "))

    @property
    def setting_key(self) -> tuple[str, ...]:
        return tuple(condition.key for condition in self.conditions)

    @property
    def last_digit(self) -> float:
        """What its last printed digit is worth on its board's scale."""
        return self.scale * 10.0 ** -_decimals(self.claim.text)

    def agrees_with(self, other: "Figure") -> bool:
        """Whether the two are equal but for rounding."""
        return abs(self.score - other.score) <= max(self.last_digit, other.last_digit) / 2 + TINY

    def distrust(self, why: str | None) -> None:
        """The first reason stands. What the user has corrected is not doubted."""
        if not self.claim.corrected:
            self.doubt = self.doubt or why


@lru_cache(maxsize=1 << 14)
def _decimals(printed: str) -> int:
    """
    >>> _decimals("91"), _decimals("91.20%"), _decimals("6.29e-03")
    (0, 2, 5)
    """
    digits, exponent = re.search(r"\.(\d+)", printed), re.search(r"\d[eE][-−](\d+)", printed)
    return (len(digits[1]) if digits else 0) + (int(exponent[1]) if exponent else 0)


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)
