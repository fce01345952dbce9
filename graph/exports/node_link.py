"""JSON in networkx's node-link layout, a node or an edge to a line."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TextIO

from paperatlas.graph.exports.destination import text_file
from paperatlas.graph.linked import Graph


def write_json(graph: Graph, path: Path) -> None:
    with text_file(path) as file:
        file.write('{"directed": true, "multigraph": true, "graph": {}, "nodes": ')
        _write_list(file, ({"label": node.label, **node.properties} for node in graph.nodes()))
        file.write(', "edges": ')
        _write_list(file, (edge._asdict() for edge in graph.edges()))
        file.write("}\n")


def _write_list(file: TextIO, items: Iterable[dict[str, Any]]) -> None:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    file.write("[")
    file.writelines(f"{',' if number else ''}\n{encode(item)}" for number, item in enumerate(items))
    file.write("\n]")
