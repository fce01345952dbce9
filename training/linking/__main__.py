"""Learn the linker's prior and weights, one step at a time:  python -m training.linking STEP ATLAS

ATLAS holds the ICLR papers. Each step reads what the steps before it have written:

    counts      names, types, acronyms and topics, from the abstracts
    knowledge   those counts with the labelled synonyms and families, as the prior
    names, senses, families   the weights of each judgement

The step `pairs` prints pairs of the prior's names that have no label yet.
"""

import gzip
import sys
from contextlib import closing
from itertools import chain
from pathlib import Path

import msgspec

from paperatlas.graph.deriving.derive import derive
from paperatlas.graph.linking.naming import cased_key
from paperatlas.graph.linking.prior import PRIOR, Prior, prior
from paperatlas.graph.linking.scoring import WEIGHTS, model
from paperatlas.graph.storage import tables
from paperatlas.graph.storage.database import connect
from paperatlas.graph.storage.folder import writing
from training.linking import examples, fitting, knowledge, labels, pools, sources
from training.linking.mining import Mining

COUNTS = Path(__file__).parents[1] / "work" / "linking-counts.json"
#: The probability from which each judgement says yes. A wrong merge is worse than a duplicate.
THRESHOLDS = {"names": 0.7, "senses": 0.6, "families": 0.6}


def count(atlas: Path) -> None:
    mining = Mining(sources.plain(), (extraction for _, extraction in sources.read(atlas)))
    COUNTS.parent.mkdir(exist_ok=True)
    COUNTS.write_bytes(msgspec.json.encode(mining.prior()))


def add_knowledge(atlas: Path) -> None:
    learnt = msgspec.json.decode(COUNTS.read_bytes(), type=Prior)
    _save_prior(learnt)  # names are written out by its acronyms
    knowledge.add_synonyms(learnt, list(labels.name_pairs()))
    knowledge.add_kinds(learnt, (extraction for _, extraction in sources.read(atlas)))
    knowledge.trim(learnt)
    _save_prior(learnt)


def fit_names(_: Path) -> None:
    pairs = examples.of_names()
    model().light_words = fitting.light_words(pairs)
    _fit("names", pairs)


def fit_senses(atlas: Path) -> None:
    _fit("senses", list(examples.of_senses(sources.read(atlas))))


def fit_families(atlas: Path) -> None:
    with writing(atlas) as store:
        (atlas / tables.FILE).unlink(missing_ok=True)
        derive(store)
    with closing(connect(atlas / tables.FILE)) as db:
        _fit("families", list(examples.of_families(db)))


def print_pairs(_: Path) -> None:
    """Those whose rarer name is commonest come first."""
    names = prior().names
    labelled = {frozenset((cased_key(a.text), cased_key(b.text))) for a, b, _ in labels.name_pairs()}
    pairs = set(chain(pools.in_one_block(prior()), pools.of_one_acronym(prior()), pools.a_word_apart(prior())))
    for a, b in sorted(pairs, key=lambda pair: (-min(names[key].papers for key in pair), pair)):
        if frozenset((a, b)) not in labelled and not (names[a].same or names[b].same):
            print(names[a].name, pools.usual_type(names[a]), names[b].name, pools.usual_type(names[b]), sep="\t")


def _save_prior(learnt: Prior) -> None:
    PRIOR.write_bytes(gzip.compress(msgspec.json.encode(learnt), mtime=0))


def _fit(judgement: str, labelled: list[fitting.Example]) -> None:
    setattr(model(), judgement, fitting.fit(judgement, labelled, THRESHOLDS[judgement]))
    WEIGHTS.write_bytes(msgspec.json.format(msgspec.json.encode(model()), indent=1) + b"\n")


STEPS = {
    "counts": count,
    "knowledge": add_knowledge,
    "names": fit_names,
    "senses": fit_senses,
    "families": fit_families,
    "pairs": print_pairs,
}

if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in STEPS:
        raise SystemExit(__doc__)
    STEPS[sys.argv[1]](Path(sys.argv[2]))
