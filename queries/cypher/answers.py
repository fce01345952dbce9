"""Answer a query from a graph, in the shapes that `Atlas.query` promises."""

from collections.abc import Iterable, Mapping
from typing import Any

from paperatlas.errors import AtlasError
from paperatlas.graph.linked import Graph
from paperatlas.queries.cypher.clauses import Pipeline
from paperatlas.queries.cypher.parser import parse
from paperatlas.queries.cypher.projection import distinct
from paperatlas.queries.cypher.scope import Row, Scope
from paperatlas.queries.cypher.store import Memo, Store
from paperatlas.queries.cypher.tokens import CypherError
from paperatlas.queries.cypher.values import Edge, Node, Path

#: The size of the largest answer. Each value counts as `_VALUE_BYTES`, and a string as its length more.
MOST_BYTES, _VALUE_BYTES = 1_000_000_000, 50


def answer(graph: Graph, cypher: str, parameters: Mapping[str, Any], most_rows: int | None = None) -> list[Row]:
    """The rows of a query, worked out in this process and with no limit on its time or memory."""
    store = Store(graph)
    try:
        query = parse(cypher)
        parts = [Pipeline(clauses, Scope(store, parameters)) for clauses in query.parts]
        columns = parts[0].columns
        if any(set(part.columns) != set(columns) for part in parts):
            raise AtlasError("every part of a UNION must return the same columns; name them with AS")
        rows: Iterable[Row] = (row for part in parts for row in part.rows({}))
        if query.distinct:
            rows = distinct(rows, columns)
        plain, found = _Plain(store), list[Row]()
        for row in rows:
            if len(found) == most_rows:
                raise AtlasError(f"the answer has more than {most_rows:,} rows; add a LIMIT, or aggregate")
            found.append({name: plain(row[name]) for name in columns})
        return found
    except CypherError as error:
        line, column = cypher.count("\n", 0, error.at) + 1, error.at - cypher.rfind("\n", 0, error.at)
        raise AtlasError(f"line {line}, column {column}: {error}") from None
    except RecursionError:
        raise AtlasError("the query is nested too deeply; for many alternatives write x IN [...]") from None


class _Plain:
    """Turns values into dicts, lists and scalars, and counts their size."""

    def __init__(self, store: Store) -> None:
        self._store, self._size = store, 0
        self._nodes = Memo[Node, Row](lambda node: {"label": node.label, **store.properties(node)})

    def __call__(self, value: Any) -> Any:
        kind = type(value)
        self._size += _VALUE_BYTES + (len(value) if kind is str else 0)
        if self._size > MOST_BYTES:
            raise AtlasError(
                f"the answer is larger than {MOST_BYTES / 1e9:g} GB; add a LIMIT, or return properties, not nodes"
            )
        if kind is list:
            return [self(item) for item in value]
        if kind is Path:
            return {"nodes": self(list(value.nodes)), "edges": self(list(value.edges))}
        if kind is Node:
            value = self._nodes[value]
        elif kind is Edge:
            value = {
                "type": value.type,
                "source": value.source,
                "target": value.target,
                **self._store.properties(value),
            }
        return {name: self(item) for name, item in value.items()} if type(value) is dict else value
