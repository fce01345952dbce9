"""Bring graph.sqlite into step with the store. Only the papers that a change reaches are read and written again."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import closing, nullcontext
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from paperatlas.codec import compact
from paperatlas.files import replacing
from paperatlas.graph.deriving.amended import amend
from paperatlas.graph.deriving.edges import Statements
from paperatlas.graph.deriving.joining import extraction_of
from paperatlas.graph.deriving.renaming import rename
from paperatlas.graph.deriving.rows import write_paper
from paperatlas.graph.fixes.anchors import anchored
from paperatlas.graph.fixes.corrections import Correction
from paperatlas.graph.fixes.parting import idle_partings, parted_pairs
from paperatlas.graph.fixes.terms import Terms
from paperatlas.graph.linking.linker import DroppedEdge, Linker
from paperatlas.graph.linking.meanings import Context
from paperatlas.graph.linking.papers import Named
from paperatlas.graph.linking.prior import prior
from paperatlas.graph.linking.shelves import Drawer
from paperatlas.graph.papers.grouping import Group, group_of, regroup
from paperatlas.graph.papers.versions import combined
from paperatlas.graph.storage import former, tables
from paperatlas.graph.storage.database import connect, create, digest, indexed_afterwards, transaction
from paperatlas.graph.storage.store import Store
from paperatlas.records import Extraction, Paper

if TYPE_CHECKING:
    from paperatlas.graph.deriving.citations import Citations


def derive(store: Store) -> None:
    """The caller holds the atlas's lock. Readers see the old graph until the new one is whole."""
    path = store.folder / tables.FILE
    meta = tables.meta_of(store.folder)
    ours = meta.get("atlas_id") == store.meta("atlas_id")
    if not ours or meta.get("layout") != str(tables.LAYOUT):
        if ours:
            former.keep_all(store, path)
        _start_anew(path, store.meta("atlas_id"))
    elif meta.get("revision") == store.meta("revision"):
        return
    with closing(connect(path)) as db, transaction(db):
        _Update(store, db).run()


def _start_anew(path: Path, atlas_id: str) -> None:
    for suffix in ("-wal", "-shm"):
        path.with_name(path.name + suffix).unlink(missing_ok=True)
    with replacing(path) as scratch:
        create(
            scratch, f"{tables.TABLES} INSERT INTO meta VALUES ('layout', {tables.LAYOUT}), ('atlas_id', '{atlas_id}')"
        )


