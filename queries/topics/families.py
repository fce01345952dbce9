"""Part a topic's papers into families of approach, each under a term that all of its papers use."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.approaches import approaches
from paperatlas.graph.words.index import Index, Scores, worth
from paperatlas.graph.words.keeping import index_of
from paperatlas.graph.words.terms import joined, single, terms, unstemmed

#: A term in more than this share of the papers is the topic's own, and parts nothing.
_WIDEST = 0.6
#: A paper joins a family only by a term that counts this much in it, as one does that is part of a name.
_STRESSED = 3
#: A term counts in full where it is this many times as common in the topic as in the atlas, and else by less.
_TYPICAL = 6
#: How many of the commonest terms are tried, and how many families there are at most.
_CANDIDATES, _MOST = 300, 12


def families(graph: Graph, papers: Sequence[str], wordings: Iterable[str]) -> dict[str, str]:
    """The name of each paper's family, if it has one. `wordings` are the topic's, whose words name no family."""
    names = _candidates(graph, papers, {term for text in wordings for term in terms(text) + terms(joined(text))})
    if not names:
        return {}
    weights = _weights(index_of(graph), papers, list(names))
    chosen = _chosen(weights)
    while chosen:
        best = weights[:, chosen].argmax(axis=1)
        rows = np.flatnonzero(weights[:, chosen].any(axis=1))
        sizes = np.bincount(best[rows], minlength=len(chosen))
        if sizes.min() > 1:
            labels = list(names.values())
            return {papers[row]: labels[chosen[best[row]]] for row in rows.tolist()}
        del chosen[sizes.argmin()]
    return {}


def _candidates(graph: Graph, papers: Sequence[str], own: set[str]) -> dict[str, str]:
    """Terms, each with the commonest name of an approach that comes to no more than it once the topic is left out."""
    names: dict[str, Counter[str]] = defaultdict(Counter)
    for name, count in approaches(graph, papers).items():
        found = terms(joined(name))
        words = [word for word in single(found) if word not in own]
        if len(words) == 2 and " ".join(words) in found:
            names[" ".join(words)][name] += count
        elif len(words) == 1:  # by its very word, or "distributed" would take in "distribution"
            exact = [term for term in unstemmed(joined(name)) if terms(term) == words]
            names[(exact or words)[0]][name] += count
    commonest = sorted(names, key=lambda term: (-names[term].total(), term))[:_CANDIDATES]
    return {term: min(names[term], key=lambda name: (-names[term][name], len(name), name)) for term in commonest}


def _weights(index: Index, papers: Sequence[str], candidates: list[str]) -> Scores:
    """How well each term would name each paper's family."""
    counts = index.times(candidates, [index.row(paper) for paper in papers])
    spread = (counts > 0).sum(axis=0)
    rarities = np.array(list(index.rarities(candidates).values()))
    lift = np.log((spread + 0.5) / len(papers)) + rarities
    typical = (lift / np.log(_TYPICAL)).clip(0.1, 1)
    parts_them = spread <= max(2, _WIDEST * len(papers))
    return np.asarray(np.where(counts >= _STRESSED, worth(counts), 0) * rarities * typical * parts_them)


def _chosen(weights: Scores) -> list[int]:
    """The columns that each add the most to what the earlier ones give the papers, their one best paper aside."""
    chosen, given = [], np.zeros((len(weights), 1))
    for _ in range(_MOST):
        added = (weights - given).clip(min=0)
        gains = (added.sum(axis=0) - added.max(axis=0)).round(6)
        if not gains.any():
            break
        chosen.append(int(gains.argmax()))
        given = np.maximum(given, weights[:, chosen[-1:]])
    return chosen
