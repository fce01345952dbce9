"""Read all of a job's input before anything is done with it, so that a bad file costs nothing."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from typing import Self

from paperatlas import codec
from paperatlas.errors import AtlasError
from paperatlas.progress import Report
from paperatlas.readers import ReadOptions, read
from paperatlas.readers.whole.workers import Workers
from paperatlas.records import Paper, Problem


class Intake:
    """The papers of some inputs, held in a scratch file rather than in memory."""

    def __init__(self) -> None:
        self.count = self.without_abstract = 0
        self.problems: list[Problem] = []

    def __enter__(self) -> Self:
        self._spool = tempfile.TemporaryFile("w+", encoding="utf-8", newline="\n")
        return self

    def __exit__(self, *exception: object) -> None:
        with suppress(OSError):  # it could not be written, which `take` has said
            self._spool.close()

    def take(
        self,
        inputs: Iterable[str | os.PathLike[str]],
        options: ReadOptions,
        strict: bool,
        report: Report,
        cluster: str | None = None,
    ) -> None:
        """`cluster` is the address of a Dask scheduler to parse whole papers on."""
        with _workers(cluster) as workers, closing(read(inputs, options, workers)) as items:
            self.keep(items, strict, report)

    def keep(self, items: Iterable[Paper | Problem], strict: bool, report: Report) -> None:
        """Hold papers that were read elsewhere, and note the problems among them."""
        try:
            for item in items:
                if isinstance(item, Paper):
                    self._spool.write(codec.dump_paper(item) + "\n")
                    self.count += 1
                    self.without_abstract += not item.abstract
                    report("Reading", self.count, None)
                elif strict and item.skipped:
                    raise AtlasError(str(item))
                else:
                    self.problems.append(item)
            self._spool.flush()
        except OSError as error:
            raise AtlasError(f"{tempfile.gettempdir()}: cannot write a scratch file: {error.strerror}") from error

    def __iter__(self) -> Iterator[Paper]:
        self._spool.seek(0)
        return map(codec.load_paper, self._spool)


def _workers(cluster: str | None) -> AbstractContextManager[Workers | None]:
    if not cluster:
        return nullcontext()
    from paperatlas.api.spreading import cluster_workers

    return cluster_workers(cluster)
