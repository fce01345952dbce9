"""From the network's chances to whole terms, and from short names to full ones. The chances here are typed."""

import numpy as np
import pytest

from paperatlas.extractors.tables.abbreviations import spelled_out
from paperatlas.extractors.tables.agreeing import agreed
from paperatlas.extractors.tables.inputs import lay_out
from paperatlas.extractors.tables.terms import KINDS, RESULT, Probabilities, tagging_of
from tests.tables.support import table


def scored(header, chance=1.0, **words_of_kind):
    """A table with one header. Each listed word has that kind, and starts a term if the word before is not of it."""
    layout = lay_out(table(f"{header} \n 1"))
    kind_of = {word: kind for kind, words in words_of_kind.items() for word in words.split()}
    kinds = [KINDS.index(kind_of.get(layout.text(node)[start:end], "")) for node, start, end in layout.words]
    starts = np.array([kind != before for before, kind in zip([0, *kinds], kinds, strict=False)], dtype=float)
    chances = chance * np.eye(len(KINDS))[kinds] + (1 - chance) * np.eye(len(KINDS))[0]
    return layout, Probabilities(chances, starts, 0 * starts, np.eye(RESULT + 1)[[0, 0, RESULT]])


@pytest.mark.parametrize(
    ("header", "tagged", "terms"),
    [
        ("AP^m_75", {"metric": "AP ^ m"}, ["AP^m_75"]),
        ("AP_75", {"metric": "AP", "split": "75"}, ["AP_75"]),
        ("with Elm-3-8B", {"model": "- 3"}, ["Elm-3-8B"]),
        ("Quiz v1.2", {"data": "Quiz v1 ."}, ["Quiz v1.2"]),
        ("Quiz-dev", {"data": "Quiz", "split": "dev"}, ["Quiz", "dev"]),
        ("mAP@[.5, .95]", {"metric": "mAP @"}, ["mAP@[.5, .95]"]),
        ("AP@.75", {"metric": "AP @"}, ["AP@.75"]),
        ("EM/F1", {"metric": "EM F1"}, ["EM", "F1"]),
        ("Elm (big", {"method": "Elm ( big"}, ["Elm"]),
        ("see 1", {"metric": "1"}, []),
    ],
)
def test_terms_are_whole_words(header, tagged, terms):
    assert [term.text for term in tagging_of(*scored(header, **tagged)).terms] == terms


def test_a_doubtful_header_follows_the_same_header_in_other_tables():
    doubtful, sure = scored("Quiz", 0.45, data="Quiz"), scored("Quiz", data="Quiz")
    assert tagging_of(*doubtful).terms == []
    assert [term.kind for term in tagging_of(doubtful[0], agreed([doubtful, sure])[0]).terms] == ["data"]


@pytest.mark.parametrize(
    ("short", "full"),
    [("Q-2", "Quiz-2"), ("Rid. H.", "Riddle Set Hard"), ("Q-3", None), ("R", None), ("QZ", None), ("Quiz-2", None)],
)
def test_a_short_header_is_spelled_out_only_if_one_name_fits(short, full):
    names = ("Quiz-2", "Riddle Set Hard", "Recall", "Rank", "Quiz")
    assert spelled_out(short, f"We query {', '.join(names)} on question 3.", names.__contains__) == full


@pytest.mark.parametrize(
    ("name", "chance", "kind"), [("Oak", 0.7, "method"), ("Oak", 0.99, "model"), ("big", 0.7, "model")]
)
def test_a_doubtful_name_in_a_column_of_methods_is_one(name, chance, kind):
    layout = lay_out(table(f"Elm | 1 \n {name} | 2"))
    kinds = np.eye(len(KINDS))[[KINDS.index("method"), KINDS.index("model")]] * chance
    chances = Probabilities(kinds, np.ones(2), np.zeros(2), np.eye(RESULT + 1)[[0, 0, RESULT, 0, RESULT]])
    assert [term.kind for term in tagging_of(layout, chances).terms] == ["method", kind]
