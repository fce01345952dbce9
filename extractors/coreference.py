"""Gather an excerpt's mentions of one thing."""

import re

import numpy as np

from paperatlas.extractors.mentions import Candidate
from paperatlas.extractors.segmenting import Excerpt, Floats
from paperatlas.names import name_key, name_words, stands_for

_OPENING_BRACKET = re.compile(r" ?\(")


def clusters(excerpt: Excerpt, mentions: list[Candidate], same: Floats) -> list[list[int]]:
    """Group mentions by spelling, then join a long form to its abbreviation and what the network calls the same."""
    by_key: dict[str, list[int]] = {}
    forms = [excerpt.words(mention.first, mention.last) for mention in mentions]
    for i, form in enumerate(forms):
        by_key.setdefault(name_key(form), []).append(i)
    groups = list(by_key.values())
    if len(groups) < 2:
        return groups
    affinity = (same + same.T) / 2
    for i in range(len(mentions) - 1):
        between = excerpt.text[excerpt.ends[mentions[i].last] : excerpt.starts[mentions[i + 1].first]]
        closed = excerpt.text.startswith(")", excerpt.ends[mentions[i + 1].last])
        pair = forms[i : i + 2]
        if closed and _OPENING_BRACKET.fullmatch(between) and stands_for(*sorted(pair, key=len)):
            affinity[i, i + 1] = affinity[i + 1, i] = (1 + affinity[i, i + 1]) / 2
    return _joined(groups, affinity, forms)


def _needed(a: str, b: str) -> float:
    """How sure the network must be that two spellings are one thing: the less they have in common, the surer."""
    if stands_for(*sorted((a, b), key=len)):
        return 0.5
    fewer, more = sorted(({word[:5] for word in name_words(form)} for form in (a, b)), key=len)
    if all(any(word[0].isdigit() for word in own) for own in (fewer - more, more - fewer)):
        return 1  # two versions or sizes
    return 0.9 if fewer <= more else 0.98


def _joined(groups: list[list[int]], affinity: Floats, forms: list[str]) -> list[list[int]]:
    """Average-link clustering of spellings, where two spellings are as close as their closest mentions."""
    order = [i for group in groups for i in group]
    bounds = np.cumsum([0, *map(len, groups[:-1])])
    close = np.maximum.reduceat(np.maximum.reduceat(affinity[np.ix_(order, order)], bounds, 0), bounds, 1)
    np.fill_diagonal(close, 0)
    for a, b in np.argwhere(np.triu(close) > 0.2).tolist():
        if close[a, b] < _needed(forms[groups[a][0]], forms[groups[b][0]]):
            close[a, b] = close[b, a] = min(close[a, b], 0.3)
    members = {i: [i] for i in range(len(groups))}
    owner = list(range(len(groups)))
    for a, b in sorted(np.argwhere(np.triu(close) > 0.5).tolist(), key=lambda pair: -close[pair[0], pair[1]]):
        keep, gone = sorted((owner[a], owner[b]))
        if keep != gone and close[np.ix_(members[keep], members[gone])].mean() > 0.4:
            for i in members[gone]:
                owner[i] = keep
            members[keep] += members.pop(gone)
    return [sorted(i for member in joined for i in groups[member]) for joined in members.values()]
