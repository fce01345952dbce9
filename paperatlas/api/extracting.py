"""Extraction without an atlas, and the choice of where extraction runs."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from itertools import tee
from typing import Any

from paperatlas.errors import AtlasWarning
from paperatlas.progress import progress_bars
from paperatlas.records import Extraction, Paper


def extracted(papers: Iterable[Paper], cluster: str | None = None) -> Iterator[tuple[Paper, Extraction]]:
    """Each paper with its extraction, in order, made here or on a Dask cluster."""
    papers, copies = tee(papers)
    if cluster:
        from paperatlas.extractors.cluster import extract_on_cluster

        return zip(papers, extract_on_cluster(cluster, copies), strict=True)
    from paperatlas.extractors.pipeline import extract, load_for_extraction

    return zip(papers, extract(load_for_extraction(), copies), strict=True)


def extract_records(
    inputs: Iterable[str | os.PathLike[str]],
    columns: Mapping[str, str],
    encoding: str | None,
    abstracts_only: bool,
    strict: bool,
    progress: bool,
) -> Iterator[dict[str, Any]]:
    """What `paperatlas extract` prints: a record for each paper as read, duplicates too."""
    from paperatlas.api.intake import Intake
    from paperatlas.graph.papers.duplicates import plain_title
    from paperatlas.graph.papers.versions import default_id
    from paperatlas.readers import ReadOptions

    with Intake() as intake, progress_bars(progress) as report:
        options = ReadOptions(columns=columns, encoding=encoding, abstracts_only=abstracts_only)
        intake.take(inputs, options, strict, report)
        for problem in intake.problems:
            warnings.warn(f"skipped {problem}" if problem.skipped else str(problem), AtlasWarning, stacklevel=2)
        from paperatlas.extractors.output import as_record

        for done, (paper, extraction) in enumerate(extracted(intake), 1):
            title = plain_title(paper.title) or None
            front = {"id": paper.id or default_id(paper), "title": title, "abstract": paper.abstract}
            yield front | as_record(extraction) | {"whole": paper.body is not None}
            report("Extracting", done, intake.count)
