"""A text's terms: the stems of its words, and the pairs of them that stand side by side."""

import re
from functools import lru_cache
from itertools import pairwise

from Stemmer import Stemmer

from paperatlas.names import name_words

#: The letters of the scripts that put no spaces between words. Each counts as a word, so that their pairs are terms.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
#: A word, or a mark that parts two words. A hyphen parts them no more than a space does.
_TOKEN = re.compile(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}][\u0300-\u036f]*)+(?:\.\d+)*(?:['’]s\b)?|[^\w\s\-‐‑–]")
_FUNCTION_WORD = re.compile(
    "a|an|the|of|and|or|for|to|in|on|at|by|with|from|as|is|are|was|were|be|been|being|it|its|this|that|these|those|"
    "we|our|us|they|their|which|who|what|how|why|when|where|while|can|do|does|did|has|have|had|not|no|but|than|then|"
    "such|via|into|over|under|also|more|most|both|each|all|any|i|you|my|about|there",
    re.IGNORECASE,
)
_QUOTED = re.compile('["“„]([^"“”]*)["”“]')
_ADDRESS = re.compile(r"https?://\S+")
#: These stand within many terms, such as "chain of thought" and "text-to-image", so a pair reaches across them.
_WITHIN_TERMS = ("of", "to")
#: A prefix that some write with a hyphen and some without.
_PREFIX = re.compile(
    r"\b(anti|auto|co|fine|hyper|inter|intra|meta|multi|non|over|post|pre|re|semi|sub|un|under)[-‐‑](?=[a-z]{3})",
    re.IGNORECASE,
)


def stems(text: str) -> list[str]:
    """The stem of every word and number, in order.

    >>> stems("Pruning the Llama3 models.")
    ['prune', 'the', 'llama', '3', 'model']
    """
    return [stem for token in _TOKEN.findall(text) for stem in _stems_of(token)]


def terms(text: str) -> list[str]:
    """Function words are no terms, and a single letter or digit is only part of a pair.

    >>> terms("Pruning of 3D models")
    ['prune', 'model', 'prune 3', '3 d', 'd model']
    """
    words = [word for token in _TOKEN.findall(text) for word in _telling(token)]
    pairs = [f"{word} {following}" for word, following in pairwise(words) if word and following]
    return [word for word in words if len(word) > 1] + pairs


def single(found: list[str]) -> list[str]:
    """The words among these terms, or the pairs if there are no others."""
    return [term for term in found if " " not in term] or found


def joined(text: str) -> str:
    """
    >>> joined("non-convex pre-training")
    'nonconvex pretraining'
    """
    return _PREFIX.sub(r"\1", text)


def unstemmed(text: str) -> list[str]:
    """A term for each word that is more than its stem, so that "generalization" prefers itself to "general".

    >>> unstemmed("general generalizations")
    ['=generalization']
    """
    return [term for token in _TOKEN.findall(text) for term in _unstemmed(token)]


def indexed_terms(text: str) -> list[str]:
    """All the terms by which a text is found: its own, those that its prefixes make when joined, and its words.

    Web addresses tell nothing of a subject, and are left out.
    """
    text = _ADDRESS.sub(",", text)
    own, closed = terms(text), joined(text)
    known = set(own)
    return own + [term for term in (terms(closed) if closed != text else ()) if term not in known] + unstemmed(closed)


def spellings(text: str) -> dict[str, str]:
    """For each term, the whole words that first make it.

    >>> spellings("Pruning LLMs")
    {'prune': 'Pruning', 'llm': 'LLMs', 'prune llm': 'Pruning LLMs'}
    """
    tokens = [token for token in _TOKEN.finditer(text) if _telling(token[0])]
    stretches = [token[0] for token in tokens] + [text[a.start() : b.end()] for a, b in pairwise(tokens)]
    found: dict[str, str] = {}
    for stretch in stretches:
        for term in terms(stretch):
            found.setdefault(term, stretch)
    return found


def quoted_phrases(text: str) -> list[str]:
    """What stands between double quotes."""
    return [phrase for phrase in _QUOTED.findall(text) if stems(phrase)]


def holds_phrase(text: str, phrase: str) -> bool:
    """Whether the phrase's words stand in the text in a row, in any inflection."""
    return f" {' '.join(stems(phrase))} " in f" {' '.join(stems(text))} "


@lru_cache(maxsize=1 << 18)
def _stems_of(token: str) -> tuple[str, ...]:
    words = [word for word in name_words(token) if word[0].isalnum()]
    return tuple(Stemmer("english", 0).stemWords(words))  # a stemmer must not be shared between threads


@lru_cache(maxsize=1 << 18)
def _unstemmed(token: str) -> tuple[str, ...]:
    words = [word for word in name_words(token) if word[0].isalnum()]
    return tuple(f"={word}" for word, stem in zip(words, _telling(token), strict=False) if stem not in ("", word))


@lru_cache(maxsize=1 << 18)
def _telling(token: str) -> tuple[str, ...]:
    """Its stems. A mark or a function word gives an empty one, which keeps its neighbours from pairing."""
    if token.lower() in _WITHIN_TERMS:
        return ()
    is_acronym = len(token) > 1 and token.isupper()
    if _FUNCTION_WORD.fullmatch(token) and not is_acronym:
        return ("",)
    return _stems_of(token) or ("",)
