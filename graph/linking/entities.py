"""Write the linked things as the graph's entities, and keep track of which paper's naming is which."""

import json
import sqlite3
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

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
    """The table `use`: each naming of each paper, with the tag of its entity, or "" if that is dropped."""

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

    def tag(self, paper: str, slot: Slot) -> str:
        row = self._db.execute(f"SELECT tag FROM use WHERE {_ONE_USE}", [slot.handle, _dumped(slot.naming), paper])
        return str(row.fetchone()[0])

    def assign(self, uses: Uses, tag: str) -> set[str]:
        """Returns the papers in which one of these uses was another entity's."""
        moved = set()
        for naming, papers in uses.items():
            key = [handle(naming), _dumped(naming)]
            query = "SELECT paper FROM use WHERE handle = ? AND naming = ? AND tag != ?"
            if elsewhere := {paper for (paper,) in self._db.execute(query, [*key, tag])}:
                elsewhere.intersection_update(papers)
                rows = [[tag, *key, paper] for paper in elsewhere]
                self._db.executemany(f"UPDATE use SET tag = ? WHERE {_ONE_USE}", rows)
                moved |= elsewhere
        return moved


def _dumped(naming: Naming) -> str:
    return msgspec.json.encode(naming).decode()


class EntityTable:
    """The tables `entity` and `alias`. Call `clear` for each id whose claimants change, then `write`, then `end`."""

    def __init__(self, db: sqlite3.Connection, families: Families) -> None:
        self._db, self._families = db, families
        #: By their tags, the id and aliases that the cleared entities had.
        self._cleared: dict[str, tuple[str, str]] = {}
        #: The id of the entity with this tag. Any other node's id stays as it is. To be called after `end`.
        self.id_of = lru_cache(maxsize=1 << 16)(self._id_of)

    def clear(self, wanted: str) -> None:
        """Remove the entities whose id is `wanted`, with or without a suffix."""
        query = "DELETE FROM entity WHERE id = ?1 OR id BETWEEN ?1 || '~' AND ?1 || '~~' RETURNING tag, id, aliases"
        for tag, id, aliases in self._db.execute(query, [wanted]).fetchall():
            self._cleared[tag] = id, aliases
            keys = self._db.execute("DELETE FROM alias WHERE entity = ? RETURNING key", [id])
            self._families.note_names(key for (key,) in keys)

    def write(self, id: str, cluster: Cluster) -> None:
        tag, aliases, papers = cluster.tag, cluster.aliases(), len(cluster.papers())
        listed = compact([cluster.name, *sorted(aliases.keys() - {cluster.name})])
        row = [id, cluster.label, cluster.name, listed, papers, tag]
        self._db.execute("INSERT INTO entity VALUES (?, ?, ?, ?, ?, ?)", row)
        votes = Counter({name_key(cluster.meaning or cluster.name): 0})
        for alias, count in aliases.items():
            votes[name_key(alias)] += count
        self._db.executemany("INSERT INTO alias VALUES (?, ?, ?)", [(key, id, count) for key, count in votes.items()])
        kin = Kin(tag, cluster.label, cluster.name, cluster.meaning or cluster.name, cluster.coined, papers > 1)
        self._families.note_names(votes)
        self._families.note_thing(tag, Member(kin, cluster.witness()))

    def end(self) -> None:
        for tag in self._cleared:
            if self.id_of(tag) == tag:
                self._families.note_thing(tag, None)

    def gone(self) -> list[tuple[str, str]]:
        """The ids that are no more, each with its aliases."""
        query = "SELECT * FROM entity WHERE id = ?"
        return [(id, aliases) for id, aliases in self._cleared.values() if not self._db.execute(query, [id]).fetchone()]

    def new_ids(self) -> dict[str, str]:
        """For each id that an entity has exchanged for another, that other."""
        return {id: new for tag, (id, _) in self._cleared.items() if (new := self.id_of(tag)) not in (id, tag)}

    def _id_of(self, tag: str) -> str:
        row = self._db.execute("SELECT id FROM entity WHERE tag = ?", [tag]).fetchone()
        return row[0] if row else tag
