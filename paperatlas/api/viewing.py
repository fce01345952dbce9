"""The explorer."""

import html
import os
import warnings
from pathlib import Path

from paperatlas.errors import AtlasWarning
from paperatlas.files import refuse_overwrite
from paperatlas.graph.linked import Graph
from paperatlas.graph.storage.folder import PAGE, reading
from paperatlas.text import counted
from paperatlas.viz import page

#: The folder, in an atlas's, for the pages of its parts.
VIEWS = "views"
#: A notebook keeps a copy of each page that it shows.
MOST_PAPERS_INLINE = 5000


class View:
    """A page of the explorer. A notebook shows it inline."""

    def __init__(self, text: str) -> None:
        #: The whole page, which needs no other file and no network.
        self.html = text

    def __repr__(self) -> str:
        return f"<View of {len(self.html) / 1e6:.1f} MB: save(path) writes it>"

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> Path:
        """Write the page. A file that is there already is replaced only with `force`."""
        refuse_overwrite(path := Path(path), force)
        page.write_html(self.html, path)
        return path

    def _repr_html_(self) -> str:
        allowed = "allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox"
        style = "width: 100%; height: 680px; border: 1px solid #8884; border-radius: 8px; box-sizing: border-box"
        frame = f'title="paperatlas" sandbox="{allowed}" allow="clipboard-write" style="{style}"'
        return f'<iframe {frame} srcdoc="{html.escape(self.html)}"></iframe>'


def current_page(folder: Path, force: bool) -> Path:
    """The atlas's own page, brought up to date."""
    path = folder / PAGE
    with reading(folder) as graph:
        refuse_overwrite(path, force or page.is_ours(path))
        if not page.is_current(graph, path):
            page.write_page(graph, path)
    return path


def refresh_page(folder: Path, graph: Graph) -> None:
    for part in sorted((folder / VIEWS).glob("*.html")):
        if gone := page.removed_papers(graph, part):
            held = f"still holds {counted(len(gone), 'paper')} that the atlas no longer has"
            warnings.warn(f"{part}: {held}; delete it, or make it again with `view`", AtlasWarning, stacklevel=2)
    path = folder / PAGE
    if path.exists() and not page.is_ours(path):
        message = f"{path}: is not a page of paperatlas and stays as it is; `view --force` replaces it"
        warnings.warn(message, AtlasWarning, stacklevel=2)
    elif not page.is_current(graph, path):
        page.write_page(graph, path)
