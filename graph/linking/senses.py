"""Which uses of one name are one thing.

A paper that spells a name out, or coins it, says what it means. A paper that uses it bare takes the meaning that is
likeliest given how often each is meant, the type, and the other things that the paper names.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from paperatlas.graph.linking.naming import EASILY_CONFUSED, FAMILY, PLAIN, STYLED, Naming

#: For each naming, the numbers of the papers that use it.
Uses = dict[Naming, list[int]]

_DISTINCTIVE = re.compile(r"[a-z][A-Z]|[A-Z]{2}[a-z]{2}|\d|\+|\w[- ]\w")
_WORD_START = re.compile(r"(?:^|[ -])([A-Za-z])")


class Context(NamedTuple):
    """What is known of a paper beside its names. `topic` is the words of all those names, between spaces."""

    id: str
    year: int | None
    topic: str


@dataclass
class _Meaning:
    """What the papers that define or coin a name say of it."""

    papers: list[int] = field(default_factory=list)
    families: Counter[str] = field(default_factory=Counter)
    forms: set[str] = field(default_factory=set)
    weight: float = 0
    coined_in: int | None = None

    def add(self, naming: Naming, papers: list[int], weight: float) -> None:
        self.papers += papers
        self.families[FAMILY[naming.type]] += len(papers)
        self.forms.update(map(_letters, naming.forms))
        self.weight += weight

    def allows(self, naming: Naming) -> float:
        """How well a use's type fits, and its letter case where that is unusual: "vLLM" is no "VLLM"."""
        family, letters = FAMILY[naming.type], _letters(naming.forms[0])
        cased = 1 if letters in self.forms or letters.isupper() or letters.istitle() else 0.05
        confusable = family in EASILY_CONFUSED and not EASILY_CONFUSED.isdisjoint(self.families)
        return cased * max(self.families[family] / len(self.papers), 0.25 if confusable else 0.02)


