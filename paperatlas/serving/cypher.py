"""The tool `query`."""

from contextlib import ExitStack
from typing import Any

from paperatlas.api import Atlas
from paperatlas.errors import AtlasError
from paperatlas.queries.cypher.engine import Engine
from paperatlas.queries.cypher.running import answer, engine_for, plan
from paperatlas.queries.rows import Row

#: In seconds.
TIMEOUT, LONGEST_TIMEOUT = 10, 60


class KeptEngine:
    """Starting the engine takes far longer than a usual query, so it stays open until the graph changes."""

    def __init__(self, atlas: Atlas) -> None:
        self._atlas, self._stack = atlas, ExitStack()
        self._engine: Engine | None = None
        self._fingerprint = ""

    def query(self, cypher: str, parameters: dict[str, Any] | None = None, timeout: float = TIMEOUT) -> list[Row]:
        if not 0 < timeout <= LONGEST_TIMEOUT:
            raise AtlasError(f"give a timeout above 0 and of at most {LONGEST_TIMEOUT} seconds")
        planned = plan(cypher, parameters or {})
        with self._atlas._graph() as graph:
            if self._engine is None or self._fingerprint != graph.fingerprint:
                self.close()
                self._engine, self._fingerprint = self._stack.enter_context(engine_for(graph)), graph.fingerprint
        try:
            return answer(self._engine, planned, timeout)
        except AtlasError as error:
            self.close()  # a time limit or a crash ends its process
            raise AtlasError(f"{error}. Try a narrower pattern with a LIMIT; `schema` lists what there is") from error

    def close(self) -> None:
        self._engine = None
        self._stack.close()
