"""The class `Atlas`. Its methods check their arguments and call the library, importing heavy parts when needed."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from paperatlas.api import bibliographies, building, getting, sending
from paperatlas.api.arguments import several, topics_in
from paperatlas.api.building import BuildSummary
from paperatlas.api.viewing import MOST_PAPERS_INLINE, View
from paperatlas.errors import AtlasError
from paperatlas.graph.linked import Graph
from paperatlas.graph.neo4j.connection import Server
from paperatlas.graph.storage.folder import reading
from paperatlas.graph.storage.store import FILE
from paperatlas.progress import progress_bars
from paperatlas.queries import compare, path, results, show, top, trends
from paperatlas.viz import parts, reports
from paperatlas.viz.page import render

if TYPE_CHECKING:
    import networkx

    from paperatlas.api.fixes import Fixes


class Atlas:
    """A knowledge graph of papers, kept in a folder. Each call sees the folder as it is then.

    A name is a name, an alias or an id. Each row has the `paper`, `title`, `evidence`, `confidence`, `section`, `page`
    and `table` of its surest source, and a row that stands for several has the first few under `quotes`. For `limit`
    and `quotes`, 0 means all.

    A `draft` is the path of a file or folder that `build` reads, or "-" for standard input. `text` is a draft itself.
    Either is read in this process, and nothing of it is stored.
    """

    def __init__(self, folder: str | os.PathLike[str] = "atlas") -> None:
        self.folder = Path(folder)

    def __repr__(self) -> str:
        return f"Atlas({str(self.folder)!r})"

    def to_networkx(self) -> "networkx.MultiDiGraph[str]":
        """A copy of the whole graph. Beside its properties, a node has `label` and an edge has `type`."""
        with self._graph() as graph:
            return graph.to_networkx()

    def _graph(self) -> AbstractContextManager[Graph]:
        return reading(self.folder)

    def build(
        self,
        *inputs: str | os.PathLike[str],
        venue: str = "",
        year: int | None = None,
        columns: Mapping[str, str] | None = None,
        encoding: str | None = None,
        strict: bool = False,
        reextract: bool = False,
        cluster: str | None = None,
        abstracts_only: bool = False,
        page: bool = True,
        progress: bool = False,
    ) -> BuildSummary:
        """Add the papers of these files and folders, link everything, and write `index.html`.

        `venue` and `year` fill in what a record lacks. `columns` maps a field to a file's own name for it. With
        `strict`, a record that cannot be read stops the build before it changes anything. `reextract` reads again
        what another version of the model has read. `cluster` is the address of a Dask scheduler to work on.
        `abstracts_only` leaves the bodies of whole papers unread.
        """
        return building.build(
            self.folder,
            *inputs,
            venue=venue,
            year=year,
            columns=columns,
            encoding=encoding,
            strict=strict,
            reextract=reextract,
            cluster=cluster,
            abstracts_only=abstracts_only,
            page=page,
            progress=progress,
        )

    def remove(self, *papers: str) -> list[dict[str, str]]:
        """Take papers out, each named by its id, title, DOI or main contribution. Returns their ids and titles."""
        return building.remove(self.folder, *papers)

    def get(
        self,
        *papers: str | os.PathLike[str],
        search: str | None = None,
        categories: Sequence[str] = (),
        since: str | int | None = None,
        venue: str | None = None,
        cited: int = 0,
        whole: bool = False,
        within: str | Sequence[str] | None = None,
        limit: int | None = None,
        abstracts_only: bool = False,
        page: bool = True,
        progress: bool = False,
    ) -> BuildSummary:
        """Download papers, and add them as `build` does.

        `papers` are arXiv ids, DOIs, addresses at arXiv, OpenReview or the ACL Anthology, or files that list such.
        They come whole, as do the `cited` works that the atlas cites most and lacks, unless `abstracts_only` is set.
        A `search` on arXiv and an OpenReview `venue` come as abstracts, unless `whole` is set. `whole` alone gets the
        full text of the papers that the atlas has as abstracts. `within` narrows that, and `cited`, to topics.
        `limit` is for a search, where it is 100 by default, for a venue and for `whole`; 0 means all.

        What cannot be had is in the summary's `skipped`. If nothing can, `AtlasError` is raised.
        """
        return getting.get(
            self.folder,
            *papers,
            search=search,
            categories=categories,
            since=since,
            venue=venue,
            cited=cited,
            whole=whole,
            within=within,
            limit=limit,
            abstracts_only=abstracts_only,
            page=page,
            progress=progress,
        )

    @property
    def fix(self) -> "Fixes":
        """The corrections: `atlas.fix.merge("COCO", "MS COCO 2017")`, `atlas.fix.undo()` and so on."""
        from paperatlas.api.fixes import Fixes

        return Fixes(self.folder)

    def show(self, name: str, *, limit: int | None = None, quotes: int = 3) -> dict[str, Any]:
        """An entity, a paper or a reference: its properties, its `links` and its `results`.

        `limit` is for each relation. By default it is 5 for an entity of more than five papers, and otherwise all;
        but of what only a body mentions, cites or reports, 10.
        """
        with self._graph() as graph:
            return show.show(graph, name, limit, quotes)

    def search(self, text: str, *, types: Sequence[str] = (), limit: int = 10, quotes: int = 3) -> list[dict[str, Any]]:
        """Up to `limit` entities with names like the text, then as many papers, the best answers first.

        Words between double quotes must stand in a paper as a phrase.
        """
        from paperatlas.queries import search

        with self._graph() as graph:
            return search.search(graph, text, several(types), limit, quotes)

    def path(self, a: str, b: str, *, quotes: int = 3) -> list[dict[str, Any]]:
        """The steps of the most telling chain between two things; none if nothing joins them."""
        with self._graph() as graph:
            return path.path(graph, a, b, quotes)

    def top(
        self,
        *types: str,
        within: str | Sequence[str] | None = None,
        variants: bool = True,
        relation: str | None = None,
        year: int | None = None,
        venue: str | None = None,
        limit: int = 20,
        quotes: int = 3,
    ) -> list[dict[str, Any]]:
        """The entities of these types that the most papers name, or point to by `relation`.

        `within` counts only the `papers` of a topic, or of several. The type "reference" gives the most cited
        works that the atlas lacks.
        """
        with self._graph() as graph:
            return top.top(
                graph,
                types,
                within=topics_in(within),
                variants=variants,
                relation=relation,
                year=year,
                venue=venue,
                limit=limit,
                quotes=quotes,
            )

    def trends(
        self,
        *names: str,
        types: Sequence[str] = (),
        by: str = "year",
        start: str | int | None = None,
        end: str | int | None = None,
        within: str | Sequence[str] | None = None,
        variants: bool = True,
        min_papers: int = 3,
        limit: int = 10,
        quotes: int = 3,
    ) -> list[dict[str, Any]]:
        """How these entities' shares of papers change from the year or venue `start` to `end`.

        Without names: the `limit` clearest rises, then falls, among the entities with `min_papers` at either end.
        """
        with self._graph() as graph:
            return trends.trends(
                graph,
                names,
                types=several(types),
                by=by,
                start=start,
                end=end,
                within=topics_in(within),
                variants=variants,
                min_papers=min_papers,
                limit=limit,
                quotes=quotes,
            )

    def papers(
        self,
        *topics: str,
        year: int | None = None,
        venue: str | None = None,
        sure: bool = False,
        variants: bool = True,
        limit: int = 0,
        quotes: int = 3,
    ) -> list[dict[str, Any]]:
        """The papers on any of these topics, each a name or free text, by `family` and the surest first.

        With `sure`, the papers that are only likely are left out.
        Without `variants`, a topic is one entity's name, and its papers are just those that work with that entity.
        """
        from paperatlas.queries.topics.listing import papers

        with self._graph() as graph:
            return papers(
                graph, topics, year=year, venue=venue, sure=sure, variants=variants, limit=limit, quotes=quotes
            )

    def bibliography(self, papers: Iterable[str | Mapping[str, Any]], *, format: str = "bibtex") -> str:
        """Papers as "bibtex", "ris" or "markdown". Give their names, or rows of any answer, whose papers are taken."""
        return bibliographies.bibliography(self.folder, papers, format=format)

    def similar(
        self,
        paper: str | None = None,
        *,
        draft: str | os.PathLike[str] | None = None,
        text: str | None = None,
        limit: int = 10,
        quotes: int = 3,
    ) -> list[dict[str, Any]]:
        """The papers whose titles and abstracts are the most like those of a `paper` of the atlas, or of a draft."""
        from paperatlas.queries.similar import similar, similar_to

        if [paper, draft, text].count(None) != 2:
            raise AtlasError("give one of a paper, a draft's file and a draft's text")
        with self._graph() as graph:
            if paper is not None:
                return similar(graph, paper, limit, quotes)
            from paperatlas.api.drafts import read_draft

            own = read_draft(graph, draft, text, front_only=True)
            return similar_to(graph, own.profile, own.itself, limit, quotes)

    def review(
        self,
        draft: str | os.PathLike[str] | None = None,
        *,
        text: str | None = None,
        columns: Mapping[str, str] | None = None,
        encoding: str | None = None,
        limit: int = 10,
        quotes: int = 3,
    ) -> list[dict[str, Any]]:
        """What the atlas has to say of a draft: a row for each `point`, and up to `limit` of each kind.

        `columns` and `encoding` are as for `build`.
        """
        from paperatlas.api.drafts import read_draft
        from paperatlas.queries.review.report import review

        with self._graph() as graph:
            return review(graph, read_draft(graph, draft, text, columns=columns, encoding=encoding), limit, quotes)

    def results(
        self, name: str | None = None, *, metric: str | None = None, variants: bool = True, disputed: bool = False
    ) -> list[dict[str, Any]]:
        """The numbers that the papers claim on a benchmark, dataset or task, of a method or paper, or in a metric.

        Rows of one `group` have the same benchmark, metric and setting, and are all gains or all levels. With
        `disputed`, only the rows on which papers disagree are given: without a name, those of the whole atlas.
        """
        if name is None and not disputed:
            raise AtlasError("give a name, or ask for the disputed results")
        with self._graph() as graph:
            return results.rows_of(results.results(graph, name, metric, variants, disputed))

    def compare(self, a: str, b: str, *, limit: int = 5, quotes: int = 3) -> list[dict[str, Any]]:
        """What ties two things, their scores side by side, and what their papers share: `limit` rows of each type."""
        with self._graph() as graph:
            return compare.compare(graph, a, b, limit, quotes)

    def query(
        self,
        cypher: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        timeout: float | None = None,
        uri: str | None = None,
        user: str | None = None,
        password: str | None = None,
        database: str | None = None,
    ) -> list[dict[str, Any]]:
        """The rows of a read-only query in Neo4j's Cypher. `timeout` is in seconds.

        A node is a dict of `label` and its properties, an edge one of `type`, `source`, `target` and its properties,
        and a path one of `nodes` and `edges`. With `uri` the query runs on that Neo4j server rather than on the
        embedded engine, and logs in as `push` does.
        """
        if timeout is not None and not timeout > 0:
            raise AtlasError(f"the timeout must be a number of seconds above 0, not {timeout}")
        if uri is not None:
            from paperatlas.graph.neo4j.connection import Server
            from paperatlas.graph.neo4j.reading import run_query

            return run_query(Server.of(uri, user, password, database), cypher, parameters, timeout)
        from paperatlas.queries.cypher.running import run

        with self._graph() as graph:
            return run(graph.folder, cypher, parameters or {}, timeout)

    def schema(self) -> list[dict[str, Any]]:
        """Each label and relationship type: how many there are, their properties, and the labels that a type joins."""
        from paperatlas.queries.cypher.description import describe

        with self._graph() as graph:
            return describe(graph)

    def view(
        self,
        name: str | None = None,
        *,
        query: str | None = None,
        parameters: Mapping[str, Any] | None = None,
        topic: str | None = None,
        draft: str | os.PathLike[str] | None = None,
    ) -> View:
        """The explorer: of the whole atlas, of the papers on one entity, or of the nodes in a Cypher query's answer.

        With a `topic` it opens on the answer of `papers`, and with a `draft`'s file on that of `review`.
        """
        subjects = {"a name": name, "a query": query, "a topic": topic, "a draft": draft}
        if len(given := [kind for kind, subject in subjects.items() if subject is not None]) > 1:
            raise AtlasError(f"give {given[0]} or {given[1]}, not both")
        if parameters and query is None:
            raise AtlasError("parameters belong to a query, and none was given")
        rows = [] if query is None else self.query(query, parameters)
        report = self._report(topic, draft)
        with self._graph() as graph:
            if query is not None:
                return View(render(graph, parts.answered(graph, query, rows)))
            part = parts.Part(report=report) if name is None else parts.neighbourhood(graph, name)
            return View(render(graph, part))

    def _report(self, topic: str | None, draft: str | os.PathLike[str] | None) -> reports.Report | None:
        if draft is not None:
            return reports.of_review(self.review(draft))
        if topic is None:
            return None
        if not (rows := self.papers(topic)):
            raise AtlasError(f"no paper is on {topic!r}; `search` finds the nearest names and papers")
        return reports.of_topic(topic, rows)

    def _repr_html_(self) -> str | None:
        if not (self.folder / FILE).exists():
            return None  # the notebook shows the plain repr
        with self._graph() as graph:
            return View(render(graph, most_papers=MOST_PAPERS_INLINE))._repr_html_()

    def export(self, to: str, out: str | os.PathLike[str], *, force: bool = False, progress: bool = False) -> Path:
        """Write the graph as "html", "graphml", "gexf", "json", "csv", "cypher" or "neo4j-import", and return `out`.

        For "csv" and "neo4j-import", `out` is a folder. What is there already is replaced only with `force`.
        """
        return sending.export(self.folder, to, out, force=force, progress=progress)

    def push(
        self,
        uri: str,
        *,
        user: str | None = None,
        password: str | None = None,
        database: str | None = None,
        progress: bool = False,
    ) -> dict[str, int]:
        """Bring a Neo4j database into step with the atlas.

        What is not given comes from NEO4J_USERNAME (or else is "neo4j"), NEO4J_PASSWORD and NEO4J_DATABASE.
        Returns the counts "nodes", "edges", "nodes_written", "edges_written", "nodes_removed" and "edges_removed".
        """
        from paperatlas.graph.neo4j.pushing import push

        server = Server.of(uri, user, password, database)
        with self._graph() as graph, progress_bars(progress) as report:
            return push(graph, server, report)
