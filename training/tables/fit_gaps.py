"""Fit the weights by which a table's missing benchmark or metric is chosen."""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from paperatlas.extractors.network import shared_network
from paperatlas.extractors.segmenting import Floats
from paperatlas.extractors.tables.candidates import Candidates
from paperatlas.extractors.tables.claims import claims_of
from paperatlas.extractors.tables.context import context_of
from paperatlas.extractors.tables.interpreting import Interpreter
from paperatlas.extractors.tables.lexicon import Lexicon
from paperatlas.extractors.tables.terms import is_same_name
from paperatlas.extractors.tables.usage import usage_of
from training.tables.corpus import Sample, paper_of, samples_of
from training.tables.examples import by_paper, labelled_tagging
from training.tables.facts import running_text_facts
from training.tables.labels import Label, places
from training.tables.names import table_uses, without
from training.tables.sheets import setup_of

_PENALTY = 1.0


class Gap(NamedTuple):
    """The candidates for one gap, and which of them are right. None may be."""

    features: Floats
    right: NDArray[np.bool_]


def labelled_gaps(
    interpreter: Interpreter, lexicon: Lexicon, labelled: list[tuple[Label, Sample]]
) -> dict[str, list[Gap]]:
    """For each kind, the labelled tables whose cells lack it. The lexicon has counted these tables."""
    found_gaps: dict[str, list[Gap]] = {"data": [], "metric": []}
    for name, pairs in by_paper(labelled):
        paper, found = pairs[0][1].paper, running_text_facts(name)
        unseen = without(lexicon, table_uses(label for label, _ in pairs)[paper_of(name)])
        taggings = interpreter.taggings(paper, usage_of(paper, found))
        candidates = Candidates(paper, found, taggings, list(map(claims_of, taggings)), unseen, shared_network())
        for (label, sample), kind in product(pairs, found_gaps):
            if gap := _gap(kind, label, sample, candidates):
                found_gaps[kind].append(gap)
    return found_gaps


def _gap(kind: str, label: Label, sample: Sample, candidates: Candidates) -> Gap | None:
    id, paper, table = sample
    tagging = labelled_tagging(label, table)
    if not tagging.results or any(term.cell and term.kind.replace("cost", "metric") == kind for term in tagging.terms):
        return None
    choices, features = candidates.with_features(kind, list(samples_of(id.split()[0])).index(id))
    # A table with several benchmarks that its headers do not tell apart has no one right answer.
    wanted = label.terms.get(kind, [])
    right = [len(wanted) == 1 and any(is_same_name(form, wanted[0]) for form in one.forms) for one in choices]
    # Where the label names nothing, a candidate that was not on the sheet may still be right.
    sheet = " ".join([*context_of(table, paper), paper.abstract, setup_of(paper), table.caption])
    judged = [bool(wanted) or any(places(form, sheet) for form in one.forms) for one in choices]
    return Gap(features[judged], np.array(right)[judged]) if any(judged) else None


def fit_gaps(examples: list[Gap]) -> list[float]:
    """Maximise the chance of the right candidates, or of none where none is right."""
    inputs = [np.column_stack([gap.features, np.ones(len(gap.features))]) for gap in examples]

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        total, gradient = _PENALTY * weights[:-1] @ weights[:-1], np.append(2 * _PENALTY * weights[:-1], 0)
        for rows, gap in zip(inputs, examples, strict=True):
            odds = np.exp(rows @ weights)
            total += np.log1p(odds.sum())
            gradient += odds @ rows / (1 + odds.sum())
            if gap.right.any():
                total -= np.log(odds[gap.right].sum())
                gradient -= odds[gap.right] @ rows[gap.right] / odds[gap.right].sum()
        return float(total), gradient

    return minimize(loss, np.zeros(inputs[0].shape[1]), jac=True, method="L-BFGS-B").x.round(4).tolist()
