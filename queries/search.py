"""`search`: the entities with names like a text, and the papers that answer it best."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from paperatlas.errors import AtlasError
from paperatlas.graph.linked import Graph
from paperatlas.graph.lookup import near, typed
from paperatlas.graph.reading.links import links_to
from paperatlas.graph.words.index import Scores
from paperatlas.graph.words.keeping import index_of
from paperatlas.graph.words.terms import quoted_phrases, single, stems, terms
from paperatlas.queries.ranking import (
    Question,
    best_first,
    best_sentence,
    by_words,
    combined,
    feedback,
    holding,
    question,
    scaled,
    words_matched,
)
from paperatlas.queries.rows import Row, first, named, nodes_by_id, quoted, traced
from paperatlas.queries.scope import entity_types

#: A paper that lacks some of the words is an answer only with this part of the best one's score.
_WEAKEST = 0.008


def search(graph: Graph, text: str, types: Sequence[str], limit: int, quotes: int) -> list[Row]:
    text = typed(text)
    if not stems(text):
        raise AtlasError(f"{text!r} has no word to search for")
    others = [word for word in types if word.lower() not in ("paper", "papers")]
    rows: list[Row] = []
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
    phrases = quoted_phrases(text) if terms(text) else [text]
    scores = _scores(graph, asked, text, phrases)
    ranked = first([index.papers[row] for row in best_first(scores)], 0 if phrases and limit > 0 else limit)
    found = list(islice(holding(graph, ranked, phrases), limit or None))
    ids = [profile.id for profile in found]
    nodes, words = nodes_by_id(graph, ids), words_matched(index, ids, asked)
    return [
        named(nodes[profile.id])
        | {"papers": None, "year": nodes[profile.id].properties["year"]}
        | {"score": round(float(scores[index.row(profile.id)]), 3)}
        | words[profile.id]._asdict()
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

    required = [word for phrase in phrases for word in single(terms(phrase))]
    direct = scaled(by_words(graph, asked) * have_all(required))
    scores = combined(direct, scaled(feedback(graph, direct)))
    return np.where(scores >= _WEAKEST, scores, scores * have_all(single(terms(text))))
