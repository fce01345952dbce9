"""Take out of a whole paper's extraction the entities that nothing rests on."""

from dataclasses import replace

from paperatlas.records import Extraction


def pruned(paper: Extraction) -> Extraction:
    """Keep the abstract's entities, and those that have a role or a result."""
    needed = {slot for result in paper.results for slot in (result.metric, result.on, result.subject)}
    kept = [
        index
        for index, entity in enumerate(paper.entities)
        if entity.roles or index in needed or entity.mentions[0].start < paper.abstract_end
    ]
    place = {old: new for new, old in enumerate(kept)}

    def moved(index: int | None) -> int | None:
        return None if index is None else place.get(index)

    return replace(
        paper,
        entities=tuple(paper.entities[index] for index in kept),
        links=tuple(
            replace(link, head=place[link.head], tail=place[link.tail])
            for link in paper.links
            if link.head in place and link.tail in place
        ),
        results=tuple(
            replace(result, metric=moved(result.metric), on=moved(result.on), subject=moved(result.subject))
            for result in paper.results
        ),
        citations=tuple(replace(work, entity=moved(work.entity)) for work in paper.citations),
    )
