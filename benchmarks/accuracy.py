"""The figures of docs/accuracy.md for abstracts:  python -m benchmarks.accuracy"""

import json
from collections import Counter
from collections.abc import Sequence

from benchmarks.corpora import WORK
from benchmarks.processes import paperatlas
from training import corpus
from training.corpus import JsonObject
from training.evaluate import ROWS, f1, judged

_BANDS = ((0, 0.5), (0.5, 0.7), (0.7, 0.85), (0.85, 0.95), (0.95, 1.01))


def extracted(golds: Sequence[JsonObject]) -> list[JsonObject]:
    """What the installed `extract` command prints for these abstracts."""
    WORK.mkdir(exist_ok=True)
    papers = ({"id": gold["id"], "abstract": gold["abstract"]} for gold in golds)
    printed = paperatlas("extract", corpus.write_lines(WORK / "to-extract.jsonl", papers)).stdout
    return list(map(json.loads, printed.splitlines()))


def report_result_faults(golds: Sequence[JsonObject], predicted: Sequence[JsonObject]) -> None:
    """Of the labelled results whose number was found, how many have each other part wrong."""
    facts, faults = corpus.shared_script("score").facts, Counter[str]()
    for gold, record in zip(golds, predicted, strict=True):
        wanted, got = facts(gold, gold)["results"], facts(record, gold)["results"]
        faults["results"] += wanted.total()
        for number, *parts in (wanted - got).elements():
            other = next((found[1:] for found in got - wanted if found[0] == number), parts)
            faults.update(name for name, a, b in zip(("kind", "metric", "on"), parts, other, strict=True) if a != b)
    print(f"\nWrong parts of the test batches' results: {dict(faults)}")


def report_calibration(title: str, outcomes: Sequence[tuple[str, list[float], bool]]) -> None:
    print(f"\nCalibration on {title}\n\n| confidence | facts | mean confidence | right |\n" + "|---" * 4 + "|")
    for low, high in _BANDS:
        if band := [(confidence, right) for _, (confidence, *_), right in outcomes if low <= confidence < high]:
            mean, share = (sum(column) / len(band) for column in zip(*band, strict=True))
            print(f"| {low} to {min(high, 1)} | {len(band)} | {mean:.2f} | {share:.2f} |")


def report_extraction() -> None:
    splits = ("test", "tune", "seeds", "figures-held-out", "figures-check")
    test, tune, seeds, figures, check = map(corpus.labelled, splits)
    on_test, on_check = extracted(test), extracted(check)
    print(f"Extraction, F1\n\n| | {' | '.join(ROWS)} |\n" + "|---" * (len(ROWS) + 1) + "|")
    for name, golds, predicted in (
        ("test", test, on_test),
        ("check", check, on_check),
        ("tuning", tune, extracted(tune)),
        ("seeds", seeds, extracted(seeds)),
        ("rich in figures", figures, extracted(figures)),
        ("ceiling", test, corpus.labelled("test", corpus.LABELS / "second")),
    ):
        print(f"| {name} | {' | '.join(map(str, f1(golds, predicted).values()))} |", flush=True)
    by_row = corpus.shared_script("score").score(test, on_test)
    print("\nOn the test batches:", {row: round(one["f1"]) for row, one in by_row.items() if row.startswith("type")})
    report_result_faults(test, on_test)
    report_calibration("the test batches", list(judged(test, on_test)))
    report_calibration("the check batches' results", [one for one in judged(check, on_check) if one[0] == "result"])


if __name__ == "__main__":
    report_extraction()
