"""How far the claims of invented tables are trusted, and how that is learned."""

import json

import pytest

from paperatlas.extractors.assembly import blank
from paperatlas.extractors.tables import trust
from paperatlas.extractors.tables.claims import claims_of
from paperatlas.extractors.tables.lexicon import load_lexicon
from paperatlas.extractors.tables.signs import signs_of
from paperatlas.extractors.tables.tagger import MODEL
from paperatlas.extractors.tables.usage import Usage
from paperatlas.records import Paper
from tests.tables.support import claims, table
from training.tables.corpus import Sample
from training.tables.examples import labelled_tagging
from training.tables.fit_trust import Judged, fit_trust
from training.tables.labels import Label
from training.tables.verdicts import Verdict, verdicts

GRID = table("Method | Size | TriviaQA \n BiDAF | 12 | 51.2 \n Elm 7B | 31 | 56.9", "F1 scores.")
TERMS = {"rival": "BiDAF | Elm", "model": "7B", "data": "TriviaQA", "metric": "F1"}
LABEL = Label("invented", "", {"not": ["Size"], **{field: terms.split(" | ") for field, terms in TERMS.items()}})


def trusted(change):
    """The shipped weights' trust in the first claim, once each of the labelled terms has been changed or dropped."""
    tagging = labelled_tagging(LABEL, GRID)
    tagging = tagging._replace(terms=list(filter(None, map(change, tagging.terms))))
    (pairs,) = signs_of([tagging], [claims_of(tagging)], Usage(), load_lexicon(MODEL))
    return trust.trust_in([signs for _, signs in pairs], MODEL)[0]


@pytest.mark.parametrize("kind", ["method", "data", "metric"])
def test_a_doubtful_name_lowers_the_trust(kind):
    doubtful = trusted(lambda term: term._replace(confidence=0.4) if term.kind == kind else term)
    assert doubtful < trusted(lambda term: term)


def test_a_row_whose_name_was_not_read_is_trusted_less():
    assert trusted(lambda term: term.text != "BiDAF" and term) < trusted(lambda term: term)


def test_a_table_without_claims_has_no_trust():
    assert trust.trust_in([], MODEL) == []


@pytest.mark.parametrize(
    ("read_as", "verdict"),
    [
        ({}, Verdict(True, True, True, True)),
        ({"rival": "BiDAF | Elm 7B"}, Verdict(True, True, True, True)),
        ({"rival": "BiDAF | 7B", "model": "Size"}, Verdict(True, False, True, True)),
        ({"data": "Method"}, Verdict(True, True, False, True)),
        ({"metric": "EM"}, Verdict(True, True, True, False)),
    ],
)
def test_a_claim_is_judged_by_its_label_part_by_part(read_as, verdict):
    size, score = claims(GRID, **TERMS | read_as)[-2:]
    found = verdicts(LABEL, Sample("invented", Paper(title="Elms"), GRID), [size, score], blank(""))
    assert list(found) == [Verdict(False), verdict]


def test_the_weights_give_the_share_that_is_right_and_pass_over_what_a_label_leaves_open(tmp_path):
    plain, odd = {"any": 1.0}, {"any": 1.0, "odd": 1.0}
    outcomes = [(plain, True, 9), (plain, False, 1), (odd, True, 3), (odd, False, 7), (odd, None, 50)]
    judged = [Judged(signs, Verdict(True, True, on, True), 1e5 * count) for signs, on, count in outcomes]
    (tmp_path / trust.FILE).write_text(json.dumps(fit_trust(judged)))
    assert trust.trust_in([plain, odd], tmp_path) == pytest.approx([0.9, 0.3], abs=0.01)
