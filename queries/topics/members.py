"""A topic's papers: those that the graph ties to its name, and those whose words say that they are on it."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from paperatlas.errors import AtlasError, AtlasWarning
from paperatlas.graph.linked import Graph
from paperatlas.graph.lookup import find, typed
from paperatlas.graph.reading.aliases import entities_called
from paperatlas.graph.schema import Node
from paperatlas.graph.words.keeping import index_of
from paperatlas.graph.words.profiles import TITLE, titles
from paperatlas.graph.words.terms import holds_phrase, quoted_phrases, stems, terms
from paperatlas.names import name_key
from paperatlas.queries.ranking import holding
from paperatlas.queries.rows import nodes_by_id
from paperatlas.queries.scope import DATA, family, label_of, papers_on
from paperatlas.queries.topics.chances import chances
from paperatlas.records import ENTITY_TYPES

#: The chance from which a paper is likely, and from which it is sure.
_LIKELY, _SURE = 0.25, 0.7
#: A paper that works with one of these is about it in all the sense that there is, and one that does not is not.
_BY_GRAPH_ALONE = (*DATA, "Metric")


class Member(NamedTuple):
    sure: bool
    #: Its chance by its words; None where the graph alone decides.
    score: float | None


@dataclass(frozen=True)
class Topic:
    text: str
    #: The entities that the text names, and the ids of those and of their variants.
    named: list[Node]
    entities: set[str]
    members: dict[str, Member]

    @property
    def wordings(self) -> list[str]:
        """The text, and the names and abbreviations of what it names."""
        names = [node.caption for node in self.named]
        aliases = (alias for node in self.named for alias in node.properties["aliases"])
        return [self.text, *names, *(alias for alias in aliases if " " not in alias)]


def topics_of(graph: Graph, texts: Sequence[str], variants: bool) -> list[Topic]:
    """A topic that has no paper gets a warning, unless it is the only one."""
    topics = [_topic(graph, text, variants) for text in dict.fromkeys(map(typed, texts))]
    for topic in topics:
        if not topic.members and len(topics) > 1:
            warnings.warn(f"no paper is on {topic.text!r}", AtlasWarning, stacklevel=2)
    return topics


def within(graph: Graph, texts: Sequence[str], variants: bool) -> tuple[set[str], set[str]]:
    """The papers on any of these topics, sure or likely, and the ids of the entities that the topics name."""
    topics = topics_of(graph, texts, variants)
    if not any(topic.members for topic in topics):
        try:
            find(graph, topics[0].text, ENTITY_TYPES)
        except AtlasError as error:
            raise AtlasError(f"no paper is on {topics[0].text!r}: {error}") from None
    return {paper for topic in topics for paper in topic.members}, {n.id for topic in topics for n in topic.named}


def _topic(graph: Graph, text: str, variants: bool) -> Topic:
    named = _named(graph, text) if variants else [find(graph, text, ENTITY_TYPES)]
    ids = [id for node in named for id in (family(graph, node) if variants else [node.id])]
    tied = papers_on(graph, ids)
    if named and (not variants or _is_exact(graph, text, named)):
        return Topic(text, named, set(ids), dict.fromkeys(tied, Member(True, None)))
    if not stems(text):
        raise AtlasError(f"{text!r} has no word to search for" if text else "the topic is empty")
    members = dict(_by_words(graph, text, named, tied))
    if phrases := quoted_phrases(text):
        members = {profile.id: members[profile.id] for profile in holding(graph, list(members), phrases)}
    return Topic(text, named, set(ids), members)


def _named(graph: Graph, text: str) -> list[Node]:
    """A term means all the entities of that name, whatever their types. Any other name must have one usual meaning."""
    called = entities_called(graph, [text])
    if text.islower() or " " in text:
        same = [entity.id for entity in called if name_key(entity.name) == name_key(text)]
        if same and all(label_of(id) not in _BY_GRAPH_ALONE for id in same) and called[0].id in same:
            return list(nodes_by_id(graph, same).values())
    is_id = ":" in text and label_of(text) in ENTITY_TYPES and " " not in text
    return [find(graph, text, ENTITY_TYPES)] if called or is_id else []


def _is_exact(graph: Graph, text: str, named: list[Node]) -> bool:
    """Whether words would mislead: the text is an id, names data or a metric, or is an acronym in a rare sense."""
    called = entities_called(graph, [text])
    if not called or named[0].label in _BY_GRAPH_ALONE:
        return True
    return " " not in text and len(named) == 1 and called[0].id != named[0].id


def _by_words(graph: Graph, text: str, named: list[Node], tied: set[str]) -> Iterator[tuple[str, Member]]:
    """An abbreviation is taken together with its full name.

    A paper that the graph ties to the name is at least likely, and so is one that has the text in its title. Where
    too few papers are on a subject to have anything in common, those that have its words are likely.
    """
    index = index_of(graph)
    wordings = [text, *(node.caption for node in named[:1] if len(node.caption) > 2 * len(text))]
    found: dict[str, float] = {}
    for wording in wordings:
        found |= {id: chance for id, chance in chances(index, wording).items() if chance > found.get(id, 0)}
    titled = {paper for wording in wordings for paper in _in_title(graph, wording)}
    papers = tied | titled | {paper for paper, chance in found.items() if chance >= _LIKELY}
    for paper in papers or _with_every_term(graph, text):
        chance = found.get(paper, 0)
        yield paper, Member(chance >= _SURE or (paper in tied and paper in titled), round(chance, 3))


def _in_title(graph: Graph, text: str) -> list[str]:
    candidates = titles(graph, _with_every_term(graph, text, TITLE))
    return [paper for paper, title in candidates.items() if holds_phrase(title, text)]


def _with_every_term(graph: Graph, text: str, count: int = 1) -> list[str]:
    """The papers in which each word and pair of the text counts at least this much."""
    index, own = index_of(graph), terms(text)
    return [index.papers[row] for row in np.flatnonzero((index.times(own) >= count).all(axis=1)) if own]
