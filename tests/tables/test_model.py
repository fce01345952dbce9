"""The shipped table model, through the pipeline, on invented tables."""

import pytest

from paperatlas import load_nlp
from paperatlas.document import Body, Passage
from paperatlas.extractors.output import as_record
from paperatlas.extractors.pipeline import extract
from paperatlas.records import Paper
from tests.tables.support import table
from training.tables.forms import on_its_side

TEXT = "We evaluate Quillet on the TriviaQA and HotpotQA datasets, and compare it with BiDAF and QANet in Table 1."
SCORES = table(
    """
    Method         | Params | TriviaQA | HotpotQA
    ---
    BiDAF          | 12M    | 51.2     | 44.7
    QANet          | 31M    | 56.9     | 48.3
    ---
    Quillet (ours) | 24M    | *60.4    | *52.8
    """,
    "F1 scores on two question answering benchmarks.",
)


@pytest.fixture(scope="module")
def results():
    nlp = load_nlp()

    def of(grid):
        body = Body(passages=(Passage(text=TEXT, headings=("4 Experiments",)),), tables=(grid,))
        paper = Paper(title="Quillet", abstract="We propose Quillet, a model for question answering.", body=body)
        found = as_record(next(extract(nlp, [paper])))["results"]
        return {one["number"]: (one["subject"], one["on"], one["metric"], one["own"]) for one in found}

    return of


@pytest.mark.parametrize("grid", [SCORES, on_its_side(SCORES, 1)], ids=["upright", "on its side"])
def test_scores_are_results_and_sizes_are_not(results, grid):
    assert results(grid) == {
        51.2: ("BiDAF", "TriviaQA", "F1", False),
        44.7: ("BiDAF", "HotpotQA", "F1", False),
        56.9: ("QANet", "TriviaQA", "F1", False),
        48.3: ("QANet", "HotpotQA", "F1", False),
        60.4: ("Quillet", "TriviaQA", "F1", True),
        52.8: ("Quillet", "HotpotQA", "F1", True),
    }


def test_hyperparameters_are_no_results(results):
    grid = table("Hyperparameter | Value \n Learning rate | 3e-4 \n Batch size | 64 \n Dropout | 0.1", "Our settings.")
    assert results(grid) == {}


@pytest.mark.parametrize("typed", ["Quillet", "1.5 | 2.5", "✓ | ✓"])
def test_a_table_that_lacks_words_or_numbers_has_none(results, typed):
    assert results(table(typed)) == {}
