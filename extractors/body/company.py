"""Names that stand together tend to share a role: those of one list, and those of one row or column of headers."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from paperatlas.extractors.body.occurrences import Occurrence
from paperatlas.extractors.segmenting import Floats

#: What may stand between two names of a list: citations and asides in brackets, and then a separator.
_BETWEEN_LISTED = re.compile(
    r"(?:[ )]|\([^()]{0,80}\)|\[[^\[\]]{0,80}\])*(?:[,;/]|[,;]? ?(?:and|or|&)) ?(?:the )?| ?\("
)

#: The indexes of some entities.
Group = set[int]


def listed_together(text: str, found: Iterable[Occurrence]) -> Iterator[Group]:
    """The lists among the occurrences in one passage, which come in order."""
    group: Group = set()
    end = 0
    for entity, start, next_end in found:
        if start >= end and not _BETWEEN_LISTED.fullmatch(text, end, start):
            yield group
            group = set()
        group.add(entity)
        end = next_end
    yield group


def lined_together(found: Iterable[tuple[int, int, int]]) -> Iterable[Group]:
    """The rows and the columns of a table, given the row, the column and the entity of each name in it."""
    lines: dict[tuple[str, int], Group] = defaultdict(set)
    for row, column, entity in found:
        lines["row", row].add(entity)
        lines["column", column].add(entity)
    return lines.values()


def of_company(groups: Iterable[Group], traits: Floats) -> Floats:
    """For each entity: how many others it stands with, then the mean and the most of their traits."""
    together = np.zeros((len(traits), len(traits)), dtype=np.float32)
    for group in groups:
        if len(group) > 1:
            together[np.ix_(list(group), list(group))] = 1
    np.fill_diagonal(together, 0)
    count = together.sum(1, keepdims=True)
    most = np.array([traits[row > 0].max(0, initial=0) for row in together])
    return np.hstack([np.log1p(count), together @ traits / count.clip(1), most])
