"""The tool `query`."""

from typing import Any

from paperatlas.api import Atlas
from paperatlas.errors import AtlasError
from paperatlas.queries.cypher.running import LimitError, run
from paperatlas.queries.rows import Row

#: In seconds.
TIMEOUT, LONGEST_TIMEOUT = 10, 60
MOST_ROWS = 10_000


class Asker:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas

    def query(self, cypher: str, parameters: dict[str, Any] | None = None, timeout: float = TIMEOUT) -> list[Row]:
        if not 0 < timeout <= LONGEST_TIMEOUT:
            raise AtlasError(f"give a timeout above 0 and of at most {LONGEST_TIMEOUT} seconds")
        try:
            with self._atlas._graph() as graph:
                return run(graph.folder, cypher, parameters or {}, timeout, MOST_ROWS)
        except LimitError as error:
            raise AtlasError(f"{error}. Try a narrower pattern with a LIMIT; `schema` lists what there is") from error
