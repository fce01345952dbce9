"""`similar`: the papers whose titles and abstracts are the most like a paper's or a draft's."""

from collections.abc import Collection

from paperatlas.graph.linked import Graph
from paperatlas.graph.lookup import find
from paperatlas.graph.reading.entities import Reach
from paperatlas.graph.reading.links import links_from
from paperatlas.graph.words.index import Vector
from paperatlas.graph.words.keeping import index_of
from paperatlas.graph.words.profiles import Profile
from paperatlas.graph.words.terms import spellings, stems
from paperatlas.queries.ranking import best_first, best_sentence, feedback, in_order
from paperatlas.queries.rows import Row, first, named, nodes_by_id, quoted, traced

#: How many shared words and pairs of words a row lists.
_WORDS = 5
#: A shared word is listed if it weighs this part of the heaviest.
_FAINT = 0.15


def similar(graph: Graph, paper: str, limit: int, quotes: int) -> list[Row]:
    (profile,) = in_order(graph, [find(graph, paper, ["Paper"]).id])
    return similar_to(graph, profile, [profile.id], limit, quotes)


def similar_to(graph: Graph, own: Profile, itself: Collection[str], limit: int, quotes: int) -> list[Row]:
    """The papers `itself` are left out."""
    vector, best = _vector(graph, own, itself), nearest(graph, own, itself, limit)
    nodes = nodes_by_id(graph, best)
    return [
        named(nodes[other.id])
        | {"year": nodes[other.id].properties["year"], "score": round(best[other.id], 3)}
        | _in_common(graph, own, vector, other, quotes)
        for other in in_order(graph, best)
    ]


def nearest(graph: Graph, own: Profile, itself: Collection[str], limit: int) -> dict[str, float]:
    """A score is the mean of two cosines: with the profile, and with what its nearest papers have in common."""
    index = index_of(graph)
    direct = index.scores(_vector(graph, own, itself)).clip(max=1)
    direct[[index.row(paper) for paper in itself]] = 0
    scores = (direct + feedback(graph, direct)) / 2 * (direct > 0)
    return {index.papers[row]: float(scores[row]) for row in first(best_first(scores), limit)}


def _vector(graph: Graph, own: Profile, itself: Collection[str]) -> Vector:
    """In the terms that some other paper has."""
    return index_of(graph).vector(own.counts(), at_least=len(itself) + 1)


def _in_common(graph: Graph, own: Profile, vector: Vector, other: Profile, quotes: int) -> Row:
    """The entities and the other words that weigh the most in both, and the other paper's sentences for them."""
    theirs = index_of(graph).vector(other.counts(), at_least=1)
    common = {term: weight * theirs[term] for term, weight in vector.items() if term in theirs}
    heaviest = sorted(common, key=lambda term: (-common[term], term))
    names = dict(own.mentions)
    shared = {term: names[term] for term in heaviest if term in names}
    said = {stem for name in shared.values() for stem in stems(name)}
    spelled, words = spellings(f"{other.text}. {other.title}"), []
    for term in heaviest:
        if common[term] < _FAINT * common[heaviest[0]]:
            break
        if term in spelled and said.isdisjoint(term.split()):
            pair = next((pair for pair in heaviest if pair in spelled and term in pair.split() and pair != term), term)
            words.append(spelled[pair])
            said.update(pair.split())
    links = {link.target: link for link in links_from(graph, other.id, reach=Reach.ABSTRACT)}
    edges = [links[id] for id in shared if id in links]
    sources = quoted(graph, edges, quotes) if edges else traced([best_sentence(other, common)])
    return {"shared": list(shared.values()), "words": words[:_WORDS]} | sources
