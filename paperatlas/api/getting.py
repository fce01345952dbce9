"""Downloading papers into an atlas. Nothing else in paperatlas contacts these services."""

import os
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import fields, replace
from pathlib import Path

from paperatlas.api.arguments import several, topics_in
from paperatlas.api.building import BuildSummary, add
from paperatlas.errors import AtlasError
from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.citations import missing_works
from paperatlas.graph.reading.papers import whole_papers
from paperatlas.graph.schema import Node
from paperatlas.graph.storage.folder import check_usable, reading
from paperatlas.graph.storage.store import FILE as STORE
from paperatlas.progress import progress_bars, silent
from paperatlas.queries.scope import topic_scope
from paperatlas.records import Paper, Problem
from paperatlas.sources.searching import arxiv_query

#: The folder in an atlas that holds the cache.
DOWNLOADS = "downloads"
SEARCH_LIMIT = 100


def get(
    folder: Path,
    *papers: str | os.PathLike[str],
    search: str | None,
    categories: Sequence[str],
    since: str | int | None,
    venue: str | None,
    cited: int,
    whole: bool,
    within: str | Sequence[str] | None,
    limit: int | None,
    abstracts_only: bool,
    page: bool,
    progress: bool,
) -> BuildSummary:
    """See `Atlas.get`."""
    from paperatlas.api.fetching import Fetcher
    from paperatlas.api.intake import Intake
    from paperatlas.readers.whole.workers import local_workers
    from paperatlas.sources import arxiv, openreview
    from paperatlas.sources.cache import Cache
    from paperatlas.sources.names import Name, names_given
    from paperatlas.sources.web import Web

    searching = search is not None or bool(categories)
    choosing = bool(papers or searching or venue or cited)
    topics = topics_in(within)
    _check(choosing, searching, since, cited, whole, topics, limit, abstracts_only)
    check_usable(folder)
    given = list(names_given(os.fspath(paper) for paper in papers))
    query = arxiv_query(search or "", several(categories), str(since or "")) if searching else None
    venue_id = openreview.venue_id(venue) if venue else None
    most = limit or sys.maxsize
    works = _most_cited(folder, cited, topics) if cited else []
    own = _abstracts(folder, topics)[:most] if whole and not choosing else []

    web = Web(Cache(folder / DOWNLOADS))
    with closing(web), local_workers() as workers, Intake() as intake, progress_bars(progress) as report:
        fetcher = Fetcher(web, workers, report, announce=progress)
        named = [*fetcher.named(name for name in given if isinstance(name, Name)), *fetcher.cited(works)]
        listed: list[Paper] = []
        if query:
            newest = SEARCH_LIMIT if limit is None else most
            listed += fetcher.listed(f"the search {query}", arxiv.search(web, query, newest), newest)
        if venue_id:
            listed += fetcher.listed(venue_id, openreview.accepted(web, venue_id), most)
        in_full: list[Paper] = []
        as_abstracts: list[Paper] = []
        (as_abstracts if abstracts_only else in_full).extend(named)
        (in_full if whole else as_abstracts).extend(listed)

        intake.keep([*(item for item in given if isinstance(item, Problem)), *as_abstracts], False, silent)
        intake.keep(fetcher.whole(in_full), False, silent)
        intake.keep((paper for paper in fetcher.whole(own) if paper.body), False, silent)
        intake.problems += fetcher.problems
        if not intake.count and (any(problem.skipped for problem in intake.problems) or not _exists(folder)):
            raise AtlasError(_in_one_line(intake.problems) or "no paper was named")
        return add(folder, intake, report, page)


def _exists(folder: Path) -> bool:
    return (folder / STORE).exists()


def _most_cited(folder: Path, count: int, topics: Sequence[str]) -> list[Paper]:
    with reading(folder) as graph:
        if not whole_papers(graph):
            raise AtlasError("only whole papers cite, and the atlas has none; get some with --whole")
        counts = missing_works(graph, _papers_within(graph, topics))
        ids = sorted(counts, key=lambda id: (-counts[id], id))[:count]
        return [replace(_as_paper(node), id="") for node in graph.nodes("Reference", ids=ids)]


def _abstracts(folder: Path, topics: Sequence[str]) -> list[Paper]:
    """The papers whose bodies were not read."""
    with reading(folder) as graph:
        nodes = graph.nodes("Paper", ids=_papers_within(graph, topics))
        return [_as_paper(node) for node in nodes if not node.properties["whole"]]


def _papers_within(graph: Graph, topics: Sequence[str]) -> set[str] | None:
    papers, _ = topic_scope(graph, topics, with_variants=True)
    return papers


def _as_paper(node: Node) -> Paper:
    values = {field.name: value for field in fields(Paper) if (value := node.properties.get(field.name))}
    return replace(Paper(**values), authors=tuple(node.properties["authors"]))


def _check(
    choosing: bool,
    searching: bool,
    since: object,
    cited: int,
    whole: bool,
    topics: Sequence[str],
    limit: int | None,
    abstracts_only: bool,
) -> None:
    if since and not searching:
        raise AtlasError("--since narrows a --search or a --category")
    if not (choosing or whole):
        raise AtlasError("name a paper to get, or give --search, --venue, --whole or --cited")
    if whole and abstracts_only:
        raise AtlasError("--whole and --abstracts-only contradict each other")
    if topics and choosing and not cited:
        raise AtlasError("--within narrows papers that the atlas has: get them first, then run `get --whole --within`")
    if cited < 0 or (limit or 0) < 0:
        raise AtlasError("--cited and --limit are numbers of papers, and cannot be below 0")


def _in_one_line(problems: Iterable[Problem]) -> str:
    """Each cause once, after the papers that it befell."""
    by_cause = defaultdict(list)
    for problem in problems:
        by_cause[problem.cause].append(f"{problem.file} {problem.place}".strip())
    return ". ".join(f"{', '.join(names)}: {cause}" for cause, names in by_cause.items())
