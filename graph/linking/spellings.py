"""Which keys are one name, beyond what `name_key` can tell from a spelling alone."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sized
from itertools import chain

from paperatlas.graph.linking.definitions import definitions
from paperatlas.graph.linking.naming import EASILY_CONFUSED, FAMILY, Naming
from paperatlas.graph.linking.rewriting import spelled_out
from paperatlas.names import name_words

_FILLERS = frozenset(name_words("a and based by for from in model neural of on the through to using via with task"))
_PREFIX = re.compile(r"\b(multi|pre|non|semi|self|auto)[- ]", re.IGNORECASE)

Pairs = Iterator[tuple[str, str]]


def spellings(uses: Mapping[Naming, Sized], rewrite: Callable[[str], str]) -> dict[str, str]:
    """For each key that is another way to write a name, the key that stands for them all.

    `rewrite` is `rewriting.rewritten`, or a memory of it.
    """
    corpus = _Corpus(uses)
    parent: dict[str, str] = {}

    def root(key: str) -> str:
        while key in parent:
            key = parent[key]
        return key

    for pairs in (corpus.rewrites(rewrite), corpus.long_forms(), corpus.votes()):
        for pair in pairs:
            keep, gone = sorted(map(root, pair), key=lambda key: (-corpus.count.get(key, 0), key))
            if keep != gone:
                parent[gone] = keep
    return {key: root(key) for key in parent}


class _Corpus:
    def __init__(self, uses: Mapping[Naming, Sized]) -> None:
        self.count: dict[str, int] = {}
        self._by_family: dict[str, dict[str, int]] = {family: {} for family in FAMILY.values()}
        self._form_of: dict[str, str] = {}
        self._keys: dict[str, str] = {}
        self._defined = definitions(uses)
        self._paired: Counter[tuple[str, str]] = Counter()
        for naming, papers in uses.items():
            key, count = naming.keys[0], len(papers)
            self.count[key] = self.count.get(key, 0) + count
            by_key = self._by_family[FAMILY[naming.type]]
            by_key[key] = by_key.get(key, 0) + count
            if not naming.coined:
                form = naming.forms[0]
                self._keys[form] = key
                if naming.short:
                    self._form_of[key] = max(form, self._form_of.get(key, ""))
                if len(naming.keys) > 1 + bool(naming.short):
                    for other in set(naming.keys) - {key, naming.short}:
                        self._paired[min(key, other), max(key, other)] += count

    def _families(self, key: str) -> set[str]:
        """The types that a fair share of a key's uses have."""
        return {family for family, by_key in self._by_family.items() if 3 * by_key.get(key, 0) >= self.count[key]}

    def rewrites(self, rewrite: Callable[[str], str]) -> Pairs:
        meanings = {}
        for short, longs in self._defined.items():
            long, count = max(longs.items(), key=lambda item: (item[1], item[0]))
            if count > 0.6 * longs.total():
                meanings[short] = self._form_of[long]
        written_as: dict[str, set[str]] = defaultdict(set)
        for form, key in self._keys.items():
            for other in spelled_out(form, meanings):
                same, _, reheaded = rewrite(other).partition("\t")
                if same != key:
                    for result in same.split():
                        written_as[result].add(key)
                for bare in reheaded.split():
                    if bare in self.count and len(bare) > 1 and self._families(key) & self._families(bare):
                        yield key, bare
        for result, keys in written_as.items():
            keys |= {result} if result in self.count else set()
            if len(keys) > 1:
                first, *others = sorted(keys, key=lambda key: (-self.count[key], key))
                yield from ((first, other) for other in others if self._compatible(first, other))

    def _compatible(self, a: str, b: str) -> bool:
        ours, theirs = self._families(a), self._families(b)
        return bool(ours & theirs or (ours & EASILY_CONFUSED and theirs & EASILY_CONFUSED))

    def long_forms(self) -> Pairs:
        """Long forms of one abbreviation that differ only in word endings, small words, or a word or two at the end."""
        usual: dict[str, tuple[int, str]] = {}
        for short, longs in self._defined.items():
            for long, count in longs.items():
                usual[long] = max(usual.get(long, (0, "")), (count, short))
        words = {long: _words(self._form_of[long]) for long, (_, s) in usual.items() if len(self._defined[s]) > 1}
        by_start: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for long, own in words.items():
            by_start[usual[long][1], *(word[:4] for word in own)].append(long)
        for start, alike in by_start.items():
            for long in alike:
                mostly_defined = 3 * usual[long][0] >= self.count[long]
                shorter = [start[:-cut] for cut in (1, 2) if mostly_defined and len(start) - cut > 2]
                for other in chain(alike, *(by_start.get(one, ()) for one in shorter)):
                    if all(map(_same_stem, words[long], words[other])):
                        yield long, other

    def votes(self) -> Pairs:
        """Names that several papers give for one thing, where the rarer one seldom stands alone.

        Within a paper, "alignment" may well stand for "LLM alignment". That makes it no other name for it.
        """
        for (a, b), count in self._paired.items():
            usual = count >= 2 and 2 * count >= min(self.count.get(a, 0), self.count.get(b, 0))
            if usual and a not in b and b not in a and re.findall(r"\d+", a) == re.findall(r"\d+", b):
                yield a, b


def _words(form: str) -> list[str]:
    words = name_words(_PREFIX.sub(r"\1", form))
    return ["vision" if word == "visual" else word for word in words if word not in _FILLERS]


def _same_stem(a: str, b: str) -> bool:
    """
    >>> _same_stem("adapter", "adaptation"), _same_stem("continual", "contrastive")
    (True, False)
    """
    shared = min(len(a), len(b)) - 2
    return a[:shared] == b[:shared]
