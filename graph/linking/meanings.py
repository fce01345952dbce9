"""The meanings that the field and the atlas's papers give to one name, and the evidence for each in a paper."""

import math
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from paperatlas.graph.linking.naming import EASILY_CONFUSED, KIND, PLAIN, Naming, letters, style_of
from paperatlas.graph.linking.prior import Known, prior, stems
from paperatlas.graph.linking.scoring import Features
from paperatlas.names import name_key

#: Where the field has no topic for a meaning, so many of the papers that give it lend it theirs.
_MOST_LENDERS = 5
#: A meaning that so many papers give is as well attested as any.
_MANY = 20
#: Titles with less than this share of their words in common are not versions of one work.
_OTHER_TITLE = 0.25
_DISTINCTIVE = re.compile(r"[a-z][A-Z]|[A-Z]{2}[a-z]{2}|\d|\+|\w[- ]\w")


class Context(NamedTuple):
    """What is known of a paper beside its names."""

    title: str
    year: int | None
    topic: str


@dataclass(eq=False)
class Meaning:
    """A name, written out as far as possible. `owner` is the paper that coined it, if one did."""

    name: str
    owner: str = ""
    #: How many papers give it, of the field and of the atlas.
    count: int = 0
    kinds: Counter[str] = field(default_factory=Counter)
    spellings: set[str] = field(default_factory=set)
    #: The atlas's papers that give it.
    papers: list[str] = field(default_factory=list)
    topic: set[str] | None = None

    @classmethod
    def of_the_field(cls, name: str) -> Self:
        meaning = cls(name)
        for type, count in prior().known(name).types.items():
            meaning.kinds[KIND[type]] += count
        return meaning

    def add(self, naming: Naming, papers: list[str]) -> None:
        self.count += len(papers)
        self.kinds[KIND[naming.type]] += len(papers)
        self.spellings.update(naming.forms)
        self.papers += papers

    def fits(self, naming: Naming) -> bool:
        """Whether it is mostly of the naming's kind, and is written with its very letters."""
        usual = max(self.kinds, key=self.kinds.__getitem__, default="")
        kinds = {usual, KIND[naming.type]}
        return (len(kinds) == 1 or kinds <= EASILY_CONFUSED) and self.has_letters_of(naming)

    def has_letters_of(self, naming: Naming) -> bool:
        """Tables often print a benchmark's name all in one case."""
        if KIND[naming.type] == "Data" and (naming.name.islower() or naming.name.isupper()):
            return name_key(naming.name) in map(name_key, self.spellings)
        return letters(naming.name) in map(letters, self.spellings)

    def is_spelled(self, name: str) -> bool:
        return name_key(name) in map(name_key, (self.name, *self.spellings))


@dataclass
class Weighing:
    """What holds for all the meanings of one name."""

    known: Known
    #: How many papers spell the name out or coin it, and how many of the atlas's coin it.
    definitions: int
    coinages: int
    context_of: Callable[[str], Context]

    def features(self, naming: Naming, paper: str, meaning: Meaning) -> Features:
        """What speaks for and against this meaning of a name in a paper; with no paper, in one on any topic."""
        sort = "claim" if naming.coined else "coinage" if meaning.owner else "definition"
        kind = KIND[naming.type]
        confusable = kind in EASILY_CONFUSED and not EASILY_CONFUSED.isdisjoint(meaning.kinds)
        return {
            sort: 1,
            f"{sort}, fame": math.log1p(self.known.papers) / 4,
            f"{sort}, times coined": math.log1p(self.known.coined + self.coinages) / 2,
            f"{sort}, distinctive": bool(_DISTINCTIVE.search(naming.name)),
            f"{sort}, share": meaning.count / (self.definitions + 1),
            "topic": self._topic_fit(naming, paper, meaning) if paper else 0,
            "times given": math.log1p(min(meaning.count, _MANY)) / 4,
            "share of its uses": min(meaning.count / (self.known.papers + 1), 1),
            "letters": min(len(name_key(naming.name)), 8) / 4,
            "kind fits": meaning.kinds[kind] / meaning.kinds.total() if meaning.kinds else 0.5,
            "kind is foreign": bool(meaning.kinds) and not (meaning.kinds[kind] or confusable),
            "the field gives them other kinds": _other_kinds(self.known, prior().known(meaning.name)),
            "other letter case": bool(meaning.spellings) and not meaning.has_letters_of(naming),
            "an ordinary word": style_of(naming.name) == PLAIN,
        }

    def _topic_fit(self, naming: Naming, paper: str, meaning: Meaning) -> float:
        """Grows with the number and rarity of the words that the paper shares with the meaning's papers."""
        if meaning.topic is None:
            known = "" if meaning.owner else prior().known(meaning.name).topic
            lent = (self.context_of(lender).topic for lender in meaning.papers[:_MOST_LENDERS])
            meaning.topic = {*(known or " ".join(lent)).split(), *stems(meaning.name)}
        own = {*self.context_of(paper).topic.split(), *stems(naming.cited)} - {*stems(naming.name)}
        return math.sqrt(math.fsum(map(prior().rarity, own & meaning.topic))) / 3

    def likeness_to_cited(self, naming: Naming, meaning: Meaning) -> float:
        """The share of words that the title cited beside a name has in common with that of the meaning's coiner."""
        cited, coiners = set(stems(naming.cited)), set(stems(self.context_of(meaning.owner).title))
        return len(cited & coiners) / max(len(cited | coiners), 1)

    def is_possible(self, naming: Naming, paper: str, meaning: Meaning) -> bool:
        """A paper cannot mean a coinage if it cites another work for it, or if that comes more than a year later."""
        if not meaning.owner:
            return True
        titled = naming.cited and self.context_of(meaning.owner).title
        if titled and self.likeness_to_cited(naming, meaning) < _OTHER_TITLE:
            return False
        used, coined = self.context_of(paper).year, self.context_of(meaning.owner).year
        return not (used and coined) or used >= coined - 1


def _other_kinds(a: Known, b: Known) -> bool:
    """Whether the field mostly gives two names types that are not easily confused, as MedQA and medical QA."""
    kinds = {KIND[max(known.types, key=known.types.__getitem__)] for known in (a, b) if known.types}
    return len(kinds) > 1 and not kinds <= EASILY_CONFUSED
