"""The linked things, with their names, labels and ids."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Mapping
from dataclasses import dataclass

from paperatlas.graph.linking.naming import FAMILY
from paperatlas.graph.linking.senses import Uses, family_of
from paperatlas.graph.storage.database import digest

_NOT_IN_ID = re.compile(r"[^\w+.@#*]+")


@dataclass(slots=True, eq=False)
class Cluster:
    """One thing. `key` depends on content alone. `given` are aliases that the user has added."""

    key: str
    uses: Uses
    name: str
    label: str
    given: tuple[str, ...] = ()
    #: These two are set by `settle`, once no correction will change the cluster.
    id: str = ""
    users: Collection[int] = ()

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
        """Every form, the name first.

        A paper may call a thing by a word that is no name for it elsewhere. Such a side form is left out if its key is
        among the `names` of other things, or if one paper of many has it.
        """
        if len(self.uses) == 1 and not self.given and (only := next(iter(self.uses))).forms == (self.name,):
            return list(only.forms)
        own = {key for naming in self.uses for key in (naming.keys[0], naming.short)}
        few = sum(map(len, self.uses.values())) < 4
        forms = {
            form
            for naming, users in self.uses.items()
            for form, key in zip(naming.forms, naming.keys, strict=True)
            if key in own or naming.coined or (key not in names and (few or len(users) > 1))
        }
        return [self.name, *sorted(forms.union(self.given) - {self.name})]


def _commonest(votes: Mapping[str, int]) -> str:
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
            spellings[naming.forms[naming.keys.index(key)]] += len(users)
    wording = _commonest(Counter(spelling.casefold() for spelling in spellings.elements()))
    # Papers capitalise a term to start a sentence or to introduce its abbreviation, so lower case says more.
    cases = {s: n * (4 if s.islower() else 1) for s, n in spellings.items() if s.casefold() == wording}
    return _commonest(cases)


def settle(clusters: Iterable[Cluster]) -> None:
    """Give each its id and users.

    An id is the label and the name. Of things that share both, all but the commonest get a suffix.
    """
    wanted: dict[str, list[Cluster]] = defaultdict(list)
    for cluster in clusters:
        first = next(iter(cluster.uses.values()))
        cluster.users = first if len(cluster.uses) == len(first) == 1 else cluster.papers()
        name = cluster.name if cluster.name.isascii() else unicodedata.normalize("NFKC", cluster.name)
        wanted[f"{cluster.label.lower()}:{_NOT_IN_ID.sub('-', name.lower()).strip('-')}"].append(cluster)
    for id, rivals in wanted.items():
        if len(rivals) > 1:
            rivals.sort(key=lambda cluster: (-len(cluster.users), cluster.key))
        rivals[0].id = id
        for cluster in rivals[1:]:
            cluster.id = f"{id}~{digest(cluster.key, 4)}"
