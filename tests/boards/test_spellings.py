import pytest

from paperatlas.queries.boards.conditions import conditions_of
from paperatlas.queries.boards.measures import measure_of


@pytest.mark.parametrize(
    "names",
    [
        "accuracy, Acc., ACC, accuracies, Top-1, top-1 accuracy, Top1 Acc, test accuracy, overall accuracy, Acc@1",
        "F1, F_1, F1-score, F-measure, F1 Score, F",
        "FID, gFID, FID-50K, FID score, Fréchet Inception Distance",
        "R@5, Recall@5, recall @ 5",
        "Top-5, top-5 accuracy, Top5 Acc.",
        "error, error rate, Err., test error, top-1 error",
        "EM, exact match, Exact",
        "PPL, perplexity, perplexities",
        "score, overall score, performance, Avg.",
    ],
)
def test_spellings_of_one_metric(names):
    assert len({measure_of(name).key for name in names.split(", ")}) == 1


def test_metrics_that_stay_apart():
    names = "pass@1, pass@10, top-5, R@1, R@10, FID, rFID, FID-10K, F1, macro-F1, AP, AP50, IoU, mIoU, error, ROUGE-L"
    assert len({measure_of(name).family for name in names.split(", ")}) == len(names.split(", "))


@pytest.mark.parametrize(
    ("nature", "names"),
    [
        ("costs", "latency, training steps, FLOPs, #Params, GPU memory, inference time, throughput, NFEs, token usage"),
        ("relative figures", "speedup, error reduction, accuracy drop, performance retention, Δ"),
        ("scores", "accuracy, token F1, step success rate, normalized discounted cumulative gain, time to collision"),
    ],
)
def test_what_is_a_score(nature, names):
    assert {name: measure_of(name).nature for name in names.split(", ")} == dict.fromkeys(names.split(", "), nature)


@pytest.mark.parametrize(
    "settings",
    [
        "dev, Dev set, dev-set, devset, development, val, Valid., validation",
        "0-shot, zero-shot, Zero shot, ZERO-SHOT setting",
        "256×256, 256x256, 256 × 256, 256², 256^2, resolution 256, 256px",
        "En-De, EN→DE, EnDe",
        "test-std, test-standard, Test std",
        "5-way 1-shot, 1-shot 5-way, five-way one-shot",
    ],
)
def test_spellings_of_one_setting(settings):
    assert len({frozenset(each.key for each in conditions_of(text)) for text in settings.split(", ")}) == 1


def test_settings_that_stay_apart():
    settings = "test, test-dev, dev, 1-shot, 10-shot, few-shot, 64×64, 640×64, En-De, De-En, 1% labels, 10% labels"
    keys = {frozenset(each.key for each in conditions_of(text)) for text in settings.split(", ")}
    assert len(keys) == len(settings.split(", "))
