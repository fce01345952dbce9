"""Part the records that were wrongly taken for one paper."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import PurePath

from paperatlas.errors import AtlasError
from paperatlas.graph.fixes.corrections import LEAVES, STAYS, Correction, Thing
from paperatlas.graph.linked import Graph
from paperatlas.graph.lookup import find, typed
from paperatlas.graph.papers.duplicates import plain_title
from paperatlas.graph.storage.store import Store
from paperatlas.records import Paper
from paperatlas.text import printable


def part(graph: Graph, name: str, records: Sequence[str]) -> Correction:
    """Each of `records` is a record's number in the paper's list, or its id, title, DOI or file."""
    paper = find(graph, name, ["Paper"])
    versions = _versions(graph, paper.id)
    if len(versions) < 2:
        raise AtlasError(f"{paper.id} is not made of records that differ, so there is nothing to part")
    if not records and len(versions) > 2:
        raise AtlasError(f"{paper.id} has {len(versions)} records; say which leave it: {_listed(versions)}")
    leaving = {_meant(typed(record), versions) for record in records} or {list(versions)[-1]}
    if len(leaving) == len(versions):
        raise AtlasError(f"name only the records that are to leave {paper.id}, not all: {_listed(versions)}")
    things = (
        Thing(printable(_described(own[0])), LEAVES if profile in leaving else STAYS, written=profile)
        for profile, own in versions.items()
    )
    return Correction("part", tuple(things))


def _versions(graph: Graph, paper: str) -> dict[str, list[Paper]]:
    """The paper's records by profile, the fullest first. Those of one profile are alike in all that tells a paper."""
    versions: dict[str, list[Paper]] = {}
    query = "SELECT profile, key FROM record WHERE paper = ? ORDER BY fullness DESC, profile, key"
    with Store(graph.folder) as store:
        for profile, key in graph.sql(query, [paper]).fetchall():
            versions.setdefault(profile, []).append(store.paper(key))
    return versions


def _meant(name: str, versions: dict[str, list[Paper]]) -> str:
    def names(record: Paper) -> set[str]:
        known = (record.id, plain_title(record.title), record.doi, record.arxiv, record.source)
        return {each.casefold() for each in (*known, PurePath(record.source).name) if each}

    found = [profile for profile, own in versions.items() if any(name.casefold() in names(record) for record in own)]
    found = found or [profile for number, profile in enumerate(versions, 1) if name.lstrip("#") == str(number)]
    if len(found) != 1:
        raise AtlasError(f"{name!r} names {len(found)} of the paper's records; give one of these: {_listed(versions)}")
    return found[0]


def _described(record: Paper) -> str:
    details = ", ".join(str(each) for each in (record.id, *record.authors[:1], record.year, record.source) if each)
    title = plain_title(record.title) or f"{record.abstract[:60]}…"
    return f"{title} ({details})" if details else title


def _listed(versions: dict[str, list[Paper]]) -> str:
    return "; ".join(f"#{number} {_described(own[0])}" for number, own in enumerate(versions.values(), 1))


def parted_pairs(corrections: Iterable[Correction]) -> set[tuple[str, str]]:
    """The profiles that must not be in one paper."""
    return {
        (one.written, other.written)
        for correction in corrections
        for one in correction.things
        for other in correction.things
        if correction.action == "part" and (one.label, other.label) == (STAYS, LEAVES)
    }


def idle_partings(corrections: Mapping[int, Correction], db: sqlite3.Connection) -> Iterator[int]:
    """The numbers of those that lack the records of one side."""
    query = "SELECT 1 FROM record WHERE profile = ?"
    for number, correction in corrections.items():
        if correction.action == "part":
            sides = {thing.label for thing in correction.things if db.execute(query, [thing.written]).fetchone()}
            if len(sides) < 2:
                yield number
