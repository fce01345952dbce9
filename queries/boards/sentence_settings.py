"""Which of the conditions in a sentence belong to one of its figures."""

import re
from collections.abc import Sequence

from paperatlas.queries.boards.conditions import Condition, Stated, in_order, stated_in
from paperatlas.queries.boards.figure import grouped
from paperatlas.queries.boards.sentence import DATA_IDS, Sentence, Span, distance

#: What stands between a benchmark's name and a condition that is its own.
_ATTACHES = re.compile(r"(?:'s)?[ (-]*(?:(?:at|in|with|under|of|on|the|an?|dataset|benchmark|resolution) )*")


class SentenceSettings(Sentence):
    def read(self) -> None:
        """Add them to the figure, unless it has a setting of its own."""
        figure = self._figure
        if not any(setting.kind in ("split", "protocol") for setting in figure.claim.settings):
            figure.conditions = in_order([*figure.conditions, *self._conditions()])

    def _conditions(self) -> list[Condition]:
        """Those of the sentence that are this figure's, or else those beside the benchmark's name further up."""
        on = self._figure.on
        named = self._spans(DATA_IDS, start=0)
        last = next((span for span in reversed(named) if on and on.id in span.ids), None)
        found = []
        if last and last.start < self._start:
            found += [s.condition for s in self._stated(last.start, self._start) if self._touches(s, last)]
        stated = [s for s in self._stated(self._start, self._end) if s.is_plain or self._is_split(s, named)]
        for kind, alike in grouped(stated, lambda each: each.condition.kind).items():
            if chosen := self._chosen(alike, named):
                found = [condition for condition in found if condition.kind != kind] + [chosen.condition]
        return found

    def _stated(self, start: int, end: int) -> list[Stated]:
        return [s._replace(start=s.start + start, end=s.end + start) for s in stated_in(self._text[start:end])]

    def _touches(self, stated: Stated, name: Span) -> bool:
        """Whether a condition stands within a name, or right beside it."""
        gap = (name.end, stated.start) if name.start <= stated.start else (stated.end, name.start)
        return gap[0] >= gap[1] or bool(_ATTACHES.fullmatch(self._text, *gap))

    def _is_split(self, stated: Stated, named: Sequence[Span]) -> bool:
        """The word "test" is a split after a benchmark's name or before a metric's."""
        follows = any(0 <= stated.start - name.end <= 2 for name in named)
        return follows or any(name.start == stated.end + 1 for name in self._spans(("metric:",)))

    def _chosen(self, alike: Sequence[Stated], named: Sequence[Span]) -> Stated | None:
        """Which of the sentence's conditions of one kind is this figure's, if any is."""
        on = self._figure.on
        spans = {Span(each.start, each.end, frozenset()): each for each in alike}
        if partner := self._partner(list(spans)):
            return spans[partner]
        owners = {each: {id for name in named if self._touches(each, name) for id in name.ids} for each in alike}
        free = [each for each in alike if not owners[each] or (on and on.id in owners[each])]
        if len({each.condition for each in free}) > 1:
            return self._in_turn(free)
        if not free or owners[free[0]] or free[0].start < self._figures[0].start:
            return next(iter(free), None)
        nearest = min(self._figures, key=lambda figure: distance([figure], [free[0]]))
        return free[0] if nearest in self._list_of(self._own, self._figures) else None

    def _in_turn(self, stated: Sequence[Stated]) -> Stated | None:
        """Where figures and conditions alternate, each figure has the one after it, or each the one before it."""
        before = [each for each in stated if each.start < self._own.start]
        after = [each for each in stated if each.start > self._own.start]
        leads = stated[0].start < self._figures[0].start
        if all(len(items) == 1 for items in self._lists(Span(s.start, s.end, frozenset()) for s in stated)):
            if leads and before and self._figures[-1].start > stated[-1].start:
                return before[-1]
            if not leads and after:
                return after[0]
        self._figure.distrust("its sentence gives several settings")
        return None
