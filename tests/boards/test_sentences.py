from dataclasses import replace

import pytest

from tests.boards.support import abstract, boards, ranking


def fid(id, text, *values, data=("BirdSet",)):
    return abstract(id, text, *(f"{value} ; FID ; {data[0]}" for value in values), data=data, metrics=["FID"])


def test_resolutions_are_ranked_apart_wherever_they_are_stated(make):
    atlas = make(
        fid("a", "On BirdSet 256x256 it reaches an FID of 1.9.", "1.9"),
        fid("b", "It reaches an FID of 1.5 on BirdSet-256.", "1.5", data=["BirdSet-256"]),
        fid("c", "On BirdSet it reaches FID 2.2 and 1.1 at 256×256 and 512×512.", "2.2", "1.1"),
        fid("d", "We train on BirdSet at 64×64. It reaches an FID of 1.3.", "1.3"),
        fid(
            "e",
            "It reaches an FID of 1.0 on BirdSet, and draws owls at 512×512 OwlSet.",
            "1.0",
            data=["BirdSet", "OwlSet"],
        ),
        fid("f", "On BirdSet it reaches an FID of 2.5 at 256×256 and one of 2.6 at 512×512.", "2.5", "2.6"),
    )
    assert boards(atlas.results("BirdSet")) == {
        "BirdSet · FID · 256×256": ["1.5", "1.9", "2.2", "2.5"],
        "BirdSet · FID · 512×512": ["1.1", "2.6"],
        "BirdSet · FID · resolution not given": ["1.0"],
        "BirdSet · FID · 64×64": ["1.3"],
    }
    assert [row["text"] for row in atlas.results("BirdSet-256")] == ["1.5", "1.9", "2.2", "2.5"]


def test_a_score_without_a_metric_is_in_the_benchmarks_usual_one(make):
    named = abstract("a", "It achieves 48% pass@1 on BirdSet.", "48% ; pass@1 ; BirdSet", metrics=["pass@1"])
    atlas = make(named, abstract("b", "It achieves 60% on BirdSet.", "60% ;  ; BirdSet"))
    assert [(row["rank"], row["text"], row["metric"]) for row in atlas.results("BirdSet", metric="Pass@1")] == [
        (1, "60%", None),
        (2, "48%", "pass@1"),
    ]


def test_no_metric_is_taken_where_the_benchmark_has_two_usual_ones(make):
    papers = [
        abstract(m, f"It achieves 48% {m} on BirdSet.", f"48% ; {m} ; BirdSet", metrics=[m]) for m in ("F1", "EM")
    ]
    atlas = make(*papers, abstract("b", "It achieves 60% on BirdSet.", "60% ;  ; BirdSet"))
    assert boards(atlas.results("BirdSet"))["BirdSet · metric not named (%) · setting not given"] == ["60%"]


@pytest.mark.parametrize(
    ("text", "value", "why"),
    [
        ("On BirdSet it achieves 97% of the full model's accuracy.", "97%", "a share of another score"),
        ("It retains nearly 97% accuracy on BirdSet.", "97%", "a share of another score"),
        ("It improves accuracy on BirdSet by 7%.", "7%", "a difference, not a score"),
        ("It achieves a 7% accuracy gain on BirdSet.", "7%", "a difference, not a score"),
        ("Its accuracy on BirdSet stays below 60%.", "60%", "a bound, not a score"),
        ("Its accuracy on BirdSet is 60-70%.", "60-70%", "a range"),
        (
            "Its average accuracy is 60% across six benchmarks such as BirdSet.",
            "60%",
            "an average over several benchmarks",
        ),
        (
            "We use BirdSet. On a private dataset its accuracy is 60%.",
            "60%",
            "its sentence does not name the benchmark",
        ),
        ("Its accuracy on BirdSet is 160%.", "160%", "more than 100, which this metric cannot be"),
        ("Its accuracy on BirdSet is >=60%.", "60%", "a bound, not a score"),
        (
            "It is good on BirdSet, and has 60% accuracy on real-world photos.",
            "60%",
            "its sentence seems to put it on other data",
        ),
        ("It achieves 60% accuracy on the real-world BirdSet.", "60%", None),
        ("It achieves 60% accuracy on BirdSet with less data.", "60%", None),
    ],
)
def test_a_doubtful_figure_has_no_rank_and_says_why(make, text, value, why):
    (row,) = make(abstract("a", text, f"{value} ; accuracy ; BirdSet", metrics=["accuracy"])).results("BirdSet")
    assert (row["unranked"], row["rank"]) == (why, None if why else 1)


