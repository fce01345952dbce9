"""A paper that is not in the atlas, with its names tied to the atlas's entities. Nothing is stored."""

from dataclasses import dataclass
from typing import Any, Self

from paperatlas.graph.linked import Graph
from paperatlas.graph.papers import duplicates
from paperatlas.graph.reading.aliases import entity_meant
from paperatlas.graph.reading.entities import Counted
from paperatlas.graph.reading.papers import papers_known_as
from paperatlas.graph.words.keeping import index_of
from paperatlas.graph.words.profiles import Profile
from paperatlas.queries.ranking import best_first
from paperatlas.records import Entity, Extraction, Paper

#: How many of the nearest papers are checked for being the draft itself.
_SUSPECTS = 5
#: The characters at the start of a body that stand in for a missing abstract.
_OPENING = 2000


@dataclass(frozen=True)
class Draft:
    paper: Paper
    extraction: Extraction
    #: The atlas's entity for each of the extraction's; None for what the draft coins and what the atlas lacks.
    entities: list[Counted | None]
    profile: Profile
    #: The atlas's papers that are this draft, or another version of it.
    itself: list[str]

    @classmethod
    def of(cls, graph: Graph, paper: Paper, extraction: Extraction) -> Self:
        entities = [None if coined_names(one) else entity_meant(graph, one) for one in extraction.entities]
        profile = _profile(paper, extraction, entities)
        return cls(paper, extraction, entities, profile, _versions(graph, paper, profile))

    def with_role(self, *roles: str) -> set[str]:
        """The ids of the atlas's entities to which it gives one of these roles."""
        pairs = zip(self.extraction.entities, self.entities, strict=True)
        return {known.id for own, known in pairs if known and any(role.name in roles for role in own.roles)}


def coined_names(entity: Entity) -> list[str]:
    """The proper names of what a paper proposes: those with a capital and with no plain word, such as "QuilNet"."""
    if not any(role.name == "proposes" for role in entity.roles):
        return []
    return [form for form in entity.forms if form != form.lower() and not any(map(str.islower, form.split()))]


def _profile(paper: Paper, extraction: Extraction, entities: list[Counted | None]) -> Profile:
    end = extraction.abstract_end if paper.abstract else _OPENING
    mentions, addressed = [], set()
    for own, known in zip(extraction.entities, entities, strict=True):
        id, name = (known.id, known.name) if known else (f"draft:{own.forms[0]}", own.forms[0])
        mentions += [(id, name) for mention in own.mentions if mention.start < end]
        if any(role.name == "addresses" for role in own.roles):
            addressed.add(id)
    return Profile("", duplicates.plain_title(paper.title), extraction.text[:end], mentions, addressed)


def _versions(graph: Graph, paper: Paper, profile: Profile) -> list[str]:
    """By the rule with which `build` finds duplicates."""
    index = index_of(graph)
    nearest = best_first(index.scores(index.vector(profile.counts(), at_least=1)))[:_SUSPECTS]
    suspects = {index.papers[row] for row in nearest}
    suspects.update(id for name in (paper.title, paper.arxiv) if name for id in papers_known_as(graph, name))
    own, found = duplicates.Profile(paper), []
    for node in graph.nodes("Paper", ids=suspects):
        known: dict[str, Any] = {name: node.properties[name] or "" for name in ("title", "abstract", "doi", "arxiv")}
        other = Paper(authors=tuple(node.properties["authors"]), year=node.properties["year"], **known)
        if duplicates.Pair(own, duplicates.Profile(other)).is_one_paper():
            found.append(node.id)
    return found
