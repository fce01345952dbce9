"""The network's inputs, built in the same way for training and for use."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from paperatlas.extractors.segmenting import Excerpt, Ints
from paperatlas.records import ENTITY_TYPES

#: The most words in a mention.
MAX_WIDTH = 14
#: Items are mentions, whose class is the index of their type, and figures, whose class is this.
FIGURE = len(ENTITY_TYPES)
SHAPES = 16
PAIR_FEATURES = 65
#: The channels of the network's answer for a pair (item, mention).
SAME, LINKS, SLOTS = 0, slice(1, 3), slice(3, 6)

_WORD_GAPS = np.array([-64, -32, -16, -10, -7, -5, -3, -2, -1, 0, 1, 2, 3, 4, 6, 8, 11, 17, 33, 65])
_BENCHMARK, _DATASET = ENTITY_TYPES.index("Benchmark"), ENTITY_TYPES.index("Dataset")


class Tokens(NamedTuple):
    """An excerpt in the encoder's vocabulary, with each word's first and last token."""

    ids: Ints
    shapes: Ints
    first: Ints
    last: Ints


def tokenize(excerpt: Excerpt, tokenizer: Tokenizer) -> Tokens:
    """Tokenise an excerpt. `shapes` gives an uncased encoder the letter case and the spacing that it cannot see."""
    base = excerpt.starts[0]
    encoding = tokenizer.encode(excerpt.words(0, -1))
    ids = np.array(encoding.ids, dtype=np.int64)
    offsets = np.array(encoding.offsets[1:-1], dtype=np.int64).reshape(-1, 2) + base
    first = np.minimum(offsets[:, 1].searchsorted(excerpt.starts, "right") + 1, len(ids) - 1)
    last = np.maximum(offsets[:, 0].searchsorted(excerpt.ends), first)
    spans = zip(excerpt.starts.tolist(), excerpt.ends.tolist(), strict=True)
    word_shapes = 2 * np.array([_shape(excerpt.text[start:end]) for start, end in spans], dtype=np.int64)
    word_shapes[1:] += excerpt.starts[1:] == excerpt.ends[:-1]
    shapes = np.zeros_like(ids)
    shapes[1:-1] = word_shapes[np.minimum(excerpt.ends.searchsorted(offsets[:, 1]), len(excerpt) - 1)]
    return Tokens(ids, shapes, first, last)


@lru_cache(maxsize=1 << 16)
def _shape(word: str) -> int:
    if word.isalpha():
        return 1 if word.islower() else 3 if word.isupper() else 2 if word.istitle() else 4
    return 5 if word.isdigit() else 6 if word.isalnum() else 7


def pair_features(items: Ints, sentence: Ints) -> Ints:
    """How each item stands to each mention, as five indexes into one embedding table.

    `items` has a row (first word, last word, class) for each mention, then for each figure. The ranks within a
    sentence are there to line up "1 and 2 on A and B, respectively".
    """
    first, last = items[:, 0], items[:, 1]
    kind = np.where(items[:, 2] == _BENCHMARK, _DATASET, items[:, 2])
    in_sentence = sentence[first]
    before = first[None, :] < first[:, None]
    alike = kind[None, :] == kind[:, None]
    peers = alike & (in_sentence[None, :] == in_sentence[:, None])
    order, rank, rank_from_end = before.sum(1), (before & peers).sum(1), (before.T & peers).sum(1)
    alike_before = before.astype(np.float32) @ alike.astype(np.float32)
    gap = np.where(before, last[None, :] - first[:, None], first[None, :] - last[:, None])

    def difference(values: Ints, limit: int) -> Ints:
        return np.clip(values[None, :] - values[:, None], -limit, limit) + limit

    features = np.stack(
        [
            _WORD_GAPS.searchsorted(gap, "right"),
            21 + difference(order, 6),
            34 + difference(in_sentence, 3),
            41 + np.clip(alike_before.diagonal()[None, :] - alike_before, -4, 3).astype(np.int64) + 4,
            49 + 4 * (difference(rank, 1)) + difference(rank_from_end, 1),
        ],
        axis=-1,
    )
    return features[:, : np.count_nonzero(items[:, 2] != FIGURE)]
