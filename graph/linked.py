"""Read access to an atlas's linked graph."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from paperatlas.graph.schema import NODE_PROPERTIES, Edge, Node
from paperatlas.graph.storage import tables
from paperatlas.graph.storage.database import connect
from paperatlas.records import ENTITY_TYPES

if TYPE_CHECKING:
    import networkx

_TABLE_OF = {"Paper": "paper", **dict.fromkeys(ENTITY_TYPES, "entity"), "Result": "result"}
_AMONG = "IN (SELECT value FROM json_each(?))"


class PaperText(NamedTuple):
    """A paper's text without markup, where each entity and result stands in it, and its main contributions."""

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
        """Ask the tables of `graph.tables` directly."""
        return self._db.execute(statement, parameters)

    def nodes(self, *labels: str, ids: Iterable[str] | None = None) -> Iterator[Node]:
        """The nodes of these labels, or of all; with `ids`, only those. By label, then by id."""
        among = [] if ids is None else [json.dumps(list(ids))]
        for label in labels or NODE_PROPERTIES:
            properties = NODE_PROPERTIES[label]
            conditions = [f"id {_AMONG}"] * len(among) or ["1"]
            if label in ENTITY_TYPES:
                conditions.append(f"+label = '{label}'")
            query = (
                f"SELECT {', '.join(properties)} FROM {_TABLE_OF[label]} WHERE {' AND '.join(conditions)} ORDER BY id"
            )
            lists = [name for name, kind in properties.items() if kind is list]
            for row in self.sql(query, among):
                values = dict(zip(properties, row, strict=True))
                for name in lists:
                    values[name] = json.loads(values[name])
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
        where = " AND ".join(f"{'+' * bool(i)}{column} {_AMONG}" for i, column in enumerate(among)) or "1"
        query = f"SELECT * FROM edge WHERE {where} ORDER BY paper, source, type, target"
        return map(Edge._make, self.sql(query, list(among.values())))

    def texts(self, ids: Iterable[str] | None = None) -> Iterator[PaperText]:
        among = [] if ids is None else [json.dumps(list(ids))]
        query = f"SELECT id, text, mentions, main FROM paper {f'WHERE id {_AMONG}' * len(among)} ORDER BY id"
        for id, text, mentions, main in self.sql(query, among):
            yield PaperText(id, text, [tuple(mention) for mention in json.loads(mentions)], json.loads(main))

    def counts(self) -> dict[str, int]:
        """How many nodes each label has, and under "edges" how many edges there are."""
        entities = dict(self.sql("SELECT label, count(*) FROM entity GROUP BY label"))
        papers, results, edges = (
            self.sql(f"SELECT count(*) FROM {t}").fetchone()[0] for t in ("paper", "result", "link")
        )
        return {"Paper": papers, **{t: entities.get(t, 0) for t in ENTITY_TYPES}, "Result": results, "edges": edges}

    def to_networkx(self, ids: Iterable[str] | None = None) -> "networkx.MultiDiGraph[str]":
        """The graph, or the part among these nodes. A node has `label` and an edge `type` beside its properties."""
        import networkx

        among = None if ids is None else list(ids)
        graph: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
        graph.add_nodes_from((node.id, {"label": node.label, **node.properties}) for node in self.nodes(ids=among))
        for source, kind, target, paper, evidence, confidence in self.edges(sources=among, targets=among):
            graph.add_edge(source, target, type=kind, paper=paper, evidence=evidence, confidence=confidence)
        return graph
