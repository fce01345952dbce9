"""Choose a passage's mentions from the span scores, and gather those of one thing."""

import re
from typing import NamedTuple

import numpy as np

from paperatlas.extractors.features import FIGURE
from paperatlas.extractors.figures import Figure, figures
from paperatlas.extractors.segmenting import Floats, Ints, Passage
from paperatlas.names import abbreviates, name_key

#: Spans below this probability are not worth showing to the relation heads.
_CANDIDATE = 0.15
_OPENING_BRACKET = re.compile(r" ?\(")


class Candidate(NamedTuple):
    """A span of words, its probability of being a mention, and how that divides among the types."""

    first: int
    last: int
    probability: float
    types: Floats


def candidates(span_scores: Floats) -> list[Candidate]:
    """The likeliest spans that do not overlap, in text order. `span_scores` is [word, width, none + types]."""
    probability = 1 - span_scores[:, :, 0]
    firsts, widths = np.nonzero(probability > _CANDIDATE)
    free = [True] * len(span_scores)
    chosen = []
    for i in np.argsort(-probability[firsts, widths], kind="stable"):
        first, width = int(firsts[i]), int(widths[i])
        last = first + width
        if last < len(free) and all(free[first : last + 1]):
            free[first : last + 1] = [False] * (width + 1)
            chosen.append(Candidate(first, last, float(probability[first, width]), span_scores[first, width, 1:]))
    return sorted(chosen, key=lambda candidate: candidate.first)


def passage_figures(passage: Passage) -> list[Figure]:
    return figures(passage.text, *passage.offsets(0, -1))


def items(passage: Passage, mentions: list[Candidate], numbers: list[Figure]) -> Ints:
    """The rows (first word, last word, class) that the relation heads read."""
    rows = [(mention.first, mention.last, int(mention.types.argmax())) for mention in mentions]
    rows += [(*passage.covering(figure.start, figure.end), FIGURE) for figure in numbers]
    return np.array(rows, dtype=np.int64).reshape(-1, 3)


def clusters(passage: Passage, mentions: list[Candidate], same: Floats) -> list[list[int]]:
    """Group mentions by spelling, then join a long form to its abbreviation and what the network calls the same."""
    by_key: dict[str, list[int]] = {}
    forms = [passage.words(mention.first, mention.last) for mention in mentions]
    for i, form in enumerate(forms):
        by_key.setdefault(name_key(form), []).append(i)
    groups = list(by_key.values())
    if len(groups) < 2:
        return groups
    affinity = (same + same.T) / 2
    for i in range(len(mentions) - 1):
        between = passage.text[passage.ends[mentions[i].last] : passage.starts[mentions[i + 1].first]]
        closed = passage.text.startswith(")", passage.ends[mentions[i + 1].last])
        pair = forms[i : i + 2]
        if closed and _OPENING_BRACKET.fullmatch(between) and abbreviates(*sorted(pair, key=len)):
            affinity[i, i + 1] = affinity[i + 1, i] = (1 + affinity[i, i + 1]) / 2
    return _joined(groups, affinity)


def _joined(groups: list[list[int]], affinity: Floats) -> list[list[int]]:
    """Average-link clustering of spellings, where two spellings are as close as their closest mentions."""
    order = [i for group in groups for i in group]
    bounds = np.cumsum([0, *map(len, groups[:-1])])
    close = np.maximum.reduceat(np.maximum.reduceat(affinity[np.ix_(order, order)], bounds, 0), bounds, 1)
    np.fill_diagonal(close, 0)
    members = {i: [i] for i in range(len(groups))}
    owner = list(range(len(groups)))
    for a, b in sorted(np.argwhere(np.triu(close) > 0.5).tolist(), key=lambda pair: -close[pair[0], pair[1]]):
        keep, gone = sorted((owner[a], owner[b]))
        if keep != gone and close[np.ix_(members[keep], members[gone])].mean() > 0.4:
            for i in members[gone]:
                owner[i] = keep
            members[keep] += members.pop(gone)
    return [sorted(i for member in joined for i in groups[member]) for joined in members.values()]
