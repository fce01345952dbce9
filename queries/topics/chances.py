"""How likely each paper is to be on a topic, by a logistic regression on its words.

The papers that stress the topic's words are its seeds. A paper belongs if it is like the seeds, and if it has every
one of the words or something that stands for it.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from paperatlas.graph.words.groups import implied, likeness
from paperatlas.graph.words.index import Index, Scores, worth
from paperatlas.graph.words.terms import joined, single, terms
from paperatlas.queries.ranking import scaled

#: For each column of `traits`. `python -m benchmarks.topics --fit` prints them.
_WEIGHTS = (3.4, 2.68, 2.11, 5.01)
#: What a word is worth in a paper that lacks it, and a pair of words: a missing pair matters less.
_NO_WORD, _NO_PAIR = 0.03, 0.3
#: A seed has this part of the best paper's strength, and counts by this power of it.
_SEED, _SEED_POWER = 0.25, 3
#: A paper that is no seed is a candidate with this part of the seeds' likeness to each other.
_CANDIDATE = 0.3
#: The most that a word is worth where another term stands for it, and the most that relative likeness counts.
_MOST_IMPLIED, _MOST_ALIKE = 0.6, 1.3
#: Added to a likeness before its logarithm is taken.
_LEAST_LIKENESS = 0.005


def chances(index: Index, topic: str) -> dict[str, float]:
    """From 0 to 1, for the papers that have any chance."""
    rows, found = traits(index, topic)
    odds = np.exp(found @ _WEIGHTS)
    return dict(zip((index.papers[row] for row in rows), (odds / (1 + odds)).tolist(), strict=True))


def traits(index: Index, topic: str) -> tuple[NDArray[np.intp], Scores]:
    """The candidates' rows, and for each: 1, its likeness to the seeds, that beside theirs, and its weakest word."""
    own = list(dict.fromkeys(terms(joined(topic))))
    words = single(own)
    held = worth(index.times(words))
    if not held.any():
        return np.zeros(0, np.intp), np.zeros((0, len(_WEIGHTS)))
    pairs = [term for term in own if " " in term] or words
    by_words = np.exp(np.log(held + _NO_WORD) @ _shares(index, words)) * held.any(axis=1)
    strength = scaled(by_words * (_NO_PAIR + worth(index.times(pairs)) @ _shares(index, pairs)))
    seeds = np.where(strength > _SEED, strength**_SEED_POWER, 0)
    alike = likeness(index, seeds)
    relative = alike / (np.average(alike, weights=seeds) or 1)
    rows = np.flatnonzero((seeds > 0) | (relative > _CANDIDATE))
    weakest = np.maximum(held[rows], implied(index, held, rows).clip(max=_MOST_IMPLIED)).min(axis=1)
    columns = [np.ones(len(rows)), np.log(alike[rows] + _LEAST_LIKENESS), relative[rows].clip(max=_MOST_ALIKE), weakest]
    return rows, np.column_stack(columns)


def _shares(index: Index, own: Sequence[str]) -> Scores:
    """Each term's part of their rarity."""
    rarities = np.array(list(index.rarities(own).values()))
    return np.asarray(rarities / rarities.sum())
