"""Related work: a topic's papers, their bibliography, and a draft checked against the atlas."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from paperatlas.api.base import Base
from paperatlas.errors import AtlasError
from paperatlas.graph.lookup import find

BIBLIOGRAPHY_FORMATS = ("bibtex", "ris", "markdown")


class Surveying(Base):
    """A `draft` is the path of a file or folder that `build` reads, or "-" for standard input.

    `text` is a draft itself. Either is read in this process, and nothing of it is stored.
    """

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
        from paperatlas.queries.bibliography import bibtex, entries, markdown, ris

        writers = {"bibtex": bibtex.bibtex, "ris": ris.ris, "markdown": markdown.markdown}
        if format not in writers:
            raise AtlasError(f"{format!r} is no format of a bibliography; choose from {', '.join(writers)}")
        with self._graph() as graph:
            rows: dict[str, dict[str, Any]] = {}
            for given in [papers] if isinstance(papers, str) else papers:
                if isinstance(given, str):
                    row, name = {}, given
                else:
                    row, name = dict(given), given["id"] if given.get("type") == "Paper" else given.get("paper")
                if name:
                    id = find(graph, name, ["Paper"]).id
                    rows.setdefault(id, row | {"id": id})
            return writers[format](entries.entries(graph, list(rows.values())))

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
