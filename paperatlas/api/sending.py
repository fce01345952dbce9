"""Exports and Neo4j."""

import os
from collections.abc import Callable
from pathlib import Path

from paperatlas.api.base import Base
from paperatlas.errors import AtlasError
from paperatlas.graph.exports import cypher, destination, markup, neo4j_import, node_link, sheets
from paperatlas.graph.linked import Graph
from paperatlas.graph.neo4j.connection import Server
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


class Sending(Base):
    def export(self, to: str, out: str | os.PathLike[str], *, force: bool = False, progress: bool = False) -> Path:
        """Write the graph as "html", "graphml", "gexf", "json", "csv", "cypher" or "neo4j-import", and return `out`.

        For "csv" and "neo4j-import", `out` is a folder. What is there already is replaced only with `force`.
        """
        if to not in EXPORTS:
            raise AtlasError(f"cannot export to {to!r}; the formats are {', '.join(EXPORTS)}")
        (write, files), path = EXPORTS[to], Path(out)
        if files:
            destination.check_folder(path, files, force)
        else:
            destination.check_file(path, force)
        with self._graph() as graph, progress_bars(progress) as report:
            report("Exporting", 0, None)
            write(graph, path)
        return path

    def push(
        self,
        uri: str,
        *,
        user: str | None = None,
        password: str | None = None,
        database: str | None = None,
        progress: bool = False,
    ) -> dict[str, int]:
        """Bring a Neo4j database into step with the atlas.

        What is not given comes from NEO4J_USERNAME (or else is "neo4j"), NEO4J_PASSWORD and NEO4J_DATABASE.
        Returns the counts "nodes", "edges", "nodes_written", "edges_written", "nodes_removed" and "edges_removed".
        """
        from paperatlas.graph.neo4j.pushing import push

        server = Server.of(uri, user, password, database)
        with self._graph() as graph, progress_bars(progress) as report:
            return push(graph, server, report)
