"""Tie variants to their families, and narrower terms to broader ones: the graph's IS_A edges."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from paperatlas.graph.linking.kinship import Grounds, Kin, features, stems_of
from paperatlas.graph.linking.prior import prior
from paperatlas.graph.linking.scoring import model
from paperatlas.graph.linking.shelves import Drawer, Shelf
from paperatlas.names import name_key

#: Of the things that go by one name, so many of the commonest may be a variant's family.
_MOST_HOLDERS = 2
#: How sure a tie is that the prior holds.
_OF_THE_FIELD = 0.95
#: A thing that so many of the field's abstracts name gets a family on one paper's word only if the tie is this sure.
_WELL_KNOWN = 30
_ON_ONE_PAPERS_WORD = 0.9
#: An everyday word stands in so many abstracts, and is an entity less than this often for each.
_EVERYDAY = 2000
_AS_A_NAME = 0.002


class Claim(NamedTuple):
    """What a paper says of a thing and a possible family: `relation` is "is_a", "extends", or "beside"."""

    paper: str
    family: str
    relation: str
    confidence: float


class Tie(NamedTuple):
    """An IS_A edge. `basis` is what it rests on: a "statement", the variant's "name", or what the "field" knows."""

    confidence: float
    variant: str
    family: str
    basis: str
    paper: str


class Member(NamedTuple):
    kin: Kin
    #: The paper that is cited for a tie which no paper states.
    witness: str


class Families:
    """Is told what has changed, and then works out anew only the ties that depend on it."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.members = Drawer(db, "member", Member)
        self._holders = Drawer(db, "holders", list[str])
        self._proposed = Drawer(db, "proposed", list[Tie])
        self._claims = Shelf(db, "claims", list[Claim])
        #: Under each key and tag, the variants whose ties depend on it.
        self._watchers = Shelf(db, "watchers", list[None])
        self._ties = Shelf(db, "ties", list[Tie])
        self._variants: set[str] = set()
        self._watched: set[str] = set()
        self._keys: set[str] = set()

    def ties(self, paper: str) -> list[Tie]:
        return self._ties.at(paper)

    def note_names(self, keys: Iterable[str]) -> None:
        """The rows of these keys in the table `alias` have changed."""
        self._keys.update(keys)

    def note_thing(self, tag: str, member: Member | None) -> None:
        before = self.members.get(tag)
        if self.members.put(tag, member):
            self._variants.add(tag)
            if not (before and member and before.kin == member.kin):
                self._watched.add(tag)

    def note_claims(self, paper: str, claims: dict[str, list[Claim]]) -> None:
        """`claims` are all of the paper's, by the tag of their variant."""
        self._variants |= self._claims.file(paper, claims)

    def settle(self) -> set[str]:
        """Returns the papers whose ties have changed."""
        query = "SELECT tag FROM alias JOIN entity ON id = entity WHERE key = ? ORDER BY votes DESC, entity LIMIT ?"
        for key in sorted(self._keys):
            if self._holders.put(key, [tag for (tag,) in self._db.execute(query, [key, _MOST_HOLDERS])]):
                self._watched.add(key)
        self._variants.update(variant for place in self._watched for variant in self._watchers.sources(place))
        changed = set()
        for variant in sorted(self._variants):
            before = self._proposed.get(variant) or []
            if self._proposed.put(variant, self._propose(variant)):
                changed |= {variant, *(tie.family for tie in before)}
        proposed = cache(lambda variant: self._proposed.get(variant) or [])
        # A change can open or close a cycle only among the things above it.
        above = _above(changed, lambda variant: (tie.family for tie in proposed(variant)))
        kept = _without_cycles(tie for variant in above for tie in proposed(variant))
        return {paper for variant in sorted(above) for paper in self._ties.file(variant, kept[variant])}

    def grounds(self, variant: Kin) -> tuple[dict[str, Grounds], set[str]]:
        """The grounds for each possible family of a thing, and the keys under which families were sought."""
        found: dict[str, Grounds] = defaultdict(Grounds)
        stems = {name_key(stem.text): stem for name in (variant.meaning, variant.name) for stem in stems_of(name)}
        beside = set()
        for paper, family, relation, confidence in self._claims.at(variant.tag):
            if relation == "is_a":
                found[family].stated[paper] = max(confidence, found[family].stated.get(paper, 0))
            else:
                found[family].beside.append(paper)
                found[family].extends |= relation == "extends"
                beside.add(family)
        query = "SELECT EXISTS (SELECT * FROM entity JOIN alias ON entity = id WHERE key = ? AND tag = ?)"
        for key, stem in sorted(stems.items(), key=lambda item: len(item[0])):
            own = [tag for tag in sorted(beside) if self._db.execute(query, [key, tag]).fetchone()[0]]
            for family in own or self._holders.get(key) or ():
                found[family].stem = stem
        broader = [name_key(name) for name in prior().known(variant.meaning).broader if not variant.coined]
        for key in broader:
            for family in (self._holders.get(key) or ())[:1]:
                found[family].known_to_the_field = True
        found.pop(variant.tag, None)
        return found, {*stems, *broader}

    def _propose(self, tag: str) -> list[Tie]:
        if not (member := self.members.get(tag)):
            self._watchers.file(tag, {})
            return []
        found, keys = self.grounds(member.kin)
        self._watchers.file(tag, {place: [] for place in (*keys, *found)})
        scores = {family: probability(member.kin, self.members[family].kin, own) for family, own in found.items()}
        likely = {family: own for family, own in found.items() if scores[family] >= model().families.threshold}
        return [
            tie
            for family, own in sorted(likely.items())
            if own.stated or own.known_to_the_field or _is_nearest(family, likely, scores)
            for tie in _ties(member, family, own, round(scores[family], 2))
        ]


