"""Storing, linking and indexing alone, on synthetic extractions:  python -m benchmarks.scale [PAPERS...]"""

import argparse
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from threading import Event, Thread

import psutil

from benchmarks import synthetic
from benchmarks.corpora import WORK, atlas_of, part
from benchmarks.processes import paperatlas
from paperatlas.graph.deriving.derive import derive
from paperatlas.graph.linked import Graph
from paperatlas.graph.storage.folder import writing
from paperatlas.graph.words.keeping import index_of

_BATCH = 10_000


@contextmanager
def measured(work: str) -> Iterator[None]:
    done, sizes = Event(), [0]

    def watch() -> None:
        while not done.wait(0.5):
            sizes.append(psutil.Process().memory_info().rss)

    Thread(target=watch, daemon=True).start()
    started, used = time.perf_counter(), time.process_time()
    yield
    done.set()
    seconds, cpu = time.perf_counter() - started, time.process_time() - used
    print(f"| {work} | {seconds:.1f} s | {cpu:.1f} s of CPU | {max(sizes) / 1e9:.1f} GB |", flush=True)


def grow(real: Path, count: int) -> None:
    """Ten real papers are added last by the command, as a user would add them."""
    folder = WORK / "synthetic"
    shutil.rmtree(folder, ignore_errors=True)
    papers, ten = synthetic.papers(real), part("arxiv", 10)
    with writing(folder, create=True) as store:
        with measured(f"making and storing {count:,} papers"):
            for start in range(0, count, _BATCH):
                store.add(islice(papers, min(_BATCH, count - start)), "synthetic")
        with measured("finding duplicates, linking, writing the graph"):
            derive(store)
        with measured("indexing the words"), Graph(folder) as graph:
            index_of(graph)
        with measured("storing and linking 10 more"):
            store.add(islice(papers, 10), "synthetic")
            derive(store)
    print(f"| `build --no-page` of 10 real papers | {paperatlas('build', ten, '--no-page', '--atlas', folder)} |")
    with Graph(folder) as graph:
        print(graph.counts(), f"{sum(path.stat().st_size for path in folder.iterdir()) / 1e9:.1f} GB on disk")
    shutil.rmtree(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("papers", type=int, nargs="*", default=[1_000, 50_000, 1_000_000])
    parser.add_argument("--atlas", type=Path, help="the real atlas to imitate; by default, ICLR's is built")
    arguments = parser.parse_args()
    real = arguments.atlas or atlas_of("iclr2026").folder
    for count in arguments.papers:
        grow(real, count)


if __name__ == "__main__":
    main()
