"""All papers' terms as one sparse matrix, weighted by TF-IDF."""

from array import array
from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from paperatlas.graph.words.profiles import Profile

#: A weight for each of some terms.
Vector = dict[str, float]
#: A number for each paper, in the order of `Index.papers`.
Scores = NDArray[np.floating[Any]]

#: As in BM25, a term's worth in a paper levels off. At this count it has half of the most that it can have.
_HALF_WORTH = 8
#: A term that counts this much in a paper is stressed there: it is in the title, part of a name, or repeated.
_STRESSED = 3
#: Terms that papers stress tell more of their subjects than those used in passing, by this power of the share.
_STRESS_POWER = 0.3
_HIGHEST_COUNT = np.iinfo(np.uint8).max


@dataclass(frozen=True)
class Index:
    #: Their ids, sorted. Each has a row of `counts`.
    papers: list[str]
    #: The CRC-32 of each term, sorted. Each has a column of `counts`.
    hashes: NDArray[np.uint32]
    counts: sparse.csc_array
    #: What each term weighs.
    weights: NDArray[np.float32]
    #: The length of each paper's vector, without the terms that no other paper has.
    lengths: NDArray[np.float32]
    #: What part that is of its length with them. Cosines rise as an atlas gets smaller, unless they are scaled by it.
    shared_parts: NDArray[np.float32]

    @classmethod
    def empty(cls) -> Self:
        return cls._weighted([], np.zeros(0, np.uint32), sparse.csc_array((0, 0), dtype=np.uint8))

    @classmethod
    def _weighted(cls, papers: list[str], hashes: NDArray[np.uint32], counts: sparse.csc_array) -> Self:
        spread = np.diff(counts.indptr)
        stressed = np.diff((counts >= _STRESSED).indptr)
        weights = _weights(spread, stressed, len(papers)).astype(np.float32)
        squares = worths(counts).power(2)
        shared, whole = np.sqrt(squares @ (weights**2 * (spread > 1))), np.sqrt(squares @ weights**2)
        return cls(papers, hashes, counts, weights, np.where(shared > 0, shared, 1), shared / whole.clip(min=1e-9))

    def updated(self, kept: Collection[str], added: Iterable[Profile]) -> Self:
        """The index of the `kept` papers of this one and of the `added` ones."""
        rows = [row for row, paper in enumerate(self.papers) if paper in kept]
        old = self.counts.tocsr()[rows]
        papers = [self.papers[row] for row in rows]
        new_hashes, counts, ends = array("I"), array("I"), [0]
        for profile in added:
            own = profile.counts()
            papers.append(profile.id)
            new_hashes.extend(map(_hash, own))
            counts.extend(own.values())
            ends.append(len(counts))
        in_use = self.hashes[np.bincount(old.indices, minlength=len(self.hashes)) > 0]
        distinct, places = np.unique(new_hashes, return_inverse=True)
        hashes = np.sort(np.concatenate([in_use, distinct[~np.isin(distinct, in_use, assume_unique=True)]]))
        blocks = [
            _rows(old.data, np.searchsorted(hashes, self.hashes)[old.indices], old.indptr, len(hashes)),
            _rows(np.minimum(counts, _HIGHEST_COUNT), np.searchsorted(hashes, distinct)[places], ends, len(hashes)),
        ]
        order = sorted(range(len(papers)), key=papers.__getitem__)
        return self._weighted(sorted(papers), hashes, sparse.vstack(blocks, format="csr")[order].tocsc())

    def row(self, paper: str) -> int:
        return bisect_left(self.papers, paper)

    def rarities(self, terms: Iterable[str]) -> Vector:
        """The inverse document frequency of each term. One that no paper has is the rarest."""
        columns = self._columns(terms := list(terms))
        spread = dict(zip(columns, self._spread(list(columns.values())), strict=True))
        return {term: float(_rarity(spread.get(term, 0), len(self.papers))) for term in terms}

    def vector(self, counts: Mapping[str, int], at_least: int = 2) -> Vector:
        """A profile's counts as a vector of length 1, in the terms that `at_least` so many papers have."""
        return unit(self._weights_of(counts, at_least))

    def cosines(self, counts: Mapping[str, int]) -> Scores:
        """Of a profile's counts with each paper's, in all their terms, even those that the index lacks."""
        unknown = worth(np.array([counts[term] for term in counts.keys() - self._columns(counts).keys()]))
        weights = self._weights_of(counts)
        squares = (
            sum(weight**2 for weight in weights.values()) + (unknown**2).sum() * _weights(1, 0, len(self.papers)) ** 2
        )
        return np.asarray(self.scores(weights) * self.shared_parts / (squares**0.5 or 1))

    def scores(self, vector: Vector) -> Scores:
        """The product of a vector with each paper's."""
        columns = self._columns(vector)
        places = list(columns.values())
        weights = np.array([vector[term] for term in columns]) * self.weights[places]
        return np.asarray(worths(self.counts[:, places]) @ weights / self.lengths)

    def coverage(self, vector: Vector) -> Scores:
        """For each paper, the share of a vector's weight that lies on terms which it has."""
        columns = self._columns(vector)
        held = (self.counts[:, list(columns.values())] > 0) @ np.array([vector[term] for term in columns])
        return np.asarray(held / (sum(vector.values()) or 1))

    def times(self, terms: Sequence[str], rows: Sequence[int] | None = None) -> NDArray[np.uint8]:
        """What each of these terms counts in the papers of these rows, or in all. Each term has a column."""
        columns = self._columns(terms)
        known = [place for place, term in enumerate(terms) if term in columns]
        counts = self.counts[:, [columns[terms[place]] for place in known]]
        counts = counts if rows is None else counts[rows]
        found = np.zeros((counts.shape[0], len(terms)), np.uint8)
        found[:, known] = counts.toarray()
        return found

    def matrix(self) -> sparse.csr_array:
        """A vector of length 1 for each paper, in the terms that two papers or more have."""
        shared = np.flatnonzero(np.diff(self.counts.indptr) > 1)
        return sparse.csr_array(worths(self.counts[:, shared]) * self.weights[shared] / self.lengths[:, None])

    def _weights_of(self, counts: Mapping[str, int], at_least: int = 1) -> Vector:
        columns = self._columns(counts)
        places = list(columns.values())
        weights = worth(np.array([counts[term] for term in columns])) * self.weights[places]
        shared = self._spread(places) >= at_least
        return {term: weight for term, weight, keep in zip(columns, weights.tolist(), shared, strict=True) if keep}

    def _columns(self, terms: Iterable[str]) -> dict[str, int]:
        """The column of each term that has one."""
        terms = list(terms)
        wanted = np.array(list(map(_hash, terms)), np.uint32)
        starts, ends = (np.searchsorted(self.hashes, wanted, side).tolist() for side in ("left", "right"))
        return {term: start for term, start, end in zip(terms, starts, ends, strict=True) if start < end}

    def _spread(self, columns: Sequence[int]) -> NDArray[np.int32]:
        """How many papers have each of these terms."""
        return np.asarray(self.counts.indptr[1:][columns] - self.counts.indptr[:-1][columns])


