"""What each paper means by a name.

A paper that spells an acronym out, or coins a name, says what it means. For a paper that uses the name bare, the model
weighs each meaning that the field or the atlas has for it. If none fits, the name means itself.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from paperatlas.graph.linking.headers import CLIPPED_KINDS
from paperatlas.graph.linking.likeness import Name, are_one, may_be_one
from paperatlas.graph.linking.meanings import Context, Meaning, Weighing
from paperatlas.graph.linking.naming import KIND, Naming, Uses, cased_key
from paperatlas.graph.linking.prior import prior
from paperatlas.graph.linking.scoring import model
from paperatlas.graph.linking.spelling import dominant_meaning, usual_name
from paperatlas.names import name_key, name_words

#: A meaning with this share of a name's definitions is weighed once for all papers, without their topics.
_OVERWHELMING = 0.95
#: Only so many of a name's commonest meanings are weighed.
_MOST_MEANINGS = 24
#: The share of their words that two printings of one title have in common.
_SAME_TITLE = 0.7


class Reading(NamedTuple):
    """What some papers mean by a naming. `owner` is the paper that coined the meaning, if one did."""

    naming: Naming
    meaning: str
    owner: str
    papers: list[str]


def handle(naming: Naming) -> str:
    """The key of the name that other papers would use for it. Namings with one handle are read together."""
    return name_key(usual_name(naming.short or naming.name, naming.type))


class Senses:
    """The readings of the namings that have one handle. Their order in `uses` breaks ties."""

    def __init__(self, uses: Uses, context_of: Callable[[str], Context]) -> None:
        first = next(iter(uses))
        self._known = known = prior().known(usual_name(first.short or first.name, first.type))
        stated = sum(len(papers) for naming, papers in uses.items() if naming.short or naming.coined)
        coinages = sum(len(papers) for naming, papers in uses.items() if naming.coined)
        self.weighing = Weighing(
            known, stated + sum(known.meanings.values()) + known.rare_meanings, coinages, context_of
        )
        self._defined: dict[str, Meaning] = {}
        self._coined: list[Meaning] = []
        self._spellings: dict[str, str] = {}
        self.readings: list[Reading] = []
        for long, count in known.meanings.items():
            meaning = self._defined.setdefault(name_key(usual_name(long)), Meaning.of_the_field(usual_name(long)))
            meaning.count += count
            meaning.spellings.add(known.name)
        # Definitions come first, the commonest ahead, then coinages, then the bare uses that choose among them.
        for naming in sorted(uses, key=lambda n: (not (n.short or n.coined), n.coined, -len(uses[n]))):
            if naming.coined:
                self.readings += (self._coin(naming, paper) for paper in uses[naming])
            elif naming.short:
                self.readings.append(self._define(naming, uses[naming]))
            else:
                self.readings += self._read_bare(naming, uses[naming])

    def options(self, naming: Naming) -> list[Meaning]:
        """What a name that is not spelled out may mean, the commonest first."""
        if naming.coined:  # the paper may be the very one that gave the field this name
            if long := dominant_meaning(self._known.name):
                return [self._defined[name_key(usual_name(long))]]
            return [Meaning.of_the_field(self._known.name)] if self._known.papers else []
        meanings = _commonest([*self._defined.values(), *self._coined])
        name = usual_name(naming.name, naming.type)
        # A phrase means no other phrase, even where the field has one acronym for both.
        return [meaning for meaning in meanings if " " not in name or meaning.is_spelled(name)]

    def _define(self, naming: Naming, papers: list[str]) -> Reading:
        """A long form means itself, or a commoner one of which it is another wording."""
        long = Name(usual_name(naming.name, naming.type), naming.type, short=name_key(naming.short))
        own = self._defined.get(name_key(long.text)) or Meaning.of_the_field(long.text)
        commoner = (meaning for meaning in _commonest(list(self._defined.values())) if meaning.count > own.count)
        meaning = next((other for other in commoner if _is_rewording(long, other.name)), own)
        self._defined[name_key(meaning.name)] = meaning
        meaning.add(naming, papers)
        return Reading(naming, meaning.name, "", papers)

    def _coin(self, naming: Naming, paper: str) -> Reading:
        meaning = None if naming.short else self._likeliest(naming, paper, self.options(naming))
        if not meaning:
            meaning = Meaning(usual_name(naming.name, naming.type), paper)
            meaning.add(naming, [paper])
            self._coined.append(meaning)
        return Reading(naming, meaning.name, meaning.owner, [paper])

    def _read_bare(self, naming: Naming, papers: list[str]) -> Iterator[Reading]:
        options = self.options(naming)
        for_all = self._cited(naming, options) or self._overwhelming(naming, options)
        chosen: dict[Meaning | None, list[str]] = defaultdict(list)
        if for_all or not options:
            chosen[for_all] = papers
        else:
            for paper in papers:
                possible = [meaning for meaning in options if self.weighing.is_possible(naming, paper, meaning)]
                chosen[self._likeliest(naming, paper, possible)].append(paper)
            if None in chosen and (usual := _of_most(chosen) or self._agreed(naming, options)):
                chosen[usual] += chosen.pop(None)
        for meaning, own in chosen.items():
            meaning = meaning or Meaning(self._one_spelling(naming))
            yield Reading(naming, meaning.name, meaning.owner, own)

    def _one_spelling(self, naming: Naming) -> str:
        """The first spelling of a name that means itself.

        Letter case may tell two names apart, but not those of two datasets or metrics, or that cite one work.
        """
        name, kind = usual_name(naming.name, naming.type), KIND[naming.type]
        signs = [f"{name_key(name)} {kind}" if kind in CLIPPED_KINDS else cased_key(name)]
        if naming.cited:
            signs.append(f"{name_key(name)} cites {name_key(naming.cited)}")
        name = next((self._spellings[sign] for sign in signs if sign in self._spellings), name)
        self._spellings = dict.fromkeys(signs, name) | self._spellings
        return name

    def _agreed(self, naming: Naming, options: list[Meaning]) -> Meaning | None:
        """The commonest meaning of this kind, if it is the field's usual one, or the only one that the atlas has."""
        fitting = [meaning for meaning in options if meaning.fits(naming)]
        if not fitting or fitting[0].owner:
            return None
        usual = name_key(usual_name(dominant_meaning(naming.name))) == name_key(fitting[0].name)
        return fitting[0] if usual or [meaning for meaning in fitting if meaning.papers] == fitting[:1] else None

    def _cited(self, naming: Naming, options: list[Meaning]) -> Meaning | None:
        """The meaning that the cited work coins, or spells out in its title."""
        if not naming.cited:
            return None
        title, own = name_key(naming.cited), name_key(naming.name)
        coined = (m for m in options if m.owner and self.weighing.likeness_to_cited(naming, m) >= _SAME_TITLE)
        spelled = (m for m in options if name_key(m.name) != own and name_key(m.name) in title)
        return next(coined, None) or next(spelled, None)

    def _overwhelming(self, naming: Naming, options: list[Meaning]) -> Meaning | None:
        if options and options[0].count >= _OVERWHELMING * (self.weighing.definitions + 1):
            return self._likeliest(naming, "", options[:1])
        return None

    def _likeliest(self, naming: Naming, paper: str, options: list[Meaning]) -> Meaning | None:
        scorer = model().senses
        scores = [scorer.probability(self.weighing.features(naming, paper, meaning)) for meaning in options]
        return options[scores.index(max(scores))] if scores and max(scores) >= scorer.threshold else None


def _is_rewording(long: Name, other: str) -> bool:
    """Two datasets that share an abbreviation, their numbers and most of their words are one."""
    ours, theirs = set(name_words(long.text)), set(name_words(other))
    alike = KIND[long.type] == "Data" and len(ours & theirs) > len(ours ^ theirs)
    return (may_be_one if alike else are_one)(long, long._replace(text=other))


def _of_most(chosen: dict[Meaning | None, list[str]]) -> Meaning | None:
    """The long form that most of the bare uses have been given."""
    total = sum(map(len, chosen.values()))
    return next((m for m, papers in chosen.items() if m and not m.owner and 2 * len(papers) > total), None)


def _commonest(meanings: list[Meaning]) -> list[Meaning]:
    return sorted(meanings, key=lambda meaning: -meaning.count)[:_MOST_MEANINGS]
