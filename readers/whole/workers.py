"""Jobs are handed to workers, and their papers come back in the order of the input."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from typing import NamedTuple

from paperatlas.readers.whole.jobs import Job, Outcome, parse
from paperatlas.readers.whole.processes import Processes
from paperatlas.records import Paper, Problem

_MOST_PROCESSES = 8  # each takes up to 150 MB
_JOBS_AHEAD = 4  # for each worker, so that one long paper does not idle the others
_RECORDS_AHEAD = 1000


class Workers(NamedTuple):
    """`parse` waits for one job's outcome. It is called from `size` threads at once."""

    size: int
    parse: Callable[[Job], Outcome]


@contextmanager
def local_workers() -> Iterator[Workers]:
    """One process for each core. None starts before it has a job."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with closing(Processes()) as processes:
        yield Workers(min(cores, _MOST_PROCESSES), lambda job: parse(job, processes.run))


def parse_in_order(items: Iterable[Paper | Job | Problem], workers: Workers) -> Iterator[Paper | Problem]:
    """The items, with each job replaced by its outcome."""
    waiting: deque[Future[Outcome] | Paper | Problem] = deque()
    jobs = 0

    def first() -> Outcome:
        nonlocal jobs
        item = waiting.popleft()
        jobs -= isinstance(item, Future)
        return item.result() if isinstance(item, Future) else [item]

    threads = ThreadPoolExecutor(workers.size)
    try:
        for item in items:
            jobs += isinstance(item, Job)
            waiting.append(threads.submit(workers.parse, item) if isinstance(item, Job) else item)
            while waiting and (not jobs or jobs > _JOBS_AHEAD * workers.size or len(waiting) > _RECORDS_AHEAD):
                yield from first()
        while waiting:
            yield from first()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
