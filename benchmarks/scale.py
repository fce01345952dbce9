"""Storing and linking alone, on synthetic extractions:  python -m benchmarks.scale [PAPERS]"""

import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from threading import Event, Thread

import psutil

from benchmarks import synthetic
from benchmarks.corpora import WORK, mixed_atlas
from paperatlas.graph.deriving.derive import derive
from paperatlas.graph.linked import Graph
from paperatlas.graph.storage.folder import writing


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
    print(f"| {work} | {seconds:.0f} s | {cpu:.0f} s of CPU | {max(sizes) / 1e9:.1f} GB |", flush=True)


def main(count: int) -> None:
    folder = WORK / "synthetic"
    shutil.rmtree(folder, ignore_errors=True)
    papers = synthetic.papers(mixed_atlas().folder)
    with writing(folder, create=True) as store:
        with measured(f"making and storing {count:,} papers"):
            for start in range(0, count, 10_000):
                store.add(islice(papers, min(10_000, count - start)), "synthetic")
        with measured("finding duplicates, linking, writing the graph"):
            derive(store)
        with measured("adding 10 papers"):
            store.add(islice(papers, 10), "synthetic")
            derive(store)
    with Graph(folder) as graph:
        print(graph.counts(), f"{sum(path.stat().st_size for path in folder.iterdir()) / 1e9:.1f} GB on disk")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)
