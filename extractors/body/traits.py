"""What the judge of roles knows of each entity of a whole paper. Training builds it in the same way."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from paperatlas.document import Body, Passage
from paperatlas.extractors.body.company import Group, lined_together, listed_together, of_company
from paperatlas.extractors.body.hashing import bags, rows, stems
from paperatlas.extractors.body.in_tables import InCells, names_in_cells, of_results, words_in_tables
from paperatlas.extractors.body.layout import is_related_work
from paperatlas.extractors.body.occurrences import NameFinder, Occurrence
from paperatlas.extractors.segmenting import Floats, Ints
from paperatlas.extractors.tables.lexicon import LEXICON_KINDS, key_of, load_lexicon
from paperatlas.extractors.tables.tagger import MODEL as TABLE_MODEL
from paperatlas.names import name_key, name_words
from paperatlas.records import ENTITY_TYPES, ROLES, Entity, Extraction, Part

#: How many characters on each side of a name count as its neighbourhood.
_NEAR = 30
#: Of a name that stands in the text more often, only so many places are looked at, evenly spread.
_MOST_PLACES = 24
_NUMBER = re.compile(r"\W*\d")
#: What follows a surname in a citation.
_AFTER_AUTHOR = re.compile(r" et al\b|,? \(?(?:19|20)\d\d[a-z]?[);]| (?:and|&) [A-Z][a-z]+,? \(?(?:19|20)\d\d")
_COUNTED = (
    *("text", "introduction", "related", "caption", "heading", "cited", "title", "author"),
    *("row header", "column header", "table caption", "other table", "whole cell"),
    *("own result", "rival result", "result on", "result in"),
)


@dataclass(frozen=True, slots=True)
class Traits:
    """`places` are the entities' occurrences in the running text, related work aside."""

    numbers: Floats  # [entity, trait]
    names: csr_array  # [entity, hashed word]: those of its name, and those around it in tables
    places: list[Occurrence]
    contexts: csr_array  # [place, hashed word]

    def words(self) -> csr_array:
        """[entity, hashed word]: `names`, and the mean of its places' contexts."""
        owners = np.array([place.entity for place in self.places], dtype=np.int64)
        shares = 1 / np.bincount(owners, minlength=1)[owners]
        mean = csr_array((shares, (owners, np.arange(len(owners)))), shape=(len(self.numbers), len(owners)))
        return self.names + mean @ self.contexts


def traits_of(paper: Extraction, body: Body, title: str) -> Traits:
    finder = NameFinder(paper.entities)
    counts: list[Counter[str]] = [Counter() for _ in paper.entities]
    places, lists = _count_in_text(paper, body, finder, counts)
    in_cells = names_in_cells(body, finder)
    lines = _count_in_tables(paper, body, finder, in_cells, counts)
    for found in finder.find(title):
        counts[found.entity]["title"] += 1
    mains = [set(name_words(form)) for entity in paper.entities if entity.main for form in entity.forms]
    has_results = any(result.cell for result in paper.results)
    own = [
        [has_results, bool(mains), *_of_counts(counted), *_of_network(entity, paper), *_of_name(entity, mains)]
        for entity, counted in zip(paper.entities, counts, strict=True)
    ]
    known = np.array([_of_lexicon(entity) for entity in paper.entities])
    signs = np.hstack([known > 0, list(map(_signs, paper.entities, counts))])
    company = (of_company(groups, signs) for groups in (lists, lines, _kin(paper)))
    numbers = np.hstack([own, known, *company, of_results(paper)], dtype=np.float32)
    names = [rows("name", name_words(" ".join(entity.forms))) for entity in paper.entities]
    around = words_in_tables(body, in_cells, len(paper.entities))
    return Traits(numbers, bags(names) + around, places, _contexts(paper, places))


