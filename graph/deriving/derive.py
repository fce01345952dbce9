"""Bring graph.sqlite into step with the store. All papers are linked anew; only the rows that differ are written."""

import gc
import json
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace
from hashlib import blake2b
from json.encoder import encode_basestring
from pathlib import Path

from paperatlas.codec import compact
from paperatlas.files import replacing
from paperatlas.graph.deriving.citations import Citations
from paperatlas.graph.deriving.edges import Statements
from paperatlas.graph.deriving.joining import extraction_of
from paperatlas.graph.deriving.rows import write_paper
from paperatlas.graph.fixes.anchors import anchored
from paperatlas.graph.fixes.corrections import Correction
from paperatlas.graph.fixes.terms import Terms
from paperatlas.graph.linking.linker import Linked
from paperatlas.graph.linking.naming import namings
from paperatlas.graph.linking.rewriting import rewritten
from paperatlas.graph.linking.senses import Context
from paperatlas.graph.papers.grouping import Group, group_records
from paperatlas.graph.papers.versions import combined
from paperatlas.graph.storage import tables
from paperatlas.graph.storage.database import connect, create, digest, indexed_afterwards, transaction
from paperatlas.graph.storage.store import Store
from paperatlas.names import name_key, name_words
from paperatlas.records import Extraction


def derive(store: Store) -> None:
    """The caller holds the atlas's lock. Readers see the old graph until the new one is whole."""
    path = store.folder / tables.FILE
    meta = tables.meta_of(store.folder)
    if (meta.get("layout"), meta.get("atlas_id")) != (str(tables.LAYOUT), store.meta("atlas_id")):
        _start_anew(path, store.meta("atlas_id"))
    elif meta.get("revision") == store.meta("revision"):
        return
    with closing(connect(path)) as db, transaction(db), _no_collection():
        _Update(store, db).run()


def _start_anew(path: Path, atlas_id: str) -> None:
    for suffix in ("-wal", "-shm"):
        path.with_name(path.name + suffix).unlink(missing_ok=True)
    with replacing(path) as scratch:
        create(
            scratch, f"{tables.TABLES} INSERT INTO meta VALUES ('layout', {tables.LAYOUT}), ('atlas_id', '{atlas_id}')"
        )


