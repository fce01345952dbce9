"""The key by which LaTeX cites a paper. It does not depend on which other papers are printed."""

import re
import unicodedata
from collections.abc import Collection
from pathlib import PurePath

from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.records import own_ids
from paperatlas.graph.schema import Node
from paperatlas.graph.storage.database import digest
from paperatlas.identifiers import doi_in

_BIBTEX_SUFFIXES = {".bib", ".bibtex"}
#: What both BibTeX and LaTeX's \cite take.
_USABLE = re.compile(r"""[^\s,{}\\%#~"=<>\[\]\x00-\x1f\x7f-\x9f]+""")
#: The bytes of a hash of the paper's id that end a key which is made up.
_MARK_BYTES = 2


def citation_keys(graph: Graph, papers: Collection[str]) -> dict[str, str]:
    """For each paper, its key in the user's BibTeX file; or else its own id, if that reads as a key; or a new one."""
    keys: dict[str, str] = {}
    for paper, id, source in own_ids(graph, papers):
        if not _USABLE.fullmatch(id):
            continue
        if _BIBTEX_SUFFIXES.intersection(PurePath(source.lower()).suffixes):
            keys[paper] = id
        elif id == paper and id[0].isalpha() and "://" not in id and not doi_in(id):
            keys.setdefault(paper, id)
    return {node.id: keys.get(node.id) or _new_key(node) for node in graph.nodes("Paper", ids=papers)}


def _new_key(paper: Node) -> str:
    """Such as "doe2025quillet-3fa9". Without an author, a second word of the title comes first."""
    authors, year = paper.properties["authors"], paper.properties["year"] or ""
    words = [word for word in _ascii_words(paper.caption) if len(word) > 3]
    surname = _ascii_words(authors[0])[-1:] if authors else []
    first, second, *_ = [*surname, *words, "", ""]
    return f"{first or 'paper'}{year}{second}-{digest(paper.id, _MARK_BYTES)}"


def _ascii_words(text: str) -> list[str]:
    return re.findall("[a-z0-9]+", unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower())
