"""Keep track of which records are twins, without comparing all with all.

Records that are alike in all that matters share a profile. Two profiles are compared if they share a mark that few
others have, and `twin` holds the outcome under that mark. So it never depends on the order in which records came.
"""

import json
import sqlite3
from collections import defaultdict
from functools import lru_cache
from itertools import combinations

from paperatlas.graph.linked import AMONG
from paperatlas.graph.papers.duplicates import Pair, Profile, work_keys
from paperatlas.graph.papers.versions import Record
from paperatlas.graph.storage.store import Store

#: A title, id or text that more profiles than this share is a placeholder, and says nothing.
CROWD = 24
_CHANGED = "mark IN (SELECT mark FROM changed)"


def note_changes(store: Store, db: sqlite3.Connection) -> tuple[set[str], set[str]]:
    """Bring the tables `record`, `work_key`, `mark` and `twin` into step with the store.

    Returns the profiles that have gained or lost a record or a twin, and the papers that have lost a record.
    """
    stored, known = store.versions(), set(db.execute("SELECT key, version FROM record INDEXED BY record_version"))
    if stored == known:
        return set(), set()
    db.execute("CREATE TEMP TABLE changed (mark INTEGER, profile TEXT)")
    gone = _remove(db, [key for key, _ in known - stored])
    profiles = {profile for profile, _ in gone} | {_add(store, db, *new) for new in sorted(stored - known)}
    db.execute("INSERT INTO mark SELECT * FROM changed WHERE profile IS NOT NULL ORDER BY mark, profile")
    profiles |= _compare(store, db)
    db.execute("DROP TABLE changed")
    return profiles, {paper for _, paper in gone}


def _remove(db: sqlite3.Connection, keys: list[str]) -> list[tuple[str, str]]:
    """Returns the profile and the paper of each."""
    gone = db.execute(f"DELETE FROM record WHERE key {AMONG} RETURNING profile, paper", [json.dumps(keys)]).fetchall()
    if gone:
        db.execute(f"DELETE FROM work_key WHERE record {AMONG}", [json.dumps(keys)])
    if lost := [profile for profile, _ in gone if not _sample(db, profile)]:
        db.execute(f"INSERT INTO changed SELECT mark, NULL FROM mark WHERE profile {AMONG}", [json.dumps(lost)])
        db.execute(f"DELETE FROM mark WHERE {_CHANGED} AND +profile {AMONG}", [json.dumps(lost)])
    return gone


def _add(store: Store, db: sqlite3.Connection, key: str, version: str) -> str:
    """Returns the record's profile."""
    paper = store.whole_paper(key)
    profile = Profile(paper)
    if not _sample(db, profile.key):
        db.executemany("INSERT INTO changed VALUES (?, ?)", [(mark, profile.key) for mark in profile.marks()])
    record = Record.of(key, store.text_key(key), version, paper, profile)
    db.execute(f"INSERT INTO record VALUES ({', '.join('?' * len(record))})", record)
    names = [(name, key) for name in work_keys(profile.title, profile.doi, profile.arxiv)]
    db.executemany("INSERT INTO work_key VALUES (?, ?)", names)
    return profile.key


def _sample(db: sqlite3.Connection, profile: str) -> str:
    """The key of a record with this profile, or "" if there is none."""
    return db.execute("SELECT min(key) FROM record WHERE profile = ?", [profile]).fetchone()[0] or ""


def _compare(store: Store, db: sqlite3.Connection) -> set[str]:
    """Work out anew the twins under each mark that has gained or lost a profile. Returns those of before and after."""
    twins = db.execute(f"DELETE FROM twin WHERE {_CHANGED} RETURNING a, b").fetchall()
    shared: dict[tuple[str, str], list[int]] = defaultdict(list)
    query = (
        f"SELECT mark, group_concat(profile) FROM mark WHERE {_CHANGED} GROUP BY mark HAVING count(*) BETWEEN 2 AND ?"
    )
    for mark, profiles in db.execute(query, [CROWD]):
        for pair in combinations(sorted(profiles.split(",")), 2):
            shared[pair].append(mark)

    @lru_cache(maxsize=1024)
    def profile(key: str) -> Profile:
        return Profile(store.whole_paper(_sample(db, key)))

    for (a, b), marks in shared.items():
        if Pair(profile(a), profile(b)).is_one_paper():
            db.executemany("INSERT INTO twin VALUES (?, ?, ?)", [(mark, a, b) for mark in marks])
            twins.append((a, b))
    return {profile for pair in twins for profile in pair}