@contextmanager
def _no_collection() -> Iterator[None]:
    """Linking makes millions of small objects and no cycles; looking for cycles would double its time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


class _Update:
    def __init__(self, store: Store, db: sqlite3.Connection) -> None:
        self._store, self._db = store, db
        self._corrections = {number: Correction.load(data) for number, data in store.corrections().items()}
        self._terms = Terms(self._corrections.values())
        self._versions = store.versions()
        # These and the papers' signatures settle all that the graph holds.
        self._fingerprint = blake2b(repr([tables.LAYOUT, *self._corrections.values()]).encode(), digest_size=10)

    def run(self) -> None:
        groups = group_records(self._store, self._db)
        contexts, lines = self._namings(groups)
        with self._remembered_rewrites() as rewrite:
            linked = Linked(contexts, lines, anchored(self._corrections, self._store, self._db, groups), rewrite)
        (filled,) = self._db.execute("SELECT EXISTS (SELECT * FROM paper)").fetchone()
        with nullcontext() if filled else indexed_afterwards(self._db):
            citations = Citations(self._store, self._db, groups)
            self._write_papers(groups, linked, citations)
            citations.write_references()
            self._write_entities(linked)
        meta = {
            "revision": self._store.meta("revision"),
            "fingerprint": self._fingerprint.hexdigest(),
            "idle_corrections": compact(linked.idle),
        }
        self._db.executemany("INSERT OR REPLACE INTO meta VALUES (?, ?)", meta.items())

    @contextmanager
    def _remembered_rewrites(self) -> Iterator[Callable[[str], str]]:
        known, new = dict(self._db.execute("SELECT form, keys FROM rewrite")), dict[str, str]()
        yield lambda form: known.get(form) or new.setdefault(form, rewritten(form))
        self._db.executemany("INSERT INTO rewrite VALUES (?, ?)", new.items())

    def _version(self, group: Group) -> str:
        return "+".join(self._versions[record.text_key] for record in group.texts) + self._terms.version

    def _extraction(self, group: Group) -> Extraction:
        return self._terms.added_to(extraction_of(self._store, group))

    def _namings(self, groups: list[Group]) -> tuple[list[Context], list[list[str]]]:
        """Each paper's context and dumped namings, worked out only for the texts that are new."""
        cached = {key: rest for key, *rest in self._db.execute("SELECT text_key, version, names, topic FROM naming")}
        gone = cached.keys() - {group.text_key for group in groups}
        self._db.executemany("DELETE FROM naming WHERE text_key = ?", [[key] for key in gone])
        contexts, lines = [], []
        for group in groups:
            version, names, topic = cached.get(group.text_key, ("", "", ""))
            if version != self._version(group):
                names, topic = self._cache_naming(group)
            year = next((record.year for record in group.records if record.year), None)
            contexts.append(Context(group.id, year, topic))
            lines.append(list(map(sys.intern, names.split("\n"))) if names else [])
        return contexts, lines

    def _cache_naming(self, group: Group) -> tuple[str, str]:
        found = list(namings(self._extraction(group)))
        lines = list(dict.fromkeys(naming.dump() for _, naming in found))
        slots = compact([[entity, lines.index(naming.dump())] for entity, naming in found])
        words = {word for _, naming in found for form in naming.forms for word in name_words(form) if len(word) > 2}
        names, topic = "\n".join(lines), " ".join(sorted(words))
        row = [group.text_key, self._version(group), names, topic, slots]
        self._db.execute("INSERT OR REPLACE INTO naming VALUES (?, ?, ?, ?, ?)", row)
        return names, topic

    def _write_papers(self, groups: list[Group], linked: Linked, citations: Citations) -> None:
        before = dict(self._db.execute("SELECT id, signature FROM paper"))
        touched = {end for edge in linked.dropped for end in (edge[0], edge[2], edge[3])} - {""}
        drops = str(sorted(linked.dropped))
        changed = []
        for number, group in enumerate(groups):
            ids, ties = linked.ids[number], sorted(linked.ties.get(number, ()))
            parts = [group.id, self._version(group), *(r.key for r in group.records), *ids, str(ties)]
            parts += citations.cited_by(group)
            if touched and not touched.isdisjoint([group.id, *ids]):
                parts.append(drops)
            signature = digest("\n".join(parts))
            self._fingerprint.update(signature.encode())
            if before.get(group.id) == signature:
                del before[group.id]
            else:
                changed.append((group, signature, ids, ties))
        self._db.executemany("DELETE FROM paper WHERE id = ?", [[id] for id in before])
        for group, signature, ids, ties in sorted(changed, key=lambda paper: paper[0].id):
            catalogued = sum(not record.whole for record in group.records)
            paper = combined([self._store.paper(record.key) for record in group.records], catalogued)
            if (text := group.texts[-1]).whole:
                paper = replace(paper, body=self._store.whole_paper(text.key).body)
            write_paper(self._db, paper, signature, self._stated(group, ids, ties, linked), citations.cited_by(group))

    def _stated(self, group: Group, ids: list[str], ties: list[tuple[str, str]], linked: Linked) -> Statements:
        extraction = self._extraction(group)
        (slots,) = self._db.execute("SELECT slots FROM naming WHERE text_key = ?", [group.text_key]).fetchone()
        by_entity: list[list[str]] = [[] for _ in extraction.entities]
        for entity, slot in json.loads(slots):
            by_entity[entity] += [ids[slot]] if ids[slot] else []
        return Statements(group.id, extraction, by_entity, ties, linked.dropped)

    def _write_entities(self, linked: Linked) -> None:
        before = {row[0]: row for row in self._db.execute("SELECT * FROM entity")}
        changed = []
        for id, label, name, aliases, papers in linked.entities():
            row = (id, label, name, f"[{','.join(map(encode_basestring, aliases))}]", papers)
            if before.get(id) == row:
                del before[id]
            else:
                changed.append((row, aliases))
        self._db.executemany("DELETE FROM entity WHERE id = ?", [[id] for id in before])
        self._db.executemany("DELETE FROM alias WHERE entity = ?", [[id] for id in before])
        self._db.executemany("INSERT INTO entity VALUES (?, ?, ?, ?, ?)", sorted(row for row, _ in changed))
        keys = {(name_key(alias), row[0]) for row, aliases in changed for alias in aliases}
        self._db.executemany("INSERT INTO alias VALUES (?, ?)", sorted(keys))
