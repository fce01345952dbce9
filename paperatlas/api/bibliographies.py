"""Write papers of an atlas as a bibliography."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from paperatlas.errors import AtlasError
from paperatlas.graph.lookup import find
from paperatlas.graph.storage.folder import reading

BIBLIOGRAPHY_FORMATS = ("bibtex", "ris", "markdown")


def bibliography(folder: Path, papers: Iterable[str | Mapping[str, Any]], *, format: str) -> str:
    """See `Atlas.bibliography`."""
    from paperatlas.queries.bibliography import bibtex, entries, markdown, ris

    writers = {"bibtex": bibtex.bibtex, "ris": ris.ris, "markdown": markdown.markdown}
    if format not in writers:
        raise AtlasError(f"{format!r} is no format of a bibliography; choose from {', '.join(writers)}")
    with reading(folder) as graph:
        rows: dict[str, dict[str, Any]] = {}
        for given in [papers] if isinstance(papers, str) else papers:
            row = {"paper": given} if isinstance(given, str) else dict(given)
            if name := row["id"] if row.get("type") == "Paper" else row.get("paper"):
                id = find(graph, name, ["Paper"]).id
                rows.setdefault(id, row | {"id": id})
        return writers[format](entries.entries(graph, list(rows.values())))