def probability(variant: Kin, family: Kin, grounds: Grounds) -> float:
    if grounds.known_to_the_field and not family.coined:
        return _OF_THE_FIELD
    if not grounds.stated and (not grounds.stem or (not family.shared and _is_everyday_word(grounds.stem.text))):
        return 0
    likelihood = model().families.probability(features(variant, family, grounds))
    alone = len(grounds.stated) == 1 and not grounds.stem
    famous = not variant.coined and prior().known(variant.meaning).papers >= _WELL_KNOWN
    return 0 if alone and famous and likelihood < _ON_ONE_PAPERS_WORD else likelihood


def _is_everyday_word(stem: str) -> bool:
    """Whether abstracts use this word all the time, and hardly ever as a name, as "learning" or "time"."""
    known = prior().known(stem)
    return stem.isalpha() and known.papers >= _EVERYDAY and sum(known.types.values()) < _AS_A_NAME * known.papers


def _is_nearest(family: str, likely: dict[str, Grounds], scores: dict[str, float]) -> bool:
    """Whether no other likely family's name holds this one's: Llama-3-8B is tied to Llama-3, and not to Llama too."""
    stems = {tag: name_key(grounds.stem.text) for tag, grounds in likely.items() if grounds.stem}
    holding = (tag for tag, stem in stems.items() if stems[family] in stem)
    return family == max(holding, key=lambda tag: (len(stems[tag]), scores[tag], tag))


def _ties(member: Member, family: str, grounds: Grounds, confidence: float) -> Iterator[Tie]:
    for paper in grounds.stated:
        yield Tie(confidence, member.kin.tag, family, "statement", paper)
    if not grounds.stated:
        basis = "name" if grounds.stem else "field"
        yield Tie(confidence, member.kin.tag, family, basis, min(grounds.beside, default=member.witness))


def _above(things: Iterable[str], families: Callable[[str], Iterable[str]]) -> set[str]:
    """These things, their families, and so on."""
    found = set(things)
    waiting = list(found)
    while waiting:
        new = set(families(waiting.pop())) - found
        found |= new
        waiting += new
    return found


def _without_cycles(ties: Iterable[Tie]) -> dict[str, dict[str, list[Tie]]]:
    """The ties by variant and paper. They are taken surest first, leaving out each that would close a cycle."""
    families: dict[str, set[str]] = defaultdict(set)
    kept: dict[str, dict[str, list[Tie]]] = defaultdict(lambda: defaultdict(list))
    for tie in sorted(ties, reverse=True):
        if tie.variant not in _above([tie.family], families.__getitem__):
            families[tie.variant].add(tie.family)
            kept[tie.variant][tie.paper].append(tie)
    return kept