def test_a_figure_that_its_list_pairs_with_another_benchmark_has_no_rank(make):
    text = "It achieves 81% and 92% on BirdSet and OwlSet."
    atlas = make(abstract("a", text, "81% ;  ; BirdSet", "92% ;  ; BirdSet", data=["BirdSet", "OwlSet"]))
    assert ranking(atlas.results("BirdSet")) == [(1, "FooNet", "81%"), (None, "FooNet", "92%")]


def test_a_kind_of_method_has_no_rank(make):
    text = "On BirdSet, LLMs achieve 40% and Owl 4 Opus achieves 55%."
    results = "40% ;  ; BirdSet ; LLMs", "55% ;  ; BirdSet ; Owl 4 Opus"
    rows = make(abstract("a", text, *results, others=["LLMs", "Owl 4 Opus"])).results("BirdSet")
    assert ranking(rows) == [(1, "Owl 4 Opus", "55%"), (None, "LLMs", "40%")]


def test_costs_have_no_rank_and_come_after_scores(make):
    cost = "It needs 75 training steps on BirdSet.", "75 ; training steps ; BirdSet"
    papers = [abstract(id, *cost, metrics=["training steps"], method=f"{id}Net") for id in ("A", "B")]
    rows = make(*papers, abstract("c", "It achieves 60% on BirdSet.", "60% ;  ; BirdSet")).results("BirdSet")
    assert [(row["rank"], row["unranked"]) for row in rows] == [(1, None), *[(None, "a cost, not a score")] * 2]


def test_a_list_of_figures_may_follow_its_benchmarks_in_a_later_sentence(make):
    text = "We test on BirdSet and OwlSet. It achieves 81% and 92%, respectively, surpassing AshNet and OakNet."
    results = "81% ;  ; BirdSet", "92% ;  ; OwlSet"
    atlas = make(abstract("a", text, *results, data=["BirdSet", "OwlSet"], others=["AshNet", "OakNet"]))
    assert [(row["rank"], row["model"]) for row in atlas.results("BirdSet")] == [(1, None)]


def test_the_best_model_of_a_benchmarks_paper_is_the_figure_to_beat(make):
    text = "On BirdSet the best-performing LLMs achieve 56%, and most others 30%."
    results = "56% ;  ; BirdSet ; LLMs", "30% ;  ; BirdSet ; LLMs"
    rows = make(abstract("a", text, *results, others=["LLMs"])).results("BirdSet")
    assert [(row["rank"], row["model"]) for row in rows] == [(1, "the best one tested"), (None, None)]


def beaten(text, *results, metrics=()):
    """The last result is a baseline's."""
    record, found = abstract("a", text, *results, others=["OakNet", "AshNet"], metrics=metrics)
    return record, replace(found, results=(*found.results[:-1], replace(found.results[-1], kind="base")))


@pytest.mark.parametrize(
    ("own", "rival", "rank"), [("achieves", "OakNet", 2), ("achieves", "AshNet", None), ("scores over", "OakNet", None)]
)
def test_a_named_baseline_is_ranked_beside_the_figure_that_beats_it(make, own, rival, rank):
    text = f"Unlike AshNet, it {own} 60% on BirdSet, where OakNet achieves 50%."
    rows = make(beaten(text, "60% ;  ; BirdSet", f"50% ;  ; BirdSet ; {rival}")).results("BirdSet")
    assert rows[1]["rank"] == rank


def test_a_figure_is_not_on_the_benchmark_of_the_next_clause(make):
    text = "It raises the score on BirdSet to 81% and on OwlSet to 92%."
    atlas = make(abstract("a", text, "81% ;  ; BirdSet", "92% ;  ; OwlSet", data=["BirdSet", "OwlSet"]))
    assert ranking(atlas.results("BirdSet")) == [(1, "FooNet", "81%")]


def test_the_best_of_many_tries_is_not_ranked_with_one_try(make):
    text = "It achieves 97% on BirdSet when we pick the best answer from 64 samples."
    atlas = make(
        abstract("a", text, "97% ;  ; BirdSet"), abstract("b", "It achieves 60% on BirdSet.", "60% ;  ; BirdSet")
    )
    assert {row["text"]: (row["rank"], row["setting"]) for row in atlas.results("BirdSet")} == {
        "97%": (1, "best of 64"),
        "60%": (1, None),
    }


