"""Bring the graph, the index of words and the page into step with the store."""

import shutil
from pathlib import Path

from paperatlas.api.viewing import refresh_page
from paperatlas.graph.linked import Graph
from paperatlas.graph.storage.store import Store
from paperatlas.progress import Report, silent

#: Atlases of format 1 have a copy of the graph here, which nothing reads.
_FORMER_INDEX = ".cypher"


def refresh(folder: Path, store: Store, report: Report = silent, page: bool = True, words: bool = True) -> None:
    """Bring all that derives from the store into step with it. The caller is `writing`.

    Without `words`, the index is left to the next question that needs it.
    """
    from paperatlas.graph.deriving.derive import derive

    report("Linking", 0, None)
    derive(store)
    shutil.rmtree(folder / _FORMER_INDEX, ignore_errors=True)
    with Graph(folder) as graph:
        if words:
            from paperatlas.graph.words.keeping import index_of

            report("Indexing the words", 0, None)
            index_of(graph)
        if page:
            report("Drawing the page", 0, None)
            refresh_page(folder, graph)
