"""Learn the linker's prior and weights, one step at a time:  python -m training.linking STEP ATLAS

ATLAS holds the ICLR papers. Each step reads what the steps before it have written:

    counts      names, types, acronyms and topics, from the abstracts
    knowledge   those counts with the labelled synonyms and families, as the prior
    names, senses, families   the weights of each judgement

Three more steps print pairs of names that have no label yet:

    pairs       two names of the prior
    wordings    a common name and a rarer one of the extractions
    phrases     a common name and a phrase of the abstracts
"""

import gzip
import sys
from collections.abc import Iterable
from contextlib import closing
from itertools import chain
from pathlib import Path

import msgspec

from paperatlas.graph.deriving.derive import derive
from paperatlas.graph.linking.likeness import Name
from paperatlas.graph.linking.naming import cased_key
from paperatlas.graph.linking.prior import PRIOR, Prior, prior
from paperatlas.graph.linking.scoring import WEIGHTS, model
from paperatlas.graph.storage import tables
from paperatlas.graph.storage.database import connect
from paperatlas.graph.storage.folder import writing
from training.linking import examples, fitting, knowledge, labels, phrases, pools, sources
from training.linking.mining import Mining
from training.linking.wordings import Wordings

COUNTS = Path(__file__).parents[1] / "work" / "linking-counts.json"
#: The probability from which each judgement says yes. A wrong merge is worse than a duplicate.
THRESHOLDS = {"names": 0.65, "senses": 0.6, "families": 0.5}
#: Other wordings are sought for so many names.
_COMMONEST = 2500


def count(atlas: Path) -> None:
    mining = Mining(sources.plain(), (extraction for _, extraction in sources.read(atlas)))
    COUNTS.parent.mkdir(exist_ok=True)
    COUNTS.write_bytes(msgspec.json.encode(mining.prior()))


def add_knowledge(atlas: Path) -> None:
    learnt = msgspec.json.decode(COUNTS.read_bytes(), type=Prior)
    _save_prior(learnt)  # names are written out by its acronyms
    knowledge.add_synonyms(learnt, list(labels.name_pairs()), labels.synonyms())
    knowledge.add_sketches(learnt)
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
    labelled = _labelled()
    pairs = set(chain(pools.in_one_block(prior()), pools.of_one_acronym(prior()), pools.a_word_apart(prior())))
    for a, b in sorted(pairs, key=lambda pair: (-min(names[key].papers for key in pair), pair)):
        if frozenset((a, b)) not in labelled and not (names[a].same or names[b].same):
            print(names[a].name, names[a].usual_type, names[b].name, names[b].usual_type, sep="\t")


def print_wordings(atlas: Path) -> None:
    wordings = Wordings(extraction for _, extraction in sources.read(atlas))
    pairs = ((key, other) for key in wordings.keys[:_COMMONEST] for other in wordings.rarer_like(key))
    _print_unlabelled((wordings.name(key), wordings.name(other)) for key, other in pairs)


def print_phrases(_: Path) -> None:
    found = phrases.phrases(sources.plain())
    pairs = chain(phrases.reworded(prior(), found), phrases.lengthened(prior(), found))
    _print_unlabelled((Name(known.name, known.usual_type), Name(phrase, known.usual_type)) for known, phrase in pairs)


def _print_unlabelled(pairs: Iterable[tuple[Name, Name]]) -> None:
    labelled = _labelled()
    for a, b in pairs:
        if frozenset((cased_key(a.text), cased_key(b.text))) not in labelled:
            print(a.text, a.type, b.text, b.type, sep="\t")


def _labelled() -> set[frozenset[str]]:
    return {frozenset((cased_key(a.text), cased_key(b.text))) for a, b, _ in labels.name_pairs()}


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
    "wordings": print_wordings,
    "phrases": print_phrases,
}

if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in STEPS:
        raise SystemExit(__doc__)
    STEPS[sys.argv[1]](Path(sys.argv[2]))
