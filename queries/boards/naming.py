"""The parts of a cell's headers and caption, and the names that stand in them."""

import re
from functools import lru_cache

from paperatlas.graph.schema import Node
from paperatlas.names import name_key, name_words
from paperatlas.sentences import sentences

#: In words.
_LONGEST_NAME = 8


@lru_cache(maxsize=1 << 8)
def sentences_of(caption: str) -> list[str]:
    return [caption[start:end] for start, end in sentences(caption)] or [""]


def levels_of(headers: str) -> list[str]:
    return re.split(r", | \| ", headers)


def is_named_in(node: Node, *texts: str) -> bool:
    keys = _keys_of(*node.properties["aliases"])
    return any(not keys.isdisjoint(keys_in(text)) for text in texts)


@lru_cache(maxsize=1 << 12)
def _keys_of(*names: str) -> frozenset[str]:
    return frozenset(map(name_key, names))


@lru_cache(maxsize=1 << 12)
def keys_in(text: str) -> frozenset[str]:
    """The `name_key` of each run of words."""
    words, keys = name_words(text), set()
    for start in range(len(words)):
        key = ""
        for word in words[start : start + _LONGEST_NAME]:
            key += "-" + word if key[-1:].isdigit() and word[0].isdigit() else word
            keys.add(key)
    return frozenset(keys)
