"""The explorer."""

import html
import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from paperatlas.api.base import Base
from paperatlas.api.querying import Querying
from paperatlas.api.surveying import Surveying
from paperatlas.errors import AtlasError, AtlasWarning
from paperatlas.files import refuse_overwrite
from paperatlas.graph.linked import Graph
from paperatlas.graph.storage.folder import PAGE
from paperatlas.graph.storage.store import FILE
from paperatlas.text import counted
from paperatlas.viz import page, parts, reports

#: The folder, in an atlas's, for the pages of its parts.
VIEWS = "views"
#: A notebook keeps a copy of each page that it shows.
_MOST_PAPERS_INLINE = 5000


class View:
    """A page of the explorer. A notebook shows it inline."""

    def __init__(self, text: str) -> None:
        #: The whole page, which needs no other file and no network.
        self.html = text

    def __repr__(self) -> str:
        return f"<View of {len(self.html) / 1e6:.1f} MB: save(path) writes it>"

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> Path:
        """Write the page. A file that is there already is replaced only with `force`."""
        refuse_overwrite(path := Path(path), force)
        page.write_html(self.html, path)
        return path

    def _repr_html_(self) -> str:
        allowed = "allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox"
        style = "width: 100%; height: 680px; border: 1px solid #8884; border-radius: 8px; box-sizing: border-box"
        frame = f'title="paperatlas" sandbox="{allowed}" allow="clipboard-write" style="{style}"'
        return f'<iframe {frame} srcdoc="{html.escape(self.html)}"></iframe>'


class Viewing(Base):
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
        rows = [] if query is None else Querying(self.folder).query(query, parameters)
        report = self._report(topic, draft)
        with self._graph() as graph:
            if query is not None:
                return View(page.render(graph, parts.answered(graph, query, rows)))
            part = parts.Part(report=report) if name is None else parts.neighbourhood(graph, name)
            return View(page.render(graph, part))

    def _report(self, topic: str | None, draft: str | os.PathLike[str] | None) -> reports.Report | None:
        if draft is not None:
            return reports.of_review(Surveying(self.folder).review(draft))
        if topic is None:
            return None
        if not (rows := Surveying(self.folder).papers(topic)):
            raise AtlasError(f"no paper is on {topic!r}; `search` finds the nearest names and papers")
        return reports.of_topic(topic, rows)

    def _repr_html_(self) -> str | None:
        if not (self.folder / FILE).exists():
            return None  # the notebook shows the plain repr
        with self._graph() as graph:
            return View(page.render(graph, most_papers=_MOST_PAPERS_INLINE))._repr_html_()

    def _current_page(self, force: bool) -> Path:
        """The atlas's own page, brought up to date."""
        path = self.folder / PAGE
        with self._graph() as graph:
            refuse_overwrite(path, force or page.is_ours(path))
            if not page.is_current(graph, path):
                page.write_page(graph, path)
        return path

    def _refresh_page(self, graph: Graph) -> None:
        for part in sorted((self.folder / VIEWS).glob("*.html")):
            if gone := page.removed_papers(graph, part):
                held = f"still holds {counted(len(gone), 'paper')} that the atlas no longer has"
                warnings.warn(f"{part}: {held}; delete it, or make it again with `view`", AtlasWarning, stacklevel=2)
        path = self.folder / PAGE
        if path.exists() and not page.is_ours(path):
            message = f"{path}: is not a page of paperatlas and stays as it is; `view --force` replaces it"
            warnings.warn(message, AtlasWarning, stacklevel=2)
        elif not page.is_current(graph, path):
            page.write_page(graph, path)
