"""Whether two names are one thing: what the model is told of them, and what it may not overrule."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import OSA, Prefix

from paperatlas.graph.linking.naming import KIND, PLAIN, STYLED, cased_key, letters, style_of
from paperatlas.graph.linking.prior import prior
from paperatlas.graph.linking.scoring import Features, model
from paperatlas.graph.linking.spelling import sketch, stem_of, written_out
from paperatlas.names import name_key, name_words

_EDITION = re.compile(r"\d+(?:\.\d+)*|[+#*]")
#: Two forms of one word share at least so many letters, and then end like this.
_LEAST_STEM = 4
_ENDING = re.compile(
    r"\w?(?:|e|ed|er|or|ing|i?on|ation|ive|al|ic|ical|ian|ly|(?:al|ic|iv|abil|il)?i?ty|y|ness|ment|ized|[ae]n(?:t|ce|cy))"
)
#: In letters. One slip leaves a long name or word recognisable, and a few letters spell many things.
_LONG_NAME = 12
_LONG_WORD = 6
_FEW_LETTERS = 5
#: Two papers hardly hit on one name of so many words by chance.
_MANY_WORDS = 3


class Name(NamedTuple):
    text: str
    type: str
    coined: bool = False
    #: The key of the abbreviation that it is given.
    short: str = ""


def sameness(a: Name, b: Name) -> float:
    """The probability that two names are one thing."""
    if not may_be_one(a, b):
        return 0.0
    found, scorer = features(a, b), model().names
    # Only words that the labels show to be interchangeable are; no other evidence makes up for a swap.
    foreign = any(name.startswith("words ") and scorer.weights.get(name, 0) <= 0 for name in found)
    return 0.0 if foreign and "swapped by a slip" not in found else scorer.probability(found)


def may_be_one(a: Name, b: Name) -> bool:
    """Two papers' coinages never are, nor two sizes, versions or directions, nor what the field tells apart.

    A paper that coins a name means something else than what is spelled and abbreviated otherwise.
    """
    if (a.coined and b.coined) or _editions(a) != _editions(b):
        return False
    if (a.coined or b.coined) and not (_spelled_alike(a, b) or _abbreviated_alike(a, b)):
        return False
    return not _is_turned_round(a, b) and not _known_apart(a, b)


def are_one(a: Name, b: Name) -> bool:
    return sameness(a, b) >= model().names.threshold


def _known_apart(a: Name, b: Name) -> bool:
    return prior().known(b.text).name in prior().known(a.text).apart


def _is_turned_round(a: Name, b: Name) -> bool:
    """Whether a word changes sides around a "to", as in text-to-image, or a letter around a digit, as in 4o."""
    (a_before, a_after), (b_before, b_after) = _sides(a), _sides(b)
    return bool((a_before - a_after) & (b_after - b_before) or (a_after - a_before) & (b_before - b_after))


def _sides(name: Name) -> tuple[set[str], set[str]]:
    words = name_words(name.text)
    if "to" not in words:
        words = tuple(word for word in words if len(word) == 1)
    pivot = next((at for at, word in enumerate(words) if word == "to" or word.isdigit()), None)
    return (set(), set()) if pivot is None else (set(words[:pivot]), set(words[pivot + 1 :]))


def _editions(name: Name) -> list[str]:
    return _EDITION.findall(name_key(name.text))


def features(a: Name, b: Name) -> Features:
    spelled_alike = _spelled_alike(a, b)
    found: Features = dict(Counter(_same_letters(a, b) if spelled_alike else _differences(a, b)))
    found["coined"] = a.coined or b.coined
    found["one abbreviation"] = _abbreviated_alike(a, b)
    rarer, commoner = sorted(math.log1p(prior().known(name.text).papers) / 4 for name in (a, b))
    if not spelled_alike:
        # Two names that are both in wide use are mostly two things, and a rare one is often a slip for a common one.
        found |= {"fame of the rarer": rarer, "fame of the commoner": commoner}
    elif a.coined or b.coined:
        found["fame of the coinage"] = commoner
    else:
        found["fame of the letters"] = commoner
    return found


def _spelled_alike(a: Name, b: Name) -> bool:
    return any(name_key(way(a.text)) == name_key(way(b.text)) for way in (str, str.lower, written_out))


def _abbreviated_alike(a: Name, b: Name) -> bool:
    return bool(a.short) and a.short == b.short


def _kinds(a: Name, b: Name) -> list[str]:
    return sorted({KIND[a.type], KIND[b.type]})


def _same_letters(a: Name, b: Name) -> Iterator[str]:
    kinds = _kinds(a, b)
    yield "same letters"
    if len(name_key(a.text)) <= _FEW_LETTERS:
        yield "same letters, few"
    if letters(a.text) == letters(b.text):
        yield "same letters, same case"
    if (words := len(name_words(written_out(a.text)))) > 1:
        yield "same letters, many words" if words >= _MANY_WORDS else "same letters, two words"
    if len(kinds) > 1:
        yield from ("same letters, two kinds", f"same letters, {' and '.join(kinds)}")
    if cased_key(a.text) != cased_key(b.text) and {style_of(a.text), style_of(b.text)} == {PLAIN, STYLED}:
        yield "a name and a word" if len(kinds) == 1 else "a name and a word of two kinds"


def _differences(a: Name, b: Name) -> Iterator[str]:
    kinds = _kinds(a, b)
    yield from ("other letters", f"other letters, {' and '.join(kinds)}")
    if len(kinds) > 1:
        yield "other letters, two kinds"
    proper = sum(style_of(name.text) == STYLED for name in (a, b))
    yield f"other letters, {proper} proper names"
    if OSA.distance(name_key(a.text), name_key(b.text), score_cutoff=1) == 1:
        yield "a letter apart, long" if min(len(a.text), len(b.text)) >= _LONG_NAME else "a letter apart, short"
    ours, theirs = sorted((name_words(written_out(name.text)) for name in (a, b)), key=lambda own: (len(own), own))
    yield from word_changes(ours, theirs)
    if sketch(ours) == sketch(theirs):
        yield "same stems, same head" if ours[-1:] == theirs[-1:] else "same stems"
    if ours and _endings(ours[-1], theirs[-1]):
        yield f"ending last, {' and '.join(kinds)}"
    if theirs[:-1] == ours:
        yield f"{theirs[-1]} after {' or '.join(kinds)}"


def word_changes(ours: tuple[str, ...], theirs: tuple[str, ...]) -> Iterator[str]:
    """What turns the first words into the second, which are no fewer: each change by its sort, and as it is.

    >>> list(word_changes(("robot", "arm"), ("robotic", "arm", "task")))
    ['ending inside', 'ending /ic inside', 'added last', 'added task last', 'word task', 'added to a term']
    """
    added, lost, order = list(range(len(theirs))), [], []
    for word in ours:
        alike = [i for i in added if theirs[i] == word] or [i for i in added if _endings(word, theirs[i])]
        if not alike:
            lost.append(word)
            continue
        added.remove(alike[0])
        order.append(alike[0])
        if endings := _endings(word, theirs[alike[0]]):
            place = "last" if alike[0] == len(theirs) - 1 else "inside"
            yield from (f"ending {place}", f"ending {endings} {place}")
    if order != sorted(order):
        yield _reordering(ours, theirs)
    for word, index in zip(lost, added, strict=False):
        yield from (f"words {' '.join(sorted([word, theirs[index]]))}", "swapped")
        if len(word) >= _LONG_WORD and OSA.distance(word, theirs[index], score_cutoff=1) == 1:
            yield "swapped by a slip"
    for index in added[len(lost) :]:
        place = "last" if index == len(theirs) - 1 else "first" if index == 0 else "inside"
        yield from (f"added {place}", f"added {theirs[index]} {place}", f"word {theirs[index]}")
        yield "added to a word" if len(ours) == 1 else "added to a term"


def _reordering(ours: tuple[str, ...], theirs: tuple[str, ...]) -> str:
    """The last word is a term's head, unless another stands before "of", or a verb opens the term."""
    for plain, turned in ((ours, theirs), (theirs, ours)):
        head = turned[turned.index("of") - 1] if "of" in turned else turned[0]
        if ("of" in turned or head.endswith("ing")) and (head == plain[-1] or _endings(head, plain[-1])):
            return "reordered, with of" if "of" in turned else "reordered, a verb first"
    return "reordered" if ours[-1] != theirs[-1] else "reordered inside"


def _endings(a: str, b: str) -> str:
    """The two endings of one stem, or nothing if the words are the same or are not forms of one word."""
    shared = Prefix.similarity(a, b)
    if a == b or shared < _LEAST_STEM:
        return ""
    endings = sorted([a[shared:], b[shared:]])
    return "/".join(endings) if stem_of(a) == stem_of(b) or all(map(_ENDING.fullmatch, endings)) else ""
