"""The ways in which the names of two entities may hint that they are one.

A rule is a pair of functions. The first gives an entity's buckets; the second judges two entities of one bucket.
"""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from rapidfuzz.distance import OSA

from paperatlas.names import name_key, name_words

#: How likely the two are one, roughly, and why; or nothing.
Verdict = tuple[float, str] | None

_SMALL_WORDS = frozenset(name_words("a an and based by for from in of on the through to via with"))
#: Words that add little where they close a name.
_LAST_WORDS = frozenset(name_words("algorithm benchmark corpus dataset framework method metric problem score task"))
_ENDING = re.compile(r"(?<=\w{4})(?:ications?|ations?|ating|ated?|ions?|ing|ed|e|ally|al|ly|ic)$")


class Named(NamedTuple):
    id: str
    label: str
    name: str
    aliases: list[str]
    papers: int
    proposed: bool

    def alias_keys(self) -> set[str]:
        return set(map(name_key, self.aliases))

    def spelled_out(self) -> str:
        """Its name, or the first alias of several words if that is an acronym."""
        return (
            next((alias for alias in self.aliases if " " in alias), self.name) if _is_acronym(self.name) else self.name
        )


def _is_acronym(name: str) -> bool:
    return " " not in name and sum(map(str.isupper, name)) > len(name.removesuffix("s")) / 2


def _words(name: str) -> list[str]:
    """Small words count only at the ends: "on-policy", "ImageNet-A"."""
    words = name_words(name)
    return [word for i, word in enumerate(words) if word not in _SMALL_WORDS or i in (0, len(words) - 1)]


def _stems(name: str) -> list[str]:
    return [_ENDING.sub("", word) for word in _words(name)]


def _shared_alias(a: Named, b: Named) -> Verdict:
    ours, theirs = sorted((_stems(entity.spelled_out()) for entity in (a, b)), key=len)
    if name_key(a.name) == name_key(b.name) and not _is_acronym(a.name):
        return 0.4 if a.proposed or b.proposed else 1.0, "the same name"
    shared = a.alias_keys() & b.alias_keys()
    form = min((alias for alias in a.aliases if name_key(alias) in shared), key=len)
    if any(name_key(entity.spelled_out()) in shared and _is_acronym(entity.name) for entity in (a, b)):
        narrower = any(" " in entity.name and form in entity.name.split() for entity in (a, b))  # Local SGD
        ours_written, theirs_written = ({alias.removesuffix("s") for alias in e.aliases} for e in (a, b))
        unlike = narrower or ours_written.isdisjoint(theirs_written)  # vLLM and VLLMs
        return None if a.proposed or b.proposed or unlike else (0.7, f"both go by {form}")
    if len(ours) < len(theirs):  # more words mostly make a narrower thing, unless they trail
        trailing = theirs[: len(ours)] == ours or [stem for stem in theirs if stem != "neur"] == ours
        return (0.7, f"both go by {form}") if trailing else None
    if {name_key(a.name), name_key(b.name)} & shared and not _is_acronym(form):
        return 0.7, f"both go by {form}"
    same = sum(one == other for one, other in zip(ours, theirs, strict=True))
    alike = same >= max(2, len(ours) - 1) and [stem[0] for stem in ours] == [stem[0] for stem in theirs]
    return (0.7, f"both are {form}, spelled out nearly alike") if alike and a.papers >= 30 * b.papers else None


def _by_initials(entity: Named) -> Iterable[str]:
    if _is_acronym(entity.spelled_out()):
        return [name_key(entity.name)]
    return ["".join(word[0] for word in some) for some in (name_words(entity.name), _words(entity.name)) if some[2:]]


def _initials(a: Named, b: Named) -> Verdict:
    short, long = sorted((a, b), key=lambda entity: len(entity.name))
    if not _is_acronym(short.spelled_out()) or _is_acronym(long.name) or short.proposed or long.proposed:
        return None
    if len(name_key(short.name)) < 4 and min(long.papers, 2 * short.papers) < 4:  # three letters fit many a phrase
        return None
    return 0.9 if long.papers > 2 else 0.6, f"{short.name} spells the initials"


def _core(name: str) -> str:
    words = _words(name)
    return " ".join(words[:-1] if words[1:] and words[-1] in _LAST_WORDS else words)


def _by_words(entity: Named) -> Iterable[str]:
    return ["".join(sorted(_stems(_core(entity.name))))]


def _same_words(a: Named, b: Named) -> Verdict:
    ours, theirs = _words(a.name), _words(b.name)
    if name_key(a.name) == name_key(b.name) or a.proposed or b.proposed:
        return None
    if ours == theirs:
        return 1.0, "the same but for small words"
    if sorted(ours) == sorted(theirs):
        small = {*name_words(a.name), *name_words(b.name)} & _SMALL_WORDS
        if "of" in small or any(word[0].isdigit() for word in ours) or (ours[-1] == theirs[-1] and "to" not in small):
            return 0.8, "the same words in another order"
    elif _core(a.name) == _core(b.name):
        return 0.8, f"the same but for {' and '.join(map(repr, sorted(set(ours) ^ set(theirs))))}"
    elif len(ours) > 1 and _stems(a.name) == _stems(b.name):
        return 0.95 if ours[-1] == theirs[-1] else 0.75, "the same but for word endings"
    return None


def _by_outline(entity: Named) -> Iterable[str]:
    """A slip inside a long word leaves its ends as they were."""
    return [" ".join(word[:2] + word[-2:] if len(word) > 6 else word for word in name_words(entity.name))]


def _slip(a: Named, b: Named) -> Verdict:
    slipped = a.papers > 2 * b.papers and OSA.distance(name_key(a.name), name_key(b.name), score_cutoff=1) == 1
    return (0.95, "one letter apart") if slipped and not b.proposed and len(b.name) > 8 else None


RULES: list[tuple[Callable[[Named], Iterable[str]], Callable[[Named, Named], Verdict]]] = [
    (Named.alias_keys, _shared_alias),
    (_by_initials, _initials),
    (_by_words, _same_words),
    (_by_outline, _slip),
]
