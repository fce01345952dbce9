"""One extraction for a paper whose abstract comes from one record and whose body from another."""

from dataclasses import replace

from paperatlas.graph.papers.grouping import Group
from paperatlas.graph.storage.store import Store
from paperatlas.records import Extraction, Mention, Role

_BETWEEN = "\n\n"


def extraction_of(store: Store, group: Group) -> Extraction:
    first, *others = (store.extraction(record.text_key) for record in group.texts)
    return _joined(first, *others) if others else first


def _joined(abstract: Extraction, whole: Extraction) -> Extraction:
    """All of `abstract` as it is, then `whole` without the results of its own abstract, which would repeat."""
    offset, sentences, entities = len(abstract.text + _BETWEEN), len(abstract.sentences), len(abstract.entities)

    def moved(mention: Mention) -> Mention:
        return mention._replace(start=mention.start + offset, end=mention.end + offset)

    def moved_role(role: Role) -> Role:
        return replace(role, sentence=role.sentence + sentences, second=later(role.second))

    def later(sentence: int | None) -> int | None:
        return None if sentence is None else sentence + sentences

    def entity(index: int | None) -> int | None:
        return None if index is None else index + entities

    later_entities = (
        replace(
            own,
            mentions=tuple(map(moved, own.mentions)),
            roles=tuple(map(moved_role, own.roles)),
        )
        for own in whole.entities
    )
    later_links = (
        replace(
            link,
            head=link.head + entities,
            tail=link.tail + entities,
            sentence=link.sentence + sentences,
            second=later(link.second),
        )
        for link in whole.links
    )
    later_results = (
        replace(
            result,
            metric=entity(result.metric),
            on=entity(result.on),
            subject=entity(result.subject),
            mention=moved(result.mention),
            sentence=result.sentence + sentences,
        )
        for result in whole.results
        if result.mention.start >= whole.abstract_end
    )
    later_parts = (
        replace(part, start=part.start + offset, end=part.end + offset) for part in whole.parts or [whole.part_at(0)]
    )
    return Extraction(
        text=abstract.text + _BETWEEN + whole.text,
        sentences=(*abstract.sentences, *((start + offset, end + offset) for start, end in whole.sentences)),
        entities=(*abstract.entities, *later_entities),
        links=(*abstract.links, *later_links),
        results=(*abstract.results, *later_results),
        parts=(abstract.part_at(0), *later_parts),
        citations=tuple(
            replace(cited, sentence=cited.sentence + sentences, entity=entity(cited.entity))
            for cited in whole.citations
        ),
    )
