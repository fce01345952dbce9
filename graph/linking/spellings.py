"""Which keys are one name, beyond what `name_key` can tell from a spelling alone."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sized

from paperatlas.graph.linking.naming import FAMILY, Naming
from paperatlas.names import name_key, name_words

_HEADS = (
    "dataset|data set|benchmark|benchmark suite|suite|corpus|environment|task|problem|setting|method|approach|"
    "algorithm|technique|framework|paradigm|model|model family|architecture|mechanism|optimi[sz]er|score|metric|"
    "prompting"
)
#: Ways to write a name that add nothing to it. A rewrite counts only if the corpus has the result, for a like thing.
_REWRITES = [
    (re.compile(rf"[ -](?:{_HEADS})s?$", re.IGNORECASE), ""),
    (
        re.compile(r"^(?:the|MS|Microsoft|OpenAI|Meta|Google|Anthropic)(?:['’]s)?[ -]|^MS(?=[A-Z]{4})", re.IGNORECASE),
        "",
    ),
    (re.compile(r" ?\([A-Za-z]{2,8}\)"), ""),
    (re.compile(r"-based(?= )"), ""),
    (re.compile(r"(?<=[A-Za-z])[ -]?['’]?(?=[012]\d$)"), " 20"),
    (re.compile(r"[ -]?[vV](?=\d)"), " "),
    (re.compile(r"(?<=\d)\.0\b"), ""),
]
_MAY_CHANGE = re.compile(rf"\d$|\.0|[(v]\d|\(|-based |^(?:the|ms|micros|opena|meta |goog|anthr)|[ -](?:{_HEADS})s?$")
_ACRONYM = re.compile(r"(?<![^ (-])([A-Z][A-Za-z]?[A-Z]{1,5})s?(?![^ )-])")
_FILLERS = frozenset(name_words("a and based by for from in model neural of on the through to via with large task"))


def spellings(uses: Mapping[Naming, Sized]) -> dict[str, str]:
    """For each key that is another way to write a name, the key that stands for them all."""
    corpus = _Corpus(uses)
    parent: dict[str, str] = {}

    def root(key: str) -> str:
        while key in parent:
            key = parent[key]
        return key

    for pairs in (corpus.rewrites(), corpus.long_forms(), corpus.votes()):
        for pair in sorted(pairs):
            keep, gone = sorted(map(root, pair), key=lambda key: (-corpus.count[key], key))
            if keep != gone:
                parent[gone] = keep
    return {key: root(key) for key in parent}


class _Corpus:
    def __init__(self, uses: Mapping[Naming, Sized]) -> None:
        self.count: Counter[str] = Counter()
        self._family: dict[tuple[str, str], int] = defaultdict(int)
        self._forms: dict[str, str] = {}
        self._defined: dict[str, Counter[str]] = defaultdict(Counter)
        self._paired: Counter[tuple[str, str]] = Counter()
        for naming, papers in uses.items():
            key, count = naming.keys[0], len(papers)
            self.count[key] = self.count.get(key, 0) + count
            self._family[key, FAMILY[naming.type]] += count
            if naming.coined:
                continue
            self._forms[naming.forms[0]] = key
            if naming.short:
                self._defined[naming.short][key] += count
            for other in set(naming.keys[1:]) - {key, naming.short}:
                self._paired[min(key, other), max(key, other)] += count
        self._form_of = {self._forms[form]: form for form in sorted(self._forms)}

    def _alike(self, a: str, b: str) -> bool:
        """Whether there is a type that a fair share of the uses of each has."""
        return any(
            all(3 * self._family.get((key, family), 0) >= self.count[key] > 0 for key in (a, b))
            for family in FAMILY.values()
        )

    def rewrites(self) -> Iterator[tuple[str, str]]:
        """ "COCO dataset" is "COCO", and "offline RL" is "offline reinforcement learning"."""
        meanings = {}
        for short, longs in self._defined.items():
            long, count = max(longs.items(), key=lambda item: (item[1], item[0]))
            if count > 0.6 * longs.total():
                meanings[short] = self._form_of[long]

        def spelled_out(match: re.Match[str]) -> str:
            return meanings.get(match[1].lower(), match[0])

        for form, key in self._forms.items():
            others = {form}
            if _MAY_CHANGE.search(form.lower()):
                for pattern, replacement in _REWRITES:
                    others |= {pattern.sub(replacement, other) for other in others}
            if " " in form and not form.islower():
                others |= {_ACRONYM.sub(spelled_out, other) for other in others if " " in other}
            if len(others) > 1:
                for other in {name_key(other) for other in others if other != form} - {key}:
                    if other in self.count and len(other) > 1 and self._alike(key, other):
                        yield key, other

    def long_forms(self) -> Iterator[tuple[str, str]]:
        """Long forms of one abbreviation that differ only in word endings and small words."""
        usual: dict[str, tuple[int, str]] = {}
        for short, longs in self._defined.items():
            for long, count in longs.items():
                usual[long] = max(usual.get(long, (0, "")), (count, short))
        by_stems: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for long, (_, short) in usual.items():
            if len(self._defined[short]) > 1:
                by_stems[short, *_stems(self._form_of[long])].append(long)
        for alike in by_stems.values():
            yield from ((min(alike), long) for long in alike)

    def votes(self) -> Iterator[tuple[str, str]]:
        """Names that several papers give for one thing, where the rarer one seldom stands alone."""
        for (a, b), count in self._paired.items():
            same_numbers = re.findall(r"\d+", a) == re.findall(r"\d+", b)
            if count >= 2 and 2 * count >= min(self.count[a], self.count[b]) and same_numbers:
                yield a, b


def _stems(form: str) -> list[str]:
    """Four letters of each word that matters; three of a short one, so that "vision" meets "visual"."""
    words = name_words(re.sub(r"\b(multi|pre|non|semi|self|auto)[- ]", r"\1", form, flags=re.IGNORECASE))
    return sorted(
        word[:3] if len(word) < 7 else word[: 4 + 4 * word.startswith("multi")] for word in set(words) - _FILLERS
    )
