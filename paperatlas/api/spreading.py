"""Parsing whole papers on a Dask cluster. Its workers need not share this machine's disk."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from paperatlas.extractors.cluster import connect, result_of
from paperatlas.readers.whole.jobs import Job, Outcome, packed, parse
from paperatlas.readers.whole.processes import Processes
from paperatlas.readers.whole.workers import Workers, local_workers

_TASKS_PER_THREAD = 2


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    with connect(address) as client, local_workers() as local:
        room_here = threading.Semaphore(local.size)

        def parse_there(job: Job) -> Outcome:
            if portable := packed(job):
                return result_of(client, address, client.submit(_parse, portable, pure=False))
            with room_here:
                return local.parse(job)

        yield Workers(max(local.size, _TASKS_PER_THREAD * sum(client.nthreads().values())), parse_there)


@cache
def _processes() -> Processes:
    return Processes()


def _parse(job: Job) -> Outcome:
    """Runs on a worker, whose children parse: PDFium cannot be shared between threads, and may crash."""
    return parse(job, _processes().run)
