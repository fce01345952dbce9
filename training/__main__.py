"""Train, export and calibrate the extractor. A run that was cut off goes on after its last finished stage."""

import argparse
from pathlib import Path

from paperatlas.extractors.settings import MODEL
from training import corpus, stages
from training.calibrate import calibrate
from training.export import export
from training.model import Extractor

parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
parser.add_argument("--work", type=Path, default=Path(__file__).parent / "work", help="where the checkpoints go")
parser.add_argument("--out", type=Path, default=MODEL, help="where the model goes (default: into the package)")
parser.add_argument("--direct", action="store_true", help="train on the labels alone, with no teachers: fit for a CPU")
parser.add_argument("--abstracts", type=int, help="with --direct, use only this many: a point of the learning curve")
arguments = parser.parse_args()
work = arguments.work
work.mkdir(parents=True, exist_ok=True)
checkpoint = stages.train_direct(work, arguments.abstracts) if arguments.direct else stages.train_student(work)
export(Extractor.load(stages.refined(stages.pruned(checkpoint))), arguments.out)
calibrate(arguments.out, corpus.labelled("tune"))
