"""Train the table model from the labels."""

import argparse
import json
from pathlib import Path

from paperatlas.extractors.network import shared_network
from paperatlas.extractors.tables import gaps, tagger
from paperatlas.extractors.tables.interpreting import Interpreter
from training.tables.corpus import paper_of
from training.tables.examples import by_paper, examples_of, labelled
from training.tables.fit import EPOCHS, export, fit
from training.tables.fit_gaps import fit_gaps, labelled_gaps
from training.tables.names import count_uses, table_uses, text_uses, without, write_lexicon

parser = argparse.ArgumentParser(prog="python -m training.tables", description=__doc__)
parser.add_argument("--out", type=Path, default=tagger.MODEL, help="where the model goes (default: into the package)")
parser.add_argument("--epochs", type=int, default=EPOCHS)
parser.add_argument("--networks", type=int, default=2, help="how many networks are trained, and averaged")
parser.add_argument("--without-tuning", action="store_true", help="keep the tuning papers out, to compare models on")
arguments = parser.parse_args()
arguments.out.mkdir(parents=True, exist_ok=True)

pairs = labelled("train") if arguments.without_tuning else labelled("train", "tune")
uses = table_uses(label for label, _ in pairs)
lexicon = count_uses([*text_uses(), *uses.values()])
write_lexicon(lexicon, arguments.out)

tables = []
for name, own in by_paper(pairs):
    unseen = without(lexicon, uses[paper_of(name)])
    tables += [examples_of(label, sample, unseen) for label, sample in own]
networks = [fit(tables, arguments.epochs, seed) for seed in range(arguments.networks)]
export(networks, tables[0][0], arguments.out / tagger.FILE)

examples = labelled_gaps(Interpreter(shared_network(), folder=arguments.out), lexicon, pairs)
weights = {kind: fit_gaps(of_kind) for kind, of_kind in examples.items()}
(arguments.out / gaps.FILE).write_text(json.dumps(weights) + "\n", encoding="utf-8")
