"""A script for cypher-shell: the statements of a first `push`, with the data written into them."""

import re
from itertools import chain
from pathlib import Path
from typing import Any

from paperatlas.graph.exports.destination import text_file
from paperatlas.graph.linked import Graph
from paperatlas.graph.neo4j import statements
from paperatlas.graph.neo4j.batches import edge_batches, node_batches

_SPECIAL = re.compile("[\\\\'\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_ESCAPES = {"\\": r"\\", "'": r"\'", "\n": r"\n", "\r": r"\r", "\t": r"\t"}


def write_cypher(graph: Graph, path: Path) -> None:
    nodes = node_batches(graph.nodes(), statements.write_nodes)
    edges = edge_batches(graph.edges(), statements.write_edges)
    with text_file(path) as file:
        file.writelines(f"{statement};\n" for statement in statements.schema())
        for batch in chain(nodes, edges):
            before, after = batch.statement.replace("$atlas", _literal(graph.atlas_id)).split("$rows")
            rows = ",\n".join(map(_literal, batch.rows))
            file.write(f"{before}[\n{rows}\n]{after};\n")


def _literal(value: Any) -> str:
    if isinstance(value, str):
        escaped = _SPECIAL.sub(lambda match: _ESCAPES.get(match[0]) or rf"\u{ord(match[0]):04x}", value)
        # Neo4j decodes \u before it parses, so the text "\underline" is cut in two rather than left to chance.
        return "'" + escaped.replace(r"\\u", r"\\' + 'u") + "'"
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{name}: {_literal(item)}' for name, item in value.items())}}}"
    return "null" if value is None else repr(value).replace("e+", "e")
