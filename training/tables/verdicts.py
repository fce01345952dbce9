"""Whether a claim that was read says what its table's label does, as the reader of a leaderboard would judge it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from paperatlas.extractors.tables.claims import Claim, claims_of
from paperatlas.extractors.tables.subjects import subject_of
from paperatlas.extractors.tables.terms import Term, is_same_name
from paperatlas.names import name_key, name_words
from paperatlas.queries.boards.measures import measure_of
from paperatlas.records import Extraction
from training.tables.corpus import Sample
from training.tables.examples import labelled_tagging
from training.tables.labels import Label


class Verdict(NamedTuple):
    """Which parts of a claim are right. None is for a part of which the label cannot tell."""

    score: bool
    method: bool | None = None
    on: bool | None = None
    metric: bool | None = None

    @property
    def is_right(self) -> bool:
        return False not in self


def verdicts(label: Label, sample: Sample, read: list[Claim], found: Extraction) -> Iterator[Verdict]:
    """One for each claim. `found` is what the paper's running text gave."""
    tagging = labelled_tagging(label, sample.table)
    scores = {(claim.cell, claim.value): claim for claim in claims_of(tagging) if not claim.is_cost}
    in_table = {term.text for term in tagging.terms}
    in_text = {field: [term for term in terms if term not in in_table] for field, terms in label.terms.items()}
    for claim in read:
        if truth := scores.get((claim.cell, claim.value)):
            yield Verdict(
                True,
                _is_same_method(claim, truth, found),
                _is_right(claim.on, truth.on, label.terms.get("data", []), in_text.get("data", [])),
                _is_right(claim.metric, truth.metric, label.terms.get("metric", []), in_text.get("metric", [])),
            )
        else:
            yield Verdict(False)


def _is_right(read: Term | None, truth: Term | None, listed: list[str], in_text: list[str]) -> bool | None:
    """`listed` are all the label's terms for this slot, and `in_text` those that only the running text has."""
    if read is None:
        return truth is None or not measure_of(truth.text).key  # "scores" names nothing
    if truth and not (truth.kind == "task" and in_text):
        return any(is_same_name(part, truth.text) for part in (read.text, *read.text.split("/")))
    agreeing = [is_same_name(read.text, name) for name in in_text or listed]
    if not agreeing:  # the labeller has seen the whole table, but only some of the text
        return False if read.end else None
    return all(agreeing) or (None if any(agreeing) else False)  # a label does not say which of several holds


def _is_same_method(read: Claim, truth: Claim, found: Extraction) -> bool | None:
    """Where a name ends and its size or variant starts does not count. Which of two is the base model is left open."""
    (name, details), (true_name, true_details) = _method_words(read, found), _method_words(truth, found)
    if not (name and true_name):
        return name == true_name
    if name_key(" ".join(name)) == name_key(" ".join(true_name)):
        return True
    if not (set(true_name) <= {*name, *details} and set(name) <= {*true_name, *true_details, *_row(truth)}):
        return False
    return set(name) <= set(true_name) or set(true_name) <= set(name) or None


def _method_words(claim: Claim, found: Extraction) -> tuple[list[str], list[str]]:
    whose = subject_of(claim, found, Counter())
    if whose.entity is not None:
        name = found.entities[whose.entity].forms[0]
    else:
        name = whose.name.text if whose.name else whose.description or ""
    return [*name_words(name)], [*name_words(" ".join(one.text for one in (*whose.settings, *claim.settings)))]


def _row(claim: Claim) -> list[str]:
    return [*name_words(claim.method.cell.text)] if claim.method and claim.method.cell else []
