"""The figures of docs/speed.md:  python -m benchmarks.speed PART...

The parts are small, conference, rivals, version, whole-papers, pdf-folder, field and on-field.
Run it on a quiet machine. `field` builds 50,000 papers, and leaves their atlas in benchmarks/work for `on-field`.
"""

import argparse
import json
import random
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import groupby, islice
from pathlib import Path

from benchmarks.corpora import WORK, part, whole
from benchmarks.processes import Run, median_of_five, paperatlas
from paperatlas import load_nlp
from paperatlas.extractors.network import Network
from paperatlas.extractors.pipeline import as_doc, extract, load_for_extraction
from paperatlas.extractors.settings import MODEL
from paperatlas.extractors.threads import in_threads, usable_cores
from paperatlas.readers import read
from paperatlas.readers.whole.jobs import parse_here
from paperatlas.readers.whole.workers import Workers
from paperatlas.records import Paper
from training import corpus
from training.examples import first_excerpt

_QUERY = (
    "MATCH (t:Task)<-[:ADDRESSES]-(m:Method)-[:USES]->(c) WHERE 'SFDA' IN t.aliases RETURN m.name, c.name",
    "MATCH (p:Paper)-[:EVALUATED_ON]->(b:Benchmark) RETURN b.name, count(p) AS papers ORDER BY papers DESC LIMIT 10",
)
_ABSTRACTS_PER_PDF = 6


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


def version(python: Path) -> None:
    """The two versions take turns at each abstract, so that a change in the machine's load meets both."""
    script, seconds = Path(__file__).with_name("throughput.py"), [0.0, 0.0]
    start = partial(subprocess.Popen, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=WORK)
    with start([python, script]) as theirs, start([sys.executable, script]) as ours:
        for paper in islice(corpus.abstracts("iclr2026"), 64):
            for index, process in enumerate((theirs, ours)):
                assert process.stdin and process.stdout
                print(json.dumps(paper["abstract"]), file=process.stdin, flush=True)
                seconds[index] += float(process.stdout.readline())
    row("extraction against the other version", f"{seconds[0] / seconds[1]:.2f} times as fast")


def pdfs() -> list[Path]:
    return sorted((corpus.SHARED / "papers").glob("pdf-*/*.pdf"))


def whole_papers() -> None:
    """Each step's CPU time for ten PDFs of each folder, in that of ICLR abstracts that are extracted between them."""
    nlp = load_for_extraction(threads=1)
    abstracts = (Paper(abstract=paper["abstract"]) for paper in corpus.abstracts("iclr2026"))
    list(extract(nlp, [parsed(pdfs()[0])]))
    for folder, paths in groupby(pdfs(), lambda path: path.parent.name):
        seconds: dict[str, float] = defaultdict(float)
        for path in random.Random(0).sample(list(paths), 10):
            with timed(seconds, "parsing"):
                paper = parsed(path)
            doc = as_doc(nlp, paper)
            for name, component in nlp.pipeline:
                with timed(seconds, name):
                    component(doc)
            with timed(seconds, "abstracts"):
                list(extract(nlp, islice(abstracts, _ABSTRACTS_PER_PDF)))
        unit = seconds.pop("abstracts") / _ABSTRACTS_PER_PDF
        steps = ", ".join(f"{name} {spent / unit:.1f}" for name, spent in seconds.items())
        row(f"a PDF of {folder}, in abstracts", f"{sum(seconds.values()) / unit:.1f}: {steps}")


@contextmanager
def timed(seconds: dict[str, float], step: str) -> Iterator[None]:
    started = time.process_time()
    yield
    seconds[step] += time.process_time() - started


def parsed(path: Path) -> Paper:
    """In this process, where its time can be seen."""
    return next(found for found in read([path], workers=Workers(1, parse_here)) if isinstance(found, Paper))


def pdf_folder() -> None:
    row("`build` of 100 PDFs", fresh_build("pdfs", *pdfs()[-100:]))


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
    parser.add_argument(
        "--python",
        type=Path,
        help="for `rivals`, a Python with spaCy's en_core_web_trf and _lg; for `version`, one with another paperatlas",
    )
    arguments = parser.parse_args()
    WORK.mkdir(exist_ok=True)
    parts = {"small": small, "conference": conference, "field": field, "on-field": on_field}
    parts |= {"whole-papers": whole_papers, "pdf-folder": pdf_folder}
    comparisons = {"rivals": rivals, "version": version}
    for name in arguments.parts:
        comparisons[name](arguments.python) if name in comparisons else parts[name]()


if __name__ == "__main__":
    main()
