"""Find the entities' names wherever they stand in a whole paper, read by the network or not."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paperatlas.records import Entity

_TOKEN = re.compile(r"[^\W\d_]+|\d+(?:\.\d+)?|\+")


class Occurrence(NamedTuple):
    entity: int
    start: int
    end: int


class NameFinder:
    """Spacing, punctuation and case do not matter, except that "MATH" is not "math"."""

    def __init__(self, entities: Sequence[Entity]) -> None:
        self._by_first_token: dict[str, list[tuple[list[str], bool, int]]] = defaultdict(list)
        for index, entity in enumerate(entities):
            for form in entity.forms:
                if tokens := _TOKEN.findall(form.lower()):
                    self._by_first_token[tokens[0]].append((tokens, form.isalpha() and form.isupper(), index))

    def find(self, text: str, start: int = 0, end: int | None = None) -> Iterator[Occurrence]:
        """In order. A name that is part of a longer one does not count there."""
        matches = list(_TOKEN.finditer(text, start, len(text) if end is None else end))
        tokens = [match[0].lower() for match in matches]
        free = 0
        for at, token in enumerate(tokens):
            if at < free or token not in self._by_first_token:
                continue
            fitting = {
                (len(name), entity)
                for name, capitals, entity in self._by_first_token[token]
                if tokens[at : at + len(name)] == name and not (capitals and matches[at][0].islower())
            }
            if fitting:
                length = max(fitting)[0]
                free, span = at + length, (matches[at].start(), matches[at + length - 1].end())
                yield from (Occurrence(entity, *span) for size, entity in sorted(fitting) if size == length)
