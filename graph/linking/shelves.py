"""Where the linker's steps keep their outcomes, in graph.sqlite. Writing tells what has changed."""

import sqlite3
from collections.abc import Mapping
from typing import Generic, TypeVar

from msgspec import msgpack

_T = TypeVar("_T")


class Drawer(Generic[_T]):
    """One value for each key."""

    def __init__(self, db: sqlite3.Connection, name: str, type: type[_T]) -> None:
        self._db, self._name, self._decode = db, name, msgpack.Decoder(type).decode

    def get(self, key: str) -> _T | None:
        row = self._db.execute("SELECT data FROM drawer WHERE name = ? AND key = ?", [self._name, key]).fetchone()
        return self._decode(row[0]) if row else None

    def __getitem__(self, key: str) -> _T:
        if (value := self.get(key)) is None:
            raise KeyError(key)
        return value

    def put(self, key: str, value: _T | None) -> bool:
        """Whether this changes anything. An empty value removes the key."""
        if not value:
            return self._db.execute("DELETE FROM drawer WHERE name = ? AND key = ?", [self._name, key]).rowcount > 0
        statement = """
            INSERT INTO drawer VALUES (?, ?, ?)
            ON CONFLICT DO UPDATE SET data = excluded.data WHERE data != excluded.data"""
        return self._db.execute(statement, [self._name, key, msgpack.encode(value)]).rowcount > 0


class Shelf(Generic[_T]):
    """Lists of items, which one step files under places, and the next step reads place by place."""

    def __init__(self, db: sqlite3.Connection, name: str, items: type[list[_T]]) -> None:
        self._db, self._name, self._decode = db, name, msgpack.Decoder(items).decode

    def at(self, place: str) -> list[_T]:
        """What all sources have filed under this place, in the order of the sources."""
        query = "SELECT data FROM shelf WHERE name = ? AND place = ? ORDER BY source"
        return [item for (data,) in self._db.execute(query, [self._name, place]) for item in self._decode(data)]

    def sources(self, place: str) -> list[str]:
        query = "SELECT source FROM shelf WHERE name = ? AND place = ?"
        return [source for (source,) in self._db.execute(query, [self._name, place])]

    def file(self, source: str, items: Mapping[str, list[_T]]) -> set[str]:
        """Replace all that this source has filed. Returns the places where that makes a difference."""
        query = "SELECT place, data FROM shelf INDEXED BY shelf_source WHERE name = ? AND source = ?"
        before = dict(self._db.execute(query, [self._name, source]))
        after = {place: msgpack.encode(own) for place, own in items.items()}
        changed = {place for place, _ in before.items() ^ after.items()}
        for place in changed:
            key = [self._name, place, source]
            if place in after:
                self._db.execute("INSERT OR REPLACE INTO shelf VALUES (?, ?, ?, ?)", [*key, after[place]])
            else:
                self._db.execute("DELETE FROM shelf WHERE name = ? AND place = ? AND source = ?", key)
        return changed
