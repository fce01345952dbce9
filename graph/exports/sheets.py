"""CSV tables for spreadsheets, with names beside the ids."""

import csv
import warnings
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from paperatlas.errors import AtlasWarning
from paperatlas.files import replacing_folder
from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.results import claims
from paperatlas.graph.schema import EDGE_PROPERTIES, NODE_PROPERTIES
from paperatlas.records import ENTITY_TYPES
from paperatlas.text import csv_cell

_COLUMNS = {
    "papers.csv": [*NODE_PROPERTIES["Paper"]],
    "entities.csv": ["id", "label", "name", "aliases", "papers"],
    "results.csv": [
        *("id", "text", "value", "unit", "kind", "method", "on", "metric", "title", "paper", "evidence", "confidence"),
        *("section", "page", "table", "own", "setting", "error"),
    ],
    "references.csv": [*NODE_PROPERTIES["Reference"]],
    "edges.csv": ["source", "source_name", "type", "target", "target_name", *EDGE_PROPERTIES],
}
FILES = tuple(_COLUMNS)
_SHEET_ROWS = 1_048_576


def write_csv(graph: Graph, path: Path) -> None:
    names = {node.id: node.caption for node in graph.nodes()}
    edges = ({**e._asdict(), "source_name": names[e.source], "target_name": names[e.target]} for e in graph.edges())
    with replacing_folder(path) as folder:
        _write(folder / "papers.csv", (node.properties for node in graph.nodes("Paper")))
        _write(folder / "entities.csv", ({"label": n.label, **n.properties} for n in graph.nodes(*ENTITY_TYPES)))
        _write(folder / "results.csv", _results(graph, names))
        _write(folder / "references.csv", (node.properties for node in graph.nodes("Reference")))
        _write(folder / "edges.csv", edges)


def _results(graph: Graph, names: Mapping[str, str]) -> Iterator[dict[str, Any]]:
    for claim in claims(graph):
        slots = {slot: [names[id] for id in sorted(ids)] for slot, ids in claim.slots.items()}
        yield claim._asdict() | slots | claim.quote._asdict() | {"method": slots["method"] or claim.described_as}


def _write(path: Path, rows: Iterable[Mapping[str, Any]]) -> None:
    columns = _COLUMNS[path.name]
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel knows UTF-8 only by the mark
        writer = csv.writer(file)
        writer.writerow(columns)
        for number, row in enumerate(rows, 1):
            values = map(row.__getitem__, columns)
            writer.writerow([csv_cell("; ".join(value) if isinstance(value, list) else value) for value in values])
            if number == _SHEET_ROWS:
                message = f"{path.name} is whole, but a spreadsheet shows only its first {_SHEET_ROWS:,} rows"
                warnings.warn(message, AtlasWarning, stacklevel=2)
