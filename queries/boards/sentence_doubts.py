"""The signs in a figure's sentence that it is no plain score, or was misread."""

import re
from collections.abc import Sequence

from paperatlas.queries.boards.measures import RELATIVE
from paperatlas.queries.boards.sentence import DATA_IDS, Sentence, Span, distance

IN_PASSING = "a baseline's level, given in passing"
_ABOUT = r"(?:(?:about|nearly|almost|approximately|around|roughly|over|more than|up to|only|an?) |[~≈>] ?)*"
_BOUND = re.compile(
    r"(?:\b(?:below|under|over|above|beyond|(?:less|fewer|more|lower|higher|greater|larger) than|at (?:least|most)|"
    r"exceed\w*|surpass\w*) (?:an? )?|[<>≤≥]=? ?)$"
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
_OF_SOMETHING = re.compile(r" (?:out )?of (?!100\b)|/(?!100\b)\d+ [a-z]+s\b")
_SOLVES = re.compile(rf"\b(?:(?:re)?solv|complet|accomplish|pass|succeed|answer)\w* (?:[oi]n )?{_ABOUT}$")
_COUNTS = re.compile(r" (?!(?:on|in|at|for|with|and|vs|to|from|percent|points)\b)[a-z]")
#: The confidence that a figure needs if its sentence names neither its metric nor its benchmark.
_SURE_OF_A_BARE_FIGURE = 0.6
_IMPROVED_TO = re.compile(
    r"\b(?:improv|boost|rais|lift|increas|elevat)\w* .*\bfrom [\d.]+%? to (?:an? [a-z-]+ )?$|\d ?%? ?(?:→|->) ?$"
)
_PLURAL = re.compile(r"[A-Z]{2}s$| [A-Za-z]+[^\Wsiu]s$")
_THE_BEST = re.compile(
    r"\bthe (?:best|top|strongest|most (?:advanced|capable|powerful))(?:[- ]performing)? (?:[\w-]+ ){0,3}?"
    r"(?:(?:model|system|agent|method)s?|[\w-]*L?LMs?)\b|\b(?:the|with) best\b(?!-of)",
    re.IGNORECASE,
)
_FOR = re.compile(r"(?: [\w@-]+)? (?:for|by) (?:the |an? )?")
_OPENS_BRACKETS = re.compile(r" \((?:[\w.]+, )?")
_AVERAGE = re.compile(r"\baverag")
_OURS = re.compile(r"\b(?:our|the proposed) (?:\S+ )?(?:model|method|approach|agent|system|framework)", re.IGNORECASE)
#: What stands between a figure and the benchmark that it is plainly on.
_IS_ON = re.compile(r"(?: (?!and\b)[\w@-]+){0,3}? on (?:the )?")
_NOUN_PHRASE = re.compile(r"(?:(?! and | while | with )[^,;()])+")
_OTHER_DATA = re.compile(
    r"\b(?:real[- ](?:world|robots?|users?)|in-house|internal|private|proprietary|self-\w+|external|unseen|other|"
    r"out-of-\w+|training (?:set|data)|benchmarks|datasets)\b"
)


class SentenceDoubts(Sentence):
    def read(self) -> None:
        """Give the figure its doubt, if there is one."""
        figure = self._figure
        if figure.claim.kind == "gain" or figure.claim.corrected:
            return
        if why := self._why_relative():
            figure.nature, figure.doubt = RELATIVE, why
        figure.distrust(self._why_inexact() or self._why_another_benchmark() or self._why_another_method())
        figure.distrust(self._why_another_metric() or self._why_in_passing())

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
        if on is None or not on.id.startswith(DATA_IDS):
            return None
        named = self._spans(DATA_IDS)
        following = next((span for span in named if span.start >= self._own.end), None)
        earlier = self._spans(DATA_IDS, start=0)
        partner = self._partner(named or self._list_of(earlier[-1], earlier)) if earlier else None
        if not partner and following and _IS_ON.fullmatch(self._text, self._own.end, following.start):
            partner = following
        if partner:
            return None if on.id in partner.ids else "its sentence seems to put it on another benchmark"
        if self._is_on_something_else(on.id, named):
            return "its sentence seems to put it on other data"
        if _AVERAGE.search(self._words) and _ACROSS_SEVERAL.search(self._words):
            return "an average over several benchmarks"
        if any(on.id in span.ids for span in named) or on.id in self._paper.main:
            return None
        moves_on = _ACROSS_SEVERAL.search(self._words) or _ON_OTHER_DATA.search(self._words)
        is_last_named = earlier and on.id in earlier[-1].ids and not moves_on
        return None if is_last_named else "its sentence does not name the benchmark"

    def _is_on_something_else(self, id: str, named: Sequence[Span]) -> bool:
        """Whether "on" follows the figure, and leads to other data than its benchmark or a split of that."""
        if not (is_on := _IS_ON.match(self._text, self._own.end, self._end)):
            return False
        phrase = _NOUN_PHRASE.match(self._text, is_on.end(), self._end)
        if not phrase or any(id in span.ids and is_on.end() <= span.start <= phrase.end() for span in named):
            return False
        return bool(_OTHER_DATA.search(phrase[0]))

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
            return None if figure.method.id in self._paper.main else "its sentence does not name the method"
        if figure.claim.kind == "score" and _IMPROVED_TO.search(self._before):
            return self._unless_improved_by_the_paper()
        is_a_kind = _is_common_noun(forms[0]) or _PLURAL.search(figure.method.caption)
        return self._unless_the_best("a kind of method, not one method") if is_a_kind else None

    def _unless_improved_by_the_paper(self) -> str | None:
        """In "lifts Owl-7B from 40 to 50", 50 is not that of Owl-7B, but of Owl-7B with what the paper offers."""
        offered = [id for id in self._paper.main if id.startswith("method:")]
        if self._figure.method and self._figure.method.id in offered:
            return None
        names = [self._text[start:end] for start, end, id in self._paper.mentions if id in offered]
        if len(offered) != 1 or not names:
            return "it is of a changed form of its method"
        self._figure.variant = self._figure.variant or f"+ {min(names, key=len)}"
        return None

    def _why_in_passing(self) -> str | None:
        """A baseline's level counts if its method is the rival that the sentence names nearest to it."""
        figure = self._figure
        if figure.claim.kind != "base":
            return None
        rivals = [span for span in self._spans(("method:",)) if span.ids.isdisjoint(self._paper.main)]
        nearest = self._partner(rivals) or next(filter(self._is_tied_to, rivals), None)
        nearest = nearest or min(rivals, key=lambda span: distance([span], [self._own]), default=None)
        is_named = figure.method and nearest and figure.method.id in nearest.ids and not figure.is_at_home
        return None if is_named else IN_PASSING

    def _is_tied_to(self, name: Span) -> bool:
        """As in "50 for OakNet" and "OakNet (7B, 50)"."""
        follows = _FOR.fullmatch(self._text, self._own.end, name.start)
        return bool(follows or _OPENS_BRACKETS.fullmatch(self._text, name.end, self._own.start))

    def _unless_the_best(self, why: str) -> str | None:
        """A sentence such as "The best model reaches 56%" names no method, but gives the figure to beat."""
        best = _THE_BEST.search(self._before, self._before.rfind(";") + 1)
        if best is None or any(self._start + best.end() <= span.start < self._own.start for span in self._figures):
            return why
        self._figure.model = "the best one tested"
        return None

    def _why_another_metric(self) -> str | None:
        if (metric := self._figure.metric) is None:
            return None if self._is_a_bare_score() else "its metric is not named"
        partner = self._partner(self._spans(("metric:",)))
        return "its sentence seems to give it in another metric" if partner and metric.id not in partner.ids else None

    def _is_a_bare_score(self) -> bool:
        """Whether a figure without a metric is a score, and not a share or count of something else."""
        if _OF_SOMETHING.match(self._after):
            return self._figure.claim.unit == "%" and bool(_SOLVES.search(self._before))
        if not _TELLS_A_SCORE.search(self._words) or self._before.rstrip().endswith("="):
            return False
        on = self._figure.on
        if on and any(on.id in span.ids for span in self._spans(DATA_IDS)):
            return not (self._figure.claim.text.isdigit() and _COUNTS.match(self._after))
        return (self._figure.claim.quote.confidence or 0) >= _SURE_OF_A_BARE_FIGURE


def _is_common_noun(form: str) -> bool:
    """Whether a method is written as a common noun: in lower case, or in the plural.

    >>> [_is_common_noun(form) for form in ("frontier models", "LLMs", "fine-tuning", "GPT-4o", "o1", "Atlas")]
    [True, True, True, False, False, False]
    """
    return bool(_PLURAL.search(form)) or (form.islower() and not any(map(str.isdigit, form)))
