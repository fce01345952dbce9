"""Give entities their new ids in the rows that are written already. No paper is read or judged again for that."""

import json
import sqlite3
from collections.abc import Mapping

from paperatlas.codec import compact
from paperatlas.graph.deriving.rows import insert, signature_of
from paperatlas.graph.linked import AMONG


def rename(db: sqlite3.Connection, new_ids: Mapping[str, str]) -> None:
    """All ids change at once, so two entities may exchange theirs.

    A new id may still stand in rows of an entity that is gone. The caller writes those papers again.
    """
    if not new_ids:
        return
    old = compact(list(new_ids))

    def renamed(id: str) -> str:
        return new_ids.get(id, id)

    def renamed_mentions(mentions: str) -> str:
        return compact([(start, end, renamed(id)) for start, end, id in json.loads(mentions)])

    links = db.execute(f"DELETE FROM link WHERE source {AMONG} OR target {AMONG} RETURNING *", [old, old]).fetchall()
    rows = ((renamed(source), kind, renamed(target), *rest) for source, kind, target, *rest in links)
    insert(db, "link", rows, replacing=True)
    origins = db.execute(f"DELETE FROM origin WHERE entity {AMONG} RETURNING *", [old]).fetchall()
    insert(db, "origin", ((paper, renamed(entity), *rest) for paper, entity, *rest in origins), replacing=True)

    papers = [compact(list({paper for _, _, _, paper, *_ in links}))]
    query = f"SELECT n, statements, main, mentions FROM paper WHERE id {AMONG}"
    for n, statements, main, mentions in db.execute(query, papers).fetchall():
        main, mentions = compact(list(map(renamed, json.loads(main)))), renamed_mentions(mentions)
        values = [signature_of(statements, mentions), main, mentions, n]
        db.execute("UPDATE paper SET signature = ?, main = ?, mentions = ? WHERE n = ?", values)
    for paper, mentions in db.execute(f"SELECT paper, mentions FROM body WHERE paper {AMONG}", papers).fetchall():
        db.execute("UPDATE body SET mentions = ? WHERE paper = ?", [renamed_mentions(mentions), paper])
