"""Cut a plain text into sentences."""

import re
from itertools import pairwise

Sentences = tuple[tuple[int, int], ...]

_SENTENCE_END = re.compile(r"""[.!?]["'”’)\]]{0,2} (?=\S)|[。！？] ?(?=\S)""")
_NO_END = re.compile(
    r"(?:\b(?:e\.g|i\.e|et al|vs|v\.s|cf|Figs?|Eq|Sec|No|Dr|Prof|St|resp|approx|w\.r\.t|a\.k\.a|i\.i\.d|U\.S|avg|incl)"
    r"|(?<!Fig|Sec)(?<!Eq|No)[.:] \(?\d)\.$"  # the number of an item in a list
)
_NAME_IN_LOWER_CASE = re.compile(r"[a-z]{1,8}-?[A-Z\d]")


def sentences(text: str) -> Sentences:
    """The offsets of the sentences of a text that has no markup.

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
