"""Write the linked things as the graph's entities, and keep track of which paper's naming is which."""

import json
import sqlite3
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from paperatlas.codec import compact
from paperatlas.graph.linking.clusters import Cluster
from paperatlas.graph.linking.families import Families, Member
from paperatlas.graph.linking.kinship import Kin
from paperatlas.graph.linking.naming import Naming, Uses
from paperatlas.graph.linking.papers import Slot
from paperatlas.graph.linking.senses import handle
from paperatlas.names import name_key

_ONE_USE = "handle = ? AND naming = ? AND paper = ?"


class UseTable:
    """The table `use`: each naming of each paper, with the id of its entity, or "" if that is dropped."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def replace(self, paper: str, before: Sequence[Slot], after: Sequence[Slot]) -> None:
        old, new = ({(slot.handle, _dumped(slot.naming), paper) for slot in slots} for slots in (before, after))
        self._db.executemany(f"DELETE FROM use WHERE {_ONE_USE}", old - new)
        self._db.executemany("INSERT INTO use VALUES (?, ?, ?, '')", new - old)

    def with_handle(self, handle: str) -> Uses:
        query = "SELECT naming, json_group_array(paper) FROM use WHERE handle = ? GROUP BY naming ORDER BY naming"
        rows = self._db.execute(query, [handle])
        return {msgspec.json.decode(naming, type=Naming): sorted(json.loads(papers)) for naming, papers in rows}

    def entity(self, paper: str, slot: Slot) -> str:
        row = self._db.execute(f"SELECT entity FROM use WHERE {_ONE_USE}", [slot.handle, _dumped(slot.naming), paper])
        return str(row.fetchone()[0])

    def assign(self, uses: Uses, entity: str) -> set[str]:
        """Returns the papers in which one of these uses was another entity's."""
        moved = set()
        for naming, papers in uses.items():
            key = [handle(naming), _dumped(naming)]
            query = "SELECT paper FROM use WHERE handle = ? AND naming = ? AND entity != ?"
            if elsewhere := {paper for (paper,) in self._db.execute(query, [*key, entity])}:
                elsewhere.intersection_update(papers)
                rows = [[entity, *key, paper] for paper in elsewhere]
                self._db.executemany(f"UPDATE use SET entity = ? WHERE {_ONE_USE}", rows)
                moved |= elsewhere
        return moved


def _dumped(naming: Naming) -> str:
    return msgspec.json.encode(naming).decode()


class Gone(NamedTuple):
    id: str
    aliases: str


def write_entities(db: sqlite3.Connection, wanted: str, things: dict[str, Cluster], families: Families) -> list[Gone]:
    """Replace the entities whose id is `wanted`, with or without a suffix, by `things`. Returns those that go."""
    query = "SELECT id, aliases FROM entity WHERE id = ?1 OR id BETWEEN ?1 || '~' AND ?1 || '~~'"
    before = list(map(Gone._make, db.execute(query, [wanted])))
    for id, _ in before:
        keys = [key for (key,) in db.execute("DELETE FROM alias WHERE entity = ? RETURNING key", [id])]
        db.execute("DELETE FROM entity WHERE id = ?", [id])
        families.note_names(keys)
        if id not in things:
            families.note_thing(id, None)
    for id, cluster in things.items():
        aliases, papers = cluster.aliases(), len(cluster.papers())
        listed = compact([cluster.name, *sorted(aliases.keys() - {cluster.name})])
        db.execute("INSERT INTO entity VALUES (?, ?, ?, ?, ?)", [id, cluster.label, cluster.name, listed, papers])
        votes = Counter({name_key(cluster.meaning or cluster.name): 0})
        for alias, count in aliases.items():
            votes[name_key(alias)] += count
        db.executemany("INSERT INTO alias VALUES (?, ?, ?)", [(key, id, count) for key, count in votes.items()])
        kin = Kin(id, cluster.label, cluster.name, cluster.meaning or cluster.name, cluster.coined, papers > 1)
        families.note_names(votes)
        families.note_thing(id, Member(kin, cluster.witness()))
    return [entity for entity in before if entity.id not in things]
