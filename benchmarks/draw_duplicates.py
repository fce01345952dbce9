"""List the commonest entities for labelling:  python -m benchmarks.draw_duplicates ATLAS

Each comes with its aliases, and with the entities that may be its duplicates: those that share an alias, word stems,
initials or most of their letters with it. It uses nothing of the linker's blocks or scores.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from rapidfuzz import fuzz, process

from paperatlas.graph.schema import Node
from paperatlas.graph.storage.folder import reading
from paperatlas.records import ENTITY_TYPES

_COMMONEST = 300
#: Words are compared by so many of their first letters.
_STEM = 5
#: In percent of the letters.
_ALIKE = 85
_JOINING_WORDS = {"of", "the", "for", "in", "on", "with", "to", "and", "from", "based"}


def _words(form: str) -> list[str]:
    return [word for word in re.findall(r"[^\W_]+", form.lower()) if word not in _JOINING_WORDS]


def _stems(form: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s")[:_STEM] for word in _words(form))


def _letters(form: str) -> str:
    return "".join(_words(form)).removesuffix("s")


class Search:
    def __init__(self, nodes: Sequence[Node]) -> None:
        self._by_letters: dict[str, set[str]] = defaultdict(set)
        self._by_initials: dict[str, set[str]] = defaultdict(set)
        self._by_stems: dict[frozenset[str], set[str]] = defaultdict(set)
        self._but_for_a_stem: dict[frozenset[str], set[str]] = defaultdict(set)
        for node in nodes:
            for form in node.properties["aliases"]:
                self._by_letters[_letters(form)].add(node.id)
                self._by_initials["".join(word[0] for word in _words(form))].add(node.id)
                self._by_stems[stems := _stems(form)].add(node.id)
                for stem in stems:
                    self._but_for_a_stem[stems - {stem}].add(node.id)
        self._spellings = list(self._by_letters)

    def like(self, form: str) -> Iterator[str]:
        """The ids of the entities with a name like this one."""
        stems, letters = _stems(form), _letters(form)
        yield from self._by_stems[stems] | self._but_for_a_stem[stems]
        for spelling, _, _ in process.extract(letters, self._spellings, scorer=fuzz.ratio, score_cutoff=_ALIKE):
            yield from self._by_letters[spelling]
        if len(stems) > 1:
            yield from self._by_letters["".join(word[0] for word in _words(form))]
            yield from (id for stem in stems for id in self._by_stems[stems - {stem}])
        elif len(letters) > 2:
            yield from self._by_initials[letters]


def main(atlas: Path) -> None:
    with reading(atlas) as graph:
        nodes = {node.id: node for node in graph.nodes(*ENTITY_TYPES)}
    ranked = sorted(nodes.values(), key=lambda node: (-node.properties["papers"], node.id))
    search = Search(ranked)
    for node in ranked[:_COMMONEST]:
        others = {id for form in node.properties["aliases"] for id in search.like(form)} - {node.id}
        print(f"# {node.id}: {'; '.join(node.properties['aliases'])}\n{' '.join(sorted(others))}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