def _count_in_text(
    paper: Extraction, body: Body, finder: NameFinder, counts: list[Counter[str]]
) -> tuple[list[Occurrence], list[Group]]:
    """Returns the places that are looked at, and the lists of names."""
    lists: list[Group] = []
    places: list[list[Occurrence]] = [[] for _ in counts]
    first_section = next((passage.headings[:1] for passage in body.passages if passage.headings), None)
    for part in paper.parts:
        if part.passage is None:
            continue
        kind = _kind_of(part, body.passages[part.passage], first_section)
        in_passage = list(finder.find(paper.text, part.start, part.end))
        for found in in_passage:
            counts[found.entity][kind] += 1
            counts[found.entity]["author"] += bool(_AFTER_AUTHOR.match(paper.text, found.end))
            if kind != "related":
                places[found.entity].append(found)
        if kind != "related":
            lists += listed_together(paper.text, in_passage)
    for heading in {heading for passage in body.passages for heading in passage.headings}:
        for found in finder.find(heading):
            counts[found.entity]["heading"] += 1
    for work in paper.citations:
        if work.entity is not None:
            counts[work.entity]["cited"] += 1
    return [place for own in places for place in own[:: 1 + len(own) // _MOST_PLACES]], lists


def _kind_of(part: Part, passage: Passage, first_section: tuple[str, ...] | None) -> str:
    if is_related_work(part):
        return "related"
    if passage.kind == "caption":
        return "caption"
    return "introduction" if passage.headings[:1] == first_section else "text"


def _count_in_tables(
    paper: Extraction, body: Body, finder: NameFinder, in_cells: InCells, counts: list[Counter[str]]
) -> list[Group]:
    """Returns the names of each row and of each column."""
    lines: list[Group] = []
    with_results = {result.cell.table for result in paper.results if result.cell}
    for index, table in enumerate(body.tables):
        for found in finder.find(table.caption):
            counts[found.entity]["table caption" if index in with_results else "caption"] += 1
        rows_of_numbers = {cell.row for cell in table.cells if _NUMBER.match(cell.text)}
        for cell, found in in_cells[index]:
            kind = "row header" if cell.row in rows_of_numbers else "column header"
            counts[found.entity][kind if index in with_results else "other table"] += 1
            counts[found.entity]["whole cell"] += found.end - found.start == len(cell.text)
            counts[found.entity]["author"] += bool(_AFTER_AUTHOR.match(cell.text, found.end))
        lines += lined_together((cell.row, cell.column, found.entity) for cell, found in in_cells[index])
    for result in paper.results:
        subject = "own result" if result.own else "rival result"
        for kind, entity in ((subject, result.subject), ("result on", result.on), ("result in", result.metric)):
            if result.cell and entity is not None:
                counts[entity][kind] += 1
    return lines


def _kin(paper: Extraction) -> Iterable[Group]:
    """The entities whose names start with one word, as the sizes and variants of a model do."""
    by_word: dict[tuple[str, ...], Group] = defaultdict(set)
    for index, entity in enumerate(paper.entities):
        by_word[name_words(min(entity.forms, key=len))[:1]].add(index)
    return by_word.values()


def _signs(entity: Entity, counts: Counter[str]) -> list[float]:
    """What an entity tells of the others that it stands with."""
    roles = {role.name: role.confidence for role in entity.roles}
    return [
        entity.main,
        *(counts[kind] > 0 for kind in ("cited", "own result", "rival result", "result on", "result in")),
        *(roles.get(name, 0) for name in ("evaluated_on", "compares", "outperforms", "uses", "proposes")),
    ]


def _of_lexicon(entity: Entity) -> list[float]:
    """How often other papers use the name for a method, for data and for a metric."""
    lexicon = load_lexicon(TABLE_MODEL)
    counts = max((lexicon.get(key_of(form), [0] * len(LEXICON_KINDS)) for form in entity.forms), key=sum)
    # One use may be this paper's own, if the table model was trained on it.
    return [math.log(max(counts[LEXICON_KINDS.index(kind)], 1)) for kind in ("method", "data", "metric")]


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
        bool(re.search(r"\d[BM]\b", name, re.IGNORECASE)),
        name.istitle() and name.isalpha(),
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
