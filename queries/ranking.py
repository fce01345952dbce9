"""Rank the papers against a few words or against a paper, with feedback from the first answers (Rocchio, 1971)."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.aliases import entities_called
from paperatlas.graph.reading.entities import Counted
from paperatlas.graph.reading.links import Quote
from paperatlas.graph.words.index import Index, Scores, Vector, unit
from paperatlas.graph.words.keeping import index_of
from paperatlas.graph.words.profiles import Profile, profiles
from paperatlas.graph.words.terms import holds_phrase, joined, single, spellings, terms, unstemmed
from paperatlas.records import ABSTRACT_SECTION
from paperatlas.sentences import sentences

#: How many of the first answers give feedback, and how many of them must have a term for it to count.
_FEEDBACK_PAPERS, _AGREEING = 15, 2
#: What the full name that the words stand for, and what their exact forms, weigh beside their stems.
_LONG_FORM, _EXACT = 0.5, 0.5
#: A paper's score by its words is multiplied by this power of the share of the question that it has.
_COVERAGE = 0.7
#: A cosine holds a long abstract against its paper too much, so this power of the length is given back.
_LENGTH = 0.5
#: Added to the scores by words and by feedback before they are multiplied, so that neither alone sinks a paper.
_WORDS_FLOOR, _FEEDBACK_FLOOR = 0.05, 0.1
#: How many papers are read at a time to see whether they hold some phrases.
_BATCH = 50


class Matched(NamedTuple):
    """The typed words that a paper has and lacks. A word that it has under another name is given with that name."""

    matched: list[str]
    missing: list[str]


class Question(NamedTuple):
    """What a user typed, as the index sees it."""

    text: str
    vector: Vector
    #: The entities that the whole text or an acronym in it names, under the words that were typed.
    entities: dict[str, Counted]


def question(graph: Graph, text: str) -> Question:
    acronyms = [word for word in spellings(text).values() if word[1:] != word[1:].lower() and " " not in word]
    entities = {
        name: found[0] for name in dict.fromkeys([text, *acronyms]) if (found := entities_called(graph, [name]))
    }
    weights: Vector = {}
    for name, entity in entities.items():
        long_form = terms(entity.name) if len(entity.name) > len(name) else []
        weights |= dict.fromkeys(long_form, _LONG_FORM) | {entity.id: 1}
    weights |= dict.fromkeys(unstemmed(joined(text)), _EXACT) | dict.fromkeys(terms(joined(text)), 1)
    rarities = index_of(graph).rarities(weights)
    return Question(text, unit({term: weights[term] * rarities[term] for term in weights}), entities)


def by_words(graph: Graph, asked: Question) -> Scores:
    index = index_of(graph)
    return np.asarray(index.scores(asked.vector) * index.coverage(asked.vector) ** _COVERAGE * index.lengths**_LENGTH)


def combined(direct: Scores, like_the_best: Scores) -> Scores:
    """One score from those by words and by feedback, which both have 1 for the best. It is 0 without any word."""
    return scaled((direct + _WORDS_FLOOR) * (like_the_best + _FEEDBACK_FLOOR) * (direct > 0))


def best_first(scores: Scores) -> list[int]:
    """The rows that score above 0. Ties go by id."""
    rows = np.flatnonzero(scores > 0)
    return list(rows[np.argsort(-scores[rows].round(6), kind="stable")].tolist())


def scaled(scores: Scores) -> Scores:
    """The same scores, with 1 for the best."""
    return np.asarray(scores / (scores.max(initial=0) or 1))


def feedback(graph: Graph, scores: Scores) -> Scores:
    """How like each paper is to what the best of these answers have in common."""
    index = index_of(graph)
    best = {index.papers[row]: float(scores[row]) for row in best_first(scores)[:_FEEDBACK_PAPERS]}
    centre: Vector = defaultdict(float)
    votes: Counter[str] = Counter()
    for profile in profiles(graph, best):
        for term, weight in index.vector(profile.counts()).items():
            centre[term] += weight * best[profile.id] ** 2
            votes[term] += 1
    return index.scores(unit({term: weight for term, weight in centre.items() if votes[term] >= _AGREEING}))


def in_order(graph: Graph, papers: Collection[str]) -> list[Profile]:
    """The profiles of these papers, in the order given."""
    found = {profile.id: profile for profile in profiles(graph, papers)}
    return [found[paper] for paper in papers]


def holding(graph: Graph, papers: Sequence[str], phrases: Sequence[str]) -> Iterator[Profile]:
    """Those of the papers that hold every phrase, in the same order."""
    for start in range(0, len(papers), _BATCH):
        for profile in in_order(graph, papers[start : start + _BATCH]):
            if all(holds_phrase(profile.title, phrase) or holds_phrase(profile.text, phrase) for phrase in phrases):
                yield profile


def words_matched(index: Index, papers: Sequence[str], asked: Question) -> dict[str, Matched]:
    """What each of these papers has of a question."""
    rows = [index.row(paper) for paper in papers]

    def have(own: list[str]) -> list[bool]:
        return [bool(counts.all()) for counts in index.times(own, rows)]

    spelled = spellings(joined(asked.text))
    found = {paper: Matched([], []) for paper in papers}
    for word in dict.fromkeys(spelled[term] for term in single(list(spelled))):
        ways = [(word, have(terms(word)))]
        for name, entity in asked.entities.items():
            if word in joined(name):
                ways += [(f"{name} (as {entity.name})", have(own)) for own in ([entity.id], terms(entity.name)) if own]
        for place, own_words in enumerate(found.values()):
            way = next((way for way, held in ways if held[place]), None)
            if way is None:
                own_words.missing.append(word)
            elif way not in own_words.matched:
                own_words.matched.append(way)
    return found


def sentences_of(profile: Profile) -> list[str]:
    return [profile.text[start:end] for start, end in sentences(profile.text)]


def best_sentence(profile: Profile, wanted: Vector, phrases: Sequence[str] = ()) -> Quote:
    """The sentence with the most of the phrases and then of the terms' weight; or the title, if it has more."""

    def worth(text: str) -> tuple[int, float]:
        held = sum(holds_phrase(text, phrase) for phrase in phrases)
        return held, sum(wanted.get(term, 0) for term in dict.fromkeys(terms(text)))

    best = max([*sentences_of(profile), profile.title], key=worth)
    return Quote(profile.id, profile.title, best, None, None if best == profile.title else ABSTRACT_SECTION, None, None)
