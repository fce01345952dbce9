"""How well tables are read.

python -m benchmarks.tables labelled    the model-labelled tables of the test papers
python -m benchmarks.tables public      the two sets that people labelled, by ../shared/papers/score.py
python -m benchmarks.tables forms       how many results of a paper's HTML its PDF gives too
"""

import argparse
import runpy
from bisect import bisect
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any

from paperatlas.extractors.network import shared_network
from paperatlas.extractors.output import as_record
from paperatlas.extractors.pipeline import extract, load_for_extraction
from paperatlas.extractors.tables.interpreting import Interpreter
from paperatlas.extractors.tables.tagger import MODEL
from paperatlas.extractors.tables.terms import is_same_name
from paperatlas.readers import read
from paperatlas.records import Paper
from training.tables.corpus import PAPERS, files_of, stem
from training.tables.facts import running_text_facts
from training.tables.scoring import figures, judged, read_and_labelled
from training.tables.verdicts import verdicts

_TRUST_STEPS = (0.4, 0.6, 0.8, 0.9)
_pipeline = cache(load_for_extraction)


def results_of(path: Path) -> list[dict[str, Any]]:
    """The results that `paperatlas extract` prints for a file, without a process for each."""
    papers = (item for item in read([path]) if isinstance(item, Paper))
    return [result for found in extract(_pipeline(), papers) for result in as_record(found)["results"]]


def labelled(split: str = "test", folder: Path = MODEL) -> None:
    by_collection: dict[str, list[Counter[str]]] = defaultdict(list)
    by_trust: dict[int, list[tuple[float, bool]]] = defaultdict(list)
    for label, sample, claims in read_and_labelled(Interpreter(shared_network(), folder=folder), split):
        for collection in (label.id.partition("/")[0], "all"):
            by_collection[collection].append(judged(label, sample, claims))
        scores = [claim for claim in claims if not claim.is_cost]
        found = running_text_facts(label.id.split()[0])
        for claim, verdict in zip(scores, verdicts(label, sample, scores, found), strict=True):
            by_trust[bisect(_TRUST_STEPS, claim.trust)].append((claim.trust, verdict.is_right))
    for collection, tables in sorted(by_collection.items()):
        print(collection, figures(tables))
    for _, cells in sorted(by_trust.items()):
        trust, right = map(fmean, zip(*cells, strict=True))
        print(f"{len(cells):,} cells have a mean confidence of {trust:.2f}, and {right:.2f} are right")


def public() -> None:
    score = runpy.run_path(str(PAPERS / "score.py"))
    print("tables", score["score_tables"](PAPERS / "gold" / "mltables.json", results_of), flush=True)
    print("best", score["score_best"](PAPERS / "pdf-2014-2020", results_of))


def _agree(a: dict[str, Any], b: dict[str, Any]) -> bool:
    slots = ((a[slot], b[slot]) for slot in ("subject", "on", "metric"))
    return all(is_same_name(first, second) if first and second else first == second for first, second in slots)


def forms() -> None:
    """Only where the file names give one version of the paper."""
    pages = {stem(path): path for path in files_of("html-arxiv") if "v" in stem(path)}
    counts: Counter[str] = Counter()
    for pdf in files_of("pdf-2021-2024"):
        if stem(pdf) in pages:
            printed = [result for result in results_of(pdf) if result["table"]]
            counts["papers"] += 1
            for result in (one for one in results_of(pages[stem(pdf)]) if one["table"]):
                equal = [
                    one for one in printed if one["number"] == result["number"] and one["table"] == result["table"]
                ]
                counts.update(results=1, value=bool(equal), with_names=any(_agree(one, result) for one in equal))
    print(dict(counts), {name: round(100 * counts[name] / counts["results"], 1) for name in ("value", "with_names")})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=("labelled", "public", "forms"))
    parser.add_argument("--tuning", type=Path, metavar="MODEL", help="labelled: score this model on the tuning papers")
    arguments = parser.parse_args()
    if arguments.tuning:
        labelled("tune", arguments.tuning)
    else:
        {"labelled": labelled, "public": public, "forms": forms}[arguments.measure]()
