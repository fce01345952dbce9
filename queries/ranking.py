"""Rank the papers against a few words or against a paper, with feedback from the first answers (Rocchio, 1971)."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.aliases import entities_called
from paperatlas.graph.reading.entities import Counted
from paperatlas.graph.reading.links import Quote
from paperatlas.graph.words.index import Scores, Vector, unit
from paperatlas.graph.words.keeping import index_of
from paperatlas.graph.words.profiles import Profile, profiles
from paperatlas.graph.words.terms import holds_phrase, spellings, terms
from paperatlas.records import ABSTRACT_SECTION
from paperatlas.sentences import sentences

#: How many of the first answers give feedback, and how many of them must have a term for it to count.
_FEEDBACK_PAPERS, _AGREEING = 15, 2
#: What a name that the words stand for weighs beside the words themselves.
_ALIAS = 0.5


class Question(NamedTuple):
    """What a user typed, as the index sees it."""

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
        weights |= dict.fromkeys([entity.id, *long_form], _ALIAS)
    weights |= dict.fromkeys(terms(text), 1)
    rarities = index_of(graph).rarities(weights)
    return Question(unit({term: weights[term] * rarities[term] for term in weights}), entities)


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


def sentences_of(profile: Profile) -> list[str]:
    return [profile.text[start:end] for start, end in sentences(profile.text)]


def best_sentence(profile: Profile, wanted: Vector, phrases: Sequence[str] = ()) -> Quote:
    """The sentence with the most of the phrases and then of the terms' weight; or the title, if it has more."""

    def worth(text: str) -> tuple[int, float]:
        held = sum(holds_phrase(text, phrase) for phrase in phrases)
        return held, sum(wanted.get(term, 0) for term in dict.fromkeys(terms(text)))

    best = max([*sentences_of(profile), profile.title], key=worth)
    return Quote(profile.id, profile.title, best, None, None if best == profile.title else ABSTRACT_SECTION, None, None)
