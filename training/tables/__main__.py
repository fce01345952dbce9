"""Train the table model from the labels."""

import argparse
import json
import shutil
from pathlib import Path

from paperatlas.extractors.network import shared_network
from paperatlas.extractors.tables import gaps, tagger, trust
from paperatlas.extractors.tables.interpreting import Interpreter
from paperatlas.extractors.tables.lexicon import load_lexicon
from training.tables.corpus import Sample
from training.tables.examples import labelled
from training.tables.fit_gaps import fit_gaps, labelled_gaps
from training.tables.fit_trust import Judged, fit_trust, judged_claims
from training.tables.folds import EPOCHS, NETWORKS, fold_of, folder_of, train_networks
from training.tables.labels import Label

STAGES = ("networks", "gaps", "trust")


def train_gaps(pairs: list[tuple[Label, Sample]], out: Path) -> None:
    examples = labelled_gaps(Interpreter(shared_network(), folder=out), load_lexicon(out), pairs)
    weights = {kind: fit_gaps(of_kind) for kind, of_kind in examples.items()}
    (out / gaps.FILE).write_text(json.dumps(weights) + "\n", encoding="utf-8")


def train_trust(pairs: list[tuple[Label, Sample]], out: Path) -> None:
    claims: list[Judged] = []
    for fold in range(NETWORKS):
        shutil.copy(out / gaps.FILE, folder_of(fold))
        unseen = [(label, sample) for label, sample in pairs if fold_of(label.id) == fold]
        claims += judged_claims(Interpreter(shared_network(), folder=folder_of(fold)), unseen)
    lines = (f"{json.dumps(sign)}: {weights}" for sign, weights in fit_trust(claims).items())
    (out / trust.FILE).write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.tables", description=__doc__)
    parser.add_argument("--out", type=Path, default=tagger.MODEL, help="where the model goes (default: the package)")
    parser.add_argument("--epochs", type=int, default=EPOCHS)
    parser.add_argument("--stages", nargs="+", choices=STAGES, default=STAGES, help="to go on after an earlier run")
    parser.add_argument("--without-tuning", action="store_true", help="keep the tuning papers out, to compare models")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    pairs = labelled("train") if arguments.without_tuning else labelled("train", "tune")
    if "networks" in arguments.stages:
        train_networks(pairs, arguments.epochs, arguments.out)
    if "gaps" in arguments.stages:
        train_gaps(pairs, arguments.out)
    if "trust" in arguments.stages:
        train_trust(pairs, arguments.out)


if __name__ == "__main__":
    main()
