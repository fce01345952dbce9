"""Fit the chooser of excerpts."""

import re
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import vstack
from scipy.special import expit

from paperatlas.extractors.body.choosing import all_excerpts, excerpt_features
from paperatlas.extractors.segmenting import Excerpt, Floats
from paperatlas.records import Extraction
from training.body.corpus import Labels

_PENALTY = 1.5


def holders(excerpts: Sequence[Excerpt], labels: Labels) -> Floats:
    """[thing, excerpt]: 1 where the excerpt names a labelled thing."""
    texts = [excerpt.words(0, -1) for excerpt in excerpts]
    things = [names for role, listed in labels.items() if role != "proposes" for names in listed]
    patterns = [re.compile(rf"\b(?i:{'|'.join(map(re.escape, names))})(?!\w)") for names in things]
    found = [[bool(pattern.search(text)) for text in texts] for pattern in patterns]
    return np.array(found, dtype=np.float32).reshape(len(things), len(texts))


def fit_chooser(papers: Sequence[tuple[Extraction, Labels]]) -> Floats:
    """Each labelled thing is shared out among the excerpts that name it, so one that alone names it is worth most."""
    blocks, worths = [], []
    for paper, labels in papers:
        excerpts = all_excerpts(paper)
        held = holders(excerpts, labels)
        blocks.append(excerpt_features(paper, excerpts))
        worths.append((held / held.sum(1, keepdims=True).clip(1)).sum(0).clip(max=1))
    features, worth = vstack(blocks), np.concatenate(worths)

    def loss(weights: Floats) -> tuple[float, Floats]:
        logits = features @ weights
        value = (np.logaddexp(0, logits) - worth * logits).sum() + _PENALTY / 2 * weights @ weights
        return value, features.T @ (expit(logits) - worth) + _PENALTY * weights

    return minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x
