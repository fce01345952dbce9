"""What the judge of roles knows of each entity of a whole paper. Training builds it in the same way."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from paperatlas.document import Body, Passage
from paperatlas.extractors.body.hashing import bags, rows, stems
from paperatlas.extractors.body.layout import is_related_work
from paperatlas.extractors.body.occurrences import NameFinder, Occurrence
from paperatlas.extractors.segmenting import Floats, Ints
from paperatlas.names import name_key, name_words
from paperatlas.records import ENTITY_TYPES, ROLES, Entity, Extraction, Part

#: How many characters on each side of a name count as its neighbourhood.
_NEAR = 30
#: Of a name that stands in the text more often, only so many places are looked at, evenly spread.
_MOST_PLACES = 24
_NUMBER = re.compile(r"\W*\d")
_COUNTED = (
    *("text", "introduction", "related", "caption", "heading", "cited", "title"),
    *("row header", "column header", "table caption", "other table"),
    *("own result", "rival result", "result on", "result in"),
)


@dataclass(frozen=True, slots=True)
class Traits:
    """`places` are the entities' occurrences in the running text, related work aside."""

    numbers: Floats  # [entity, trait]
    names: csr_array  # [entity, hashed word]
    places: list[Occurrence]
    contexts: csr_array  # [place, hashed word]

    def words(self) -> csr_array:
        """[entity, hashed word]: its name's words, and the mean of its places' contexts."""
        owners = np.array([place.entity for place in self.places], dtype=np.int64)
        shares = 1 / np.bincount(owners, minlength=1)[owners]
        mean = csr_array((shares, (owners, np.arange(len(owners)))), shape=(len(self.numbers), len(owners)))
        return self.names + mean @ self.contexts


def traits_of(paper: Extraction, body: Body, title: str) -> Traits:
    finder = NameFinder(paper.entities)
    counts: list[Counter[str]] = [Counter() for _ in paper.entities]
    places = _count_in_text(paper, body, finder, counts)
    _count_in_tables(paper, body, finder, counts)
    for found in finder.find(title):
        counts[found.entity]["title"] += 1
    mains = [set(name_words(form)) for entity in paper.entities if entity.main for form in entity.forms]
    has_results = any(result.cell for result in paper.results)
    numbers = [
        [has_results, bool(mains), *_of_counts(own), *_of_network(entity, paper), *_of_name(entity, mains)]
        for entity, own in zip(paper.entities, counts, strict=True)
    ]
    names = [rows("name", name_words(" ".join(entity.forms))) for entity in paper.entities]
    return Traits(np.array(numbers, dtype=np.float32), bags(names), places, _contexts(paper, places))


def _count_in_text(paper: Extraction, body: Body, finder: NameFinder, counts: list[Counter[str]]) -> list[Occurrence]:
    places: list[list[Occurrence]] = [[] for _ in counts]
    first_section = next((passage.headings[:1] for passage in body.passages if passage.headings), None)
    for part in paper.parts:
        if part.passage is None:
            continue
        kind = _kind_of(part, body.passages[part.passage], first_section)
        for found in finder.find(paper.text, part.start, part.end):
            counts[found.entity][kind] += 1
            if kind != "related":
                places[found.entity].append(found)
    for heading in {heading for passage in body.passages for heading in passage.headings}:
        for found in finder.find(heading):
            counts[found.entity]["heading"] += 1
    for work in paper.citations:
        if work.entity is not None:
            counts[work.entity]["cited"] += 1
    return [place for own in places for place in own[:: 1 + len(own) // _MOST_PLACES]]


def _kind_of(part: Part, passage: Passage, first_section: tuple[str, ...] | None) -> str:
    if is_related_work(part):
        return "related"
    if passage.kind == "caption":
        return "caption"
    return "introduction" if passage.headings[:1] == first_section else "text"


def _count_in_tables(paper: Extraction, body: Body, finder: NameFinder, counts: list[Counter[str]]) -> None:
    with_results = {result.cell.table for result in paper.results if result.cell}
    for index, table in enumerate(body.tables):
        for found in finder.find(table.caption):
            counts[found.entity]["table caption" if index in with_results else "caption"] += 1
        rows_of_numbers = {cell.row for cell in table.cells if _NUMBER.match(cell.text)}
        for cell in table.cells:
            kind = "row header" if cell.row in rows_of_numbers else "column header"
            for found in finder.find(cell.text):
                counts[found.entity][kind if index in with_results else "other table"] += 1
    for result in paper.results:
        subject = "own result" if result.own else "rival result"
        for kind, entity in ((subject, result.subject), ("result on", result.on), ("result in", result.metric)):
            if result.cell and entity is not None:
                counts[entity][kind] += 1


def _of_counts(counts: Counter[str]) -> list[float]:
    return [math.log1p(min(counts[kind], _MOST_PLACES)) for kind in _COUNTED]


def _of_network(entity: Entity, paper: Extraction) -> list[float]:
    """Its type, and its roles so far: from the abstract, from the body's text and from tables."""
    roles = np.zeros((3, len(ROLES)))
    for role in entity.roles:
        source = 2 if role.cell else int(paper.sentences[role.sentence][0] >= paper.abstract_end)
        roles[source, ROLES.index(role.name)] = role.confidence
    first = paper.part_at(entity.mentions[0].start)
    return [
        *(entity.type == name for name in ENTITY_TYPES),
        *roles.ravel(),
        entity.confidence,
        entity.main,
        entity.main_confidence,
        first is paper.parts[0],
        first.table is not None,
    ]


def _of_name(entity: Entity, mains: list[set[str]]) -> list[float]:
    name = min(entity.forms, key=len)
    words = set(name_words(name))
    return [
        name.islower(),
        name[1:] != name[1:].lower(),
        "+" in name,
        math.log(len(name_key(name)) + 1),
        math.log(len(name.split()) + 1),
        any(main < words for main in mains),
        any(main & words for main in mains),
    ]


def _contexts(paper: Extraction, places: list[Occurrence]) -> csr_array:
    """For each place: its sentence's words, its headings' words, and the words just before and after it."""

    @cache
    def of_sentence(index: int) -> Ints:
        return rows("sentence", stems(paper.sentence(index)))

    @cache
    def of_section(section: str | None) -> Ints:
        return rows("heading", stems(section or ""))

    def beside(place: Occurrence) -> Ints:
        start, end = paper.sentences[paper.sentence_at(place.start)]
        before = stems(paper.text[max(start, place.start - _NEAR) : place.start])[-3:]
        after = stems(paper.text[place.end : min(end, place.end + _NEAR)])[:2]
        return np.concatenate([rows("before", before), rows("after", after)])

    sentences = bags([of_sentence(paper.sentence_at(place.start)) for place in places])
    sections = bags([of_section(paper.part_at(place.start).section) for place in places])
    return sentences + sections + bags([beside(place) for place in places])
