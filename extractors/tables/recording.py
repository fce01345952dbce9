"""Add a paper's tables to its extraction: their text, and the entities, roles, results and citations in them."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby

from paperatlas.document import Cell, PageStart, Table, section_name
from paperatlas.extractors.segmenting import WORD
from paperatlas.extractors.tables.abbreviations import spelled_out
from paperatlas.extractors.tables.claims import Claim
from paperatlas.extractors.tables.lexicon import load_lexicon, usual_kind
from paperatlas.extractors.tables.subjects import subject_of
from paperatlas.extractors.tables.tagger import MODEL
from paperatlas.extractors.tables.terms import Term
from paperatlas.names import name_key
from paperatlas.records import CellPlace, CitedWork, Entity, Extraction, Mention, Paper, Part, Result, Role

#: For each kind of term, the types of entity that it can be. A new entity gets the first.
_TYPES = {
    "method": ("Method",),
    "data": ("Benchmark", "Dataset"),
    "task": ("Task", "Benchmark", "Dataset"),
    "metric": ("Metric",),
}
#: The mark of a note on a name, as in "ElmNet^a", or a plus that joins it to nothing.
_NO_PART_OF_NAME = re.compile(r"(?<=.)\^\w\w?$|^\+ (?=.)|(?<=.) \+$")
_CELL_SEPARATOR = " | "


def with_tables(found: Extraction, paper: Paper, claims: list[list[Claim]]) -> Extraction:
    """`claims` has a list for each table. Times, speeds and memory are no results. A table with none is left out."""
    recorder = _Recorder(found, paper)
    for index, table in enumerate(paper.body.tables if paper.body else ()):
        if scores := [claim for claim in claims[index] if not claim.is_cost]:
            recorder.add_table(index, table, scores)
    return recorder.extraction()


class _Recorder:
    def __init__(self, found: Extraction, paper: Paper) -> None:
        self._found = found
        self._text, self._sentences, self._parts = found.text, list(found.sentences), list(found.parts)
        self._entities, self._results = list(found.entities), list(found.results)
        self._citations, self._lexicon = list(found.citations), load_lexicon(MODEL)
        self._running_text = " ".join(
            [paper.abstract, *(one.text for one in (paper.body.passages if paper.body else ()))]
        )
        self._word_counts = Counter(WORD.findall(self._running_text))
        self._in_tables: set[int] = set()
        self._known: dict[tuple[str, str], int] = {}
        for index, entity in enumerate(found.entities):
            for form in entity.forms:
                self._known.setdefault((entity.type, name_key(form)), index)
        #: Of the table in hand: where each cell's text starts (the caption's under None), and each term's entity.
        self._starts: dict[Cell | None, int] = {}
        self._named: dict[Term, int] = {}

    def extraction(self) -> Extraction:
        return replace(
            self._found,
            text=self._text,
            sentences=tuple(self._sentences),
            parts=tuple(self._parts),
            entities=tuple(self._entities),
            results=tuple(self._results),
            citations=tuple(self._citations),
        )

    def add_table(self, index: int, table: Table, claims: list[Claim]) -> None:
        caption = len(self._sentences)
        self._named = {}
        row_sentences = self._add_text(index, table)
        for claim in claims:
            self._add_claim(claim, index, caption, in_percent="(%)" in table.caption)
        cited_names = {term.cell: entity for term, entity in reversed(self._named.items())}
        for cell in table.cells:
            for citation in cell.citations:
                self._citations.append(CitedWork(citation.reference, row_sentences[cell.row], cited_names.get(cell)))

    def _add_text(self, index: int, table: Table) -> dict[int, int]:
        """Returns the number of each row's sentence."""
        start = len(self._text) + 1
        head = f"{table.label}: " if table.label and table.caption else table.label or "Table"
        self._starts = {None: start + len(head)}
        self._add_sentence(head + table.caption)
        row_sentences = {}
        for row, group in groupby(table.cells, lambda cell: cell.row):
            cells, at = list(group), len(self._text) + 1
            for cell in cells:
                self._starts[cell] = at
                at += len(cell.text) + len(_CELL_SEPARATOR)
            row_sentences[row] = len(self._sentences)
            self._add_sentence(_CELL_SEPARATOR.join(cell.text for cell in cells))
        pages = (PageStart(0, table.page),) if table.page else ()
        section = section_name(table.headings)
        self._parts.append(
            Part(
                start=start,
                end=len(self._text),
                section=section,
                pages=pages,
                table=index,
                label=table.label or "Table",
            )
        )
        return row_sentences

    def _add_sentence(self, text: str) -> None:
        start = len(self._text) + 1
        self._text += "\n" + text
        self._sentences.append((start, len(self._text)))

    def _add_claim(self, claim: Claim, table: int, caption: int, in_percent: bool) -> None:
        cell, value = claim.cell, claim.value
        place = CellPlace(table, cell.row, cell.column, cell.text, claim.row_header, claim.column_header)
        whose = subject_of(claim, self._found, self._word_counts)

        def entity(term: Term | None, role: str | None) -> int | None:
            if term is None:
                return None
            stated = Role(role, caption, round(term.confidence * claim.confidence, 3), place) if role else None
            return self._entity(term, stated)

        subject = entity(whose.name, None if whose.own else "compares") if whose.name else whose.entity
        on = entity(claim.on, "evaluated_on" if claim.on and claim.on.kind == "data" else None)
        level = "score" if whose.own else "base"
        self._results.append(
            Result(
                text=claim.printed,
                value=value.value,
                unit=value.unit or ("%" if in_percent or "%" in claim.column_header else ""),
                kind="gain" if claim.printed.startswith("+") and whose.own else level,
                metric=entity(claim.metric, "measured_by"),
                on=on,
                subject=subject,
                mention=self._mention(cell, value.start, value.end),
                sentence=caption,
                confidence=round(claim.trust, 3),
                cell=place,
                settings=tuple(dict.fromkeys((*whose.settings, *claim.settings))),
                error=value.error,
                better=claim.better,
                described_as=whose.description,
            )
        )

    def _mention(self, cell: Cell | None, start: int, end: int) -> Mention:
        return Mention(self._starts[cell] + start, self._starts[cell] + end, start, end)

    def _entity(self, term: Term, role: Role | None) -> int:
        """The entity that a term names, made if it is new, with the term's mention and its role."""
        if term in self._named:
            return self._named[term]
        name = self._full_name(term)
        index = self._index_of(name, term.kind)
        mentions = (self._mention(term.cell, term.start, term.end),) if term.end else ()
        if index is None:
            index, type = len(self._entities), _TYPES[term.kind][0]
            self._known[type, name_key(name)] = index
            mentions = mentions or (self._first_mention(name),)
            self._entities.append(Entity(type, (name,), False, (), (), round(term.confidence, 3), 0.0))
        entity = self._entities[index]
        if index not in self._in_tables:
            # A result is named by its entities' first forms, which should be those that its table prints.
            self._in_tables.add(index)
            entity = replace(entity, forms=tuple(sorted(entity.forms, key=lambda one: name_key(one) != name_key(name))))
        roles = entity.roles
        if (
            role
            and not (entity.main and role.name == "compares")
            and not any(self._is_surer(one, role) for one in roles)
        ):
            roles = (*(one for one in roles if one.name != role.name), role)
        self._entities[index] = replace(entity, roles=roles, mentions=entity.mentions + mentions)
        self._named[term] = index
        return index

    def _index_of(self, name: str, kind: str) -> int | None:
        keys = ((type, name_key(name)) for type in _TYPES[kind])
        return next((self._known[key] for key in keys if key in self._known), None)

    def _full_name(self, term: Term) -> str:
        """A name as the running text has it: without a note's mark, and spelled out if a header cuts it short."""
        is_whole = term.kind == "metric" or term.text in self._running_text
        printed = term.text if is_whole else _NO_PART_OF_NAME.sub("", term.text)
        if term.kind not in ("data", "metric") or self._index_of(printed, term.kind) is not None:
            return printed

        def is_name(name: str) -> bool:
            return self._index_of(name, term.kind) is not None or usual_kind(name, self._lexicon) == term.kind

        return spelled_out(printed, self._running_text, is_name) or printed

    def _is_surer(self, held: Role, new: Role) -> bool:
        """The abstract's word stands, and so does the first table's. A table outweighs the body's running text."""
        in_abstract = self._sentences[held.sentence][0] < self._found.abstract_end
        return held.name == new.name and (
            in_abstract or (held.cell is not None and held.confidence >= new.confidence - 0.1)
        )

    def _first_mention(self, name: str) -> Mention:
        """Of a name that fills a gap: its first place in the paper so far, or else the table's caption."""
        start = self._text.find(name)
        if start < 0:
            return self._mention(None, 0, 0)
        origin = max(part.start for part in self._parts if part.start <= start)
        return Mention(start, start + len(name), start - origin, start - origin + len(name))
