"""Extraction on a Dask cluster. Each worker needs the same paperatlas, and loads the model once."""

import threading
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from paperatlas.codec import dump_extraction, load_extraction
from paperatlas.errors import AtlasError
from paperatlas.extractors.settings import Settings
from paperatlas.records import Extraction, Paper

if TYPE_CHECKING:
    from distributed import Client, Future
    from spacy.language import Language

_Result = TypeVar("_Result")
_TEXTS_PER_TASK = 16
_TASKS_PER_THREAD = 3
#: Seconds to wait for the scheduler, and for a worker when there is none.
_CONNECT, _PATIENCE = 10, 60
_loading = threading.Lock()


def extract_on_cluster(address: str, papers: Iterable[Paper]) -> Iterator[Extraction]:
    """One extraction for each paper, in order. Dask does again what a lost worker was doing."""
    version, tasks = Settings.load().version, _tasks(papers)
    with connect(address) as client:
        pending: deque[Future[list[str]]] = deque()
        while True:
            room = _TASKS_PER_THREAD * max(1, sum(client.nthreads().values()))
            while len(pending) < room and (part := next(tasks, None)):
                pending.append(client.submit(_extract, part, version, pure=False))
            if not pending:
                return
            yield from map(load_extraction, result_of(client, address, pending.popleft()))


def _tasks(papers: Iterable[Paper]) -> Iterator[list[Paper]]:
    """Runs of papers. A whole paper ends its run, since it takes as long as many abstracts."""
    run: list[Paper] = []
    for paper in papers:
        run.append(paper)
        if len(run) == _TEXTS_PER_TASK or paper.body:
            yield run
            run = []
    if run:
        yield run


def connect(address: str) -> "Client":
    try:
        from distributed import Client
    except ImportError as error:
        raise AtlasError("--cluster needs Dask: install paperatlas with its extra, `cluster`") from error
    try:
        return Client(address, timeout=_CONNECT, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise AtlasError(f"{address}: cannot reach a Dask scheduler: {error}") from error


def result_of(client: "Client", address: str, task: "Future[_Result]") -> _Result:
    try:
        while True:
            try:
                return task.result(timeout=_PATIENCE)
            except TimeoutError:
                if not client.nthreads():
                    raise AtlasError("the cluster has no workers") from None
    except Exception as error:  # whatever a worker raised, or the loss of the scheduler
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise AtlasError(f"{address}: {cause}; what was extracted so far is kept") from error


@cache
def _pipeline() -> "Language":
    from paperatlas.extractors.pipeline import load_for_extraction

    return load_for_extraction(threads=1)


def _extract(papers: list[Paper], version: str) -> list[str]:
    """Runs on a worker."""
    from paperatlas.extractors.pipeline import extract

    if (own := Settings.load().version) != version:
        raise AtlasError(f"a worker has model {own} and this machine has {version}; install the same paperatlas")
    with _loading:
        nlp = _pipeline()
    return [dump_extraction(extraction) for extraction in extract(nlp, papers)]
