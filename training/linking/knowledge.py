"""Add to the mined prior what the labels and the extracted statements say: synonyms and families."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from networkx.utils import UnionFind

from paperatlas.graph.linking.naming import PLAIN, STYLED, cased_key, style_of
from paperatlas.graph.linking.prior import Known, Prior
from paperatlas.graph.linking.spelling import sketch, written_out
from paperatlas.names import name_key, name_words
from paperatlas.records import Extraction
from training.linking.labels import NamePair
from training.linking.pools import entities, stated_kinds

#: A term is common if it has been an entity so often.
_OFTEN = 3
_JOINING_WORDS = ("and ", "or ", "as ", "an ", "a ", "the ", "for ", "of ", "with ")


def add_synonyms(prior: Prior, pairs: Sequence[NamePair], synonyms: Iterable[tuple[str, str]]) -> None:
    """Join the names that are labelled the same, commonest first, unless that joins two that are labelled otherwise."""
    labelled = [(a.text, b.text, label) for a, b, label in pairs if not b.coined]
    labelled += [(a, b, "same") for a, b in synonyms]
    _add_rare_names(prior, labelled)
    groups, by_phrase = UnionFind(prior.names), defaultdict(list)
    for key, known in prior.names.items():
        if " " in known.name:
            by_phrase[name_key(written_out(known.name))].append(key)
    for keys in by_phrase.values():
        groups.union(*keys)
    keyed = [(cased_key(a), cased_key(b), label) for a, b, label in labelled]
    keyed = [(a, b, label) for a, b, label in keyed if a in prior.names and b in prior.names]
    apart = [(a, b) for a, b, label in keyed if label != "same"]
    for a, b, label in keyed:
        both = {groups[a], groups[b]}
        others = ({groups[one], groups[other]} for one, other in apart if groups[one] in both)
        if label == "same" and both not in others:
            groups.union(a, b)
    usual = {key: _head(prior, keys) for keys in groups.to_sets() for key in keys}
    for key, head in usual.items():
        if prior.names[key] is not head:
            prior.names[key].same = head.name
            head.types = dict(sorted((Counter(head.types) + Counter(prior.names[key].types)).items()))
    for a, b, label in keyed:
        if label != "same" and usual[a] is not usual[b]:
            _add_relation(usual[a], usual[b], label)


def _add_rare_names(prior: Prior, labelled: Iterable[tuple[str, str, str]]) -> None:
    """Those too rare to have been counted: each synonym, and each that could be taken for a common name."""
    for a, b, label in labelled:
        for name, other in ((a, b), (b, a)):
            if label == "same" or (not prior.known(name).name and entities(prior.known(other)) >= _OFTEN):
                prior.names.setdefault(cased_key(name), Known(name))


def add_sketches(prior: Prior) -> None:
    heads = {known.same for known in prior.names.values()}
    for key, known in sorted(prior.names.items(), key=lambda item: -entities(item[1])):
        if style_of(known.name) != STYLED and (known.same or known.name in heads or entities(known) >= _OFTEN):
            known.common = True
            prior.sketches.setdefault(sketch(name_words(written_out(known.name))), []).append(key)


def _head(prior: Prior, keys: Iterable[str]) -> Known:
    """The commonest name, but a phrase rather than an acronym."""
    members = [prior.names[key] for key in sorted(keys)]
    return max(members, key=lambda k: (k.papers > 0, " " in k.name or style_of(k.name) == PLAIN, entities(k), k.papers))


def _add_relation(a: Known, b: Known, label: str) -> None:
    a.apart, b.apart = _with(a.apart, b.name), _with(b.apart, a.name)
    if label == "narrower":
        b.broader = _with(b.broader, a.name)
    elif label == "broader":
        a.broader = _with(a.broader, b.name)


def _with(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(sorted({*names, name}))


def add_kinds(prior: Prior, extractions: Iterable[Extraction]) -> None:
    """Count how many things each name is said to be a kind of, and to have as its kinds."""
    for narrow, broad in stated_kinds(prior, extractions):
        if known := prior.names.get(broad):
            prior.known(known.same or known.name).kinds += 1
        if known := prior.names.get(narrow):
            prior.known(known.same or known.name).parents += 1


def trim(prior: Prior) -> None:
    """Drop the long forms that begin in the middle, and the topics of ordinary terms that no acronym stands for."""
    for known in prior.names.values():
        for long in [long for long in known.meanings if long.startswith(_JOINING_WORDS)]:
            known.rare_meanings += known.meanings.pop(long)
    meant = {prior.known(long).same or long for known in prior.names.values() for long in known.meanings}
    for known in prior.names.values():
        if style_of(known.name) == PLAIN and known.name not in meant:
            known.topic = ""
