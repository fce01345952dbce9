"""The index's file. It derives from the graph: one that is missing, damaged or out of date is made again."""

import json
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from scipy import sparse

from paperatlas.errors import AtlasError
from paperatlas.files import replacing
from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.papers import signatures
from paperatlas.graph.words.index import Index
from paperatlas.graph.words.profiles import profiles

FILE = ".words.npz"
#: Raise this with any change to the terms, their counts or their weights.
_LAYOUT = 5
#: The index that was used last, under its graph's fingerprint.
_latest: dict[str, Index] = {}


def index_of(graph: Graph) -> Index:
    """The index of this graph. Only the papers that have changed since the file was written are read."""
    if index := _latest.get(graph.fingerprint):
        return index
    path = graph.folder / FILE
    index, fingerprint, before = _load(path)
    if fingerprint != graph.fingerprint:
        now = signatures(graph)
        kept = {paper for paper, signature in now.items() if before.get(paper) == signature}
        index = index.updated(kept, profiles(graph, now.keys() - kept))
        with suppress(AtlasError):  # an atlas that cannot be written is indexed by each process that searches it
            _save(path, index, graph.fingerprint, now)
    _latest.clear()
    _latest[graph.fingerprint] = index
    return index


def _load(path: Path) -> tuple[Index, str, dict[str, str]]:
    """The stored index, the fingerprint of its graph, and its papers' signatures. Checksums find any damage."""
    unusable = (OSError, EOFError, ValueError, KeyError, RuntimeError, BadZipFile)
    with suppress(*unusable), path.open("rb") as file, np.lib.npyio.NpzFile(file) as stored:
        layout, fingerprint, papers = json.loads(stored["about"].tobytes())
        if layout == _LAYOUT:
            hashes = stored["hashes"]
            counts = sparse.csc_array((stored["counts"], stored["rows"], stored["ends"]), (len(papers), len(hashes)))
            index = Index(list(papers), hashes, counts, stored["weights"], stored["lengths"], stored["shared_parts"])
            return index, fingerprint, papers
    return Index.empty(), "", {}


def _save(path: Path, index: Index, fingerprint: str, signatures: dict[str, str]) -> None:
    about = json.dumps([_LAYOUT, fingerprint, {paper: signatures[paper] for paper in index.papers}])
    with replacing(path) as scratch:
        np.savez(
            scratch,
            about=np.frombuffer(about.encode(), np.uint8),
            hashes=index.hashes,
            counts=index.counts.data,
            rows=index.counts.indices.astype(np.min_scalar_type(len(index.papers))),
            ends=index.counts.indptr,
            weights=index.weights,
            lengths=index.lengths,
            shared_parts=index.shared_parts,
        )
