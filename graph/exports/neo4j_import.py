"""CSV files for `neo4j-admin database import`, marked as `push` marks its data, so that a push can take over."""

import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from paperatlas.errors import AtlasWarning
from paperatlas.files import replacing_folder
from paperatlas.graph.linked import Graph
from paperatlas.graph.neo4j.statements import KEY, OWNER, key
from paperatlas.graph.schema import EDGE_PROPERTIES, NODE_PROPERTIES

_NODE_FILES = {label: f"{label}.csv" for label in NODE_PROPERTIES}
_EDGE_FILE = "edges.csv"
FILES = (*_NODE_FILES.values(), _EDGE_FILE)
#: To be run in the folder. The database comes first, since --nodes and --relationships take any number of values.
COMMAND = " ".join(
    [
        "neo4j-admin database import full neo4j --multiline-fields=true --array-delimiter=U+001F",
        *(f"--nodes={name}" for name in _NODE_FILES.values()),
        f"--relationships={_EDGE_FILE}",
    ]
)

_TYPES = {str: "string", int: "long", float: "double", bool: "boolean", list: "string[]"}
_BETWEEN_ITEMS = "\x1f"


def write_neo4j_import(graph: Graph, path: Path) -> None:
    atlas = graph.atlas_id
    with replacing_folder(path) as folder:
        for label, name in _NODE_FILES.items():
            rows = ([*node.properties.values(), label, atlas, key(atlas, node.id)] for node in graph.nodes(label))
            _write(folder / name, [*_fields(NODE_PROPERTIES[label]), ":LABEL", OWNER, KEY], rows)
        header = [":START_ID", ":TYPE", ":END_ID", *_fields(EDGE_PROPERTIES), OWNER]
        _write(folder / _EDGE_FILE, header, ([*edge, atlas] for edge in graph.edges()))


def _fields(properties: dict[str, type]) -> list[str]:
    return [f"{name}:{'ID' if name == 'id' else _TYPES[kind]}" for name, kind in properties.items()]


def _write(path: Path, header: list[str], rows: Iterable[list[Any]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(",".join(header) + "\n")
        file.writelines(",".join(map(_field, row)) + "\n" for row in rows)


def _field(value: Any) -> str:
    """The importer takes "" as empty text and nothing as null. The csv module tells them apart only from 3.12."""
    if isinstance(value, list):
        if any(_BETWEEN_ITEMS in item for item in value):
            warnings.warn(f"wrote a space for U+001F, which divides lists, in {value}", AtlasWarning, stacklevel=2)
        value = _BETWEEN_ITEMS.join(item.replace(_BETWEEN_ITEMS, " ") for item in value) or None
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return '"' + value.replace('"', '""') + '"'
    return "" if value is None else repr(value)