class _Update:
    def __init__(self, store: Store, db: sqlite3.Connection) -> None:
        self._store, self._db = store, db
        self._meta = dict(db.execute("SELECT key, value FROM meta"))
        self._corrections = {number: Correction.load(data) for number, data in store.corrections().items()}
        self._terms = Terms.of(self._corrections.values())
        self._linker = Linker(db)
        #: For each whole paper, the id of each work in its bibliography.
        self._cited = Drawer(db, "cited", list[str])
        #: The exclusive or of the papers' digests. It and the corrections settle all that the graph holds.
        self._checksum = int(self._meta.get("checksum", 0))

    def run(self) -> None:
        store, db, linker = self._store, self._db, self._linker
        parted = parted_pairs(self._corrections.values())
        reparted = parted ^ set(map(tuple, json.loads(self._meta.get("parted", "[]"))))
        regrouped = regroup(store, db, parted, {profile for pair in reparted for profile in pair})
        for id in sorted(regrouped | self._terms.papers_changed(db, json.loads(self._meta.get("terms", "{}")))):
            self._read(id)
        linker.settle(anchored(self._corrections, store, db))
        former.keep(store, db, linker.entities.gone(), all_again="revision" not in self._meta)
        rename(db, linker.entities.new_ids())
        dropped_before = set(map(tuple, json.loads(self._meta.get("dropped", "[]"))))
        redropped = linker.dropped ^ dropped_before
        papers = linker.touched | self._papers_stating(redropped)
        # Any change may reorder a paper's amendments, so each paper that has or had some is looked at again.
        amended = {amendment.paper for amendment in linker.amendments}
        papers |= amended.union(json.loads(self._meta.get("amended", "[]")))
        recite = self._may_cite() and (regrouped or any(kind == "CITES" for _, kind, _, _ in redropped))
        if recite:
            papers |= {id for id in {*regrouped, *self._citations.citing} if self._note_cited(id)}
        with nullcontext() if "revision" in self._meta else indexed_afterwards(db, "link", "result", "paper"):
            for id in sorted(papers):
                self._write(id)
        if recite:
            self._citations.write_references()
        meta = {
            "revision": store.meta("revision"),
            "checksum": str(self._checksum),
            "fingerprint": digest(repr([tables.LAYOUT, self._checksum, *self._corrections.values()])),
            "idle_corrections": compact(sorted([*linker.idle, *idle_partings(self._corrections, db)])),
            "parted": compact(sorted(parted)),
            "amended": compact(sorted(amended)),
            "terms": compact(self._terms.labels),
            "dropped": compact(sorted(linker.dropped)),
        }
        db.executemany("INSERT OR REPLACE INTO meta VALUES (?, ?)", meta.items())

    def _read(self, id: str) -> None:
        if not (group := group_of(self._db, id)):
            return self._linker.put(id, None, None)
        paper, extraction = self._paper(group), self._extraction(group)
        titles = [reference.title for reference in paper.body.references] if paper.body else []
        context = Context(paper.title, paper.year, prior().topic(extraction.text[: extraction.abstract_end]))
        self._linker.put(id, Named.of(extraction, titles), context)

    def _paper(self, group: Group) -> Paper:
        catalogued = sum(not record.whole for record in group.records)
        paper = combined([self._store.paper(record.key) for record in group.records], catalogued)
        text = group.texts[-1]
        return replace(paper, body=self._store.whole_paper(text.key).body) if text.whole else paper

    def _extraction(self, group: Group) -> Extraction:
        return self._terms.added_to(extraction_of(self._store, group))

    def _papers_stating(self, edges: Iterable[DroppedEdge]) -> set[str]:
        """At least those that state one of these edges, or would if it were not dropped."""
        id_of = self._linker.entities.id_of
        query = """
            SELECT id FROM paper WHERE id = ?1 UNION SELECT paper FROM link WHERE target = ?1 AND source = paper"""
        return {id for source, _, _, _ in edges for (id,) in self._db.execute(query, [id_of(source)])}

    def _may_cite(self) -> bool:
        query = "SELECT EXISTS (SELECT * FROM record WHERE body_rank NOT NULL) OR EXISTS (SELECT * FROM body)"
        return bool(self._db.execute(query).fetchone()[0])

    @cached_property
    def _citations(self) -> "Citations":
        from paperatlas.graph.deriving.citations import Citations

        return Citations(self._store, self._db)

    def _note_cited(self, id: str) -> bool:
        return self._cited.put(id, self._citations.cited_by(id))

    def _write(self, id: str) -> None:
        before = self._db.execute("SELECT statements FROM paper WHERE id = ?", [id]).fetchone()
        if not (group := group_of(self._db, id)):
            return self._delete(id, before)
        extraction, tags, cited = self._extraction(group), self._linker.tags(id), self._cited.get(id) or []
        by_entity = [tags[index] for index in range(len(extraction.entities))]
        stated = Statements(id, extraction, by_entity, self._linker.families.ties(id), self._linker.dropped)
        amend(stated, [amendment for amendment in self._linker.amendments if amendment.paper == id], cited)
        sources = [(record.key, record.version) for record in group.records]
        citing = [(work, stated.is_dropped(id, "CITES", work)) for work in cited]
        statements = digest(compact([id, sources, by_entity, stated.mentions, stated.summary(), citing]))
        if before != (statements,):
            self._delete(id, before)
            self._checksum ^= int(statements, 16)
            stated.identify(self._linker.entities.id_of)
            write_paper(self._db, self._paper(group), statements, stated, cited)

    def _delete(self, id: str, statements: tuple[str] | None) -> None:
        if statements:
            self._db.execute("DELETE FROM paper WHERE id = ?", [id])
            self._checksum ^= int(statements[0], 16)
