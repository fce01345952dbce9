"""The names that may be other wordings of the field's commonest. Rare names count too: most duplicates are rare."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from rapidfuzz import fuzz, process

from paperatlas.graph.linking.likeness import Name
from paperatlas.graph.linking.naming import cased_key, namings
from paperatlas.graph.linking.scoring import model
from paperatlas.graph.linking.spelling import sketch, usual_name, written_out
from paperatlas.names import name_key, name_words
from paperatlas.records import Extraction

#: In percent of the letters.
_ALIKE = 90
#: Of the names with one more word, so many of the commonest are given.
_LONGER = 5


class Wordings:
    """The names of some extractions but for coinages, with those that the prior joins already taken as one."""

    def __init__(self, extractions: Iterable[Extraction]) -> None:
        self._light = set(model().light_words)
        self._types: dict[str, Counter[str]] = defaultdict(Counter)
        self._texts: dict[str, str] = {}
        self._forms: dict[str, set[str]] = defaultdict(set)
        for naming in (naming for found in extractions for _, naming in namings(found) if not naming.coined):
            name = usual_name(naming.name, naming.type)
            self._texts.setdefault(key := cased_key(name), name)
            self._types[key][naming.type] += 1
            self._forms[key] |= {name, naming.name}
        self.keys = sorted(self._texts, key=lambda key: (-self._types[key].total(), key))
        self._rank = {key: rank for rank, key in enumerate(self.keys)}
        self._by_stems: dict[str, list[str]] = defaultdict(list)
        self._but_for_last: dict[str, list[str]] = defaultdict(list)
        for key in self.keys:
            words = name_words(written_out(self._texts[key]))
            self._by_stems[self._stems(words)].append(key)
            self._but_for_last[self._stems(words[:-1])].append(key)

    def name(self, key: str) -> Name:
        return Name(self._texts[key], self._types[key].most_common(1)[0][0])

    def rarer_like(self, key: str) -> list[str]:
        """The rarer names that differ from this one in endings, order, light words, a last word or a few letters."""
        return sorted(
            {other for other in self._like(key) if self._rank[other] > self._rank[key]}, key=self._rank.__getitem__
        )

    def _like(self, key: str) -> Iterator[str]:
        for form in self._forms[key]:
            words = name_words(written_out(form))
            yield from self._by_stems[self._stems(words)]
            if len(words) > 1:
                yield from self._but_for_last[self._stems(words)][:_LONGER]
            if len(words) > 2:
                yield from self._by_stems[self._stems(words[:-1])][:1]
        near = process.extract(name_key(self._texts[key]), self.keys, scorer=fuzz.ratio, score_cutoff=_ALIKE)
        yield from (other for other, _, _ in near)

    def _stems(self, words: Iterable[str]) -> str:
        """Without the light words at the end."""
        kept = list(words)
        while len(kept) > 1 and kept[-1] in self._light:
            kept.pop()
        return sketch(kept)
