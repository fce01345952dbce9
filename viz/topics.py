"""What each paper is about, as a vector of its entities and of the words in their names and in its title."""

import re

import numpy as np
from scipy import sparse

from paperatlas.viz.facts import LABELS, RELATIONS, Facts

_ROLE_WEIGHT = {"ADDRESSES": 1.5, "PROPOSES": 1.0, "USES": 1.0, "EXTENDS": 1.0, "MENTIONS": 0.7}
_LABEL_WEIGHT = {"Task": 1.3, "Method": 1.0, "Benchmark": 0.7, "Dataset": 0.5, "Concept": 0.7, "Metric": 0.1}
_EMPTY_WORDS = """the and for with via from into are can not its their when what how why through toward under beyond
    all you your model learning learn method based task data large efficient framework approach using new"""
_EMPTY = frozenset(_EMPTY_WORDS.split())


def words(text: str) -> set[str]:
    """
    >>> sorted(words("Agents for Code-Repair"))
    ['agent', 'code', 'repair']
    """
    return {word.removesuffix("s") for word in re.findall(r"\w{2,}", text.lower()) if word not in _EMPTY} - _EMPTY


def aboutness(facts: Facts) -> sparse.csr_array:
    """Papers by nodes: how central each entity of its abstract is to each paper."""
    by_role = np.array([_ROLE_WEIGHT.get(relation, 0.6) for relation in RELATIONS])
    by_label = np.array([_LABEL_WEIGHT.get(label, 0) for label in LABELS])
    weight = by_role[facts.relation] * by_label[facts.labels[facts.target]] * (facts.confidence + 1) / 100
    own = (facts.source == facts.paper) & (weight > 0) & facts.in_abstract
    about = sparse.csr_array((weight[own], (facts.paper[own], facts.target[own])), (facts.papers, len(facts.ids)))
    about.data = np.minimum(about.data, 2)
    return about


def topic_vectors(facts: Facts, about: sparse.csr_array) -> sparse.csr_array:
    """A row of length one for each paper. What many papers share counts little, so that hubs pull nothing together."""
    vocabulary: dict[str, int] = {}
    named = facts.names[: facts.papers + len(facts.aliases)]
    cells = [
        (n, vocabulary.setdefault(w, len(vocabulary))) for n, name in enumerate(named) for w in sorted(words(name))
    ]
    rows, columns = np.array(cells, dtype=np.int32).reshape(-1, 2).T
    wording = sparse.csr_array((np.ones(len(cells)), (rows, columns)), (len(facts.ids), len(vocabulary)))
    vectors = sparse.hstack([about, (about @ wording + wording[: facts.papers]).sqrt()], format="csr")
    spread = np.bincount(vectors.indices, minlength=vectors.shape[1])[vectors.indices]
    # A term of one paper joins it to no other, and a term of a few says little about a whole area.
    vectors.data *= np.log((facts.papers + 1) / spread) * (spread - 1) / (spread + np.log10(facts.papers + 1) ** 2)
    lengths = np.sqrt((vectors * vectors).sum(axis=1))
    vectors.data /= np.repeat(np.maximum(lengths, 1e-9), np.diff(vectors.indptr))
    vectors.eliminate_zeros()
    return sparse.csr_array(vectors[:, np.unique(vectors.indices)], dtype=np.float32)
