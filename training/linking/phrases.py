"""Phrases of the abstracts that may be other wordings of the field's names, though no extraction has them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from spacy.lang.en.stop_words import STOP_WORDS

from paperatlas.graph.linking.naming import cased_key
from paperatlas.graph.linking.prior import Known, Prior
from paperatlas.graph.linking.spelling import sketch
from paperatlas.names import name_key, name_words
from paperatlas.records import Paper
from training.linking.pools import entities

#: A name is looked for if it has been an entity so often.
_LEAST_ENTITIES = 2
#: So many of the words that follow most names are tried, each after so many names.
_LAST_WORDS = 90
_NAMES_PER_WORD = 14
_MOST_WORDS = 6
_TOKEN = re.compile(r"[\w'-]+|\S")


def phrases(papers: Iterable[Paper]) -> Counter[str]:
    """The runs of words between stop words and punctuation, and each two that "of" joins."""
    found: Counter[str] = Counter()
    stops = STOP_WORDS - {"of"}
    for paper in papers:
        tokens = _TOKEN.findall(paper.abstract)
        text = " ".join("|" if len(token) == 1 or token.lower() in stops else token for token in tokens)
        for run in text.split("|"):
            parts = [part.strip() for part in run.split(" of ")]
            found.update({*parts, *map(" of ".join, pairwise(parts))})
    return Counter({phrase: count for phrase, count in found.items() if 0 < phrase.count(" ") < _MOST_WORDS})


def reworded(prior: Prior, found: Counter[str]) -> Iterator[tuple[Known, str]]:
    """Each phrase that has the words of a name in another order or with other endings, with that name."""
    names = {sketch(name_words(known.name)): known for known in sorted(_common(prior).values(), key=entities)}
    for phrase in {name_key(phrase): phrase for phrase, _ in reversed(found.most_common())}.values():
        if (known := names.get(sketch(name_words(phrase)))) and name_key(phrase) != name_key(known.name):
            yield known, phrase


def lengthened(prior: Prior, found: Counter[str]) -> Iterator[tuple[Known, str]]:
    """Phrases that are a name and one of the words that follow many names, with that name."""
    names = _common(prior)
    by_word: dict[str, dict[str, str]] = defaultdict(dict)
    for phrase, _ in found.most_common():
        name, _, word = phrase.rpartition(" ")
        if (key := cased_key(name)) in names:
            by_word[name_key(word)].setdefault(key, phrase)
    for word in sorted(by_word, key=lambda word: -len(by_word[word]))[:_LAST_WORDS]:
        own = list(by_word[word].items())
        yield from ((names[key], phrase) for key, phrase in own[:: 1 + len(own) // _NAMES_PER_WORD])


def _common(prior: Prior) -> dict[str, Known]:
    return {key: known for key, known in prior.names.items() if entities(known) >= _LEAST_ENTITIES}
