"""Choose the benchmark or the metric that a table does not name, among those that its paper does."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from paperatlas.extractors.segmenting import Floats
from paperatlas.extractors.tables.candidates import Candidates
from paperatlas.extractors.tables.claims import Claim
from paperatlas.extractors.tables.terms import Term, is_same_name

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


def likeliest(kind: str, index: int, candidates: Candidates, folder: Path) -> Term | None:
    """The likeliest name for table `index`, as a term that has no place in it."""
    choices, features = candidates.with_features(kind, index)
    if not choices:
        return None
    likely = chances(features, _weights(folder)[kind])
    # The forms of one name often stand side by side, as "COCO" and "MS COCO" do, and would part its chance.
    alike = np.array([[is_same_name(one.forms[0], other.forms[0]) for other in choices] for one in choices])
    best = int(likely.argmax())
    chance = float(likely[alike[best]].sum())
    return Term(kind, candidates.usual_form(choices[best]), None, 0, 0, chance) if chance >= SURE_ENOUGH else None


def with_gaps_filled(claims: list[Claim], likeliest_of: Callable[[str], Term | None]) -> list[Claim]:
    """Give a table's claims the benchmark and the metric that none of its headers has."""
    benchmarks = {claim.on for claim in claims}
    # One task gives way to a benchmark, but columns that are several tasks are not all on one.
    is_open = len(benchmarks) == 1 and all(term is None or term.kind == "task" for term in benchmarks)
    if is_open and (on := likeliest_of("data")):
        claims = [replace(claim, on=on) for claim in claims]
    if claims and not any(claim.metric for claim in claims) and (metric := likeliest_of("metric")):
        claims = [replace(claim, metric=metric) for claim in claims]
    return claims
