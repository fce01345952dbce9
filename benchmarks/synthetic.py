"""Any number of synthetic papers with their extractions, shaped like those of a real atlas.

Each is a real paper under a new identity. Common names stay. A coined name is always new, and a name that only one
real paper has is new at the rate that Heaps' law gives, or else an earlier copy's, so the long tail goes on growing.
"""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from paperatlas.graph.storage.store import Store, text_key
from paperatlas.names import name_key
from paperatlas.records import Entity, Extraction, Paper

#: The number of distinct names grows as this power of the number of papers.
_HEAPS = 0.85
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aeiou"]


def papers(real: Path) -> Iterator[tuple[Paper, Extraction]]:
    with Store(real) as store:
        originals = [(p, store.extraction(text_key(p))) for p in map(store.paper, sorted(store.record_keys()))]
    uses = Counter(name_key(e.forms[0]) for _, extraction in originals for e in extraction.entities)
    rng = random.Random(0)

    def renamed(entity: Entity, copy: int) -> Entity:
        if not entity.main:
            if uses[name_key(entity.forms[0])] > 1:
                return entity
            if rng.random() > _HEAPS * (copy + 1) ** (_HEAPS - 1):
                copy = int(copy * rng.random() ** 3)
        return replace(entity, forms=tuple(form + _suffix(copy) for form in entity.forms))

    for copy in count():
        for number, (paper, extraction) in enumerate(originals):
            words = paper.abstract.split()
            rng.shuffle(words)
            new = Paper(
                id=f"synthetic-{copy}-{number}",
                title=f"{paper.title} ({copy})",
                abstract=" ".join(words),
                year=paper.year,
                venue=paper.venue,
            )
            yield new, replace(extraction, entities=tuple(renamed(entity, copy) for entity in extraction.entities))


def _suffix(number: int) -> str:
    return _suffix(number // len(_SYLLABLES)) + _SYLLABLES[number % len(_SYLLABLES)] if number else ""