@pytest.mark.parametrize(
    ("text", "value", "rank"),
    [
        ("On BirdSet it achieves this with 60% of the labels.", "60%", None),
        ("On BirdSet it solves 60% of the tasks.", "60%", 1),
        ("On BirdSet it achieves this with 12 queries.", "12", None),
        ("On BirdSet it achieves q=0.4.", "0.4", None),
        ("It reaches 61.5 on BirdSet.", "61.5", 1),
        ("It reaches 61.5 on BirdSet, a low error.", "61.5", None),
    ],
)
def test_a_figure_without_a_metric_is_ranked_only_as_a_score(make, text, value, rank):
    (row,) = make(abstract("a", text, f"{value} ;  ; BirdSet")).results("BirdSet")
    assert row["rank"] == rank


@pytest.mark.parametrize(("confidence", "rank"), [(0.55, None), (0.7, 1)])
def test_a_figure_with_neither_metric_nor_benchmark_in_its_sentence_must_be_read_surely(make, confidence, rank):
    record, found = abstract("a", "We test on BirdSet. It achieves 60%.", "60% ;  ; BirdSet")
    found = replace(found, results=(replace(found.results[0], confidence=confidence),))
    assert make((record, found)).results("BirdSet")[0]["rank"] == rank


def test_an_improved_model_is_not_the_plain_one(make):
    text = "AshNet is older. On BirdSet it improves the score of OakNet from 50% to 60%."
    rows = make(beaten(text, "60% ;  ; BirdSet ; OakNet", "50% ;  ; BirdSet ; OakNet")).results("BirdSet")
    assert [(row["rank"], row["method"], row["variant"]) for row in rows] == [
        (1, "OakNet", "+ FooNet"),
        (2, "OakNet", None),
    ]


def test_a_baseline_is_that_of_the_rival_that_it_is_given_for(make):
    text = "It achieves 60% on BirdSet, ahead of AshNet, 50% for OakNet."
    assert make(beaten(text, "60% ;  ; BirdSet", "50% ;  ; BirdSet ; OakNet")).results("BirdSet")[1]["rank"] == 2


@pytest.mark.parametrize(
    ("text", "rank"),
    [("LLMs fail on BirdSet: the best score is 56%.", 1), ("It has the best speed; LLMs score 56% on BirdSet.", None)],
)
def test_only_the_best_figure_of_a_kind_of_method_is_ranked(make, text, rank):
    paper = abstract("a", text, "56% ;  ; BirdSet ; LLMs", others=["LLMs"])
    assert make(paper).results("BirdSet")[0]["rank"] == rank


def flutter(id, text, value):
    return abstract(id, text, f"{value} ; flutter ; BirdSet", metrics=["flutter"], method=f"{id}Net")


@pytest.mark.parametrize(
    ("text", "value", "better"),
    [
        ("It reduces mean flutter on BirdSet to 12%.", "12%", "lower"),
        ("It raises flutter on BirdSet to 12%.", "12%", "higher"),
        ("It reduces cost and has flutter of 12% on BirdSet.", "12%", None),
        ("It achieves 82% flutter on BirdSet.", "82%", "higher"),
        ("It achieves 12% flutter on BirdSet.", "12%", None),
    ],
)
def test_a_sentence_tells_which_way_an_unknown_metric_is_better(make, text, value, better):
    assert make(flutter("A", text, value)).results("BirdSet")[0]["better"] == better


def test_a_papers_own_figure_is_better_than_its_baseline(make):
    text = "AshNet is older. On BirdSet its flutter is 12%, against 30% for OakNet."
    results = "12% ; flutter ; BirdSet", "30% ; flutter ; BirdSet ; OakNet"
    rows = make(beaten(text, *results, metrics=["flutter"])).results("BirdSet")
    assert ranking(rows) == [(1, "FooNet", "12%"), (2, "OakNet", "30%")]


@pytest.mark.parametrize("text", ["It raises flutter on BirdSet to 30%.", "Its flutter on BirdSet is 30%."])
def test_papers_must_all_tell_the_same_way(make, text):
    atlas = make(flutter("A", "It reduces flutter on BirdSet to 12%.", "12%"), flutter("B", text, "30%"))
    assert [row["rank"] for row in atlas.results("BirdSet")] == [None, None]
