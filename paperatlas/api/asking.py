"""The ready-made questions."""

from collections.abc import Sequence
from typing import Any

from paperatlas.api.base import Base, several
from paperatlas.queries import path, show, top, trends


def topics_in(within: str | Sequence[str] | None) -> Sequence[str]:
    return () if within is None else several(within)


class Asking(Base):
    """A name is a name, an alias or an id. Each row has the `paper`, `title`, `evidence`, `confidence`, `section`,
    `page` and `table` of its surest source, and a row that stands for several has the first few under `quotes`. For
    `limit` and `quotes`, 0 means all.
    """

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
