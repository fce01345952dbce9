"""From today's nodes to the lasting things of a correction, and back to the ids of another day or atlas."""

import sqlite3
from collections.abc import Mapping
from dataclasses import replace

from paperatlas.errors import AtlasError
from paperatlas.graph.deriving.edges import cells_alike, result_id
from paperatlas.graph.deriving.joining import extraction_of
from paperatlas.graph.fixes.corrections import GONE, Correction, Thing
from paperatlas.graph.linked import Graph
from paperatlas.graph.papers.duplicates import title_mark
from paperatlas.graph.papers.grouping import group_of
from paperatlas.graph.reading.bodies import whole_text
from paperatlas.graph.schema import Node
from paperatlas.graph.storage.store import Store
from paperatlas.names import name_key
from paperatlas.records import Extraction, Result
from paperatlas.text import printable


def thing_for(graph: Graph, node: Node, paper: str = "") -> Thing:
    """An entity's paper is the one given, or the one that proposes it, or else the one that names it most surely.

    A cited paper's is the one that cites it.
    """
    if node.label == "Reference":
        raise AtlasError(f"{node.id} is a cited work that the atlas lacks, and takes no corrections")
    if node.label == "Paper":
        return Thing(node.id, "Paper", "" if paper == node.id else paper)
    order = "start < 0, paper != ?, type != 'PROPOSES', -confidence, paper"
    query = f"SELECT paper, cell FROM link WHERE target = ? AND source = paper ORDER BY {order} LIMIT 1"
    paper, cell = graph.sql(query, [node.id, paper]).fetchone()
    _, text, mentions, _ = whole_text(graph, paper)
    spans = [(start, end) for start, end, id in mentions if id == node.id]
    name = printable(node.caption)
    if node.label == "Result" and cell:
        (skip,) = graph.sql("SELECT repeat FROM result WHERE id = ?", [node.id]).fetchone()
        return Thing(name, "Result", paper, cell, skip)
    if node.label == "Result":
        printed = text[slice(*spans[0])]  # its value may have been corrected since
        return Thing(printable(printed), "Result", paper, skip=text.count(printed, 0, spans[0][0]))
    forms = [text[start:end] for start, end in spans]
    written = "" if name_key(name) in map(name_key, forms) else max(forms, key=len, default="")
    return Thing(name, node.label, paper, written)


def with_titles(store: Store, graph: Graph, correction: Correction) -> Correction:
    """The correction, with the title that its source gives to each of its papers."""
    titles: dict[str, str] = {}
    for paper in sorted(_papers_of(correction)):
        keys = graph.sql("SELECT key FROM record WHERE paper = ? ORDER BY fullness, key", [paper]).fetchall()
        titles.update((paper, title) for (key,) in keys if (title := store.paper(key).title))
    return replace(correction, titles=tuple(titles.items()))


def _papers_of(correction: Correction) -> set[str]:
    named = (thing.name for thing in correction.things if thing.label == "Paper")
    return {*correction.papers, *(thing.paper for thing in correction.things), *named} - {""}


def anchored(corrections: Mapping[int, Correction], store: Store, db: sqlite3.Connection) -> dict[int, Correction]:
    """The corrections with the ids that their papers and results have now. One that is gone has `GONE` for its id."""
    finder = _Finder(store, db)
    return {number: finder.anchor(correction) for number, correction in corrections.items()}


class _Finder:
    def __init__(self, store: Store, db: sqlite3.Connection) -> None:
        self._store, self._db = store, db

    def _papers(self, condition: str, *values: str | int) -> set[str]:
        return {paper for (paper,) in self._db.execute(f"SELECT paper FROM record WHERE {condition}", values)}

    def anchor(self, correction: Correction) -> Correction:
        titles = dict(correction.titles)
        now = {id: self._paper(id, titles.get(id, "")) for id in _papers_of(correction)}
        things = tuple(self._thing(thing, now) for thing in correction.things)
        return replace(correction, things=things, papers=tuple(now[id] for id in correction.papers))

    def _paper(self, id: str, title: str) -> str:
        exact = self._papers("paper = ?", id)
        by_id = exact | self._papers("own_id IN (?1, ?2) OR default_id IN (?1, ?2)", id, id.rpartition("~")[0] or id)
        marked = "profile IN (SELECT profile FROM mark WHERE mark = ?)"
        by_title = self._papers(marked, title_mark(title)) if title else set()
        if title and id.isdigit():  # a row number, which another file gives to another paper
            exact, by_id = exact & by_title, by_id & by_title
        choices = (exact & by_title, by_id & by_title, by_title, exact, by_id)
        return next((min(found) for found in choices if len(found) == 1), GONE)

    def _thing(self, thing: Thing, now: Mapping[str, str]) -> Thing:
        if thing.label == "Paper":
            return replace(thing, name=now[thing.name], paper=now.get(thing.paper, ""))
        thing = replace(thing, paper=now.get(thing.paper, ""))
        if thing.label != "Result":
            return thing
        group = group_of(self._db, thing.paper)
        result = _result_meant(thing, extraction_of(self._store, group)) if group else None
        return replace(thing, name=result_id(thing.paper, result) if result else GONE)


def _result_meant(thing: Thing, extraction: Extraction) -> Result | None:
    """A cell is known by its headers and text, and a figure in a sentence by how often its text stands before it."""
    if thing.written:
        alike = cells_alike(extraction).get(thing.written, [])
        return alike[thing.skip] if 0 <= thing.skip < len(alike) else None
    printed = (result for result in extraction.results if result.text == thing.name and not result.cell)
    return next((r for r in printed if extraction.text.count(r.text, 0, r.mention.start) == thing.skip), None)