def unit(vector: Vector) -> Vector:
    """The same vector with the length 1."""
    length = sum(weight**2 for weight in vector.values()) ** 0.5
    return {term: weight / length for term, weight in vector.items()}


def _hash(term: str) -> int:
    return crc32(term.encode(errors="replace"))


def _rarity(spread: Any, papers: int) -> Any:
    return np.log((papers + 1) / (spread + 0.5))


def _weights(spread: Any, stressed: Any, papers: int) -> Any:
    return _rarity(spread, papers) * ((stressed + 0.3) / (spread + 2)) ** _STRESS_POWER


def worth(counts: NDArray[Any]) -> NDArray[np.float32]:
    """What a term is worth, from 0 to 1, where it counts this much."""
    worths = counts.astype(np.float32)
    worths /= worths + _HALF_WORTH
    return worths


def worths(counts: sparse.csc_array) -> sparse.csc_array:
    return sparse.csc_array((worth(counts.data), counts.indices, counts.indptr), shape=counts.shape)


def _rows(counts: Any, columns: Any, ends: Any, width: int) -> sparse.csr_array:
    parts = (np.asarray(counts, np.uint8), np.asarray(columns, np.int32), np.asarray(ends, np.int32))
    return sparse.csr_array(parts, shape=(len(ends) - 1, width))
