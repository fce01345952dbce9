"""What sets an area apart: its leading entities, and its name."""

from collections import Counter

import numpy as np
from scipy import sparse

from paperatlas.viz.facts import LABELS, RELATIONS, Facts
from paperatlas.viz.topics import words

OTHERS = "Other papers"
_LEADERS = 28
_WEIGHT = {"Task": 1.25, "Method": 1.0, "Concept": 0.7, "Benchmark": 0.5, "Dataset": 0.4, "Metric": 0.15}
#: The share of an area's papers that an entity must be in, to be the area's whole name.
_WHOLE_NAME = 0.3
_LONGEST_NAME = 40
_A_FIELD = 10


def leaders_of(facts: Facts, weights: sparse.csr_array) -> list[list[int]]:
    """For each row of areas by nodes, the entities that are common there and rare elsewhere, best first."""
    dense = weights.toarray()
    home, weight = dense.argmax(axis=0), dense.max(axis=0)
    share = weight / np.maximum(dense.sum(axis=0), 1e-9)
    score = weight * share**0.7 * np.array([_WEIGHT.get(label, 0) for label in LABELS])[facts.labels]
    ranked = np.argsort(-score, kind="stable")[: np.count_nonzero(score)]
    leaders = []
    for area in range(len(dense)):
        own = ranked[home[ranked] == area][: 2 * _LEADERS]
        # Each counts a little less than the last of its label, so that tasks and methods both get a turn.
        turn = np.tril(facts.labels[own][:, None] == facts.labels[own], -1).sum(axis=1)
        leaders.append(own[np.argsort(-score[own] / (1 + 0.12 * turn), kind="stable")][:_LEADERS].tolist())
    return leaders


def name_of(facts: Facts, about: sparse.csr_array, papers: list[int], leaders: list[int]) -> tuple[str, list[int]]:
    """An area's name, and the leaders in it: the first, and the one that adds most if that leaves many papers out."""
    if not leaders:
        return OTHERS, []
    # What one paper has coined and a handful follow is no name for a field.
    coined = np.isin(leaders, facts.target[facts.relation == RELATIONS.index("PROPOSES")])
    coined &= (about[:, leaders] > 0).sum(axis=0) < _A_FIELD
    leaders = [leaders[place] for place in np.argsort(coined, kind="stable")]
    named = about[papers][:, leaders[:5]].toarray() > 0
    if named[:, 0].sum() < min(3, len(papers)) and (common := _common_word(facts, about, papers)):
        return _capitalised(common), []
    naming, first = leaders[:1], facts.short_name(leaders[0])
    if named[:, 0].mean() < _WHOLE_NAME:
        added = (named & ~named[:, :1]).sum(axis=0) / (1 + 0.3 * np.arange(named.shape[1]))
        for place in np.argsort(-added, kind="stable"):
            other = facts.short_name(leaders[place])
            repeats = words(facts.names[leaders[0]]) & words(facts.names[leaders[place]])
            if len(f"{first} & {other}") <= _LONGEST_NAME and not repeats and added[place] > 0.25 * named[:, 0].sum():
                naming.append(leaders[place])
                break
    spelled = " & ".join(facts.names[leader] for leader in naming)
    return _capitalised(spelled if len(spelled) <= _LONGEST_NAME else " & ".join(map(facts.short_name, naming))), naming


def _common_word(facts: Facts, about: sparse.csr_array, papers: list[int]) -> str:
    """For papers too few to share entities: the word, if any, that ends the name of a task in half of them."""
    endings = Counter[str]()
    for paper in papers:
        tasks = (node for node in about[[paper]].indices if LABELS[facts.labels[node]] == "Task")
        endings.update(
            sorted({word.lower() for task in tasks for word in facts.names[task].split()[-1:] if words(word)})
        )
    return next((word for word, count in endings.most_common(1) if count >= max(2, len(papers) / 2)), "")


def _capitalised(name: str) -> str:
    """
    >>> _capitalised("text-to-SQL"), _capitalised("mRNA design")
    ('Text-to-SQL', 'mRNA design')
    """
    return name[0].upper() + name[1:] if name.replace("-", " ").partition(" ")[0].islower() else name