class Senses:
    """Sorts uses into `things`, each under a key that depends on content alone."""

    def __init__(self, uses: Uses, spellings: Mapping[str, str], papers: Sequence[Context]) -> None:
        self.things: dict[str, Uses] = defaultdict(dict)
        self._spellings, self._papers = spellings, papers
        self._meanings: dict[str, dict[str, _Meaning]] = defaultdict(lambda: defaultdict(_Meaning))
        self._frequency = Counter(" ".join(paper.topic for paper in papers).split())
        coined: Uses = {}
        bare: dict[str, Uses] = defaultdict(dict)
        for naming, users in uses.items():
            key = spellings.get(naming.keys[0], naming.keys[0])
            if naming.coined:
                coined[naming] = users
            elif naming.short:
                self._define(key, naming, users)
            else:
                bare[key][naming] = users
        # A name that is given an abbreviation more often than it is used as one needs no meaning found for it.
        long_forms = {
            key
            for key, defining in self.things.items()
            if sum(map(len, defining.values())) > sum(m.weight for m in self._meanings.get(key, {}).values())
        }
        self._guess_from_initials(bare)
        self._place_coined(coined, bare)
        for key, group in bare.items():
            if key in self._meanings and key not in long_forms:
                group = self._place_bare(key, group)
            if len(group) > 1:
                group = self._place_styled(key, group)
            if group:
                self.things[key] = self.things[key] | group if key in self.things else group

    def _key(self, key: str) -> str:
        return self._spellings.get(key, key)

    def _define(self, thing: str, naming: Naming, users: list[int]) -> None:
        self.things[thing][naming] = users
        self._meanings[self._key(naming.short)][thing].add(naming, users, len(users))

    def _guess_from_initials(self, bare: Mapping[str, Uses]) -> None:
        """An acronym that no paper spells out may mean a phrase with its initials."""
        undefined = {key for key in bare if 2 < len(key) < 7 and key not in self._meanings}
        for key, group in bare.items():
            for naming, users in group.items() if len(key) > 12 and undefined else ():
                initials = "".join(_WORD_START.findall(naming.forms[0])).lower()
                if initials in undefined and any(use.forms[0].rstrip("s").isupper() for use in bare[initials]):
                    self._meanings[initials][key].add(naming, users, len(users) / 16)

    def _place_coined(self, coined: Uses, bare: Mapping[str, Uses]) -> None:
        """A coined name is a thing of its own, unless other papers spell it out alike or it is in common use."""
        claims: Counter[tuple[str, str]] = Counter()
        for naming, users in coined.items():
            claims[self._key(naming.keys[0]), naming.short] += len(users)
        others = {
            (long, short): len(meaning.papers) if (meaning := self._meanings.get(self._key(short), {}).get(long)) else 0
            for long, short in claims
        }
        for naming, users in coined.items():
            long = self._key(naming.keys[0])
            rivals, citing = claims[long, naming.short], others[long, naming.short]
            if citing and (rivals == 1 or citing >= 2 * rivals):
                self._define(long, naming, users)
                continue
            for user in users:
                thing = f"{long}\t{self._papers[user].id}"
                self.things[thing][naming] = [user]
                for form, key in zip(naming.forms, naming.keys, strict=True):
                    if (key := self._key(key)) in bare and user not in self._meanings[key][thing].papers:
                        meaning = self._meanings[key][thing]
                        # Few would coin "LiveCodeBench" twice; many have coined "SAGE".
                        meaning.add(naming, [user], 3 / rivals**3 if _DISTINCTIVE.search(form) else 1 / 64)
                        meaning.coined_in = self._papers[user].year or 0

    def _place_bare(self, key: str, group: Uses) -> Uses:
        """Give each use its meaning, and return those that have none of the known ones."""
        meanings = dict(sorted(self._meanings[key].items()))
        unknown = 1.0 if len(key) < 3 else 0.4 if len(key) < 4 else 0.15
        total = unknown + sum(meaning.weight for meaning in meanings.values())
        leader = max(meanings, key=lambda thing: meanings[thing].weight)
        profiles: dict[str, dict[str, float]] = {}
        rest: Uses = {}
        odds: dict[tuple[Naming, int], dict[str, float]] = {}
        for naming, users in group.items():
            if naming.style == PLAIN:  # ordinary words that happen to spell a name
                rest[naming] = users
            elif meanings[leader].weight > 0.98 * total:
                self.things[leader][naming] = users
            else:
                profiles = profiles or {thing: self._profile(key, meaning) for thing, meaning in meanings.items()}
                allowed = {thing: meaning.allows(naming) for thing, meaning in meanings.items()}
                for user in users:
                    odds[naming, user] = {"": 1.0} | {
                        thing: allowed[thing] * self._fit(meaning, profiles[thing], user)
                        for thing, meaning in meanings.items()
                    }
        priors = {"": unknown} | {thing: meaning.weight for thing, meaning in meanings.items()}
        for (naming, user), thing in _likeliest(odds, priors).items():
            (self.things[thing] if thing else rest).setdefault(naming, []).append(user)
        return rest

    def _profile(self, key: str, meaning: _Meaning) -> dict[str, float]:
        """For each word, how much it speaks for this meaning."""
        counts = Counter(" ".join(self._papers[paper].topic for paper in meaning.papers).split())
        counts.pop(key, None)
        known = len(meaning.papers) + 1
        # The constants keep a small corpus, where every word is frequent, from seeing no word as telling.
        return {
            word: math.log(0.6 + 0.4 * lift)
            for word, count in counts.items()
            if (lift := count / known * (len(self._papers) + 200) / (self._frequency[word] + 1)) > 1
        }

    def _fit(self, meaning: _Meaning, profile: Mapping[str, float], user: int) -> float:
        _, year, topic = self._papers[user]
        if year and meaning.coined_in and year < meaning.coined_in - 1:  # a preprint may be a year ahead
            return 0
        telling = sorted((profile.get(word, 0.0) for word in topic.split()), reverse=True)
        # Having no word in common says little where either side has few.
        expected = 0.1 * min(len(telling), 15) * len(meaning.papers) / (len(meaning.papers) + 1)
        return math.exp(0.7 * sum(telling[:4]) - expected)

    def _place_styled(self, key: str, group: Uses) -> Uses:
        """Set a name apart from a word of another type that it spells, MATH from math, and return the other uses."""
        styled = {naming: users for naming, users in group.items() if naming.style == STYLED}
        if styled and all(naming.forms[0].isalpha() for naming in styled):
            plain = {naming: users for naming, users in group.items() if naming.style == PLAIN}
            if plain and family_of(styled) != family_of(plain):
                self.things[f"{key}\t"] = styled
                return {naming: users for naming, users in group.items() if naming not in styled}
        return group


def _letters(form: str) -> str:
    return form.removesuffix("s").replace("-", "").replace(" ", "")


def _likeliest(
    odds: dict[tuple[Naming, int], dict[str, float]], priors: dict[str, float]
) -> dict[tuple[Naming, int], str]:
    """Choose for each use, then again with the others' choices counted, so that a crowd of uses stays together."""
    chosen: dict[tuple[Naming, int], str] = {}
    for _ in range(3):
        taken = Counter(chosen.values())
        chosen = {
            use: max(fits, key=lambda t: fits[t] * (priors[t] + 0.5 * (taken[t] - (chosen.get(use) == t))))
            for use, fits in odds.items()
        }
    return chosen


def family_of(uses: Uses) -> str:
    """The commonest family of types."""
    votes: Counter[str] = Counter()
    for naming, users in uses.items():
        votes[FAMILY[naming.type]] += len(users)
    return max(sorted(votes), key=votes.__getitem__)
