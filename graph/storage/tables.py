"""The tables of graph.sqlite. All of it derives from the store, so a file of another layout is simply made anew."""

import sqlite3
from contextlib import closing
from pathlib import Path

from paperatlas.graph.storage.database import connect
from paperatlas.graph.storage.store import FORMER_ID_TABLE
from paperatlas.records import ABSTRACT_SECTION

FILE = "graph.sqlite"
#: Raise this with any change to the tables or to how they are derived (duplicates, linking, edges).
LAYOUT = 28

TABLES = f"""
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);

-- The graph. Lists are JSON. `start` and `end` are offsets into `body.text`, which begins with `paper.text`.
CREATE TABLE paper (
    n INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
    statements TEXT NOT NULL,  -- a digest of all its rows, with the entities' tags for their ids
    signature TEXT NOT NULL,   -- a digest of that and of `mentions`
    year INTEGER, venue TEXT,
    title TEXT NOT NULL, authors TEXT NOT NULL, url TEXT, doi TEXT, source TEXT, arxiv TEXT, whole INTEGER NOT NULL,
    main TEXT NOT NULL,      -- the ids of its main contributions
    text TEXT NOT NULL,      -- the abstract without its markup
    mentions TEXT NOT NULL,  -- [start, end, entity or result id] within the abstract, in text order
    abstract TEXT
);
CREATE INDEX paper_facets ON paper (id, year, venue, signature);
CREATE INDEX paper_title ON paper (title COLLATE NOCASE);
CREATE TABLE entity (
    id TEXT PRIMARY KEY, label TEXT NOT NULL, name TEXT NOT NULL, aliases TEXT NOT NULL, papers INTEGER NOT NULL,
    tag TEXT NOT NULL UNIQUE  -- what the linker knows it by, whatever its name
) WITHOUT ROWID;
CREATE INDEX entity_label ON entity (label, papers);
CREATE TABLE result (
    id TEXT PRIMARY KEY, paper TEXT NOT NULL, text TEXT NOT NULL, value REAL NOT NULL, unit TEXT NOT NULL,
    kind TEXT NOT NULL, "table" TEXT, own INTEGER NOT NULL, setting TEXT, error REAL,
    settings TEXT NOT NULL,  -- [kind, text]
    better TEXT, described_as TEXT,
    cell TEXT,               -- [table, row, column] in `body.document`
    repeat INTEGER NOT NULL  -- how many cells before it have the same headers and text
) WITHOUT ROWID;
CREATE INDEX result_paper ON result (paper);
CREATE TABLE reference (
    id TEXT PRIMARY KEY, title TEXT NOT NULL, authors TEXT NOT NULL, year INTEGER, doi TEXT, arxiv TEXT,
    papers INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TABLE link (
    source TEXT NOT NULL, type TEXT NOT NULL, target TEXT NOT NULL, paper TEXT NOT NULL,
    start INTEGER NOT NULL, end INTEGER NOT NULL, confidence REAL NOT NULL,
    in_abstract INTEGER NOT NULL,  -- whether the paper's abstract names both ends, wherever the evidence stands
    cell TEXT NOT NULL,            -- what a cell's evidence has before its table's caption; else empty
    sequel TEXT NOT NULL,          -- the evidence's second sentence, with what joins it to the first; else empty
    basis TEXT,
    PRIMARY KEY (paper, source, type, target)
) WITHOUT ROWID;
CREATE INDEX link_source ON link (source, type, target, confidence, in_abstract);
CREATE INDEX link_target ON link (target, type, source, confidence, in_abstract);
CREATE VIEW edge AS
    SELECT link.source, type, target, link.paper,
        cell || coalesce(excerpt.text, substr(paper.text, link.start + 1, end - link.start)) || sequel AS evidence,
        confidence, iif(whole OR link.start < 0, section, '{ABSTRACT_SECTION}') AS section, page, basis, "table",
        in_abstract, title, year
    FROM link CROSS JOIN paper ON paper.id = link.paper
    LEFT JOIN excerpt ON whole AND excerpt.paper = link.paper AND excerpt.start = link.start;

-- Whole papers.
CREATE TABLE body (
    paper TEXT PRIMARY KEY, mentions TEXT NOT NULL, text TEXT NOT NULL,
    document TEXT NOT NULL,  -- its `Body`
    cited TEXT NOT NULL      -- for each of its references, the id of the paper or reference that it is
);
-- Each sentence or caption that is evidence, once. A bibliography's entry has a `start` past the end of the text.
CREATE TABLE excerpt (
    paper TEXT NOT NULL, start INTEGER NOT NULL, text TEXT NOT NULL, section TEXT, page INTEGER, "table" TEXT,
    PRIMARY KEY (paper, start)
) WITHOUT ROWID;
-- A paper cites a work beside an entity's name, in the excerpt at `start`.
CREATE TABLE origin (
    paper TEXT NOT NULL, entity TEXT NOT NULL, work TEXT NOT NULL, start INTEGER NOT NULL,
    PRIMARY KEY (paper, entity, work)
) WITHOUT ROWID;
CREATE INDEX origin_entity ON origin (entity);

-- Look-up. `key` is the `name_key` of an alias, and `votes` counts the papers that call the entity so.
CREATE TABLE alias (
    key TEXT NOT NULL, entity TEXT NOT NULL, votes INTEGER NOT NULL, PRIMARY KEY (key, entity)
) WITHOUT ROWID;
CREATE INDEX alias_entity ON alias (entity);
{FORMER_ID_TABLE};
CREATE VIRTUAL TABLE paper_search USING fts5 (
    title, text, content = paper, content_rowid = n, tokenize = 'porter unicode61 remove_diacritics 2'
);
CREATE TRIGGER paper_added AFTER INSERT ON paper BEGIN
    INSERT INTO paper_search (rowid, title, text) VALUES (new.n, new.title, new.text);
END;
CREATE TRIGGER paper_removed AFTER DELETE ON paper BEGIN
    INSERT INTO paper_search (paper_search, rowid, title, text) VALUES ('delete', old.n, old.title, old.text);
    DELETE FROM link WHERE paper = old.id;
    DELETE FROM result WHERE paper = old.id;
    DELETE FROM body WHERE paper = old.id;
    DELETE FROM excerpt WHERE paper = old.id;
    DELETE FROM origin WHERE paper = old.id;
END;

-- What the next update need not work out again.
CREATE TABLE record (
    key TEXT PRIMARY KEY, own_id TEXT NOT NULL, default_id TEXT NOT NULL, text_key TEXT NOT NULL,
    fullness INTEGER NOT NULL, year INTEGER, profile TEXT NOT NULL, body_rank INTEGER, body_size INTEGER,
    version TEXT NOT NULL, paper TEXT
) WITHOUT ROWID;
CREATE INDEX record_version ON record (key, version);
CREATE INDEX record_paper ON record (paper);
CREATE INDEX record_profile ON record (profile);
CREATE INDEX record_own_id ON record (own_id);
CREATE INDEX record_default_id ON record (default_id);
CREATE INDEX record_whole ON record (paper) WHERE body_rank NOT NULL;
CREATE TABLE work_key (key TEXT NOT NULL, record TEXT NOT NULL, PRIMARY KEY (key, record)) WITHOUT ROWID;
CREATE TABLE bibliography (text_key TEXT PRIMARY KEY, entries TEXT NOT NULL);
CREATE TABLE mark (mark INTEGER NOT NULL, profile TEXT NOT NULL, PRIMARY KEY (mark, profile)) WITHOUT ROWID;
CREATE TABLE twin (mark INTEGER NOT NULL, a TEXT NOT NULL, b TEXT NOT NULL, PRIMARY KEY (mark, a, b)) WITHOUT ROWID;
CREATE INDEX twin_a ON twin (a, b);
CREATE INDEX twin_b ON twin (b, a);

-- The linker's own: see graph/linking/entities.py and shelves.py.
CREATE TABLE use (
    handle TEXT NOT NULL, naming TEXT NOT NULL, paper TEXT NOT NULL, tag TEXT NOT NULL,
    PRIMARY KEY (handle, naming, paper)
) WITHOUT ROWID;
CREATE TABLE drawer (name TEXT NOT NULL, key TEXT NOT NULL, data BLOB NOT NULL, PRIMARY KEY (name, key)) WITHOUT ROWID;
CREATE TABLE shelf (
    name TEXT NOT NULL, place TEXT NOT NULL, source TEXT NOT NULL, data BLOB NOT NULL, PRIMARY KEY (name, place, source)
) WITHOUT ROWID;
CREATE INDEX shelf_source ON shelf (name, source);
"""


def meta_of(folder: Path) -> dict[str, str]:
    """What the file says of itself; nothing if it is missing or damaged."""
    if not (folder / FILE).exists():
        return {}
    try:
        with closing(connect(folder / FILE)) as db:
            return dict(db.execute("SELECT key, value FROM meta"))
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise
        return {}
