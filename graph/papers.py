"""Group the store's records into papers, and give each paper its id."""

import re
import sqlite3
from collections import Counter, defaultdict
from typing import NamedTuple

from paperatlas.graph.duplicates import HAS_ABSTRACT, Profile, fullness
from paperatlas.graph.store import Store, text_key
from paperatlas.records import ENTITY_TYPES

_OUR_ID = re.compile(rf"(?:paper|result|{'|'.join(ENTITY_TYPES).lower()}):|.*~[0-9a-f]{{8}}$", re.DOTALL)


class Record(NamedTuple):
    key: str
    own_id: str
    text_key: str
    fullness: int
    year: int | None


class Group(NamedTuple):
    """A paper: its records, the fullest first."""

    id: str
    records: list[Record]

    @property
    def text_key(self) -> str:
        return self.records[0].text_key


def group_records(store: Store, db: sqlite3.Connection) -> list[Group]:
    """The papers, in the order of their text's key. Only the records that are new to `db` are read and compared."""
    _note_changes(store, db)
    rows = db.execute("SELECT key, own_id, text_key, fullness, year FROM record")
    records = {row[0]: Record(*row) for row in rows}
    groups = _components(records, db.execute("SELECT a, b FROM twin").fetchall())
    groups.sort(key=lambda group: (group[0].text_key, group[0].key))
    wanted = [_wanted_id(group) for group in groups]
    taken = Counter(wanted)
    papers = [
        Group(id if taken[id] == 1 else f"{id}~{group[0].key[:8]}", group)
        for id, group in zip(wanted, groups, strict=True)
    ]
    before = dict(db.execute("SELECT key, paper FROM record"))
    moved = [(paper.id, r.key) for paper in papers for r in paper.records if before[r.key] != paper.id]
    db.executemany("UPDATE record SET paper = ? WHERE key = ?", moved)
    return papers


def default_id(text_key: str) -> str:
    """The id of a paper whose source gives none."""
    return f"paper:{text_key[:12]}"


def _wanted_id(group: list[Record]) -> str:
    own = next((record.own_id for record in group if record.own_id), "")
    return f"paper:{own}" if _OUR_ID.match(own) else own or default_id(group[0].text_key)


def _note_changes(store: Store, db: sqlite3.Connection) -> None:
    stored, known = store.record_keys(), {key for (key,) in db.execute("SELECT key FROM record")}
    if gone := known - stored:
        db.executemany("DELETE FROM record WHERE key = ?", [[key] for key in gone])
        db.execute("DELETE FROM mark WHERE record NOT IN (SELECT key FROM record)")
        db.execute("DELETE FROM twin WHERE a NOT IN (SELECT key FROM record) OR b NOT IN (SELECT key FROM record)")
    for key in sorted(stored - known):
        paper = store.paper(key)
        profile = Profile(paper)
        marks = list(profile.marks())
        alike = db.execute(f"SELECT DISTINCT record FROM mark WHERE mark IN ({','.join('?' * len(marks))})", marks)
        twins = [(key, other) for (other,) in alike.fetchall() if profile.same_paper(Profile(store.paper(other)))]
        db.executemany("INSERT INTO twin (a, b) VALUES (?, ?)", twins)
        db.executemany("INSERT INTO mark VALUES (?, ?)", [(mark, key) for mark in marks])
        row = [key, paper.id, text_key(paper), fullness(paper), paper.year]
        db.execute("INSERT INTO record (key, own_id, text_key, fullness, year) VALUES (?, ?, ?, ?, ?)", row)


def _components(records: dict[str, Record], twins: list[tuple[str, str]]) -> list[list[Record]]:
    """Connected records. A record with no abstract never bridges two papers: it joins one, or stands alone."""
    groups = {key: [key] for key in records}

    def join(a: str, b: str) -> None:
        keep, gone = sorted((groups[a], groups[b]), key=len, reverse=True)
        if keep is not gone:
            keep += gone
            groups.update(dict.fromkeys(gone, keep))

    def bare(key: str) -> bool:
        return records[key].fullness < HAS_ABSTRACT

    for a, b in twins:
        if bare(a) == bare(b):
            join(a, b)
    fits: dict[str, set[str]] = defaultdict(set)
    for a, b in (sorted(pair, key=bare) for pair in twins if bare(pair[0]) != bare(pair[1])):
        fits[min(groups[b])].add(min(groups[a]))
    for key, papers in fits.items():
        if len(papers) == 1:
            join(key, *papers)
    distinct = {id(group): group for group in groups.values()}.values()
    return [sorted((records[key] for key in group), key=lambda r: (-r.fullness, r.key)) for group in distinct]
