"""A name that a draft coins and another work already has."""

from collections.abc import Iterator

from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.aliases import entities_called, works_headed
from paperatlas.graph.reading.links import Quote, links_to
from paperatlas.queries.drafts import Draft, coined_names
from paperatlas.queries.review.points import point
from paperatlas.queries.rows import Row, named, nodes_by_id, quoted, traced
from paperatlas.records import Entity
from paperatlas.text import counted


def taken_names(graph: Graph, draft: Draft, quotes: int) -> list[Row]:
    """Only the main contributions count: a part's name, such as that of a loss, is seldom meant to be unique."""
    rows: dict[str, Row] = {}
    for entity in draft.extraction.entities:
        for name in coined_names(entity) if entity.main else ():
            for row in _uses(graph, draft, entity, name, quotes):
                rows.setdefault(row["id"], row)
    return list(rows.values())


def _uses(graph: Graph, draft: Draft, entity: Entity, name: str, quotes: int) -> Iterator[Row]:
    place = draft.extraction.evidence(draft.extraction.sentence_at(entity.mentions[0].start))
    told = set(draft.itself)
    for known in entities_called(graph, [name]):
        everywhere = links_to(graph, known.id)
        proposing = [link for link in everywhere if link.type == "PROPOSES"]
        links = [link for link in proposing or everywhere if link.paper not in draft.itself]
        if not links:  # where the draft alone proposes it, the other papers speak of the draft
            continue
        told.update(link.paper for link in links)
        meaning = "" if known.name.casefold() == name.casefold() else f" ({known.name})"
        verb = "proposed" if proposing else "named"
        finding = f"{name} is also a {known.label.lower()}{meaning}, {verb} in {counted(len(links), 'paper')}."
        fields = {"id": known.id, "name": name, "type": known.label, "papers": len(links)}
        yield point("name", finding, fields | quoted(graph, links, quotes), place)
    for work in nodes_by_id(graph, works_headed(graph, name)).values():
        if work.id not in told and work.caption.casefold() != draft.profile.title.casefold():
            sources = traced([Quote(work.id, work.caption, work.caption, None, None, None, None)])
            if work.label == "Reference":
                sources = quoted(graph, links_to(graph, work.id), quotes)
            fields = named(work) | {"name": name, "year": work.properties["year"]} | sources
            yield point("name", f"{name} also begins the title “{work.caption}”.", fields, place)
