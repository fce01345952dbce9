"""The engine's copy of the graph: a file that is named after the graph's fingerprint and never changed.

All nodes share one table and all edges another. A table for each label and each pair of labels would make hundreds,
which are slow to create and to plan over. A new file starts from a copy of the last where few papers differ.
"""

import json
import shutil
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from paperatlas.errors import AtlasError
from paperatlas.files import remove_scratch, replacing
from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.papers import signatures
from paperatlas.graph.schema import EDGE_PROPERTIES, NODE_PROPERTIES, Edge
from paperatlas.queries.cypher.engine import Engine, EngineError
from paperatlas.records import ENTITY_TYPES

FOLDER = ".cypher"
#: Raise this with any change to the tables.
_LAYOUT = 2
#: Beyond this share of changed papers, starting anew is quicker.
_MOST_CHANGED = 0.25
_TYPES = {str: "STRING", int: "INT64", float: "DOUBLE", bool: "BOOLEAN", list: "STRING[]"}
_NODE = {"id": str, "label": str} | {name: kind for own in NODE_PROPERTIES.values() for name, kind in own.items()}
#: An edge names its ends, since the engine swaps its own two when it walks against the direction.
_EDGE = {"source": str, "type": str, "target": str} | EDGE_PROPERTIES
_CSV = "(header=false, auto_detect=false, parallel=false)"


def index_path(graph: Graph, folder: Path) -> Path:
    return folder / f"{graph.fingerprint}.{_LAYOUT}.lbug"


def refresh(graph: Graph, folder: Path) -> Path:
    """Make this graph's file in `folder` unless it is there, and remove the older ones that no reader holds on to."""
    if (path := index_path(graph, folder)).exists():
        return path
    from filelock import FileLock

    try:
        folder.mkdir(exist_ok=True)
        with FileLock(folder / ".lock"):
            if not path.exists():
                remove_scratch(folder)
                _make(graph, path)
                for old in folder.glob("*.[0-9]*.*"):
                    with suppress(OSError):
                        if old.stem != path.stem:
                            old.unlink()
    except (OSError, EngineError) as error:
        raise AtlasError(f"{folder}: cannot index the graph for Cypher: {error}") from error
    return path


def _make(graph: Graph, path: Path) -> None:
    stamps = _stamps(graph)
    with replacing(path.with_suffix(".stamps")) as scratch:
        scratch.write_text(json.dumps(stamps), encoding="utf-8")
    for last in path.parent.glob(f"*.{_LAYOUT}.lbug"):
        with suppress(AtlasError, OSError, ValueError):  # a damaged file is no start
            before = json.loads(last.with_suffix(".stamps").read_text(encoding="utf-8"))
            changed = {id for id, _ in before["papers"].items() ^ stamps["papers"].items()}
            if len(changed) <= _MOST_CHANGED * len(stamps["papers"]):
                return _write(graph, path, last, (before["nodes"], stamps["nodes"], changed))
    _write(graph, path, None, None)


def _stamps(graph: Graph) -> dict[str, dict[str, Any]]:
    """What tells whether a paper's edges, and whether a node's properties, differ between two graphs."""
    return {"papers": signatures(graph), "nodes": {id: crc32(stamp.encode()) for id, stamp in graph.stamps()}}


def _write(
    graph: Graph, path: Path, last: Path | None, change: tuple[dict[str, int], dict[str, int], set[str]] | None
) -> None:
    with replacing(path) as scratch, Engine(scratch.parent) as engine:
        if last:
            shutil.copyfile(last, scratch)
        # No bound on memory: the need grows with the edges, their sentences and the cores, and a bound only fails it.
        engine.open(scratch, read_only=False)
        loader = _Loader(graph, engine, scratch.with_name("rows.csv"))
        if change:
            before, now, papers = change
            # Each COPY writes out every table that has changed, so the edges change only just before their own.
            loader.add_nodes(now.keys() - before.keys())
            loader.remove(papers, before.keys() - now.keys())
            loader.update([id for id, stamp in now.items() if before.get(id, stamp) != stamp])
            loader.add_edges(papers)
        else:
            engine.run(f"CREATE NODE TABLE Node({_declared(_NODE)}, PRIMARY KEY (id))")
            engine.run(f"CREATE REL TABLE Edge(FROM Node TO Node, {_declared(_EDGE)})")
            loader.add_nodes(None)
            loader.add_edges(None)
        engine.run("CHECKPOINT")


