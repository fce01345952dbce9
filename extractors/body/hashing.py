"""Words as the rows of a small table of weights (the hashing trick, Weinberger et al., 2009)."""

import re
from collections.abc import Iterable
from functools import lru_cache
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from paperatlas.extractors.segmenting import Ints

ROWS = 1 << 14
_LETTERS = re.compile(r"[^\W\d_]+")
#: Words are cut to so many letters, which makes one of "evaluate" and "evaluation".
_STEM = 6


def stems(text: str) -> list[str]:
    return [word[:_STEM] for word in _LETTERS.findall(text.lower())]


def rows(kind: str, words: Iterable[str]) -> Ints:
    """One row for each distinct word. `kind` keeps a word in a heading apart from the same word in a sentence."""
    return np.array([_row(kind, word) for word in dict.fromkeys(words)], dtype=np.int64)


def bags(row_lists: list[Ints]) -> csr_array:
    """A vector of length 1 for each list of rows, or of zeros for an empty one."""
    sizes = np.array([len(one) for one in row_lists], dtype=np.int64)
    values = np.repeat(1 / np.sqrt(sizes.clip(1)), sizes)
    columns = np.concatenate([np.zeros(0, dtype=np.int64), *row_lists])
    return csr_array((values, columns, np.append(0, sizes.cumsum())), shape=(len(sizes), ROWS))


@lru_cache(maxsize=1 << 17)
def _row(kind: str, word: str) -> int:
    return crc32(f"{kind} {word}".encode(errors="replace")) % ROWS
