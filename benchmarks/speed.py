"""The figures of docs/speed.md:  python -m benchmarks.speed [small] [conference] [rivals] [field] [on-field]

Run it on a quiet machine. `field` builds 50,000 papers, and leaves their atlas in benchmarks/work for `on-field`.
"""

import argparse
import json
import shutil
import subprocess
import time
from itertools import islice
from pathlib import Path

from benchmarks.corpora import WORK, part, whole
from benchmarks.processes import Run, median_of_five, paperatlas
from paperatlas import load_nlp
from paperatlas.extractors.network import Network
from paperatlas.extractors.settings import MODEL
from paperatlas.extractors.threads import in_threads, usable_cores
from training import corpus
from training.examples import first_excerpt

_QUERY = (
    "MATCH (t:Task)<-[:ADDRESSES]-(m:Method)-[:USES]->(c) WHERE 'SFDA' IN t.aliases RETURN m.name, c.name",
    "MATCH (p:Paper)-[:EVALUATED_ON]->(b:Benchmark) RETURN b.name, count(p) AS papers ORDER BY papers DESC LIMIT 10",
)


def row(work: str, measured: object) -> None:
    print(f"| {work} | {measured} |", flush=True)


def fresh_build(name: str, *inputs: Path) -> Run:
    shutil.rmtree(WORK / name, ignore_errors=True)
    return paperatlas("build", *inputs, "--atlas", WORK / name)


def small() -> None:
    row("`--help`", median_of_five("--help"))
    seeds = sorted((corpus.SHARED / "seeds").glob("*.txt"))
    row("`build` of the seeds, in a new process", sorted(fresh_build("seeds", *seeds) for _ in range(5))[2])


def conference() -> None:
    build = fresh_build("iclr", whole("iclr2026"))
    row("`build` of the ICLR file", build)
    network = Network(MODEL)
    tokens = [network.tokenize(first_excerpt(paper["abstract"])) for paper in corpus.abstracts("iclr2026")]
    started = time.perf_counter()
    sum(1 for _ in in_threads(network.encode, tokens, usable_cores()))
    bare = time.perf_counter() - started
    row("its throughput against the bare encoder", f"{bare / build.seconds:.0%} (the encoder takes {bare:.0f} s)")


def rivals(python: Path) -> None:
    texts = [paper["abstract"] for paper in islice(corpus.abstracts("iclr2026"), 128)]
    (WORK / "texts.json").write_text(json.dumps(texts), encoding="utf-8")
    nlp = load_nlp()
    nlp(texts[0])
    started = time.perf_counter()
    ours = sum(1 for _ in nlp.pipe(texts)) / (time.perf_counter() - started)
    row("extraction", f"{ours:.1f} abstracts/s")
    for name in ("en_core_web_trf", "en_core_web_lg"):
        theirs = float(
            subprocess.check_output([python, Path(__file__).with_name("rivals.py"), name, WORK / "texts.json"])
        )
        row(f"against `{name}`", f"{ours / theirs:.1f} times as fast ({theirs:.1f} abstracts/s)")


def field() -> None:
    few = fresh_build("arxiv-5000", part("arxiv", 5000))
    row("`build` of 5,000 papers", few)
    many = fresh_build("arxiv", whole("arxiv"))
    row("`build` of 50,000 papers", many)
    row("the ratio", f"{many.seconds / few.seconds:.1f}; of CPU time, {many.cpu_seconds / few.cpu_seconds:.1f}")
    on_field()


def on_field() -> None:
    for arguments in (
        ["show", "ImageNet"],
        ["show", "large language models"],
        ["path", "SFDA", "GSM8K"],
        *(["query", query] for query in _QUERY),
    ):
        row(f"`{' '.join(arguments)}`", median_of_five(*arguments, "--atlas", WORK / "arxiv"))
    shutil.rmtree(WORK / "grown", ignore_errors=True)
    grown = shutil.copytree(WORK / "arxiv", WORK / "grown")
    row("adding 10 papers, the page aside", paperatlas("build", part("pmlr", 10), "--no-page", "--atlas", grown))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["small", "conference", "field"])
    parser.add_argument("--python", type=Path, help="for `rivals`: a Python that has spaCy's en_core_web_trf and _lg")
    arguments = parser.parse_args()
    WORK.mkdir(exist_ok=True)
    parts = {"small": small, "conference": conference, "field": field, "on-field": on_field}
    for name in arguments.parts:
        rivals(arguments.python) if name == "rivals" else parts[name]()


if __name__ == "__main__":
    main()
