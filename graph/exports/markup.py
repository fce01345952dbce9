"""GraphML and GEXF. They are written row by row, since networkx's writers hold the whole graph and keep control
characters, which make the file unreadable."""

import re
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from paperatlas.errors import AtlasWarning
from paperatlas.graph.exports.destination import text_file
from paperatlas.graph.linked import Graph
from paperatlas.graph.schema import EDGE_PROPERTIES, NODE_PROPERTIES, Edge, Node
from paperatlas.text import counted

# Gephi shows `label` as a caption, so the schema's label goes by the name `type`, as an edge's does.
_NODE_COLUMNS = {"type": str} | {n: kind for each in NODE_PROPERTIES.values() for n, kind in each.items() if n != "id"}
_EDGE_COLUMNS = {"type": str, **EDGE_PROPERTIES}
_TYPES = {str: "string", list: "string", int: "long", float: "double", bool: "boolean"}

_SPECIAL = re.compile('[&<>"\x00-\x1f\ufffe\uffff]')
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}


class _Escaper:
    """Writes values as XML text. What XML cannot hold even as a reference becomes its picture, such as ␛."""

    def __init__(self) -> None:
        self.replaced = 0

    def __call__(self, value: Any) -> str:
        if isinstance(value, bool):
            return str(value).lower()
        return _SPECIAL.sub(self._escape, "; ".join(value) if isinstance(value, list) else str(value))

    def _escape(self, match: re.Match[str]) -> str:
        if match[0] in _ESCAPES:
            return _ESCAPES[match[0]]
        self.replaced += 1
        return chr(0x2400 + ord(match[0])) if match[0] < " " else "\ufffd"


def write_graphml(graph: Graph, path: Path) -> None:
    escape = _Escaper()
    _write(path, _graphml(graph, escape), escape)


def write_gexf(graph: Graph, path: Path) -> None:
    escape = _Escaper()
    _write(path, _gexf(graph, escape), escape)


def _write(path: Path, lines: Iterator[str], escape: _Escaper) -> None:
    with text_file(path) as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n')
        file.writelines(f"{line}\n" for line in lines)
    if escape.replaced:
        message = f"{path}: XML cannot hold {counted(escape.replaced, 'control character')}; each is shown as a symbol"
        warnings.warn(message, AtlasWarning, stacklevel=4)


def _node_values(node: Node) -> dict[str, Any]:
    return {"type": node.label} | {n: v for n, v in node.properties.items() if n != "id" and v not in (None, "", [])}


def _edge_values(edge: Edge) -> dict[str, Any]:
    return {name: value for name in _EDGE_COLUMNS if (value := getattr(edge, name)) is not None}


def _graphml(graph: Graph, escape: _Escaper) -> Iterator[str]:
    def data(prefix: str, values: Mapping[str, Any]) -> str:
        return "".join(f'<data key="{prefix}{name}">{escape(value)}</data>' for name, value in values.items())

    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for owner, prefix, columns in (("node", "", {"label": str, **_NODE_COLUMNS}), ("edge", "edge_", _EDGE_COLUMNS)):
        for name, kind in columns.items():
            yield f'<key id="{prefix}{name}" for="{owner}" attr.name="{name}" attr.type="{_TYPES[kind]}"/>'
    yield '<graph edgedefault="directed">'
    for node in graph.nodes():
        # Cytoscape's caption is `name`, so papers and results have one too.
        values = {"label": node.caption, "name": node.caption, **_node_values(node)}
        yield f'<node id="{escape(node.id)}">{data("", values)}</node>'
    for number, edge in enumerate(graph.edges()):
        ends = f'source="{escape(edge.source)}" target="{escape(edge.target)}"'
        yield f'<edge id="e{number}" {ends}>{data("edge_", _edge_values(edge))}</edge>'
    yield "</graph>\n</graphml>"


def _gexf(graph: Graph, escape: _Escaper) -> Iterator[str]:
    def data(values: Mapping[str, Any]) -> str:
        each = "".join(f'<attvalue for="{name}" value="{escape(value)}"/>' for name, value in values.items())
        return f"<attvalues>{each}</attvalues>"

    yield '<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n<graph defaultedgetype="directed" mode="static">'
    for owner, columns in (("node", _NODE_COLUMNS), ("edge", _EDGE_COLUMNS)):
        yield f'<attributes class="{owner}">'
        yield from (f'<attribute id="{name}" title="{name}" type="{_TYPES[kind]}"/>' for name, kind in columns.items())
        yield "</attributes>"
    yield "<nodes>"
    for node in graph.nodes():
        yield f'<node id="{escape(node.id)}" label="{escape(node.caption)}">{data(_node_values(node))}</node>'
    yield "</nodes>\n<edges>"
    stated = Counter[tuple[Any, ...]]()
    for number, edge in enumerate(graph.edges()):
        ends = f'source="{escape(edge.source)}" target="{escape(edge.target)}"'
        # Gephi merges the edges between two nodes unless they differ in `kind`.
        stated[edge[:3]] += 1
        kind = edge.type if stated[edge[:3]] == 1 else f"{edge.type} {stated[edge[:3]]}"
        yield f'<edge id="e{number}" {ends} label="{edge.type}" kind="{kind}">{data(_edge_values(edge))}</edge>'
    yield "</edges>\n</graph>\n</gexf>"
