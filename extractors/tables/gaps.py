"""Choose the benchmark or the metric that a table does not name, among those that its paper does."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from paperatlas.extractors.segmenting import Floats
from paperatlas.extractors.tables.candidates import Candidates
from paperatlas.extractors.tables.terms import Term

FILE = "gaps.json"
#: A gap stays open unless one name is this likely. A wrong benchmark is worse than none.
SURE_ENOUGH = 0.4


def chances(features: Floats, weights: Floats) -> Floats:
    """A softmax over the candidates and one more choice, none of them, whose score is 0. The last weight is a bias."""
    odds = np.exp(features @ weights[:-1] + weights[-1])
    return odds / (1 + odds.sum())


@cache
def _weights(folder: Path) -> dict[str, Floats]:
    stored = json.loads((folder / FILE).read_text(encoding="utf-8"))
    return {kind: np.array(weights, dtype=np.float32) for kind, weights in stored.items()}


def filler(kind: str, index: int, candidates: Candidates, folder: Path) -> Term | None:
    """The likeliest name for table `index`, as a term that has no place in it."""
    choices, features = candidates.with_features(kind, index)
    if not choices:
        return None
    likely = chances(features, _weights(folder)[kind])
    best = int(likely.argmax())
    return Term(kind, choices[best].forms[0], None, 0, 0, float(likely[best])) if likely[best] >= SURE_ENOUGH else None
