from dataclasses import replace

import pytest

from tests.boards.support import boards, ranking, tabled
from tests.whole_papers import whole

UNSURE = "its table was not read surely"
OTHER_METRIC = "its caption names another metric, and its headers do not tell"
IN_CAPTION = {"headers": ["left"], "caption": "Accuracy on BirdSet."}
TWO_SETS = {"headers": ["left"], "others": ["OwlSet"]}


def with_cells(paper, text):
    record, found = paper
    return record, replace(found, results=tuple(replace(r, cell=replace(r.cell, text=text)) for r in found.results))


@pytest.mark.parametrize(
    ("paper", "why"),
    [
        ({"confidence": 0.35}, UNSURE),
        ({"confidence": 0.6, **IN_CAPTION}, None),
        ({"caption": "Results on BirdSet v2.", "on": "BirdSet v2", "headers": ["left"], "others": ["BirdSet"]}, None),
        ({"caption": "Results on BirdSet. The sizes were chosen on OwlSet.", **TWO_SETS}, None),
        (
            {"caption": "Models pre-trained on BirdSet.", "headers": ["left"]},
            "its caption names the benchmark only for pre-training",
        ),
        ({"caption": "Accuracy of all models. Table 2 has the F1.", "metrics": ["F1"]}, None),
        ({"caption": "Accuracy of all models. For BirdSet we give F1.", "metrics": ["F1"]}, OTHER_METRIC),
        ({"caption": "Accuracy and latency.", "metrics": ["latency"]}, None),
        ({"metric": "probe", "metrics": ["MSE"], "setting": ["MSE"]}, "its headers name another metric"),
        ({"on": "Our"}, "its benchmark is not named"),
    ],
)
def test_a_cell_is_ranked_as_far_as_its_headers_and_caption_bear_it_out(make, paper, why):
    assert [row["unranked"] for row in make(tabled("a", ("ANet", "90"), **paper)).results("ANet")] == [why]


def test_a_count_is_not_ranked_as_the_percentage_beside_it(make):
    (row,) = make(with_cells(tabled("a", ("ANet", "90")), "90 (30.0%)")).results("BirdSet")
    assert row["unranked"] == "a count beside its percentage"


def test_a_pair_of_metrics_in_the_caption_fits_a_pair_of_figures(make):
    paper = tabled("a", ("ANet", "90"), metric="recall", metrics=["F1"], caption="Recall/F1 of all models.")
    assert make(with_cells(paper, "90/80")).results("BirdSet")[0]["rank"] == 1


def test_a_cells_unparted_figures_need_one_metric_in_their_header(make):
    second = " | split=figure 2 of 2"
    atlas = make(
        tabled("a", (f"ANet{second}", "90"), metric="F1", headers=["BirdSet, F1"]),
        tabled("c", (f"CNet{second}", "95"), metric="F1"),
    )
    assert ranking(atlas.results("BirdSet")) == [(1, "ANet", "90"), (None, "CNet", "95")]


def test_a_setting_that_repeats_the_metric_is_none(make):
    atlas = make(tabled("a", ("ANet", "9"), metric="error", setting=["errors"]))
    assert list(boards(atlas.results("BirdSet"))) == ["BirdSet · error · setting not given"]


def test_sizes_are_ranked_though_they_were_read_as_variants(make):
    rows = ("ANet | variant=7B", "90"), ("ANet | variant=1B", "80"), ("ANet | model=1B | variant=20B", "70")
    found = make(tabled("a", *rows)).results("BirdSet")
    assert [(row["rank"], row["model"], row["variant"]) for row in found] == [
        (1, "7B", None),
        (2, "1B", None),
        (None, "1B", "20B"),
    ]


def test_a_models_parameters_do_not_make_its_table_one_of_costs(make):
    paper = tabled("a", ("ANet", "90"), metric="score", caption="Models of 350M parameters.")
    assert make(paper).results("BirdSet")[0]["rank"] == 1


@pytest.mark.parametrize(("caption", "winner"), [("Error rates.", "10"), ("Accuracy, with standard errors.", "20")])
def test_a_bare_top_k_is_an_error_where_its_caption_says_so(make, caption, winner):
    paper = tabled("a", ("ANet", "10"), ("BNet", "20"), metric="Top-5", caption=caption)
    assert make(paper).results("BirdSet")[0]["text"] == winner


@pytest.mark.parametrize("metric", ["top-1 error", "Top-5 err", "top-5 test error"])
def test_the_lowest_top_k_error_wins(make, metric):
    assert make(tabled("a", ("ANet", "10"), ("BNet", "20"), metric=metric)).results("BirdSet")[0]["text"] == "10"


@pytest.mark.parametrize(("known", "metric", "rank"), [("ROUGE-L", "ROUGE-L", 1), ("BLEU", None, None)])
def test_a_header_that_is_a_metric_is_not_passed_over(make, known, metric, rank):
    record, found = tabled("a", ("ANet", "40"), metric=known, headers=["BirdSet, R-L"])
    results = tuple(replace(own, metric=None) for own in found.results)
    (row,) = make((record, replace(found, results=results))).results("BirdSet")
    assert (row["metric"], row["rank"]) == (metric, rank)


def test_a_bound_in_a_cell_has_no_rank(make):
    assert make(with_cells(tabled("a", ("ANet", "90")), ">90")).results("BirdSet")[0]["rank"] is None


def test_a_misprint_does_not_win_by_naming_no_metric(make):
    named = tabled("a", ("ANet", "90"), caption="Accuracy.")
    rows = make(named, tabled("b", ("BNet", "80"), ("OakNet", "7730"), ("ElmNet", "70"), metric="score"))
    assert ranking(rows.results("BirdSet"))[0] == (1, "ANet", "90")


def test_an_unsure_cell_lends_its_metric_to_no_other(make):
    unsure = tabled("a", ("ANet", "70"), metric="FID", headers=["BirdSet, FID"], confidence=0.4)
    assert len(boards(make(unsure, tabled("b", ("BNet", "80"), metric="score")).results("BirdSet"))) == 2


def test_a_statistic_is_no_winner(make):
    assert ranking(make(tabled("a", ("ANet", "90"), ("max", "95"))).results("BirdSet"))[1] == (None, "max", "95")


def test_a_figure_in_a_bodys_sentence_does_not_beat_every_table(make):
    facts = "M* ElmNet = proposes", "E accuracy", "B BirdSet", "R 97% ; score ; accuracy ; BirdSet ; ElmNet"
    body = whole("We offer ElmNet.", "ElmNet achieves 97% accuracy on BirdSet.", *facts, id="elm", title="Elms")
    rows = make(body, tabled("a", ("ANet", "90"))).results("BirdSet")
    assert ranking(rows) == [(1, "ANet", "90"), (None, "ElmNet", "97%")]
