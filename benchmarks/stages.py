"""Run every stage of training on a tiny corpus, and the shipped model's round trip:  python -m benchmarks.stages

It needs what training needs. The tiny run's model is worthless: this shows only that the stages still fit together.
"""

import tempfile
from dataclasses import replace
from pathlib import Path

from paperatlas.extractors.network import Network
from paperatlas.extractors.settings import MODEL, Settings
from training import corpus
from training.evaluate import f1, predictions
from training.examples import first_excerpt
from training.export import export
from training.model import Extractor
from training.stages import STUDENT, Run

_TINY = replace(STUDENT, epochs=1, batch=4, workers=0)


def tuning_figures(folder: Path) -> dict[str, float]:
    """With the shipped thresholds."""
    golds, network = corpus.labelled("tune"), Network(folder)
    readings = (network.read(first_excerpt(gold["abstract"])) for gold in golds)
    return f1(golds, predictions(golds, [[reading] if reading else [] for reading in readings], Settings.load()))


def report(work: Path) -> None:
    run = Run(work=work, teacher=_TINY, student=_TINY, teachers=2, shards=2, kept=0.97, abstracts=16, tuning=8)
    run.finish(run.refined(run.pruned(run.distilled())), work / "tiny")
    run.finish(run.refined(run.restored()), work / "tuned")
    export(Extractor.load(run.restored()), work / "round-trip")
    print("shipped   ", tuning_figures(MODEL))
    print("round trip", tuning_figures(work / "round-trip"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        report(Path(folder))
