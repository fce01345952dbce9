"""Choose an excerpt's mentions from the span scores."""

import re
from typing import NamedTuple

import numpy as np

from paperatlas.extractors.features import FIGURE
from paperatlas.extractors.figures import Figure, figures
from paperatlas.extractors.segmenting import Excerpt, Floats, Ints
from paperatlas.markup import nameless_spans

#: Spans below this probability are not worth showing to the relation heads.
_CANDIDATE = 0.15
#: Closing pluses belong to a name, since they make it another: "FooNet++". One between two names does not.
_PLUSES = re.compile(r"(?:\+{1,3}(?![\w+]))?")


class Candidate(NamedTuple):
    """A span of words, its probability of being a mention, and how that divides among the types."""

    first: int
    last: int
    probability: float
    types: Floats


def candidates(excerpt: Excerpt, span_scores: Floats) -> list[Candidate]:
    """The likeliest spans that do not overlap, in text order. `span_scores` is [word, width, none + types].

    A web address or an undefined macro is part of no mention.
    """
    probability = 1 - span_scores[:, :, 0]
    firsts, widths = np.nonzero(probability > _CANDIDATE)
    free = [True] * len(span_scores)
    origin, end = excerpt.offsets(0, -1)
    for start, stop in nameless_spans(excerpt.text[origin:end]):
        first, last = excerpt.covering(origin + start, origin + stop)
        free[first : last + 1] = [False] * (last + 1 - first)
    chosen = []
    for i in np.argsort(-probability[firsts, widths], kind="stable"):
        first, width = int(firsts[i]), int(widths[i])
        if first + width >= len(free):
            continue
        last = first + width + len(_PLUSES.match(excerpt.text, excerpt.ends[first + width])[0])  # type: ignore[index]
        if last < len(free) and all(free[first : last + 1]):
            free[first : last + 1] = [False] * (last + 1 - first)
            chosen.append(Candidate(first, last, float(probability[first, width]), span_scores[first, width, 1:]))
    return sorted(chosen, key=lambda candidate: candidate.first)


def excerpt_figures(excerpt: Excerpt) -> list[Figure]:
    return figures(excerpt.text, *excerpt.offsets(0, -1))


def items(excerpt: Excerpt, mentions: list[Candidate], numbers: list[Figure]) -> Ints:
    """The rows (first word, last word, class) that the relation heads read."""
    rows = [(mention.first, mention.last, int(mention.types.argmax())) for mention in mentions]
    rows += [(*excerpt.covering(figure.start, figure.end), FIGURE) for figure in numbers]
    return np.array(rows, dtype=np.int64).reshape(-1, 3)
