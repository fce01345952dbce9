"""Score readings against labels with the shared scorer."""

from collections.abc import Iterator, Sequence

from paperatlas.extractors.assembly import assemble, blank
from paperatlas.extractors.findings import Findings
from paperatlas.extractors.lists import lined_up
from paperatlas.extractors.output import as_record
from paperatlas.extractors.scores import Reading
from paperatlas.extractors.settings import Settings
from paperatlas.markup import clean
from training.corpus import JsonObject, shared_script

ROWS = ("entities", "named", "main", "roles", "links", "values", "results")
_FACTS = ("entity", "role", "main", "link", "result")
#: Plain thresholds, and confidences that are the network's own scores.
UNTUNED = Settings(
    "untuned",
    dict.fromkeys((*_FACTS, "phrase"), 0.45),
    {**{fact: [1.0, 0.0] for fact in _FACTS}, "role": [1.0, 0.0, 0.0]},
)


def predictions(golds: Sequence[JsonObject], readings: Sequence[list[Reading]], settings: Settings) -> list[JsonObject]:
    """What `extract` would print for these readings."""
    records = []
    for gold, excerpts in zip(golds, readings, strict=True):
        cleaned = clean(gold["abstract"])
        facts = [Findings(cleaned.raw_span, reading, settings) for reading in excerpts]
        found = lined_up(assemble(blank(cleaned.text), facts))
        records.append({"id": gold["id"], **as_record(found)})
    return records


def f1(golds: Sequence[JsonObject], predicted: Sequence[JsonObject]) -> dict[str, float]:
    table = shared_script("score").score(golds, predicted)
    return {row: round(table[row]["f1"], 1) for row in ROWS}


def judged(golds: Sequence[JsonObject], predicted: Sequence[JsonObject]) -> Iterator[tuple[str, list[float], bool]]:
    """For each predicted fact: its kind, its confidence (with its entity's, for a role), and whether it is right."""
    facts = shared_script("score").facts
    for gold, record in zip(golds, predicted, strict=True):
        wanted, entities = facts(gold, gold), record["entities"]
        parts: list[tuple[str, str, list[float], JsonObject]] = []
        for entity in entities:
            parts.append(("entity", "entities", [entity["confidence"]], {"entities": [entity]}))
            if entity["main"]:
                parts.append(("main", "main", [entity["main_confidence"]], {"entities": [entity]}))
            for role, support in entity["role_evidence"].items():
                both = [support["confidence"], entity["confidence"]]
                parts.append(("role", "roles", both, {"entities": [{**entity, "roles": [role]}]}))
        for fact, row in (("link", "links"), ("result", "results")):
            parts += [(fact, row, [item["confidence"]], {"entities": entities, row: [item]}) for item in record[row]]
        for fact, row, confidence, part in parts:
            yield fact, confidence, bool(facts(part, gold)[row] & wanted[row])
