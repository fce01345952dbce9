"""Group the store's records into papers, and give each paper its id."""

import re
import sqlite3
from collections import defaultdict
from typing import NamedTuple

from paperatlas.graph.papers.duplicates import RANK
from paperatlas.graph.papers.twins import note_changes
from paperatlas.graph.papers.versions import Record, naming_records, texts_to_read
from paperatlas.graph.storage.store import Store
from paperatlas.records import ENTITY_TYPES

_OUR_ID = re.compile(rf"(?:paper|result|reference|{'|'.join(ENTITY_TYPES).lower()}):|.*~[0-9a-f]{{8}}$", re.DOTALL)
_SUFFIX = re.compile(r"~[0-9a-f]{8}$")


class Group(NamedTuple):
    """A paper. Its `records` come in the order in which they are believed, and `texts` are those that are read."""

    id: str
    records: list[Record]
    texts: list[Record]


def group_of(db: sqlite3.Connection, paper: str) -> Group | None:
    records = _records(db, "paper", paper)
    return Group(paper, records, texts_to_read(records)) if records else None


def regroup(store: Store, db: sqlite3.Connection, parted: set[tuple[str, str]], reparted: set[str]) -> set[str]:
    """Give the new records their papers. Returns the ids of the papers that may be new, changed or gone.

    `parted` has the profiles that the user keeps apart, and `reparted` those for which that has changed.
    """
    profiles, papers = note_changes(store, db)
    profiles, twins = _with_twins(db, profiles | reparted)
    by_profile = {profile: own for profile in sorted(profiles) if (own := _records(db, "profile", profile))}
    groups = [sorted(group, key=Record.precedence) for group in _joined(by_profile, twins, parted)]
    papers |= {record.paper for group in groups for record in group if record.paper}
    rivals: dict[str, list[list[Record]]] = defaultdict(list)
    for group in groups:
        rivals[_wanted_id(naming_records(group))].append(group)
    for wanted in {*rivals, *(_SUFFIX.sub("", paper) for paper in papers)}:
        query = "SELECT DISTINCT paper FROM record WHERE paper = ?1 OR paper BETWEEN ?1 || '~' AND ?1 || '~~'"
        others = [_records(db, "paper", id) for (id,) in db.execute(query, [wanted]).fetchall() if id not in papers]
        rivals[wanted] += (group for group in others if _wanted_id(naming_records(group)) == wanted)
    for wanted, wanting in rivals.items():
        for group in wanting:
            id = wanted if len(wanting) == 1 else f"{wanted}~{naming_records(group)[0].profile[:8]}"
            if moved := [record for record in group if record.paper != id]:
                db.executemany("UPDATE record SET paper = ? WHERE key = ?", [(id, record.key) for record in moved])
                papers |= {id, *(record.paper for record in moved if record.paper)}
    return papers


def _records(db: sqlite3.Connection, column: str, value: str) -> list[Record]:
    rows = db.execute(f"SELECT {', '.join(Record._fields)} FROM record WHERE {column} = ?", [value])
    return sorted(map(Record._make, rows), key=Record.precedence)


def _with_twins(db: sqlite3.Connection, profiles: set[str]) -> tuple[set[str], list[tuple[str, str]]]:
    """These profiles, their twins, and so on; and the pairs of twins among them."""
    found, waiting, pairs = set(profiles), list(profiles), set()
    while waiting:
        for pair in db.execute("SELECT a, b FROM twin WHERE a = ?1 OR b = ?1", [waiting.pop()]):
            pairs.add(pair)
            waiting += set(pair) - found
            found.update(pair)
    return found, sorted(pairs)


def _wanted_id(group: list[Record]) -> str:
    for record in group:
        if record.own_id:
            return f"paper:{record.own_id}" if _OUR_ID.match(record.own_id) else record.own_id
    return group[0].default_id


def _joined(
    groups: dict[str, list[Record]], twins: list[tuple[str, str]], parted: set[tuple[str, str]]
) -> list[list[Record]]:
    """Join the records of twin profiles. A poorer record never bridges two papers: it joins one, or stands alone."""
    if not twins:
        return list(groups.values())
    from networkx.utils import UnionFind

    rank = {profile: groups[profile][0].fullness // RANK for pair in twins for profile in pair}
    sets = UnionFind(groups)
    apart = [pair for pair in parted if groups.keys() >= set(pair)]

    def join(a: str, b: str) -> None:
        if all({sets[one], sets[other]} != {sets[a], sets[b]} for one, other in apart):
            sets.union(a, b)

    for level in sorted(set(rank.values()), reverse=True):
        pairs = [sorted(pair, key=rank.__getitem__) for pair in twins if min(map(rank.__getitem__, pair)) == level]
        for poorer, other in pairs:
            if rank[other] == level:
                join(poorer, other)
        fits: dict[str, set[str]] = defaultdict(set)
        for poorer, other in pairs:
            if rank[other] > level:
                fits[sets[poorer]].add(sets[other])
        for poorer, papers in fits.items():
            if len(papers) == 1:
                join(poorer, *papers)
    return [[record for profile in joined for record in groups[profile]] for joined in sets.to_sets()]
