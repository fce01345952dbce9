"""Fit a logistic regression, and choose its threshold by cross-validation."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from paperatlas.graph.linking.scoring import Features, Scorer

FOLDS = 5
#: A feature gets a weight if it comes with so many different names.
LEAST_NAMES = 3
#: The weight of the L2 penalty.
PENALTY = 0.4
#: A light word is one that at least so many pairs of one thing differ in, and this share of all the pairs that do.
LIGHT_PAIRS = 3
LIGHT_SHARE = 0.35
_WORD_CHANGE = re.compile(r"words? (.*)|added (\w+) last|(\w+) after [A-Z]\w+")

Vector = NDArray[np.float64]


class Example(NamedTuple):
    features: Features
    answer: bool
    #: The name that it is about. Examples about one name are not independent.
    about: str


def fit(title: str, examples: Sequence[Example], threshold: float) -> Scorer:
    """Prints the precision and recall that cross-validation gives at this threshold."""
    names = _recurring(examples, LEAST_NAMES)
    column = {name: number for number, name in enumerate(names)}
    cells = [
        (value, row, column[name])
        for row, example in enumerate(examples)
        for name, value in example.features.items()
        if name in column
    ]
    values, rows, columns = zip(*cells, strict=True)
    x = csr_array((np.array(values, dtype=float), (rows, columns)))
    y = np.array([example.answer for example in examples], dtype=float)
    fold = np.array([crc32(example.about.encode()) % FOLDS for example in examples])
    held_out = np.zeros(len(y))
    for number in range(FOLDS):
        held_out[fold == number] = expit(x[fold == number] @ _weights(x[fold != number], y[fold != number]))
    right = y[held_out >= threshold]
    print(f"{title}: {len(y)} examples, precision {right.mean():.1%}, recall {right.sum() / y.sum():.1%}")
    weights = zip(names, _weights(x, y).round(2).tolist(), strict=True)
    return Scorer({name: weight for name, weight in weights if abs(weight) >= 0.1}, threshold)


def _recurring(examples: Iterable[Example], least: int) -> list[str]:
    """The features that come with at least so many different names."""
    seen = Counter(name for name, _ in {(name, example.about) for example in examples for name in example.features})
    return sorted(name for name, count in seen.items() if count >= least)


def _weights(x: csr_array, y: Vector) -> Vector:
    def loss(weights: Vector) -> tuple[float, Vector]:
        logits = x @ weights
        value = (np.logaddexp(0, logits) - y * logits).sum() + PENALTY * weights @ weights / 2
        return value, x.T @ (expit(logits) - y) + PENALTY * weights

    return np.asarray(minimize(loss, np.zeros(x.shape[1]), jac=True, method="L-BFGS-B").x)


def light_words(examples: Sequence[Example]) -> list[str]:
    """The words whose coming, going or exchange often leaves a thing what it was."""
    same = [example for example in examples if example.answer]
    times_same = Counter(name for example in same for name in example.features)
    times_seen = Counter(name for example in examples for name in example.features)
    light = (name for name in _recurring(same, LIGHT_PAIRS) if times_same[name] >= LIGHT_SHARE * times_seen[name])
    changes = filter(None, map(_WORD_CHANGE.fullmatch, light))
    return sorted({word for change in changes for word in " ".join(change.groups("")).split() if len(word) > 1})
