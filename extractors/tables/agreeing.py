"""Let a paper's tables correct each other: what a header is in one table, it most likely is in the next."""

from collections import defaultdict
from itertools import groupby

import numpy as np

from paperatlas.extractors.tables.inputs import Layout
from paperatlas.extractors.tables.terms import RESULT, Probabilities

#: The share of a word's chances that comes from all the cells with the same text.
_SHARED = 0.5


def agreed(tables: list[tuple[Layout, Probabilities]]) -> list[Probabilities]:
    """Each table's chances, drawn towards those of equal cells. A table without results has no say."""
    voices = [float(scores.nodes[:, RESULT].max()) for _, scores in tables]
    alike: dict[str, list[tuple[int, list[int]]]] = defaultdict(list)
    for index, (layout, _) in enumerate(tables):
        for node, numbered in groupby(enumerate(layout.words), lambda pair: pair[1].node):
            alike[layout.text(node)].append((index, [number for number, _ in numbered]))
    new = [scores._replace(kinds=scores.kinds.copy(), starts=scores.starts.copy()) for _, scores in tables]
    for cells in alike.values():
        weights = [voices[index] for index, _ in cells]
        for field in ("kinds", "starts") if len(cells) > 1 else ():
            own = [getattr(new[index], field)[words] for index, words in cells]
            mean = np.average(own, axis=0, weights=weights)
            for (index, words), chances in zip(cells, own, strict=True):
                getattr(new[index], field)[words] = _SHARED * mean + (1 - _SHARED) * chances
    return new
