import pytest

from tests.boards.support import tabled


@pytest.mark.parametrize(
    ("quoted", "count"),
    [
        ([("OakNet", "85.1")], 2),
        ([("OakNet", "88.0")], 0),
        ([("OakNet", "87.6±0.5")], 0),
        ([("OakNet", "85.1"), ("OakNet | variant=deep", "88.06")], 0),
    ],
    ids=["lower", "a digit cut off", "within its error", "the same figure for another form"],
)
def test_figures_disagree_only_if_nothing_explains_it(make, quoted, count):
    own = tabled("oak", ("OakNet", "88.06"), setting=["test"])
    assert len(make(own, tabled("b", ("BNet", "90"), *quoted, setting=["test"])).results(disputed=True)) == count


def test_tables_that_differ_more_often_than_they_agree_run_different_tests(make):
    one = tabled("a", ("ANet", "90"), ("OakNet", "88.0"), ("ElmNet", "80.0"), ("AshNet", "70.3"))
    other = tabled("b", ("BNet", "90"), ("OakNet", "85.0"), ("ElmNet", "77.0"), ("AshNet", "70.3"))
    assert make(one, other).results(disputed=True) == []


def test_papers_that_leave_out_the_shots_do_not_disagree_where_those_vary(make):
    one = tabled("a", ("ANet", "90"), ("OakNet", "88.0"), ("AshNet", "70.3"))
    other = tabled("b", ("BNet", "90"), ("OakNet", "85.0"), ("AshNet", "70.3"))
    assert make(one, other, tabled("c", ("CNet", "50"), setting=["5-shot"])).results(disputed=True) == []
