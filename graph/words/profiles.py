"""How much each term counts in one paper. Only the title and abstract count, so a whole paper outweighs no other."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from paperatlas.graph.linked import AMONG, Graph
from paperatlas.graph.words.terms import indexed_terms

#: What a term counts each time that it stands in the title, in the abstract, in the usual name of an entity that the
#: abstract mentions under any alias, and in the name of what the paper addresses. An entity's id is a term as well.
TITLE, _TEXT, _MENTION, _ADDRESSED, _ID = 8, 2, 1, 1, 2
_name_terms = lru_cache(maxsize=1 << 16)(indexed_terms)


class Profile(NamedTuple):
    """A paper or a draft, as the index sees it."""

    id: str
    title: str
    text: str
    #: The id and the usual name of an entity, for each mention.
    mentions: list[tuple[str, str]]
    #: The ids of the entities that it addresses.
    addressed: set[str]

    def counts(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        counts.update(indexed_terms(self.title) * TITLE)
        counts.update(indexed_terms(self.text) * _TEXT)
        for (id, name), times in Counter(self.mentions).items():
            weight = times * _MENTION + (_ADDRESSED if id in self.addressed else 0)
            counts.update(_name_terms(name) * weight)
            counts[id] = _ID
        return counts


def profiles(graph: Graph, papers: Iterable[str]) -> Iterator[Profile]:
    """The profiles of these papers, by id."""
    among = [json.dumps(list(papers))]
    names: dict[str, str] = {}
    addressed = defaultdict(set)
    query = """
        SELECT paper, link.type, target, name FROM json_each(?)
        CROSS JOIN link ON paper = value AND source = value CROSS JOIN entity ON entity.id = target
        WHERE in_abstract"""
    for paper, relation, entity, name in graph.sql(query, among):
        names[entity] = name
        if relation == "ADDRESSES":
            addressed[paper].add(entity)
    query = f"SELECT id, title, text, mentions FROM paper WHERE id {AMONG} ORDER BY id"
    for id, title, text, places in graph.sql(query, among):
        mentions = [(entity, names[entity]) for _, _, entity in json.loads(places) if entity in names]
        yield Profile(id, title, text, mentions, addressed[id])


def titles(graph: Graph, papers: Iterable[str]) -> dict[str, str]:
    return dict(graph.sql(f"SELECT id, title FROM paper WHERE id {AMONG}", [json.dumps(list(papers))]))
