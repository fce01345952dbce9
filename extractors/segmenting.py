"""Cut a plain text into words, and into excerpts for the network."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from paperatlas.sentences import Sentences, sentences

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

#: A word is a run of letters and digits, or any other single sign: "GPT-4o" is three.
WORD = re.compile(r"[^\W_]+|\S")
#: The relation heads compare all mentions of an excerpt, so its length bounds their time and memory.
EXCERPT_WORDS = 700


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A run of words that the network reads as one. Offsets and sentence numbers count from the start of `text`."""

    text: str
    starts: Ints
    ends: Ints
    sentence: Ints

    def __len__(self) -> int:
        return len(self.starts)

    def offsets(self, first: int, last: int) -> tuple[int, int]:
        return int(self.starts[first]), int(self.ends[last])

    def words(self, first: int, last: int) -> str:
        return self.text[self.starts[first] : self.ends[last]]

    def sentences(self) -> Iterator[tuple[int, str]]:
        """Each sentence's number and text."""
        numbers, firsts = np.unique(self.sentence, return_index=True)
        for number, (first, end) in zip(numbers.tolist(), pairwise([*firsts, len(self)]), strict=True):
            yield number, self.words(first, end - 1)

    def words_before(self, word: int) -> str:
        """A word's sentence, up to it."""
        return self.text[self.starts[self.sentence.searchsorted(self.sentence[word])] : self.starts[word]]

    def covering(self, start: int, end: int) -> tuple[int, int]:
        """The first and the last word that a stretch of the text touches."""
        return int(self.ends.searchsorted(start, "right")), int(self.starts.searchsorted(end)) - 1


def excerpts(text: str, sentence_spans: Sentences | None = None) -> list[Excerpt]:
    """The text's excerpts. Nearly every abstract is a single one."""
    spans = sentences(text) if sentence_spans is None else sentence_spans
    return excerpts_of(text, spans, range(len(spans)), EXCERPT_WORDS)


def excerpts_of(text: str, sentence_spans: Sentences, chosen: range, most_words: int) -> list[Excerpt]:
    """The excerpts of a run of sentences, cut between two of them where one fits."""
    if not chosen:
        return []
    starts = [sentence_spans[index][0] for index in chosen]
    matches = WORD.finditer(text, starts[0], sentence_spans[chosen[-1]][1])
    words = np.array([match.span() for match in matches], dtype=np.int64).reshape(-1, 2)
    sentence = chosen.start + np.searchsorted(starts, words[:, 0], "right") - 1
    cuts = [0]
    while cuts[-1] + most_words < len(words):
        limit = cuts[-1] + most_words
        sentence_start = bisect_left(sentence, sentence[limit])
        cuts.append(sentence_start if sentence_start > cuts[-1] else limit)
    return [
        Excerpt(text, words[a:b, 0].copy(), words[a:b, 1].copy(), sentence[a:b])
        for a, b in pairwise([*cuts, len(words)])
        if a < b
    ]
