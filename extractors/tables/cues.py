"""The words around a name in the running text tell what it is: "on" before it, "dataset" after it."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

#: How many words on each side are cues, at how many of a word's places they are taken, and how many are kept.
_REACH, _PLACES, MOST_CUES = 4, 30, 32


class Cues:
    """Of the words of one paper."""

    def __init__(self) -> None:
        self._places: dict[str, list[tuple[list[str], int]]] = {}
        self._commonest: dict[str, list[tuple[str, int]]] = {}

    def add(self, words: list[str]) -> None:
        """Take in one passage."""
        for index, word in enumerate(words):
            self._places.setdefault(word, []).append((words, index))

    def commonest(self, word: str) -> list[tuple[str, int]]:
        """A word's cues, with their counts."""
        if word not in self._commonest:
            places = () if word.isdigit() else islice(self._places.get(word, ()), _PLACES)
            counts = Counter(cue for place in places for cue in _cues_at(*place))
            self._commonest[word] = counts.most_common(MOST_CUES)
        return self._commonest[word]


def _cues_at(words: list[str], index: int) -> Iterator[str]:
    """Names are no cues, since they differ from paper to paper."""
    for other in range(max(0, index - _REACH), min(len(words), index + _REACH + 1)):
        if other != index and words[other].isalpha() and (words[other].islower() or words[other].istitle()):
            side = "before" if other < index else "after"
            yield f"{side} {words[other].lower()}"
            if abs(other - index) == 1:
                yield f"right {side} {words[other].lower()}"
