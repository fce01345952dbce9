"""What every side of `Atlas` stands on."""

import os
import shutil
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from paperatlas.graph.linked import Graph
from paperatlas.graph.storage.folder import reading
from paperatlas.graph.storage.store import Store
from paperatlas.progress import Report, silent

if TYPE_CHECKING:
    import networkx

#: Atlases of format 1 have a copy of the graph here, which nothing reads.
_FORMER_INDEX = ".cypher"


def several(words: Sequence[str]) -> Sequence[str]:
    """One string, where a list of them is wanted, is a list of one."""
    return [words] if isinstance(words, str) else words


class Base:
    def __init__(self, folder: str | os.PathLike[str] = "atlas") -> None:
        self.folder = Path(folder)

    def __repr__(self) -> str:
        return f"Atlas({str(self.folder)!r})"

    def to_networkx(self) -> "networkx.MultiDiGraph[str]":
        """A copy of the whole graph. Beside its properties, a node has `label` and an edge has `type`."""
        with self._graph() as graph:
            return graph.to_networkx()

    def _graph(self) -> AbstractContextManager[Graph]:
        return reading(self.folder)

    def _refresh(self, store: Store, report: Report = silent, page: bool = True) -> None:
        """Bring all that derives from the store into step with it. The caller is `writing`."""
        from paperatlas.graph.deriving.derive import derive
        from paperatlas.graph.words.keeping import index_of

        report("Linking", 0, None)
        derive(store)
        shutil.rmtree(self.folder / _FORMER_INDEX, ignore_errors=True)
        with Graph(self.folder) as graph:
            report("Indexing the words", 0, None)
            index_of(graph)
            if page:
                report("Drawing the page", 0, None)
                self._refresh_page(graph)

    def _refresh_page(self, graph: Graph) -> None:
        pass
