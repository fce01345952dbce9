"""Adding papers to an atlas, and taking them out."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from paperatlas.api.extracting import extracted
from paperatlas.api.refreshing import refresh
from paperatlas.errors import AtlasError
from paperatlas.graph.linked import Graph
from paperatlas.graph.lookup import find
from paperatlas.graph.reading.papers import papers_of_records, records_of
from paperatlas.graph.storage.folder import check_usable, writing
from paperatlas.graph.storage.store import Store, record_key, text_key
from paperatlas.progress import Report, progress_bars
from paperatlas.records import Extraction, Paper

if TYPE_CHECKING:
    from paperatlas.api.intake import Intake

#: How many abstracts are stored at once, and so the most that a kill can lose. A whole paper counts as several.
_BATCH, _WHOLE_PAPER = 128, 32


@dataclass(frozen=True, kw_only=True)
class BuildSummary:
    """What a build did. Each paper that was `read` is either `added` or one of the `duplicates`."""

    read: int
    added: int
    duplicates: int
    without_abstract: int
    #: How many texts the model read.
    extracted: int
    #: How many texts in the atlas another version of the model has read.
    outdated: int
    #: For each record that could not be read, and for each warning: the file, the place and the cause.
    skipped: tuple[str, ...]
    warnings: tuple[str, ...]
    #: How many nodes of each label the atlas now has, and how many "edges".
    counts: Mapping[str, int]
    #: How many of the papers that were read came with a body.
    whole: int = 0
    #: The title of each paper that was added, by its id.
    new: Mapping[str, str] = field(default_factory=dict, repr=False)


def build(
    folder: Path,
    *inputs: str | os.PathLike[str],
    venue: str,
    year: int | None,
    columns: Mapping[str, str] | None,
    encoding: str | None,
    strict: bool,
    reextract: bool,
    cluster: str | None,
    abstracts_only: bool,
    page: bool,
    progress: bool,
) -> BuildSummary:
    """See `Atlas.build`."""
    from paperatlas.api.intake import Intake
    from paperatlas.readers import ReadOptions

    check_usable(folder)
    options = ReadOptions(venue, year, columns or {}, encoding, abstracts_only=abstracts_only)
    with Intake() as intake, progress_bars(progress) as report:
        intake.take(inputs, options, strict, report, cluster)
        return add(folder, intake, report, page, reextract, cluster)


def remove(folder: Path, *papers: str) -> list[dict[str, str]]:
    """See `Atlas.remove`."""
    from paperatlas.graph.deriving.derive import derive

    if not papers:
        raise AtlasError("name at least one paper to remove")
    with writing(folder) as store:
        derive(store)
        with Graph(folder) as graph:
            titles = {node.id: node.caption for node in (find(graph, paper, ["Paper"]) for paper in papers)}
            store.remove(records_of(graph, titles))
        refresh(folder, store)
    return [{"id": id, "title": title} for id, title in titles.items()]


def add(
    folder: Path, intake: "Intake", report: Report, page: bool, reextract: bool = False, cluster: str | None = None
) -> BuildSummary:
    from paperatlas.extractors.settings import Settings

    version = Settings.load().version
    with writing(folder, create=intake.count > 0) as store:
        known = store.record_keys()
        again = store.outdated(version) if reextract else []
        count = _store_new(store, intake, known, again, version, cluster, report)
        refresh(folder, store, report, page)
        with Graph(folder) as graph:
            new = _papers_without(graph, known)
            return BuildSummary(
                read=intake.count,
                added=len(new),
                duplicates=intake.count - len(new),
                without_abstract=intake.without_abstract,
                extracted=count,
                outdated=len(store.outdated(version)),
                skipped=tuple(str(problem) for problem in intake.problems if problem.skipped),
                warnings=tuple(str(problem) for problem in intake.problems if not problem.skipped),
                counts=graph.counts(),
                whole=sum(paper.body is not None for paper in intake),
                new=new,
            )


def _store_new(
    store: Store,
    papers: Iterable[Paper],
    known: set[str],
    again: list[str],
    version: str,
    cluster: str | None,
    report: Report,
) -> int:
    """Extract each new text once, and the stored records `again`; then store the other new records."""
    known_records = set(known)
    new_texts = {key for key in map(text_key, papers) if not store.has_text(key)}
    total, done = len(new_texts) + len(again), 0

    def first_with_each_text() -> Iterator[Paper]:
        for paper in papers:
            if (key := text_key(paper)) in new_texts:
                new_texts.remove(key)
                known_records.add(record_key(paper))
                yield paper

    if total:
        report("Extracting", 0, total)
        for batch in _batches(extracted(chain(first_with_each_text(), map(store.whole_paper, again)), cluster)):
            store.add(batch, version)
            report("Extracting", done := done + len(batch), total)
    rest = ((paper, None) for paper in papers if record_key(paper) not in known_records)
    if first := next(rest, None):
        store.add(chain([first], rest), version)
    return total


def _batches(stream: Iterable[tuple[Paper, Extraction]]) -> Iterator[list[tuple[Paper, Extraction]]]:
    batch, size = [], 0
    for paper, extraction in stream:
        batch.append((paper, extraction))
        size += _WHOLE_PAPER if paper.body else 1
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _papers_without(graph: Graph, records: set[str]) -> dict[str, str]:
    """The id and title of each paper that has none of these records."""
    papers = papers_of_records(graph)
    ids = set(papers.values()) - {papers[key] for key in records}
    return {node.id: node.caption for node in graph.nodes("Paper", ids=ids)}
