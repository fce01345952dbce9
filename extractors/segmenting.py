"""Cut a cleaned text into sentences, words and passages."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Sentences = tuple[tuple[int, int], ...]

#: A word is a run of letters and digits, or any other single sign: "GPT-4o" is three.
WORD = re.compile(r"[^\W_]+|\S")
#: The relation heads compare all mentions of a passage, so its length bounds their time and memory.
PASSAGE_WORDS = 700

_SENTENCE_END = re.compile(r"""[.!?]["'”’)\]]{0,2} (?=\S)|[。！？] ?(?=\S)""")
_NO_END = re.compile(
    r"(?:\b(?:e\.g|i\.e|et al|vs|v\.s|cf|Figs?|Eq|Sec|No|Dr|Prof|St|resp|approx|w\.r\.t|a\.k\.a|i\.i\.d|U\.S|avg|incl)"
    r"|(?<!Fig|Sec)(?<!Eq|No)[.:] \(?\d)\.$"  # the number of an item in a list
)
_NAME_IN_LOWER_CASE = re.compile(r"[a-z]{1,8}-?[A-Z\d]")


def sentences(text: str) -> Sentences:
    """The offsets of the sentences of a cleaned text.

    >>> sentences("Nets fail, e.g. ResNet. We fix them.")
    ((0, 23), (24, 36))
    """
    starts = [0]
    for match in _SENTENCE_END.finditer(text):
        runs_on = text[match.end()].islower() and text[match.end()].isascii()
        if runs_on and not _NAME_IN_LOWER_CASE.match(text, match.end()):
            continue
        if not _NO_END.search(text, max(0, match.start() - 8), match.start() + 1):
            starts.append(match.end())
    spans = pairwise([*starts, len(text)])
    return tuple((start, end - (text[end - 1] == " ")) for start, end in spans if start < end)


@dataclass(frozen=True, slots=True)
class Passage:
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

    def covering(self, start: int, end: int) -> tuple[int, int]:
        """The first and the last word that a stretch of the text touches."""
        return int(self.ends.searchsorted(start, "right")), int(self.starts.searchsorted(end)) - 1


def passages(text: str, sentence_spans: Sentences) -> list[Passage]:
    """The text's passages, cut between sentences where one fits. Nearly every abstract is a single passage."""
    words = np.array([match.span() for match in WORD.finditer(text)], dtype=np.int64).reshape(-1, 2)
    sentence = np.searchsorted([start for start, _ in sentence_spans], words[:, 0], "right") - 1
    cuts = [0]
    while cuts[-1] + PASSAGE_WORDS < len(words):
        limit = cuts[-1] + PASSAGE_WORDS
        sentence_start = bisect_left(sentence, sentence[limit])
        cuts.append(sentence_start if sentence_start > cuts[-1] else limit)
    return [
        Passage(text, words[a:b, 0].copy(), words[a:b, 1].copy(), sentence[a:b])
        for a, b in pairwise([*cuts, len(words)])
        if a < b
    ]
