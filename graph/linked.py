"""Read access to an atlas's linked graph."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from paperatlas.graph.schema import EDGE_PROPERTIES, NODE_PROPERTIES, Edge, Node
from paperatlas.graph.storage import tables
from paperatlas.graph.storage.database import connect
from paperatlas.records import ENTITY_TYPES

if TYPE_CHECKING:
    import networkx

_TABLE_OF = {"Paper": "paper", **dict.fromkeys(ENTITY_TYPES, "entity"), "Result": "result", "Reference": "reference"}
#: For the types that SQLite lacks.
_READERS: dict[type, Callable[[Any], Any]] = {list: json.loads, bool: bool}
#: A condition whose parameter is a JSON list.
AMONG = "IN (SELECT value FROM json_each(?))"


class PaperText(NamedTuple):
    """A paper's abstract or whole text, where each entity and result stands in it, and its main contributions."""

    id: str
    text: str
    mentions: list[tuple[int, int, str]]
    main: list[str]


class Graph:
    """One unchanging state of the graph, even while a build goes on. Everything comes in a fixed order."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._db = connect(folder / tables.FILE)
        try:
            self._db.execute("BEGIN")
            meta = dict(self.sql("SELECT key, value FROM meta"))
        except sqlite3.Error:
            self._db.close()
            raise
        #: Tells this atlas from every other, and stays the same as it grows.
        self.atlas_id: str = meta["atlas_id"]
        #: Changes when the graph does, and only then.
        self.fingerprint: str = meta["fingerprint"]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._db.close()

    def sql(self, statement: str, parameters: Sequence[Any] = ()) -> sqlite3.Cursor:
        """Ask the tables directly. Code outside graph/ uses the other methods and `graph.reading` instead."""
        return self._db.execute(statement, parameters)

    def nodes(self, *labels: str, ids: Iterable[str] | None = None) -> Iterator[Node]:
        """The nodes of these labels, or of all; with `ids`, only those. By label, then by id."""
        among = [] if ids is None else [json.dumps(list(ids))]
        for label in labels or NODE_PROPERTIES:
            properties = NODE_PROPERTIES[label]
            conditions = [f"id {AMONG}"] * len(among) or ["1"]
            if label in ENTITY_TYPES:
                conditions.append(f"+label = '{label}'")
            columns = ", ".join(f'"{name}"' for name in properties)
            query = f"SELECT {columns} FROM {_TABLE_OF[label]} WHERE {' AND '.join(conditions)} ORDER BY id"
            readers = {name: _READERS[kind] for name, kind in properties.items() if kind in _READERS}
            for row in self.sql(query, among):
                values = dict(zip(properties, row, strict=True))
                for name, read in readers.items():
                    values[name] = read(values[name])
                yield Node(row[0], label, values)

    def node(self, id: str) -> Node | None:
        return next(self.nodes(ids=[id]), None)

    def edges(
        self,
        *,
        sources: Iterable[str] | None = None,
        targets: Iterable[str] | None = None,
        papers: Iterable[str] | None = None,
    ) -> Iterator[Edge]:
        """All edges, or those whose source, target and paper are among the given ids."""
        given = {"source": sources, "target": targets, "paper": papers}
        among = {column: json.dumps(list(ids)) for column, ids in given.items() if ids is not None}
        # The unary plus leaves SQLite one index to use, rather than trying every combination of the ids.
        where = " AND ".join(f"{'+' if i else ''}{column} {AMONG}" for i, column in enumerate(among)) or "1"
        query = f"SELECT {', '.join(Edge._fields)} FROM edge WHERE {where} ORDER BY paper, source, type, target"
        return map(Edge._make, self.sql(query, list(among.values())))

    def texts(self, ids: Iterable[str] | None = None) -> Iterator[PaperText]:
        """The abstracts of these papers, or of all."""
        among = [] if ids is None else [json.dumps(list(ids))]
        query = f"SELECT id, text, mentions, main FROM paper {f'WHERE id {AMONG}' if among else ''} ORDER BY id"
        for id, text, mentions, main in self.sql(query, among):
            yield PaperText(id, text, [tuple(mention) for mention in json.loads(mentions)], json.loads(main))

    def counts(self) -> dict[str, int]:
        """How many nodes each label has, and under "edges" how many edges there are."""
        entities = dict(self.sql("SELECT label, count(*) FROM entity GROUP BY label"))

        def rows(table: str) -> int:
            return int(self.sql(f"SELECT count(*) FROM {table}").fetchone()[0])

        nodes = {
            label: entities.get(label, 0) if table == "entity" else rows(table) for label, table in _TABLE_OF.items()
        }
        return nodes | {"edges": rows("link")}

    def stamps(self) -> Iterator[tuple[str, str]]:
        """Each node's id, and a text that changes whenever its properties do."""
        return self.sql("""
            SELECT id, signature FROM paper
            UNION ALL SELECT id, name || aliases || papers FROM entity
            UNION ALL SELECT id, json_array(text, value, unit, kind, "table", setting, error) FROM result
            UNION ALL SELECT id, json_array(title, authors, year, doi, arxiv, papers) FROM reference""")

    def to_networkx(self, ids: Iterable[str] | None = None) -> "networkx.MultiDiGraph[str]":
        """The graph, or the part among these nodes. A node has `label` and an edge `type` beside its properties."""
        import networkx

        among = None if ids is None else list(ids)
        graph: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
        graph.add_nodes_from((node.id, {"label": node.label, **node.properties}) for node in self.nodes(ids=among))
        for edge in self.edges(sources=among, targets=among):
            properties = {name: getattr(edge, name) for name in EDGE_PROPERTIES}
            graph.add_edge(edge.source, edge.target, type=edge.type, **properties)
        return graph
