"""Train, export and calibrate the extractor. A run that was cut off goes on after its last finished stage."""

import argparse
from pathlib import Path

from paperatlas.extractors.settings import MODEL
from training.stages import Run

parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
parser.add_argument("--work", type=Path, default=Path(__file__).parent / "work", help="where the checkpoints go")
parser.add_argument("--out", type=Path, default=MODEL, help="where the model goes (default: into the package)")
parser.add_argument("--abstracts", type=int, help="train on only this many abstracts of each set")
start = parser.add_mutually_exclusive_group()
start.add_argument("--direct", action="store_true", help="train on the labels alone, with no teachers: fit for a CPU")
start.add_argument("--tune", choices=("train", "figures"), help="tune the shipped model on this split, on a CPU")
arguments = parser.parse_args()
arguments.work.mkdir(parents=True, exist_ok=True)
run = Run(work=arguments.work, abstracts=arguments.abstracts)
if arguments.tune:
    checkpoint = run.refined(run.restored(), arguments.tune)
else:
    checkpoint = run.refined(run.pruned(run.direct() if arguments.direct else run.distilled()))
run.finish(checkpoint, arguments.out)
