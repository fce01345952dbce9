"""Cypher."""

from collections.abc import Mapping
from typing import Any

from paperatlas.api.base import Base
from paperatlas.errors import AtlasError


class Querying(Base):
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
