"""The sentence that a figure stands in: its names, its other figures, and the lists that they make."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from paperatlas.graph.linked import PaperText
from paperatlas.queries.boards.conditions import Stated
from paperatlas.queries.boards.figure import Figure, grouped

#: How the ids of benchmarks and datasets begin.
DATA_IDS = ("benchmark:", "dataset:")
#: What stands between the items of a list.
_JOINS = re.compile(r"(?: ?\([^()]*\))?(?:,? and |,? or |, | ?/ ?| & )(?:the )?")


class Span(NamedTuple):
    start: int
    end: int
    #: The entities or the result that it names, or a condition's key.
    ids: frozenset[str]


class Sentence:
    """The sentence of one figure. Offsets are those of the paper's text."""

    def __init__(self, figure: Figure, paper: PaperText) -> None:
        self._figure, self._paper, self._text = figure, paper, paper.text
        self._start, self._end = figure.claim.start, figure.claim.end
        self._words = self._text[self._start : self._end]
        self._figures = self._spans(("result:",))
        self._own = next(span for span in self._figures if figure.claim.id in span.ids)
        self._before, self._after = self._text[self._start : self._own.start], self._text[self._own.end : self._end]

    def _spans(self, prefixes: tuple[str, ...], start: int | None = None) -> list[Span]:
        """The mentions of these labels in the sentence, or from `start` to its end."""
        start = self._start if start is None else start
        inside = (m for m in self._paper.mentions if start <= m[0] < self._end and m[2].startswith(prefixes))
        places = grouped(inside, lambda mention: mention[:2])
        longest = {place[0]: Span(*place, frozenset(id for _, _, id in same)) for place, same in places.items()}
        return list(longest.values())

    def _lists(self, spans: Iterable[Span]) -> list[list[Span]]:
        lists: list[list[Span]] = []
        for span in spans:
            if lists and _JOINS.fullmatch(self._text, lists[-1][-1].end, span.start):
                lists[-1].append(span)
            else:
                lists.append([span])
        return lists

    def _list_of(self, span: Span, spans: Iterable[Span]) -> list[Span]:
        return next(items for items in self._lists(spans) if span in items)

    def _partner(self, spans: Sequence[Span]) -> Span | None:
        """In "81 and 92 on A and B", the item that has the figure's place in the nearest list of the same length."""
        own = self._list_of(self._own, self._figures)
        alike = [items for items in self._lists(spans) if len(items) == len(own) > 1]
        if not alike:
            return None
        return min(alike, key=lambda items: distance(own, items))[own.index(self._own)]


def distance(some: Sequence[Span], others: Sequence[Span | Stated]) -> int:
    return max(others[0].start - some[-1].end, some[0].start - others[-1].end)
