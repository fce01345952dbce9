"""Exports and Neo4j."""

import os
from collections.abc import Callable
from pathlib import Path

from paperatlas.errors import AtlasError
from paperatlas.graph.exports import cypher, destination, markup, neo4j_import, node_link, sheets
from paperatlas.graph.linked import Graph
from paperatlas.graph.storage.folder import reading
from paperatlas.progress import progress_bars


def _write_html(graph: Graph, path: Path) -> None:
    from paperatlas.viz.page import write_page

    write_page(graph, path)


#: For each format, its writer and, if it is a folder, the files in it.
EXPORTS: dict[str, tuple[Callable[[Graph, Path], None], tuple[str, ...]]] = {
    "html": (_write_html, ()),
    "graphml": (markup.write_graphml, ()),
    "gexf": (markup.write_gexf, ()),
    "json": (node_link.write_json, ()),
    "csv": (sheets.write_csv, sheets.FILES),
    "cypher": (cypher.write_cypher, ()),
    "neo4j-import": (neo4j_import.write_neo4j_import, neo4j_import.FILES),
}


def export(folder: Path, to: str, out: str | os.PathLike[str], *, force: bool, progress: bool) -> Path:
    """See `Atlas.export`."""
    if to not in EXPORTS:
        raise AtlasError(f"cannot export to {to!r}; the formats are {', '.join(EXPORTS)}")
    (write, files), path = EXPORTS[to], Path(out)
    if files:
        destination.check_folder(path, files, force)
    else:
        destination.check_file(path, force)
    with reading(folder) as graph, progress_bars(progress) as report:
        report("Exporting", 0, None)
        write(graph, path)
    return path
