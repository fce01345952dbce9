"""Take out of a whole paper's extraction what its running text does not bear out."""

from collections import defaultdict
from dataclasses import replace

from paperatlas.names import name_key
from paperatlas.records import Entity, Extraction, Result

#: A link in the body must be this sure, and so must a name that has no role but stands beside a citation.
_SURE = 0.8
_LIKELY_RESULT = 0.6
_DATA = ("Benchmark", "Dataset")
_CITABLE = ("Method", *_DATA)


def pruned(paper: Extraction) -> Extraction:
    """The abstract's facts and the tables' results all stay."""

    def in_abstract(sentence: int) -> bool:
        return paper.sentences[sentence][0] < paper.abstract_end

    in_tables = {result.value for result in paper.results if result.cell}
    results = (
        result
        for result in paper.results
        if result.cell or in_abstract(result.sentence) or (result.value not in in_tables and _is_plain(result, paper))
    )
    links = (link for link in paper.links if in_abstract(link.sentence) or link.confidence >= _SURE)
    return _without_idle_entities(replace(paper, results=tuple(results), links=tuple(links)))


def _is_plain(result: Result, paper: Extraction) -> bool:
    """Whether its own sentence names a benchmark and a metric of the paper, and the figure is of the paper's method."""
    if result.on is None or result.metric is None or result.subject is None:
        return False
    start, end = paper.sentences[result.sentence]
    on, metric, subject = (paper.entities[index] for index in (result.on, result.metric, result.subject))
    named_here = all(any(start <= mention.start < end for mention in entity.mentions) for entity in (on, metric))
    roles_fit = _has(on, "evaluated_on") and _has(metric, "measured_by") and _has(subject, "proposes")
    return named_here and roles_fit and result.own and result.confidence >= _LIKELY_RESULT


def _has(entity: Entity, name: str) -> bool:
    return any(role.name == name for role in entity.roles)


def _types_in_tables(paper: Extraction) -> dict[str, set[str]]:
    """For the key of each name in a likely result of a table, the types that it has there."""
    likely = (result for result in paper.results if result.cell and result.confidence >= _LIKELY_RESULT)
    types: dict[str, set[str]] = defaultdict(set)
    for index in {slot for result in likely for slot in (result.metric, result.on, result.subject) if slot is not None}:
        entity = paper.entities[index]
        types[name_key(entity.forms[0])].update(_DATA if entity.type in _DATA else [entity.type])
    return types


def _without_idle_entities(paper: Extraction) -> Extraction:
    """Keep the abstract's entities, those that have a role or a result, and proper names that a citation follows."""
    with_result = {slot for result in paper.results for slot in (result.metric, result.on, result.subject)}
    cited = {work.entity for work in paper.citations}
    tabled = _types_in_tables(paper)

    def is_needed(index: int, entity: Entity) -> bool:
        if index in with_result or entity.mentions[0].start < paper.abstract_end:
            return True
        types = tabled.get(name_key(entity.forms[0]), {entity.type})
        if entity.type not in types and not entity.main:  # linking would let it outvote the table's type
            return False
        is_proper_name = entity.type in _CITABLE and not entity.forms[0].islower()
        return bool(entity.roles) or (index in cited and is_proper_name and entity.confidence >= _SURE)

    kept = [index for index, entity in enumerate(paper.entities) if is_needed(index, entity)]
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
