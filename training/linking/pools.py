"""Pairs of the field's names that may be one thing, or a kind and its family."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

from paperatlas.graph.linking.naming import cased_key
from paperatlas.graph.linking.prior import Known, Prior
from paperatlas.graph.linking.spelling import block_of, dominant_meaning, written_out
from paperatlas.names import name_words
from paperatlas.records import Extraction

#: Of the names in one bucket, so many of the commonest are paired.
_BUCKET = 12
#: Words are compared by so many of their first letters.
_STEM = 5

#: Two keys of the prior.
Pair = tuple[str, str]


def _within(buckets: Iterable[list[str]], prior: Prior) -> Iterator[Pair]:
    for keys in buckets:
        ranked = sorted(
            prior.names.keys() & keys, key=lambda key: (-entities(prior.names[key]), -prior.names[key].papers, key)
        )
        yield from combinations(ranked[:_BUCKET], 2)


def entities(known: Known) -> int:
    """How often the name was seen as an entity."""
    return sum(known.types.values())


def in_one_block(prior: Prior) -> Iterator[Pair]:
    buckets = defaultdict(list)
    for key, known in prior.names.items():
        buckets[block_of(known.name)].append(key)
    return _within(buckets.values(), prior)


def of_one_acronym(prior: Prior) -> Iterator[Pair]:
    return _within(([cased_key(long) for long in known.meanings] for known in prior.names.values()), prior)


def a_word_apart(prior: Prior) -> Iterator[Pair]:
    """One has a word more than the other, or another word in one place."""
    buckets = defaultdict(list)
    for key, known in prior.names.items():
        words = [word[:_STEM] for word in name_words(written_out(known.name))] if known.types else []
        for gap in range(len(words) + 1):
            if rest := words[:gap] + words[gap + 1 :]:
                buckets[" ".join(sorted(rest))].append(key)
    return _within(buckets.values(), prior)


def stated_kinds(prior: Prior, extractions: Iterable[Extraction]) -> Counter[Pair]:
    """How many papers say that the first is a kind of the second. The keys need not be the prior's."""
    return Counter(
        (
            _spelled_out(prior, found.entities[link.head].forms[0]),
            _spelled_out(prior, found.entities[link.tail].forms[0]),
        )
        for found in extractions
        for link in found.links
        if link.relation == "is_a"
    )


def _spelled_out(prior: Prior, form: str) -> str:
    return cased_key(dominant_meaning(form) or form)
