"""The questions that set figures side by side."""

from typing import Any

from paperatlas.api.base import Base
from paperatlas.queries import compare, results


class Comparing(Base):
    def results(self, name: str, *, metric: str | None = None, variants: bool = True) -> list[dict[str, Any]]:
        """The numbers that the papers claim on a benchmark, dataset or task, of a method or paper, or in a metric.

        Rows of one `group` have the same benchmark, metric and unit, and are all gains or all levels.
        """
        with self._graph() as graph:
            return results.rows_of(results.results(graph, name, metric, variants))

    def compare(self, a: str, b: str, *, limit: int = 5, quotes: int = 3) -> list[dict[str, Any]]:
        """What ties two things, their scores side by side, and what their papers share: `limit` rows of each type."""
        with self._graph() as graph:
            return compare.compare(graph, a, b, limit, quotes)
