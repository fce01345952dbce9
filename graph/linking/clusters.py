"""The linked things, with their names, labels and ids."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from paperatlas.graph.linking.headers import unclipped
from paperatlas.graph.linking.likeness import Name, are_one
from paperatlas.graph.linking.naming import KIND, Naming, Uses, kindred
from paperatlas.graph.linking.prior import prior
from paperatlas.graph.linking.spelling import dominant_meaning, is_ordinary_word, usual_name
from paperatlas.graph.storage.database import digest
from paperatlas.names import name_key

#: How many papers the coiner counts for, and the field, in a vote on a thing's type or spelling.
_COINER_VOTES = 3
_FIELD_VOTES = 1.5
#: The field has a vote if it has seen the name's type so often.
_WELL_TYPED = 5
#: Papers capitalise a term to start a sentence or to introduce its abbreviation, so lower case counts for more.
_LOWER_CASE_VOTES = 4
#: But a name such as LogiQA or WSJ is in lower case only through carelessness.
_OWN_CASE_VOTES = 5
_OWN_CASE = re.compile(r"[a-z][A-Z]{2}|\b[A-Z][a-z][A-Z]|\b[A-Z]{2,4}(?![A-Z])")
#: From so many papers on, a thing keeps no alias on the word of one of them.
_SEVERAL = 3
_NOT_IN_ID = re.compile(r"[^\w+.@#*]+")


@dataclass(slots=True, eq=False)
class Cluster:
    """One thing. `key` depends on content alone."""

    key: str
    uses: Uses
    name: str
    label: str
    #: Its name written out, or the field's name for it. No paper of the atlas need have it.
    meaning: str = ""
    #: The aliases that the user has added.
    given: tuple[str, ...] = ()
    split_off: bool = False
    #: Tells it from any other thing with its key: its block, or the split that made it.
    origin: str = ""

    @classmethod
    def of(cls, key: str, uses: Uses, meaning: str = "", origin: str = "") -> Self:
        return cls(key, uses, _name(uses), _label(uses, meaning), meaning, origin=origin)

    @property
    def tag(self) -> str:
        """What the linker knows it by. It begins with the label, as an id does, but outlasts a change of name."""
        return f"{self.label.lower()}:{digest(f'{self.key} {self.origin}')}"

    def papers(self) -> set[str]:
        return set().union(*self.uses.values())

    @property
    def coined(self) -> bool:
        return any(naming.coined for naming in self.uses)

    def witness(self) -> str:
        """A paper to cite for it: one that coins it, or else one that calls it by its name, if there is such."""
        key = name_key(self.name)
        ranked = ((not naming.coined, key not in naming.own_keys, min(papers)) for naming, papers in self.uses.items())
        return min(ranked)[-1]

    def aliases(self) -> Counter[str]:
        """Its forms, with the number of papers that have each."""
        aliases = Counter(dict.fromkeys((self.name, *self.given), 0))
        few = sum(map(len, self.uses.values())) < _SEVERAL
        for naming, papers in self.uses.items():
            doubtful = {*naming.others, naming.short} if naming.misfit and len(papers) == 1 else naming.others
            for form in naming.forms:
                if form not in doubtful or self._is_alias(form, naming, few):
                    aliases[form] += len(papers)
        return aliases

    def _is_alias(self, form: str, naming: Naming, few: bool) -> bool:
        """Within a paper, "alignment" may well stand for "LLM alignment". That makes it no other name for it."""
        if (naming.coined or few) and not prior().known(form).papers and not is_ordinary_word(form):
            return True
        whole = unclipped(form, naming.type)
        whole = usual_name(dominant_meaning(whole) or whole)
        return are_one(Name(whole, self.label), Name(self.meaning or self.name, self.label))

    def wanted_id(self) -> str:
        slug = _NOT_IN_ID.sub("-", unicodedata.normalize("NFKC", self.name).lower())
        return f"{self.label.lower()}:{slug.strip('-')}"


def commonest(votes: Mapping[str, float]) -> str:
    return max(sorted(votes), key=votes.__getitem__)


def usual_spelling(spellings: Mapping[str, float]) -> str:
    wordings: dict[str, float] = defaultdict(float)
    for spelling, count in spellings.items():
        wordings[spelling.casefold()] += count
    wording = commonest(wordings)
    cases = {spelling: count for spelling, count in spellings.items() if spelling.casefold() == wording}
    return commonest({case: count * _votes(case) for case, count in cases.items()})


def _votes(spelling: str) -> int:
    return _LOWER_CASE_VOTES if spelling.islower() else _OWN_CASE_VOTES if _OWN_CASE.search(spelling) else 1


def _label(uses: Uses, meaning: str) -> str:
    """The commonest type of the commonest kind."""
    types: Counter[str] = Counter()
    for naming, papers in uses.items():
        types[naming.type] += len(papers) * (_COINER_VOTES if naming.coined else 1)
    known = prior().known(meaning).types
    total = sum(known.values())
    plausible = [type for type in known if total >= _WELL_TYPED and any(kindred(type, given) for given in types)]
    field = {type: _FIELD_VOTES * known[type] / total for type in plausible}
    kinds = dict.fromkeys(KIND.values(), 0.0)
    for type, votes in (*types.items(), *field.items()):
        kinds[KIND[type]] += votes
    kind = commonest(kinds)
    return max((type for type in KIND if KIND[type] == kind), key=lambda type: (types[type], known.get(type, 0)))


def _name(uses: Uses) -> str:
    """The commonest name, in its commonest spelling. An abbreviation wins where it is coined or mostly stands alone."""
    keys: Counter[str] = Counter()
    spellings: Counter[str] = Counter()
    for naming, papers in uses.items():
        keys[name_key(naming.short if naming.coined and naming.short else naming.name)] += len(papers)
        for form in naming.forms:
            spellings[form] += len(papers)
    key = commonest(keys)
    own: dict[str, float] = {form: count for form, count in spellings.items() if name_key(form) == key}
    if (usual := prior().known(min(own)).name) in own:
        own[usual] += _FIELD_VOTES
    return usual_spelling(own)


def ids(wanted: str, rivals: Sequence[Cluster]) -> list[str]:
    """The id of each thing that wants this one: its label and name.

    Where several do, all get a suffix, so that the plain id does not pass from one thing to another. Only a thing
    with more papers than all the others together keeps it.
    """
    claims = [cluster for cluster in rivals if not cluster.split_off] or list(rivals)
    holder = next(iter(claims), None)
    if len(claims) > 1:
        sizes = [len(cluster.papers()) for cluster in claims]
        holder = claims[sizes.index(max(sizes))] if 2 * max(sizes) > sum(sizes) else None
    return [wanted if cluster is holder else f"{wanted}~{digest(cluster.key, 4)}" for cluster in rivals]
