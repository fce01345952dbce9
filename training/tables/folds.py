"""Train the table networks, each without one fold of the papers, so that its faults on new papers can be learned."""

import zlib
from pathlib import Path

from paperatlas.extractors.tables import tagger
from training.tables.corpus import WORK, Sample, paper_of
from training.tables.examples import by_paper, examples_of
from training.tables.labels import Label
from training.tables.names import count_uses, table_uses, text_uses, without, write_lexicon

EPOCHS, FOLDS = 12, 5
#: So many networks are trained and averaged. Network n has not seen fold n.
NETWORKS = 2


def fold_of(id: str) -> int:
    """Of a table or a paper. It does not depend on the split, which takes the checksum's last three bits."""
    return (zlib.crc32(paper_of(id).encode()) >> 3) % FOLDS


def folder_of(fold: int) -> Path:
    """Holds a model that knows nothing of this fold's papers."""
    return WORK / "folds" / str(fold)


def train_networks(pairs: list[tuple[Label, Sample]], epochs: int, out: Path) -> None:
    """Write the mean of the networks with its lexicon, and each network alone into its fold's folder."""
    from training.tables.fit import export, fit  # only this stage needs torch

    in_texts, in_tables = list(text_uses()), table_uses(label for label, _ in pairs)
    lexicon = count_uses([*in_texts, *in_tables.values()])
    examples = {}
    for name, own in by_paper(pairs):
        unseen = without(lexicon, in_tables[paper_of(name)])
        examples[name] = [examples_of(label, sample, unseen) for label, sample in own]
    networks = []
    for fold in range(NETWORKS):
        tables = [table for name, own in examples.items() if fold_of(name) != fold for table in own]
        networks.append(fit(tables, epochs, seed=fold))
        folder_of(fold).mkdir(parents=True, exist_ok=True)
        export(networks[-1:], tables[0][0], folder_of(fold) / tagger.FILE)
        others = table_uses(label for label, _ in pairs if fold_of(label.id) != fold)
        write_lexicon(count_uses([*in_texts, *others.values()]), folder_of(fold))
    export(networks, tables[0][0], out / tagger.FILE)
    write_lexicon(lexicon, out)
