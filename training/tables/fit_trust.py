"""Fit the weights by which a claim is trusted, to what the networks make of papers that they have not seen."""

import math
import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from paperatlas.extractors.tables.interpreting import Interpreter
from paperatlas.extractors.tables.signs import Signs
from paperatlas.extractors.tables.trust import PARTS, matrix
from training.tables.corpus import Sample, samples_of
from training.tables.examples import by_paper
from training.tables.facts import running_text_facts
from training.tables.labels import Label
from training.tables.verdicts import Verdict, verdicts

_PENALTY = 30.0
#: A table's claims are much alike, so a few stand for all.
_CLAIMS_OF_A_TABLE = 24
#: A table weighs as the root of its number of claims, up to this one.
_HEAVIEST_TABLE = 200


class Judged(NamedTuple):
    signs: Signs
    verdict: Verdict
    weight: float


def judged_claims(interpreter: Interpreter, unseen: list[tuple[Label, Sample]]) -> Iterator[Judged]:
    for name, pairs in by_paper(unseen):
        found = running_text_facts(name)
        tables = dict(zip(samples_of(name), interpreter.claims_with_signs(pairs[0][1].paper, found), strict=True))
        for label, sample in pairs:
            scores = [(claim, signs) for claim, signs in tables[sample.id] if not claim.is_cost]
            drawn = random.Random(sample.id).sample(scores, min(len(scores), _CLAIMS_OF_A_TABLE))
            own_verdicts = verdicts(label, sample, [claim for claim, _ in drawn], found)
            for (_, signs), verdict in zip(drawn, own_verdicts, strict=True):
                yield Judged(signs, verdict, math.sqrt(min(len(scores), _HEAVIEST_TABLE)) / len(drawn))


def fit_trust(claims: list[Judged]) -> dict[str, list[float]]:
    """For each sign, its weight for each of `PARTS`."""
    names = sorted({name for claim in claims for name in claim.signs})
    signs = matrix([claim.signs for claim in claims], names)
    is_right = np.array([[bool(part) for part in claim.verdict] for claim in claims])
    counts = np.array([[claim.weight * (part is not None) for part in claim.verdict] for claim in claims])

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        weights = flat.reshape(len(names), len(PARTS))
        logits = signs @ weights
        total = np.sum(counts * (np.logaddexp(0, logits) - is_right * logits)) + _PENALTY / 2 * flat @ flat
        return float(total), (signs.T @ (counts * (expit(logits) - is_right))).ravel() + _PENALTY * flat

    best = minimize(loss, np.zeros(len(names) * len(PARTS)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, best.reshape(len(names), len(PARTS)).round(3).tolist(), strict=True))
