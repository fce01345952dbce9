"""What sets an area apart: its leading entities, and its name."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from paperatlas.graph.words.index import Index
from paperatlas.graph.words.terms import terms
from paperatlas.viz.facts import LABELS, RELATIONS, Facts

OTHERS = "Other papers"
_LEADERS = 28
#: How much an entity of each label is wanted as a leader.
LEADER_WEIGHT = {"Task": 1.25, "Method": 1.0, "Concept": 0.7, "Benchmark": 0.5, "Dataset": 0.4, "Metric": 0.15}
#: What a name is worth beside another that fits as well: by its label, as the mere end of names, and as two names.
_NAME_WORTH = {"Task": 1.0, "Method": 0.95, "Concept": 0.9}
_LEAST_WORTH, _ENDING_WORTH, _PAIR_WORTH = 0.5, 0.8, 0.85
#: How many endings are tried, and how many of the best names are tried in pairs.
_ENDINGS, _PAIRED = 30, 14
#: A name must be this many times as common in its area as outside.
_CONTRAST = 3
#: An ending may be an everyday word, so it must count this much in a paper: be in its title or a name, or repeated.
_STRESSED = 3
_LONGEST_NAME = 44
#: From this many papers on, what one of them has coined counts as a field.
_A_FIELD = 10


def leaders_of(facts: Facts, weights: sparse.csr_array) -> list[list[int]]:
    """For each row of areas by nodes, the entities that are common there and rare elsewhere, best first."""
    dense = weights.toarray()
    home, weight = dense.argmax(axis=0), dense.max(axis=0)
    share = weight / np.maximum(dense.sum(axis=0), 1e-9)
    score = weight * share**0.7 * np.array([LEADER_WEIGHT.get(label, 0) for label in LABELS])[facts.labels]
    ranked = np.argsort(-score, kind="stable")[: np.count_nonzero(score)]
    leaders = []
    for area in range(len(dense)):
        own = ranked[home[ranked] == area][: 2 * _LEADERS]
        # Each counts a little less than the last of its label, so that tasks and methods both get a turn.
        turn = np.tril(facts.labels[own][:, None] == facts.labels[own], -1).sum(axis=1)
        leaders.append(own[np.argsort(-score[own] / (1 + 0.12 * turn), kind="stable")][:_LEADERS].tolist())
    return leaders


class Name(NamedTuple):
    text: str
    #: How many of the area's papers name it or have its words. None if no name fits, and the area is mixed.
    fitting: int | None
    #: The entities in it.
    nodes: list[int]


class _Choice(NamedTuple):
    """One or two things that an area could be called, and for each paper of the page whether it has one of them."""

    texts: tuple[str, ...]
    nodes: tuple[int, ...]
    fits: NDArray[np.bool_]
    worth: float


class Namer:
    def __init__(self, facts: Facts, about: sparse.csr_array, index: Index) -> None:
        self._facts, self._about, self._index = facts, about.tocsc(), index
        self._rows = np.array([index.row(paper.id) for paper in facts.papers])
        self._spread = np.diff(self._about.indptr)
        self._coined = set(facts.target[facts.relation == RELATIONS.index("PROPOSES")].tolist())
        self._given: set[str] = set()

    def name(self, papers: list[int], leaders: list[int]) -> Name:
        """What fits the most of these papers and the fewest others, if that fits half of them. No name comes twice."""
        singles = sorted(self._singles(papers, leaders), key=lambda choice: -_merit(choice, papers))
        choices = [*singles, *_pairs([one for one in singles if _is_typical(one, papers)][:_PAIRED])]
        choices = [choice for choice in choices if _spelled(choice) not in self._given]
        fitting = [
            choice for choice in choices if 2 * choice.fits[papers].sum() >= len(papers) and _is_typical(choice, papers)
        ]
        if best := max(fitting, key=lambda choice: _merit(choice, papers), default=None):
            self._given.add(_spelled(best))
            return Name(_spelled(best), int(best.fits[papers].sum()), list(best.nodes))
        if best := max(choices, key=lambda choice: _merit(choice, papers), default=None):
            return Name(f"Mixed: {', '.join(best.texts)}", None, list(best.nodes))
        return Name(OTHERS, None, [])

    def _singles(self, papers: list[int], leaders: list[int]) -> Iterator[_Choice]:
        """The leaders, and the words that often end the names of the area's tasks, methods and concepts."""
        facts = self._facts
        for node in leaders:
            named = self._about[:, [node]].toarray()[:, 0] > 0
            # What one paper has coined and a handful follow is no name for a field.
            is_coined = node in self._coined and self._spread[node] < _A_FIELD
            worth = _NAME_WORTH.get(LABELS[facts.labels[node]], _LEAST_WORTH) * (_LEAST_WORTH if is_coined else 1)
            yield _Choice((facts.short_name(node),), (node,), named | self._having(facts.names[node]), worth)
        counts, endings = (self._about[papers] > 0).sum(axis=0), Counter[str]()
        for node in np.flatnonzero(counts).tolist():
            if LABELS[facts.labels[node]] in _NAME_WORTH:
                words = facts.names[node].split()
                endings.update({" ".join(words[-size:]): counts[node] for size in (1, 2) if len(words) > size})
        for ending, count in endings.most_common(_ENDINGS):
            if count > 1 and terms(ending.split()[0]) and not ending.rstrip("s").isupper():
                yield _Choice((ending,), (), self._having(ending, _STRESSED), _ENDING_WORTH)

    def _having(self, text: str, count: int = 1) -> NDArray[np.bool_]:
        """For each paper, whether it has all the words of a text side by side, each counting this much."""
        own = terms(text)
        return np.asarray((self._index.times(own)[self._rows] >= count).all(axis=1) & bool(own))


def _pairs(singles: list[_Choice]) -> Iterator[_Choice]:
    for a, b in combinations(singles, 2):
        repeats = set(terms(a.texts[0])) & set(terms(b.texts[0]))
        if not repeats and len(f"{a.texts[0]} & {b.texts[0]}") <= _LONGEST_NAME:
            yield _Choice(a.texts + b.texts, a.nodes + b.nodes, a.fits | b.fits, _PAIR_WORTH * (a.worth + b.worth) / 2)


def _merit(choice: _Choice, papers: list[int]) -> float:
    """The harmonic mean of the share of the area that it fits, and the share of what it fits that is in the area."""
    return float(choice.worth * 2 * choice.fits[papers].sum() / (len(papers) + choice.fits.sum()))


def _is_typical(choice: _Choice, papers: list[int]) -> bool:
    """Whether it is much commoner in the area than outside it."""
    inside, outside = choice.fits[papers].sum(), len(choice.fits) - len(papers)
    share_outside = (choice.fits.sum() - inside) / max(outside, 1)
    return bool(inside / len(papers) >= _CONTRAST * share_outside)


def _spelled(choice: _Choice) -> str:
    return _capitalised(" & ".join(choice.texts))


def _capitalised(name: str) -> str:
    """
    >>> _capitalised("text-to-SQL"), _capitalised("mRNA design")
    ('Text-to-SQL', 'mRNA design')
    """
    return name[0].upper() + name[1:] if name.replace("-", " ").partition(" ")[0].islower() else name
