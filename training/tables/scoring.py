"""Compare the claims that are read from labelled tables with those that their labels stand for."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from paperatlas.extractors.tables.claims import OWN, Claim, claims_of
from paperatlas.extractors.tables.interpreting import Interpreter
from paperatlas.extractors.tables.terms import Term, is_same_name
from paperatlas.names import name_key
from training.tables.corpus import Sample, samples_of
from training.tables.examples import SLOTS, by_paper, labelled, labelled_tagging
from training.tables.facts import running_text_facts
from training.tables.labels import Label


def read_and_labelled(interpreter: Interpreter, *splits: str) -> Iterator[tuple[Label, Sample, list[Claim]]]:
    for name, group in by_paper(labelled(*splits)):
        samples = samples_of(name)
        claims = interpreter.claims(next(iter(samples.values())).paper, running_text_facts(name))
        for label, sample in group:
            yield label, sample, claims[list(samples).index(sample.id)]


def judged(label: Label, sample: Sample, read: list[Claim]) -> Counter[str]:
    """Counts of cells, and of the slots that are right. A slot that the label leaves empty must be empty."""
    wanted = {(claim.cell, claim.value): claim for claim in claims_of(labelled_tagging(label, sample.table))}
    outside = {
        slot: terms[0]
        for slot, field in (("on", "data"), ("metric", "metric"))
        if len(terms := label.terms.get(field, [])) == 1 and not any(getattr(claim, slot) for claim in wanted.values())
    }
    counts = Counter(read=len(read), wanted=len(wanted))
    for claim in read:
        if truth := wanted.get((claim.cell, claim.value)):
            right = {slot: _agree(getattr(claim, slot), getattr(truth, slot), outside.get(slot)) for slot in SLOTS}
            conditions = [
                {name_key(s.text) for s in one.settings if s.kind in ("split", "protocol")} for one in (claim, truth)
            ]
            counts.update(right, cells=1, tuples=all(right.values()), conditions=conditions[0] == conditions[1])
            counts["own"] += _is_own(claim) == _is_own(truth)
    return counts


def _is_own(claim: Claim) -> bool:
    return claim.method is None or claim.method.own > OWN


def _agree(read: Term | None, truth: Term | None, outside: str | None) -> bool:
    wanted = truth.text if truth else outside
    return is_same_name(read.text, wanted) if read and wanted else not read and not wanted


def figures(tables: list[Counter[str]]) -> dict[str, float]:
    """F1 of cells and of tuples, and the percent of found cells that are right in each part. Tables count alike."""
    total: dict[str, float] = defaultdict(float)
    for counts in tables:
        size = max(counts["read"], counts["wanted"], 1)
        for name, count in counts.items():
            total[name] += count / size
    f1 = {name: 200 * total[name] / (total["read"] + total["wanted"]) for name in ("cells", "tuples")}
    shares = {name: 100 * total[name] / total["cells"] for name in (*SLOTS, "own", "conditions")}
    return {"tables": len(tables), **{name: round(value, 1) for name, value in (f1 | shares).items()}}
