"""Tune an exported model's thresholds and confidences:  python -m training.calibrate [FOLDER]

FOLDER is by default the package's model.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, replace
from hashlib import blake2b
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from paperatlas.extractors.network import Network
from paperatlas.extractors.scores import Reading
from paperatlas.extractors.settings import MODEL
from paperatlas.extractors.threads import in_threads, usable_cores
from training import corpus
from training.evaluate import UNTUNED, f1, judged, predictions
from training.examples import first_excerpt

#: The row of the scorer that each threshold is tuned for, in the order of tuning.
_TUNED_FOR = {
    "entity": "entities",
    "phrase": "entities",
    "role": "roles",
    "main": "main",
    "link": "links",
    "result": "values",
}
_GRID = (0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6)
_PHRASE_GRID = (0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
#: Thresholds this near the best F1 count as equal. Of those, results take the highest, since a wrong number misleads,
#: and entities the lowest, since a name that is missing cannot be found.
_TIE = 0.5


def calibrate(folder: Path, abstracts: int | None = None) -> None:
    """Write the folder's settings.json, from so many abstracts of each split that it reads. None is all."""
    network = Network(folder)
    golds, rich = (corpus.labelled(split)[:abstracts] for split in ("tune", "figures-held-out"))
    readings = _readings(network, golds)
    settings = UNTUNED
    for fact, row in _TUNED_FOR.items():
        grid = _PHRASE_GRID if fact == "phrase" else _GRID
        tried = [replace(settings, thresholds={**settings.thresholds, fact: value}) for value in grid]
        scores = [f1(golds, predictions(golds, readings, one))[row] for one in tried]
        # Two hundred abstracts give a bumpy curve, so each point is averaged with its neighbours.
        smooth = np.convolve(scores, [0.25, 0.5, 0.25], "valid")
        equal = 1 + np.flatnonzero(smooth >= smooth.max() - _TIE)
        settings = tried[{"result": equal[-1], "entity": equal[0]}.get(fact, 1 + smooth.argmax())]
    predicted = predictions(golds, readings, settings)
    outcomes: dict[str, list[tuple[list[float], bool]]] = defaultdict(list)
    for fact, confidence, right in judged(golds, predicted):
        outcomes[fact].append((confidence, right))
    # The tuning batches alone have too few results to tell a sure one from a doubtful one.
    for fact, confidence, right in judged(rich, predictions(rich, _readings(network, rich), settings)):
        if fact == "result":
            outcomes[fact].append((confidence, right))
    calibration = {**UNTUNED.calibration, **{fact: _platt(found) for fact, found in outcomes.items()}}
    weights = b"".join(path.read_bytes() for path in sorted(folder.glob("*.onnx")))
    version = blake2b(weights + repr(settings.thresholds).encode(), digest_size=4).hexdigest()
    settings = replace(settings, version=version, calibration=calibration)
    (folder / "settings.json").write_text(json.dumps(asdict(settings), indent=2) + "\n", encoding="utf-8")
    print(settings.thresholds, f1(golds, predicted))


def _readings(network: Network, golds: Sequence[corpus.JsonObject]) -> list[list[Reading]]:
    excerpts = (first_excerpt(gold["abstract"]) for gold in golds)
    return [[reading] if reading else [] for reading in in_threads(network.read, excerpts, usable_cores())]


def _platt(outcomes: Sequence[tuple[list[float], bool]]) -> list[float]:
    """The slopes and the shift that turn the logits of a fact's scores into that of being right."""
    scores = np.array([scores for scores, _ in outcomes]).clip(5e-4, 1 - 5e-4)
    logits, signs = np.log(scores / (1 - scores)), np.array([1 if right else -1 for _, right in outcomes])
    start = [*np.ones(logits.shape[1]), 0.0]
    fitted = minimize(lambda line: np.logaddexp(0, -signs * (logits @ line[:-1] + line[-1])).sum(), start)
    return [round(float(value), 3) for value in fitted.x]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.calibrate", description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=MODEL)
    calibrate(parser.parse_args().folder)
