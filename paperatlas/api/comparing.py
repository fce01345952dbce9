"""The questions that set figures side by side."""

from typing import Any

from paperatlas.api.base import Base
from paperatlas.errors import AtlasError
from paperatlas.queries import compare, results


class Comparing(Base):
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
