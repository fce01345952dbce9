"""What the index tells of a group of papers. A group is given as a share, from 0 to 1, for each paper."""

import numpy as np
from numpy.typing import NDArray

from paperatlas.graph.words.index import Index, Scores, worths

#: How many terms stand for what a group has in common.
_CENTRE_TERMS = 500
#: A term must be in this many papers to stand for a group, and is taken to be in this many more that are outside it.
_ATTESTED, _DOUBT = 3, 0.5


def likeness(index: Index, shares: Scores) -> Scores:
    """Each paper's mean cosine with the group's other papers, in all their terms."""
    rows = np.flatnonzero(shares)
    own, lengths = index.counts[rows], index.lengths / index.shared_parts.clip(min=1e-6)
    centre = (shares[rows] / lengths[rows]) @ worths(own) * index.weights
    common = np.flatnonzero(np.diff(own.indptr) > (len(rows) > 1))
    heaviest = common[np.argsort(-centre[common], kind="stable")[:_CENTRE_TERMS]]
    held, weights = worths(index.counts[:, heaviest]), index.weights[heaviest]
    with_all = held @ (centre[heaviest] * weights) / lengths
    with_itself = shares * (held.power(2) @ weights**2) / lengths**2
    return np.asarray((with_all - with_itself).clip(min=0) / (shares.sum() - shares).clip(min=1e-6))


def implied(index: Index, groups: Scores, rows: NDArray[np.intp]) -> Scores:
    """How surely the papers in `rows` belong with each group, of which `groups` has one in each column.

    A paper goes by its most telling term: the one whose other papers lie the most within the group. So where most
    papers that say "voice cloning" say "speech" too, one that has only the former is taken to mean both.
    """
    held = worths(index.counts)
    own = held[rows].tocsr()
    own.data *= np.diff(held.indptr)[own.indices] >= _ATTESTED
    owners = np.repeat(np.arange(len(rows)), np.diff(own.indptr))
    others = held.sum(axis=0)[own.indices] - own.data + _DOUBT
    found = np.zeros((len(rows), groups.shape[1]))
    for column, shares in enumerate(groups.T.astype(np.float32)):
        within = (shares @ held)[own.indices] - shares[rows][owners] * own.data
        np.maximum.at(found[:, column], owners, (within / others * np.sqrt(own.data)).astype(float))
    return found
