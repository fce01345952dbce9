"""What a figure's sentence adds to it: its conditions, and the signs that it is no plain score or was misread."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from paperatlas.graph.linked import PaperText
from paperatlas.queries.boards.conditions import Condition, Stated, in_order, stated_in
from paperatlas.queries.boards.figure import Figure, grouped
from paperatlas.queries.boards.measures import RELATIVE

_DATA = ("benchmark:", "dataset:")
_ABOUT = r"(?:(?:about|nearly|almost|approximately|around|roughly|over|more than|up to|only|an?) |[~≈>] ?)*"
_BOUND = re.compile(
    r"(?:\b(?:below|under|over|above|beyond|(?:less|fewer|more|lower|higher|greater) than|at (?:least|most)|"
    r"exceed\w*|surpass\w*) (?:an? )?|[<>≤≥] ?)$"
)
_RANGE = re.compile(r"\d%? ?(?:--?|[–—~]|to) ?\+?\d")
_RETAINS = re.compile(rf"\b(?:retain|preserv|maintain|recover|keep|match)\w* {_ABOUT}$")
_OF_A_WHOLE = re.compile(r" of (?:\S+ ){0,5}?(?:performance|accuracy|quality|score|capabilit|gain|gap)")
_CHANGES_BY = re.compile(rf"(?:\b(?:by|(?:gain|improvement|increase|reduction|drop|margin|boost)s? of) {_ABOUT}|\+)$")
_IS_A_CHANGE = re.compile(
    r"(?: (?!and\b|with\b|on\b|while\b|at\b|in\b|using\b)[\w@-]+){0,2}? (?:improvement|gain|increase|reduction|"
    r"drop|boost|higher|lower|better|worse|fewer|less|more|faster|relative|absolute|retention)s?\b"
)
_ACROSS_SEVERAL = re.compile(r"\b(?:across|over|on) (?:[\w-]+ ){0,4}(?:benchmarks|datasets)\b")
_ON_OTHER_DATA = re.compile(r"\bon an? (?:[\w-]+ ){0,3}(?:benchmark|dataset|set|task)\b", re.IGNORECASE)
#: Without one of these, a figure that has no metric may be a share of anything.
_TELLS_A_SCORE = re.compile(
    r"achiev|attain|reach|obtain|scor|perform|improv|boost|rais|increas|surpass|solv|complet|accomplish|result|"
    r"record|state-of-the-art|\bSOTA\b|\bvs\b|→",
    re.IGNORECASE,
)
_PLURAL = re.compile(r"[A-Z]{2}s$| [A-Za-z]+[^\Wsiu]s$")
_THE_BEST = re.compile(
    r"\bthe (?:best|top|strongest|most (?:advanced|capable|powerful))(?:[- ]performing)? (?:[\w-]+ )??"
    r"(?:(?:model|system|agent|method)s?|[\w-]*L?LMs?)\b",
    re.IGNORECASE,
)
_AVERAGE = re.compile(r"\baverag")
_OURS = re.compile(r"\b(?:our|the proposed) (?:\S+ )?(?:model|method|approach|agent|system|framework)", re.IGNORECASE)
#: What stands between the items of a list.
_JOINS = re.compile(r"(?: ?\([^()]*\))?(?:,? and |,? or |, | ?/ ?| & )(?:the )?")
#: What stands between a benchmark's name and a condition that is its own.
_ATTACHES = re.compile(r"(?:'s)?[ (-]*(?:(?:at|in|with|under|of|on|the|an?|dataset|benchmark|resolution) )*")
#: What stands between a figure and the benchmark that it is plainly on.
_IS_ON = re.compile(r"(?: [\w@-]+){0,3}? on (?:the )?")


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

    def read(self) -> None:
        figure = self._figure
        if not any(setting.kind in ("split", "protocol") for setting in figure.claim.settings):
            figure.conditions = in_order([*figure.conditions, *self._conditions()])
        if figure.claim.kind == "gain" or figure.claim.corrected:
            return
        if why := self._why_relative():
            figure.nature, figure.doubt = RELATIVE, why
        figure.distrust(self._why_inexact() or self._why_another_benchmark() or self._why_another_method())
        figure.distrust(self._why_another_metric())

    def _spans(self, prefixes: tuple[str, ...], start: int | None = None) -> list[Span]:
        """The mentions of these labels in the sentence, or from `start` to its end."""
        start = self._start if start is None else start
        inside = (m for m in self._paper.mentions if start <= m[0] < self._end and m[2].startswith(prefixes))
        places = grouped(inside, lambda mention: mention[:2])
        longest = {place[0]: Span(*place, frozenset(id for _, _, id in same)) for place, same in places.items()}
        return list(longest.values())

    def _why_relative(self) -> str | None:
        if self._figure.claim.unit == "%" and (_RETAINS.search(self._before) or _OF_A_WHOLE.match(self._after)):
            return "a share of another score"
        if _CHANGES_BY.search(self._before) or _IS_A_CHANGE.match(self._after):
            return "a difference, not a score"
        return None

    def _why_inexact(self) -> str | None:
        if _RANGE.search(self._figure.claim.text):
            return "a range"
        return "a bound, not a score" if _BOUND.search(self._before) else None

    def _why_another_benchmark(self) -> str | None:
        on = self._figure.on
        if on is None or not on.id.startswith(_DATA):
            return None
        named = self._spans(_DATA)
        following = next((span for span in named if span.start >= self._own.end), None)
        earlier = self._spans(_DATA, start=0)
        partner = self._partner(named or self._list_of(earlier[-1], earlier)) if earlier else None
        if not partner and following and _IS_ON.fullmatch(self._text, self._own.end, following.start):
            partner = following
        if partner:
            return None if on.id in partner.ids else "its sentence seems to put it on another benchmark"
        if _AVERAGE.search(self._words) and _ACROSS_SEVERAL.search(self._words):
            return "an average over several benchmarks"
        if any(on.id in span.ids for span in named) or on.id in self._paper.main:
            return None
        moves_on = _ACROSS_SEVERAL.search(self._words) or _ON_OTHER_DATA.search(self._words)
        is_last_named = earlier and on.id in earlier[-1].ids and not moves_on
        return None if is_last_named else "its sentence does not name the benchmark"

    def _why_another_method(self) -> str | None:
        figure, named = self._figure, self._spans(("method:",))
        if figure.method is None:
            # The score is the paper's own, unless the paper offers the benchmark and tries what others have made.
            tries_others = figure.on and figure.on.id in self._paper.main and not _OURS.search(self._before)
            return self._unless_the_best("its method is not named") if tries_others else None
        if (partner := self._partner(named)) and figure.method.id not in partner.ids:
            if not figure.is_at_home or any(figure.method.id in span.ids for span in self._list_of(partner, named)):
                return "its sentence seems to give it to another method"
            if partner.end < self._own.start and not figure.model:  # what the method was applied to
                figure.model = self._text[partner.start : partner.end]
        if figure.is_at_home:
            return None
        forms = [self._text[span.start : span.end] for span in named if figure.method.id in span.ids]
        if not forms:
            return "its sentence does not name the method"
        is_a_kind = _is_common_noun(forms[0]) or _PLURAL.search(figure.method.caption)
        return self._unless_the_best("a kind of method, not one method") if is_a_kind else None

    def _unless_the_best(self, why: str) -> str | None:
        """A sentence such as "The best model reaches 56%" names no method, but gives the figure to beat."""
        best = _THE_BEST.search(self._before)
        if best is None or any(self._start + best.end() <= span.start < self._own.start for span in self._figures):
            return why
        self._figure.model = "the best one tested"
        return None

    def _why_another_metric(self) -> str | None:
        if (metric := self._figure.metric) is None:
            return None if _TELLS_A_SCORE.search(self._words) else "its metric is not named"
        partner = self._partner(self._spans(("metric:",)))
        return "its sentence seems to give it in another metric" if partner and metric.id not in partner.ids else None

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
        return min(alike, key=lambda items: _distance(own, items))[own.index(self._own)]

    def _conditions(self) -> list[Condition]:
        """Those of the sentence that are this figure's, or else those beside the benchmark's name further up."""
        on = self._figure.on
        named = self._spans(_DATA, start=0)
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
        nearest = min(self._figures, key=lambda figure: _distance([figure], [free[0]]))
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


def _distance(some: Sequence[Span], others: Sequence[Span | Stated]) -> int:
    return max(others[0].start - some[-1].end, some[0].start - others[-1].end)


def _is_common_noun(form: str) -> bool:
    """Whether a method is written as a common noun: in lower case, or in the plural.

    >>> [_is_common_noun(form) for form in ("frontier models", "LLMs", "fine-tuning", "GPT-4o", "o1", "Atlas")]
    [True, True, True, False, False, False]
    """
    return bool(_PLURAL.search(form)) or (form.islower() and not any(map(str.isdigit, form)))
