"""Whether two names are one thing: what the model is told of them, and what it may not overrule."""

import math
import os
import re
from typing import NamedTuple

from rapidfuzz.distance import OSA

from paperatlas.graph.linking.naming import KIND, PLAIN, STYLED, cased_key, style_of
from paperatlas.graph.linking.prior import prior
from paperatlas.graph.linking.scoring import Features, model
from paperatlas.graph.linking.spelling import written_out
from paperatlas.names import name_key, name_words

_EDITION = re.compile(r"\d+(?:\.\d+)*|[+#*]")
#: Two forms of one word share at least so many letters, and differ in no more than so many at the end.
_LEAST_STEM = 4
_LONGEST_ENDING = 7


class Name(NamedTuple):
    text: str
    type: str
    coined: bool = False
    #: The key of the abbreviation that it is given.
    short: str = ""


def sameness(a: Name, b: Name) -> float:
    """The probability that two names are one thing. Two sizes or versions never are, nor two papers' coinages."""
    if (a.coined and b.coined) or _editions(a) != _editions(b) or _known_apart(a, b):
        return 0.0
    return model().names.probability(features(a, b))


def are_one(a: Name, b: Name) -> bool:
    return sameness(a, b) >= model().names.threshold


def _known_apart(a: Name, b: Name) -> bool:
    return prior().known(b.text).name in prior().known(a.text).apart


def _editions(name: Name) -> list[str]:
    return _EDITION.findall(name_key(name.text))


def features(a: Name, b: Name) -> Features:
    kinds = sorted({KIND[a.type], KIND[b.type]})
    spelled_alike = name_key(a.text) == name_key(b.text) or name_key(written_out(a.text)) == name_key(written_out(b.text))
    flags = _same_letters(a, b, kinds) if spelled_alike else _differences(a, b, kinds)
    if a.coined or b.coined:
        flags.append("coined")
    if a.short and a.short == b.short:
        flags.append("one abbreviation")
    found = dict.fromkeys(flags, 1.0)
    rarer, commoner = sorted(math.log1p(prior().known(name.text).papers) for name in (a, b))
    if not spelled_alike:
        # Two names that are both in wide use are mostly two things, and a rare one is often a slip for a common one.
        found |= {"fame of the rarer": rarer / 4, "fame of the commoner": commoner / 4}
    elif a.coined or b.coined:
        found["fame of the coinage"] = commoner / 4
    return found


def _same_letters(a: Name, b: Name, kinds: list[str]) -> list[str]:
    flags = ["same letters"]
    if len(name_key(a.text)) < 6:
        flags.append("same letters, few")
    if len(kinds) > 1:
        flags += ["same letters, two kinds", f"same letters, {' and '.join(kinds)}"]
    if cased_key(a.text) != cased_key(b.text) and {style_of(a.text), style_of(b.text)} == {PLAIN, STYLED}:
        flags.append("a name and a word" if len(kinds) == 1 else "a name and a word of two kinds")
    return flags


def _differences(a: Name, b: Name, kinds: list[str]) -> list[str]:
    flags = ["other letters", f"other letters, {' and '.join(kinds)}"]
    if len(kinds) > 1:
        flags.append("other letters, two kinds")
    if OSA.distance(name_key(a.text), name_key(b.text), score_cutoff=1) == 1:
        flags.append("a letter apart, long" if min(len(a.text), len(b.text)) > 12 else "a letter apart, short")
    ours, theirs = sorted((name_words(written_out(name.text)) for name in (a, b)), key=lambda w: (len(w), w))
    return flags + word_changes(ours, theirs, proper=style_of(min(a.text, b.text, key=len)) != PLAIN)


def word_changes(ours: tuple[str, ...], theirs: tuple[str, ...], proper: bool) -> list[str]:
    """What turns the first words into the second, which are no fewer: each change by its sort, and as it is.

    >>> word_changes(("robot", "arm"), ("robotic", "arm", "task"), proper=False)
    ['ending inside', 'ending /ic inside', 'added last', 'added task last', 'word task', 'added to a term']
    """
    flags, added, lost, order = [], list(range(len(theirs))), [], []
    for word in ours:
        alike = [i for i in added if theirs[i] == word] or [i for i in added if _endings(word, theirs[i])]
        if not alike:
            lost.append(word)
            continue
        added.remove(alike[0])
        order.append(alike[0])
        if endings := _endings(word, theirs[alike[0]]):
            place = "last" if alike[0] == len(theirs) - 1 else "inside"
            flags += [f"ending {place}", f"ending {endings} {place}"]
    if order != sorted(order):
        flags.append("reordered, one head" if ours[-1] == theirs[-1] else "reordered, with of" if "of" in theirs else "reordered")
    for word, index in zip(lost, added, strict=False):
        flags += ["swapped", f"words {' '.join(sorted([word, theirs[index]]))}"]
    for index in added[len(lost) :]:
        place = "last" if index == len(theirs) - 1 else "first" if index == 0 else "inside"
        flags += [f"added {place}", f"added {theirs[index]} {place}", f"word {theirs[index]}"]
    if len(added) > len(lost):
        flags.append("added to a name" if proper else "added to a word" if len(ours) == 1 else "added to a term")
    if len(added) > 1:
        flags.append("several words differ")
    return flags


def _endings(a: str, b: str) -> str:
    """The two endings of one stem, or nothing if the words are the same or have no stem in common."""
    stem = len(os.path.commonprefix([a, b]))
    if a == b or stem < _LEAST_STEM or max(len(a), len(b)) - stem > _LONGEST_ENDING:
        return ""
    return "/".join(sorted([a[stem:], b[stem:]]))
