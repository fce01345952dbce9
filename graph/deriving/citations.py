"""What each whole paper cites: papers of the atlas, or else references."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Sequence

import msgspec

from paperatlas.codec import compact
from paperatlas.graph.deriving.works import Entry, Work, works
from paperatlas.graph.linked import AMONG
from paperatlas.graph.papers.grouping import Group, group_of
from paperatlas.graph.storage.store import Store


class Citations:
    def __init__(self, store: Store, db: sqlite3.Connection) -> None:
        self._store, self._db = store, db
        #: The ids of the whole papers.
        self.citing = [id for (id,) in db.execute("SELECT DISTINCT paper FROM record WHERE body_rank NOT NULL")]
        self._bibliographies = self._read([group for id in self.citing if (group := group_of(db, id))])
        self._works = works(entry for entries in self._bibliographies.values() for entry in entries)
        #: The id of the paper or reference that each entry is.
        self._targets: dict[Entry, str] = {}
        for work in self._works:
            self._targets.update(dict.fromkeys(work.entries, self._paper(work) or work.id))

    def cited_by(self, paper: str) -> list[str]:
        """For each entry of its bibliography, the id of what it cites; "" for the paper itself and for a blank."""
        targets = (self._targets.get(entry, "") for entry in self._bibliographies.get(paper, ()))
        return ["" if target == paper else target for target in targets]

    def write_references(self) -> None:
        """Once the edges are written: a node for each cited work that the atlas lacks."""
        query = "SELECT target, count(*) FROM link WHERE target GLOB 'reference:*' GROUP BY target"
        citing = dict(self._db.execute(query))
        rows = []
        for work in self._works:
            if work.id in citing:
                title, authors, *rest = work.properties()
                rows.append((work.id, title, compact(authors), *rest, citing[work.id]))
        self._db.execute("DELETE FROM reference")
        self._db.executemany("INSERT INTO reference VALUES (?, ?, ?, ?, ?, ?, ?)", sorted(rows))

    def _read(self, groups: Sequence[Group]) -> dict[str, list[Entry]]:
        """Each paper's entries. Only the bodies that are new are opened."""
        cached = dict(self._db.execute("SELECT text_key, entries FROM bibliography"))
        records = {group.id: group.texts[-1] for group in groups}
        gone = cached.keys() - {record.text_key for record in records.values()}
        self._db.executemany("DELETE FROM bibliography WHERE text_key = ?", [[key] for key in gone])
        for record in records.values():
            if record.text_key not in cached:
                body = self._store.whole_paper(record.key).body
                entries = [Entry.of(reference) for reference in (body.references if body else ())]
                cached[record.text_key] = data = msgspec.json.encode(entries).decode()
                self._db.execute("INSERT INTO bibliography VALUES (?, ?)", [record.text_key, data])
        return {id: msgspec.json.decode(cached[record.text_key], type=list[Entry]) for id, record in records.items()}

    def _paper(self, work: Work) -> str | None:
        """The paper that has the most in common with the work. Where two have as much, neither is taken."""
        clues = {clue for entry in work.entries for clue in entry.clues}
        query = f"""
            SELECT paper, record.key, work_key.key FROM work_key JOIN record ON record.key = record
            WHERE work_key.key {AMONG}"""
        by_record: dict[tuple[str, str], set[str]] = defaultdict(set)
        for paper, record, clue in self._db.execute(query, [json.dumps(list(clues))]):
            by_record[paper, record].add(clue)
        shared: dict[str, set[str]] = defaultdict(set)
        for (paper, record), own in by_record.items():
            if work.is_paper(self._store.paper(record), own):
                shared[paper] |= own
        most = max(map(len, shared.values()), default=0)
        best = [paper for paper, own in shared.items() if len(own) == most]
        return best[0] if len(best) == 1 else None
