import pytest

from paperatlas.queries.boards.metrics import better
from tests.support import paper


def table(rows):
    return [(row["group"], row["on"], row["metric"], row["kind"], row["rank"], row["value"]) for row in rows]


def claim(id, printed, metric="accuracy", on="B BirdBench"):
    facts = (f"{on} = evaluated_on", f"E {metric} = measured_by", f"R {printed} ; score ; {metric} ; {on[2:]} ; ")
    return paper(f"Study {id} reaches {printed} {metric} on {on[2:]}.", *facts, id=id, title=f"Study {id}")


def test_only_scores_in_one_metric_on_one_benchmark_are_ranked_together(field):
    assert table(field.results("BirdBench")) == [
        (1, "BirdBench", "accuracy", "score", 1, 95.0),
        (1, "BirdBench", "accuracy", "score", 2, 91.2),
        (1, "BirdBench", "accuracy", "base", None, 70.0),
        (2, "BirdBench", "error rate", "score", 1, 5.0),
        (2, "BirdBench", "error rate", "score", 2, 8.8),
        (3, "BirdBench", "accuracy", "gain", None, 21.2),
        (4, "BirdBench Verified", "accuracy", "score", 1, 99.0),
    ]


def test_variants_and_other_metrics_can_be_left_out(field):
    assert {row["on"] for row in field.results("BirdBench", variants=False)} == {"BirdBench"}
    assert [row["value"] for row in field.results("BirdBench", metric="error rates")] == [5.0, 8.8]
    assert [row["value"] for row in field.results("BirdBench Verified")] == [99.0]


def test_a_methods_or_a_papers_own_results_have_no_ranks(field):
    assert [(row["value"], row["rank"]) for row in field.results("FooNet")] == [(91.2, None), (8.8, None), (21.2, None)]
    assert [(row["paper"], row["rank"]) for row in field.results("foo")] == [("foo", None)] * 4


def test_equal_scores_share_a_rank_and_a_share_out_of_one_is_put_on_their_scale(make):
    atlas = make(claim("a", "90%"), claim("b", "90.0%"), claim("c", "80%"), claim("d", "0.99"))
    ranks = [(row["unit"], row["rank"]) for row in atlas.results("BirdBench")]
    assert ranks == [("", 1), ("%", 2), ("%", 2), ("%", 4)]


@pytest.mark.parametrize(("metric", "on"), [("wobble", "B BirdBench"), ("accuracy", "T bird tracking")])
def test_nothing_is_ranked_in_an_unknown_metric_or_across_a_task(make, metric, on):
    atlas = make(claim("a", "40%", metric, on), claim("b", "30%", metric, on))
    assert [row["rank"] for row in atlas.results(on[2:])] == [None, None]


@pytest.mark.parametrize(
    ("way", "names"),
    [
        ("lower", "FID, gFID, WER, RMSE, perplexities, FPR95, HD95, LPIPS, latency, time-to-first-token, FLOPs, MPJPE"),
        ("lower", "harmful score, Brier score, accuracy drop, performance gap, false positive rate, cross-entropy"),
        ("higher", "accuracies, Pass@1, mAP, mIoU, AUROC, macro-F1, R@1, PSNR, win rate, BLEU-4, R^2, real-time FPS"),
        ("higher", "error reduction, memory savings, tokens per second, collision-free rate, speed-up"),
        (None, "attack success rate, ASR, refusal rate, policy entropy, wobble"),
    ],
)
def test_which_way_a_metric_improves(way, names):
    assert {name: better([name]) for name in names.split(", ")} == dict.fromkeys(names.split(", "), way)


def test_an_alias_tells_where_the_name_does_not():
    assert better(["XYZ", "cross-year zoning error"]) == "lower"
