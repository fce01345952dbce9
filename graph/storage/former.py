"""Ids that an atlas has given and no longer uses. Each is kept in the store with what finds its entity again."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from paperatlas.graph.linked import AMONG, Graph
from paperatlas.graph.storage.database import connect
from paperatlas.graph.storage.store import FormerId, Store
from paperatlas.names import name_key


def keep(store: Store, db: sqlite3.Connection, entities: Iterable[tuple[str, str]], all_again: bool) -> None:
    """Keep these ids, given with their aliases, while `db` still has their edges. `db` gets a copy, or one of all."""
    rows = list(_described(db, entities))
    store.add_former_ids(rows)
    db.executemany("INSERT OR REPLACE INTO former_id VALUES (?, ?, ?, ?)", store.former_ids() if all_again else rows)


def keep_all(store: Store, graph_file: Path) -> None:
    """Keep the ids of a graph of an earlier layout, before it is thrown away. A damaged one has none to give."""
    rows: list[FormerId] = []
    with suppress(sqlite3.DatabaseError), closing(connect(graph_file)) as db:
        rows += _described(db, db.execute("SELECT id, aliases FROM entity"))
    store.add_former_ids(rows)


def _described(db: sqlite3.Connection, entities: Iterable[tuple[str, str]]) -> Iterator[FormerId]:
    query = """
        SELECT paper, type = 'PROPOSES' AS proposed FROM link WHERE target = ? AND source = paper
        ORDER BY proposed DESC, confidence DESC, paper LIMIT 1"""
    for id, aliases in entities:
        if witness := db.execute(query, [id]).fetchone():
            yield FormerId(id, aliases, *witness)


def present_id(graph: Graph, id: str) -> str | None:
    """The entity that now has the names which this id had, in the paper that had it most surely.

    If that paper has been removed, it is the one that most papers mean by the name, unless that paper proposed it.
    """
    if not (row := graph.sql("SELECT * FROM former_id WHERE id = ?", [id]).fetchone()):
        return None
    _, aliases, paper, proposed = FormerId(*row)
    keys = list(map(name_key, json.loads(aliases)))
    papers = "SELECT paper FROM record WHERE paper = ?1 OR own_id = ?1 OR default_id = ?1"
    if graph.sql(papers, [paper]).fetchone():
        named = f"entity IN (SELECT target FROM link WHERE paper IN ({papers}) AND source = paper)"
    elif proposed:
        return None
    else:
        named = "?1 NOT NULL AND key = ?2"
    query = f"""
        SELECT entity FROM alias WHERE {named} AND key {AMONG.replace("?", "?3")}
        GROUP BY entity ORDER BY max(key = ?2) DESC, sum(votes) DESC, entity LIMIT 1"""
    found = graph.sql(query, [paper, keys[0], json.dumps(keys)]).fetchone()
    return found[0] if found else None


def present_ids(graph: Graph) -> dict[str, str]:
    """For each id that is no longer in use, its entity's present one."""
    unused = graph.sql("SELECT id FROM former_id WHERE id NOT IN (SELECT id FROM entity)").fetchall()
    return {id: present for (id,) in unused if (present := present_id(graph, id))}
