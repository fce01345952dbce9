"""`search`: the entities with names like a text, and the papers that answer it best."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from paperatlas.errors import AtlasError
from paperatlas.graph.linked import Graph
from paperatlas.graph.lookup import near, typed
from paperatlas.graph.reading.links import links_to
from paperatlas.graph.words.index import Scores
from paperatlas.graph.words.keeping import index_of
from paperatlas.graph.words.profiles import Profile
from paperatlas.graph.words.terms import holds_phrase, spellings, stems, terms
from paperatlas.queries.ranking import Question, best_first, best_sentence, feedback, in_order, question, scaled
from paperatlas.queries.rows import Row, first, named, nodes_by_id, quoted, traced
from paperatlas.queries.scope import entity_types

_PHRASE = re.compile('["“„]([^"“”]*)["”“]')
#: What likeness to the first answers weighs beside the words themselves.
_FEEDBACK = 0.7
#: A paper that lacks some of the words is an answer only with this part of the best one's score.
_WEAKEST = 0.1
#: How many papers are read at a time to see whether they hold the phrases.
_BATCH = 50


def search(graph: Graph, text: str, types: Sequence[str], limit: int, quotes: int) -> list[Row]:
    text = typed(text)
    if not stems(text):
        raise AtlasError(f"{text!r} has no word to search for")
    others = [word for word in types if word.lower() not in ("paper", "papers")]
    rows = []
    if others or not types:
        rows += [
            named(node)
            | {"papers": node.properties["papers"], "year": None, "score": None, "matched": [], "missing": []}
            | quoted(graph, links_to(graph, node.id), quotes)
            for node in first(near(graph, text, limit or None, entity_types(others)), limit)
        ]
    if len(others) < len(types) or not types:
        rows += _papers(graph, text, limit)
    return rows


def _papers(graph: Graph, text: str, limit: int) -> list[Row]:
    index, asked = index_of(graph), question(graph, text)
    # Function words alone are not in the index, so they are sought as a phrase.
    phrases = [phrase for phrase in _PHRASE.findall(text) if stems(phrase)] if terms(text) else [text]
    scores = _scores(graph, asked, text, phrases)
    ranked = first([index.papers[row] for row in best_first(scores)], 0 if phrases and limit > 0 else limit)
    found = list(islice(_holding(graph, ranked, phrases), limit or None))
    nodes = nodes_by_id(graph, [profile.id for profile in found])
    return [
        named(nodes[profile.id])
        | {"papers": None, "year": nodes[profile.id].properties["year"]}
        | {"score": round(float(scores[index.row(profile.id)]), 3)}
        | _why(profile, asked, text)
        | traced([best_sentence(profile, asked.vector, phrases)])
        for profile in found
    ]


def _scores(graph: Graph, asked: Question, text: str, phrases: list[str]) -> Scores:
    """From 0 to 1. A paper that has no word of the text, or lacks a word of a phrase, scores 0."""
    index = index_of(graph)
    if not asked.vector:
        return np.ones(len(index.papers))

    def have_all(words: list[str]) -> Scores:
        return np.isclose(index.coverage(dict.fromkeys(words, 1)), 1 if words else 0).astype(float)

    required = [word for phrase in phrases for word in _single(terms(phrase))]
    direct = scaled(index.scores(asked.vector) * have_all(required))
    scores = scaled(np.where(direct > 0, direct + _FEEDBACK * scaled(feedback(graph, direct)), 0))
    return np.where(scores >= _WEAKEST, scores, scores * have_all(_single(terms(text))))


def _single(found: list[str]) -> list[str]:
    """The words among these terms, or the pairs if there are no others."""
    return [term for term in found if " " not in term] or found


def _holding(graph: Graph, papers: list[str], phrases: list[str]) -> Iterator[Profile]:
    """Those of the papers that hold every phrase, in the same order."""
    for start in range(0, len(papers), _BATCH):
        for profile in in_order(graph, papers[start : start + _BATCH]):
            if all(holds_phrase(profile.title, phrase) or holds_phrase(profile.text, phrase) for phrase in phrases):
                yield profile


def _why(profile: Profile, asked: Question, text: str) -> Row:
    """The typed words that a paper has and lacks. A word that it has under another name is given with that name."""
    counts, spelled = profile.counts(), spellings(text)
    other_names = {
        name: entity.name
        for name, entity in asked.entities.items()
        if entity.id in counts or all(term in counts for term in terms(entity.name))
    }
    matched, missing = [], []
    for word in dict.fromkeys(spelled[term] for term in _single(list(spelled))):
        if all(term in counts for term in terms(word)):
            matched.append(word)
        elif name := next((name for name in other_names if word in name), None):
            matched.append(f"{name} (as {other_names[name]})")
        else:
            missing.append(word)
    return {"matched": list(dict.fromkeys(matched)), "missing": missing}
