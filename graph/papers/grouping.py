"""Group the store's records into papers, and give each paper its id."""

import re
import sqlite3
from collections import Counter, defaultdict
from typing import NamedTuple

from paperatlas.graph.papers.duplicates import RANK
from paperatlas.graph.papers.twins import note_changes
from paperatlas.graph.papers.versions import Record, naming_records, texts_to_read
from paperatlas.graph.storage.store import Store
from paperatlas.records import ENTITY_TYPES

_OUR_ID = re.compile(rf"(?:paper|result|reference|{'|'.join(ENTITY_TYPES).lower()}):|.*~[0-9a-f]{{8}}$", re.DOTALL)


class Group(NamedTuple):
    """A paper. Its `records` come in the order in which they are believed, and `texts` are those that are read."""

    id: str
    records: list[Record]
    texts: list[Record]

    @property
    def text_key(self) -> str:
        return "+".join(record.text_key for record in self.texts)


def group_records(store: Store, db: sqlite3.Connection) -> list[Group]:
    """The papers, ordered by their content. Only the records that are new to `db` are read and compared."""
    note_changes(store, db)
    by_profile: dict[str, list[Record]] = defaultdict(list)
    for record in map(Record._make, db.execute(f"SELECT {', '.join(Record._fields)} FROM record")):
        by_profile[record.profile].append(record)
    groups = _joined(by_profile, db.execute("SELECT DISTINCT a, b FROM twin").fetchall())
    for group in groups:
        if len(group) > 1:
            group.sort(key=Record.precedence)
    groups.sort(key=lambda group: group[0].text_key + group[0].profile)
    namers = [naming_records(group) for group in groups]
    wanted = [_wanted_id(records) for records in namers]
    taken = Counter(wanted)
    papers = [
        Group(id if taken[id] == 1 else f"{id}~{records[0].profile[:8]}", group, texts_to_read(group))
        for id, records, group in zip(wanted, namers, groups, strict=True)
    ]
    moved = [(paper.id, record.key) for paper in papers for record in paper.records if record.paper != paper.id]
    db.executemany("UPDATE record SET paper = ? WHERE key = ?", moved)
    return papers


def _wanted_id(group: list[Record]) -> str:
    for record in group:
        if record.own_id:
            return f"paper:{record.own_id}" if _OUR_ID.match(record.own_id) else record.own_id
    return group[0].default_id


def _joined(groups: dict[str, list[Record]], twins: list[tuple[str, str]]) -> list[list[Record]]:
    """Join the records of twin profiles. A poorer record never bridges two papers: it joins one, or stands alone."""
    rank = {profile: groups[profile][0].fullness // RANK for pair in twins for profile in pair}
    parent: dict[str, str] = {}

    def root(profile: str) -> str:
        while profile in parent:
            profile = parent[profile]
        return profile

    def join(a: str, b: str) -> None:
        keep, gone = sorted((root(a), root(b)), key=lambda profile: -len(groups[profile]))
        if keep != gone:
            parent[gone] = keep
            groups[keep] += groups.pop(gone)

    for level in sorted(set(rank.values()), reverse=True):
        pairs = [sorted(pair, key=rank.__getitem__) for pair in twins if min(map(rank.__getitem__, pair)) == level]
        for poorer, other in pairs:
            if rank[other] == level:
                join(poorer, other)
        fits: dict[str, set[str]] = defaultdict(set)
        for poorer, other in pairs:
            if rank[other] > level:
                fits[root(poorer)].add(root(other))
        for poorer, papers in fits.items():
            if len(papers) == 1:
                join(poorer, *papers)
    return list(groups.values())
