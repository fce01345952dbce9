"""How far a claim can be trusted, by logistic regressions over its signs. `training/tables/` fits them."""

import json
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit

from paperatlas.extractors.segmenting import Floats
from paperatlas.extractors.tables.signs import KIND_OF_SLOT, Signs

FILE = "trust.json"
#: What can be wrong with a claim. Each sign has one weight for each.
PARTS = ("score", *KIND_OF_SLOT)


def matrix(rows: list[Signs], names: list[str]) -> Floats:
    """[claim, sign]"""
    return np.array([[signs.get(name, 0) for name in names] for signs in rows], dtype=np.float32).reshape(
        -1, len(names)
    )


@cache
def _weights(folder: Path) -> tuple[list[str], Floats]:
    stored = json.loads((folder / FILE).read_text(encoding="utf-8"))
    return list(stored), np.array(list(stored.values()), dtype=np.float32)


def trust_in(rows: list[Signs], folder: Path) -> list[float]:
    """For each claim, the chance that all its parts are right."""
    names, weights = _weights(folder)
    return [float(chance) for chance in expit(matrix(rows, names) @ weights).prod(axis=1)]
