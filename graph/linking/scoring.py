"""The linker's three learned judgements, each a logistic regression over named features."""

import math
from collections.abc import Mapping
from functools import cache

import msgspec

from paperatlas.graph.linking.prior import MODEL

WEIGHTS = MODEL / "weights.json"

Features = dict[str, float]


class Scorer(msgspec.Struct):
    weights: dict[str, float]
    #: The probability from which the answer is yes.
    threshold: float

    def probability(self, features: Mapping[str, float]) -> float:
        logit = sum(self.weights.get(name, 0.0) * value for name, value in features.items())
        return (1 + math.tanh(logit / 2)) / 2


class Model(msgspec.Struct):
    #: Whether two names are one thing: see `likeness`.
    names: Scorer
    #: Whether a name has a certain meaning in a paper: see `senses`.
    senses: Scorer
    #: Whether one thing is a kind of another: see `families`.
    families: Scorer
    #: Words that two names of one thing often differ in, such as "dataset".
    light_words: list[str]


@cache
def model() -> Model:
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=Model)
