"""Keep track of which records are twins, without comparing all with all.

Records that are alike in all that matters share a profile. Two profiles are compared if they share a mark that few
others have, and `twin` holds the outcome under that mark. So it never depends on the order in which records came.
"""

import json
import sqlite3
from collections import defaultdict
from functools import lru_cache
from itertools import combinations

from paperatlas.graph.papers.duplicates import Pair, Profile, work_keys
from paperatlas.graph.papers.versions import Record
from paperatlas.graph.storage.store import Store

#: A title, id or text that more profiles than this share is a placeholder, and says nothing.
CROWD = 24


def note_changes(store: Store, db: sqlite3.Connection) -> None:
    """Bring the tables `record`, `work_key`, `mark` and `twin` into step with the store."""
    stored, known = store.record_keys(), dict(db.execute("SELECT key, profile FROM record"))
    gone, new = known.keys() - stored, stored - known.keys()
    if not (gone or new):
        return
    #: A record of each profile.
    samples = {profile: key for key, profile in known.items() if key not in gone}
    db.execute("CREATE TEMP TABLE changed (mark INTEGER, profile TEXT)")
    db.executemany("DELETE FROM record WHERE key = ?", [[key] for key in gone])
    if gone:
        db.execute("DELETE FROM work_key WHERE record NOT IN (SELECT key FROM record)")
    if lost := {known[key] for key in gone} - samples.keys():
        among = "profile IN (SELECT value FROM json_each(?))"
        db.execute(f"INSERT INTO changed SELECT mark, NULL FROM mark WHERE {among}", [json.dumps(list(lost))])
        db.execute(f"DELETE FROM mark WHERE mark IN (SELECT mark FROM changed) AND +{among}", [json.dumps(list(lost))])
    for key in sorted(new):
        paper = store.whole_paper(key)
        profile = Profile(paper)
        record = Record.of(key, store.text_key(key), paper, profile)
        db.execute(f"INSERT INTO record VALUES ({', '.join('?' * len(record))})", record)
        names = [(name, key) for name in work_keys(profile.title, profile.doi, profile.arxiv)]
        db.executemany("INSERT INTO work_key VALUES (?, ?)", names)
        if samples.setdefault(profile.key, key) == key:
            db.executemany("INSERT INTO changed VALUES (?, ?)", [(mark, profile.key) for mark in profile.marks()])
    db.execute("INSERT INTO mark SELECT * FROM changed WHERE profile IS NOT NULL ORDER BY mark, profile")
    _compare(store, db, samples)
    db.execute("DROP TABLE changed")


def _compare(store: Store, db: sqlite3.Connection, samples: dict[str, str]) -> None:
    """Work out anew the twins under each mark that has gained or lost a profile."""
    changed = "mark IN (SELECT mark FROM changed)"
    db.execute(f"DELETE FROM twin WHERE +{changed}")
    shared: dict[tuple[str, str], list[int]] = defaultdict(list)
    query = (
        f"SELECT mark, group_concat(profile) FROM mark WHERE {changed} GROUP BY mark HAVING count(*) BETWEEN 2 AND ?"
    )
    for mark, profiles in db.execute(query, [CROWD]):
        for pair in combinations(sorted(profiles.split(",")), 2):
            shared[pair].append(mark)

    @lru_cache(maxsize=1024)
    def profile(key: str) -> Profile:
        return Profile(store.whole_paper(samples[key]))

    for (a, b), marks in shared.items():
        if Pair(profile(a), profile(b)).is_one_paper():
            db.executemany("INSERT INTO twin VALUES (?, ?, ?)", [(mark, a, b) for mark in marks])
