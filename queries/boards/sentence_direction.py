"""Which way a metric improves, by what sentences claim for their figures."""

import re
from collections.abc import Iterator, Sequence

from paperatlas.queries.boards.figure import Figure

#: The words with which a paper claims to have moved a metric.
_MOVES = {
    "lower": r"reduc\w+|lower\w*|cut\w*|decreas\w+|slash\w+|lowest",
    "higher": r"rais\w+|increas\w+|boost\w*|lift\w*|doubl\w+|high(?:er|est)?",
}
_BEFORE_THE_NAME = r"(?: (?!(?:and|while|with|by|at)\b)[\w-]+){0,3}? "
_ACHIEVES = r"\b(?:achiev|attain|reach)\w*"
#: No paper calls more than this percentage of a bad thing its achievement.
_HALF = 50


def claimed_way(figures: Sequence[Figure]) -> str | None:
    """The way that all signs agree on. `figures` are on one board."""
    sentences = [figure for figure in figures if not figure.claim.cell]
    ways = {way for figure in sentences for way in _signs(figure, sentences)}
    return ways.pop() if len(ways) == 1 else None


def _signs(figure: Figure, others: Sequence[Figure]) -> Iterator[str]:
    """A paper's own method beats the baselines of its sentence, and moves a metric the right way."""
    claim, sentence = figure.claim, figure.claim.quote.evidence
    if claim.kind == "base" or figure.doubt or (figure.method and not figure.is_at_home):
        return
    for other in others:
        is_beside = (other.paper, other.claim.start) == (figure.paper, claim.start)
        if is_beside and other.claim.kind == "base" and other.score != figure.score:
            yield "higher" if figure.score > other.score else "lower"
    if figure.metric:
        names = "|".join(map(re.escape, [figure.metric.caption, *figure.metric.properties["aliases"]]))
        for way, words in _MOVES.items():
            if re.search(rf"\b(?:{words}){_BEFORE_THE_NAME}(?:{names})s?\b", sentence, re.IGNORECASE):
                yield way
    if claim.unit == "%" and claim.value > _HALF and re.search(rf"{_ACHIEVES}.*{re.escape(claim.text)}", sentence):
        yield "higher"
