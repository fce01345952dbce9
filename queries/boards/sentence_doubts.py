"""The signs in a figure's sentence that it is no plain score, or was misread."""

import re

from paperatlas.queries.boards.measures import RELATIVE
from paperatlas.queries.boards.sentence import DATA_IDS, Sentence, distance

IN_PASSING = "a baseline's level, given in passing"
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
    r"\bthe (?:best|top|strongest|most (?:advanced|capable|powerful))(?:[- ]performing)? (?:[\w-]+ ){0,3}?"
    r"(?:(?:model|system|agent|method)s?|[\w-]*L?LMs?)\b",
    re.IGNORECASE,
)
_AVERAGE = re.compile(r"\baverag")
_OURS = re.compile(r"\b(?:our|the proposed) (?:\S+ )?(?:model|method|approach|agent|system|framework)", re.IGNORECASE)
#: What stands between a figure and the benchmark that it is plainly on.
_IS_ON = re.compile(r"(?: (?!and\b)[\w@-]+){0,3}? on (?:the )?")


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

    def _why_in_passing(self) -> str | None:
        """A baseline's level counts if its method is the rival that the sentence names nearest to it."""
        figure = self._figure
        if figure.claim.kind != "base":
            return None
        rivals = [span for span in self._spans(("method:",)) if span.ids.isdisjoint(self._paper.main)]
        nearest = self._partner(rivals) or min(rivals, key=lambda span: distance([span], [self._own]), default=None)
        is_named = figure.method and nearest and figure.method.id in nearest.ids and not figure.is_at_home
        return None if is_named else IN_PASSING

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


def _is_common_noun(form: str) -> bool:
    """Whether a method is written as a common noun: in lower case, or in the plural.

    >>> [_is_common_noun(form) for form in ("frontier models", "LLMs", "fine-tuning", "GPT-4o", "o1", "Atlas")]
    [True, True, True, False, False, False]
    """
    return bool(_PLURAL.search(form)) or (form.islower() and not any(map(str.isdigit, form)))
