"""The linked things, with their names, labels and ids."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass

from paperatlas.graph.database import digest
from paperatlas.graph.linking.naming import FAMILY, PLAIN, STYLED, Naming
from paperatlas.graph.linking.senses import Uses, family_of

_NOT_IN_ID = re.compile(r"[^\w+.@#*]+")


@dataclass(slots=True, eq=False)
class Cluster:
    """One thing. `key` depends on content alone. `given` are aliases that the user has added."""

    key: str
    uses: Uses
    name: str
    label: str
    given: tuple[str, ...] = ()
    id: str = ""

    @classmethod
    def of(cls, key: str, uses: Uses) -> "Cluster":
        if len(uses) == 1:
            (naming,) = uses
            short = naming.coined and naming.short
            return cls(key, uses, naming.forms[naming.keys.index(short) if short else 0], naming.type)
        return cls(key, uses, _name(uses), _label(uses))

    def papers(self) -> set[int]:
        return set().union(*self.uses.values())

    def aliases(self, names: Container[str]) -> list[str]:
        """Every form, the name first. A side form is left out if its key is in `names`, yet names no use of this."""
        own = {key for naming in self.uses for key in (naming.keys[0], naming.short)}
        forms = {
            form
            for naming in self.uses
            for form, key in zip(naming.forms, naming.keys, strict=True)
            if key in own or key not in names or naming.coined
        }
        return [self.name, *sorted(forms.union(self.given) - {self.name})]


def _commonest(votes: Counter[str]) -> str:
    return max(sorted(votes), key=votes.__getitem__)


def _label(uses: Uses) -> str:
    family = family_of(uses)
    votes: Counter[str] = Counter()
    for naming, users in uses.items():
        votes[naming.type] += len(users) * (FAMILY[naming.type] == family) * (3 if naming.coined else 1)
    return _commonest(votes)


def _name(uses: Uses) -> str:
    """The commonest name, in its commonest spelling. An abbreviation wins where it is coined or mostly stands alone."""
    keys: Counter[str] = Counter()
    for naming, users in uses.items():
        keys[naming.short if naming.coined and naming.short else naming.keys[0]] += len(users)
    key = _commonest(keys)
    spellings: Counter[str] = Counter()
    for naming, users in uses.items():
        if key in naming.keys:
            spellings[naming.forms[naming.keys.index(key)]] += len(users) * _preference(naming)
    return _commonest(spellings)


def _preference(naming: Naming) -> int:
    """Papers capitalise a term to introduce its abbreviation, so a plain spelling says more."""
    plain = naming.style == PLAIN and naming.forms[0][0].islower()
    return 8 if plain or naming.style == STYLED else 1


def give_ids(clusters: Iterable[Cluster]) -> None:
    """An id is the label and the name. Of things that share both, all but the commonest get a suffix."""
    wanted: dict[str, list[Cluster]] = defaultdict(list)
    for cluster in clusters:
        name = cluster.name if cluster.name.isascii() else unicodedata.normalize("NFKC", cluster.name)
        wanted[f"{cluster.label.lower()}:{_NOT_IN_ID.sub('-', name.lower()).strip('-')}"].append(cluster)
    for id, rivals in wanted.items():
        if len(rivals) > 1:
            rivals.sort(key=lambda cluster: (-len(cluster.papers()), cluster.key))
        rivals[0].id = id
        for cluster in rivals[1:]:
            cluster.id = f"{id}~{digest(cluster.key, 4)}"