def _declared(columns: dict[str, type]) -> str:
    return ", ".join(f"`{name}` {_TYPES[kind]}" for name, kind in columns.items())


class _Loader:
    def __init__(self, graph: Graph, engine: Engine, csv: Path) -> None:
        self._graph, self._engine, self._csv = graph, engine, csv
        self._file = f"'{csv.name}' {_CSV}"
        # The engine's own reading of lists in CSV mangles quotes and commas. No text holds its own hash.
        self._mark = f"\x1f{graph.fingerprint[:8]}"
        self._load = f"LOAD WITH HEADERS ({_declared(_NODE).replace('[]', '')}) FROM {self._file}"
        self._values = {name: self._value(name, kind) for name, kind in _NODE.items()}

    def _value(self, name: str, kind: type) -> str:
        if kind is not list:
            return f"`{name}`"
        items = f"string_split(`{name}`, '{self._mark}')"
        return f"CASE WHEN `{name}` = '' THEN CAST([] AS STRING[]) ELSE {items} END"

    def remove(self, papers: Collection[str], nodes: Collection[str]) -> None:
        if papers:
            self._engine.run("MATCH ()-[r:Edge]->() WHERE r.paper IN $ids DELETE r", {"ids": list(papers)})
        if nodes:
            self._engine.run("UNWIND $ids AS gone MATCH (n:Node {id: gone}) DETACH DELETE n", {"ids": list(nodes)})

    def update(self, nodes: Collection[str]) -> None:
        """Each column that is set is written anew, so an entity's update leaves the abstracts alone."""
        for labels in (("Paper",), ENTITY_TYPES, ("Result",), ("Reference",)):
            if self._write_nodes(nodes, *labels):
                names = list(NODE_PROPERTIES[labels[0]])[1:]
                changes = ", ".join(f"n.`{name}` = {self._values[name]}" for name in names)
                self._engine.run(f"{self._load} MATCH (n:Node {{id: id}}) SET {changes}")

    def add_nodes(self, nodes: Collection[str] | None) -> None:
        """None stands for all."""
        if self._write_nodes(nodes):
            self._engine.run(f"COPY Node FROM ({self._load} RETURN {', '.join(self._values.values())})")

    def add_edges(self, papers: Collection[str] | None) -> None:
        """Those of these papers; None stands for all."""
        edges: Iterable[Edge] = self._graph.edges(papers=papers)
        if self._write_rows((edge.source, edge.target, *edge) for edge in edges):
            self._engine.run(f"COPY Edge FROM {self._file}")

    def _write_nodes(self, ids: Collection[str] | None, *labels: str) -> bool:
        names = list(_NODE)[2:]
        nodes = self._graph.nodes(*labels, ids=ids)
        return self._write_rows((node.id, node.label, *map(node.properties.get, names)) for node in nodes)

    def _write_rows(self, rows: Iterable[Sequence[Any]]) -> bool:
        """Whether there were any. Python's csv cannot tell null from the empty string before 3.12."""

        def cell(value: Any) -> str:
            if isinstance(value, list):
                value = self._mark.join(value)
            return (
                '"' + value.replace('"', '""') + '"' if isinstance(value, str) else "" if value is None else str(value)
            )

        with self._csv.open("w", encoding="utf-8", newline="") as file:
            file.writelines(",".join(map(cell, row)) + "\n" for row in rows)
            return file.tell() > 0
