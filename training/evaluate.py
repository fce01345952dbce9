"""Score readings against labels with the shared scorer."""

from collections.abc import Sequence

from paperatlas.extractors.assembly import assemble
from paperatlas.extractors.cleaning import clean
from paperatlas.extractors.facts import Facts, Reading
from paperatlas.extractors.output import as_record
from paperatlas.extractors.segmenting import sentences
from paperatlas.extractors.settings import Settings
from training.corpus import Record, shared_script

ROWS = ("entities", "named", "main", "roles", "links", "values", "results")
_FACTS = ("entity", "role", "main", "link", "result")
#: Plain thresholds, and confidences that are the network's own scores.
UNTUNED = Settings("untuned", dict.fromkeys(_FACTS, 0.45), {fact: [1.0, 0.0] for fact in _FACTS})


def predictions(golds: Sequence[Record], readings: Sequence[list[Reading]], settings: Settings) -> list[Record]:
    """What `extract` would print for these readings."""
    records = []
    for gold, passages in zip(golds, readings, strict=True):
        cleaned = clean(gold["abstract"])
        facts = [Facts(cleaned, reading, settings) for reading in passages]
        records.append({"id": gold["id"], **as_record(assemble(cleaned.text, sentences(cleaned.text), facts))})
    return records


def f1(golds: Sequence[Record], predicted: Sequence[Record]) -> dict[str, float]:
    table = shared_script("score").score(golds, predicted)
    return {row: round(table[row]["f1"], 1) for row in ROWS}
