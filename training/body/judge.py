"""Fit the judge of roles."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array, vstack
from scipy.special import expit

from paperatlas.extractors.body.judging import JUDGED, Weights
from paperatlas.extractors.body.traits import Traits
from paperatlas.extractors.segmenting import Floats
from paperatlas.records import Extraction
from training.body.corpus import Labels, keys

_MEMBERS, _HIDDEN, _STEPS = 3, 24, 150
#: The L2 penalty on each array of weights.
_PENALTIES = {"hidden": 15.0, "hidden_bias": 0.1, "out": 15.0, "out_bias": 0.0, "words": 0.7}


def targets(paper: Extraction, labels: Labels) -> Floats:
    """[entity, judged role]: 1 where the labels give it that role."""
    wanted = [keys(name for names in labels[role] for name in names) for role in JUDGED]
    return np.array([[bool(keys(entity.forms) & one) for one in wanted] for entity in paper.entities], dtype=np.float32)


def fit_judge(examples: Sequence[tuple[Traits, Floats]]) -> Weights:
    """From each paper's traits and targets. Several networks are fitted, and joined into one that gives their mean."""
    numbers = np.concatenate([traits.numbers for traits, _ in examples])
    words = vstack([traits.words() for traits, _ in examples], format="csr")
    wanted = np.concatenate([wanted for _, wanted in examples])
    members = [_fit(numbers, words, wanted, seed) for seed in range(_MEMBERS)]
    each = {name: [member[name] for member in members] for name in _PENALTIES}
    return {
        "hidden": np.hstack(each["hidden"]),
        "hidden_bias": np.hstack(each["hidden_bias"]),
        "out": np.vstack(each["out"]) / _MEMBERS,
        "out_bias": np.mean(each["out_bias"], axis=0),
        "words": np.mean(each["words"], axis=0),
    }


def _fit(numbers: Floats, words: csr_array, wanted: Floats, seed: int) -> Weights:
    random = np.random.default_rng(seed)
    start = {
        "hidden": random.normal(0, 0.1, (numbers.shape[1], _HIDDEN)),
        "hidden_bias": np.zeros(_HIDDEN),
        "out": random.normal(0, 0.1, (_HIDDEN, len(JUDGED))),
        "out_bias": np.zeros(len(JUDGED)),
        "words": np.zeros((words.shape[1], len(JUDGED))),
    }
    ends = np.cumsum([values.size for values in start.values()])

    def shaped(flat: Floats) -> Weights:
        return {name: part.reshape(start[name].shape) for name, part in zip(start, np.split(flat, ends), strict=False)}

    def flattened(weights: Weights) -> Floats:
        return np.concatenate([weights[name].ravel() for name in start])

    def objective(flat: Floats) -> tuple[float, Floats]:
        value, gradients = _loss(shaped(flat), numbers, words, wanted)
        return value, flattened(gradients)

    return shaped(minimize(objective, flattened(start), jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}).x)


def _loss(weights: Weights, numbers: Floats, words: csr_array, wanted: Floats) -> tuple[float, Weights]:
    """The penalised cross-entropy of `judging.probabilities`, and its gradients."""
    hidden = np.maximum(numbers @ weights["hidden"] + weights["hidden_bias"], 0)
    logits = hidden @ weights["out"] + weights["out_bias"] + words @ weights["words"]
    errors = expit(logits) - wanted
    hidden_errors = np.where(hidden > 0, errors @ weights["out"].T, 0)
    gradients = {
        "hidden": numbers.T @ hidden_errors,
        "hidden_bias": hidden_errors.sum(0),
        "out": hidden.T @ errors,
        "out_bias": errors.sum(0),
        "words": words.T @ errors,
    }
    penalty = sum(_PENALTIES[name] / 2 * np.square(values).sum() for name, values in weights.items())
    value = np.sum(np.logaddexp(0, logits) - wanted * logits) + penalty
    return value, {name: gradients[name] + _PENALTIES[name] * values for name, values in weights.items()}
