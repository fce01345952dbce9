import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from paperatlas import Atlas, AtlasError, AtlasWarning
from paperatlas.files import refuse_overwrite, replacing
from paperatlas.graph.deriving import derive
from paperatlas.graph.storage import store
from tests.atlas import toy
from tests.atlas.support import CORPUS, edges, files, nodes, sql
from tests.support import atlas_of, contents, naming, run

pytestmark = pytest.mark.usefixtures("graph_only")


@pytest.fixture
def atlas(tmp_path):
    return atlas_of(tmp_path / "atlas", CORPUS, refresh=True)


def refusals(atlas, tmp_path):
    """The one line with which each kind of command fails."""
    papers = toy.write(tmp_path / "papers.jsonl", toy.records([1]))
    commands = [
        ["build", papers],
        ["remove", "a"],
        ["fix", "list"],
        ["fix", "export", tmp_path / "out"],
        ["show", "GP"],
    ]
    results = [run(*command, "--atlas", atlas.folder) for command in commands]
    assert {(result.exit_code, result.stderr.count("\n")) for result in results} == {(1, 1)}
    return [result.stderr for result in results]


def restored(folder, format):
    """A dump stands for users' atlases. It is never made again, and every later release must open it."""
    sql(folder / store.FILE, Path(__file__).with_name(f"format-{format}.sql").read_text(encoding="utf-8"))
    return Atlas(folder)


def test_a_store_of_format_1_opens_whole(tmp_path):
    atlas = restored(tmp_path, 1)
    assert [(row["correction"], row["idle"]) for row in atlas.fix.list()] == [
        ("merge Tree Collection into TreeSet", False),
        ("split the uses in b from dropout as student dropout", False),
        ("split GP from Gaussian process", False),
        ("rename parsing to syntactic parsing", False),
        ("make pruning a Method", False),
        ("drop novel insight", False),
        ("drop FooNet -USES-> beam search", False),
        ("drop 91.2% of foo -RESULT_IN-> accuracy", False),
        ("drop 91.2% of foo", False),
        ("term proposal = propose, a Concept", False),
    ]
    papers = nodes(atlas, "Paper")
    assert papers.keys() == {"a", "b", "c", "foo", "bar", "bare"}
    assert papers["bar"] == {
        "id": "bar",
        "title": "BarNet für Bäume",
        "abstract": r"We present \textbf{BarNet}, a tagger. It gains 2.5 points of F1 on TreeSet.",
        "authors": ["A. Author", "B. Writer"],
        "year": 2024,
        "venue": "Invented Letters",
        "url": "https://example.org/bar",
        "doi": "10.0000/bar",
        "source": "invented.bib",
        "arxiv": None,
        "whole": False,
    }
    ((result, figure),) = nodes(atlas, "Result").items()
    assert (figure["value"], figure["kind"]) == (2.5, "gain")
    names = {id: properties.get("name", id) for id, properties in nodes(atlas).items()}
    assert {
        ("BarNet", "IS_A", "tagger"),
        (result, "RESULT_OF", "BarNet"),
        (result, "RESULT_ON", "TreeSet"),
        (result, "RESULT_IN", "F1"),
        ("a", "MENTIONS", "TreeSet"),
        ("b", "USES", "student dropout"),
        ("FooNet", "ADDRESSES", "syntactic parsing"),
        ("foo", "MENTIONS", "beam search"),
        ("foo", "MENTIONS", "proposal"),
    } <= {(names[source], kind, names[target]) for source, kind, target in edges(atlas)}
    assert "novel insight" not in names.values()
    assert [edge.evidence for edge in contents(atlas)[1] if edge.basis == "statement"] == [
        "We present BarNet, a tagger."
    ]
    assert atlas.fix.undo(9)["number"] == 9
    assert len(nodes(atlas_of(tmp_path, [naming("new", "M elm")]), "Paper", "Result")) == 9


def test_building_a_file_of_format_1_again_adds_no_paper(tmp_path):
    """Readers now give the arXiv id as a field of its own."""
    atlas = restored(tmp_path, 1)
    before = nodes(atlas, "Paper")
    with store.Store(tmp_path) as opened:
        records = [(opened.paper(key), key) for key in opened.record_keys()]
        assert all(store.record_key(record) == key for record, key in records)
    atlas_of(tmp_path, [(replace(record, arxiv=f"2401.0000{n}"), None) for n, (record, _) in enumerate(records)])
    assert nodes(atlas, "Paper").keys() == before.keys()


@pytest.mark.parametrize("script", ["UPDATE record SET paper = '[]'", "UPDATE extraction SET data = '[1]'"])
def test_a_damaged_row_of_format_1_is_named_and_nothing_is_migrated(tmp_path, script):
    atlas = restored(tmp_path, 1)
    sql(tmp_path / store.FILE, script)
    before = files(tmp_path)
    with pytest.raises(AtlasError, match=r"atlas\.sqlite: is damaged \(the row \w+ cannot be read"):
        contents(atlas)
    assert files(tmp_path) == before


def test_a_store_of_format_2_opens_whole(tmp_path):
    atlas = restored(tmp_path, 2)
    assert [row["idle"] for row in atlas.fix.list()] == [False, False]
    assert {id: paper["whole"] for id, paper in nodes(atlas, "Paper").items()} == {"elm": True, "oak": False}
    rows = sorted(atlas.show("TreeSet")["results"], key=lambda row: (row["table"] is None, -row["value"]))
    assert [(row["method"], row["text"], row["error"], row["page"]) for row in rows] == [
        ("Human", "99.0", None, 3),
        ("ElmNet", "91.2", 0.3, 3),
        ("ElmNet", "91.2%", None, 1),
    ]
    assert {("elm", "CITES", "oak"), ("elm", "EVALUATED_ON", "benchmark:shrubset")} <= edges(atlas)
    assert len(nodes(atlas, "Reference")) == 2


def test_every_older_format_has_a_migration():
    assert sorted(store.MIGRATIONS) == list(range(1, store.FORMAT))


def test_migrations_run_in_order_and_all_or_none(atlas, monkeypatch):
    before, now = contents(atlas), store.FORMAT
    monkeypatch.setattr(store, "FORMAT", now + 2)
    monkeypatch.setitem(store.MIGRATIONS, now, lambda db: db.execute("CREATE TABLE later (x)"))
    monkeypatch.setitem(store.MIGRATIONS, now + 1, lambda db: db.execute("INSERT INTO missing VALUES (1)"))
    untouched = files(atlas.folder)
    with pytest.raises(AtlasError, match="no such table"):
        contents(atlas)
    assert files(atlas.folder) == untouched
    monkeypatch.setitem(store.MIGRATIONS, now + 1, lambda db: db.execute("INSERT INTO later VALUES (1)"))
    assert contents(atlas) == contents(atlas) == before
    with closing(sqlite3.connect(atlas.folder / store.FILE)) as db:
        assert db.execute("SELECT x, user_version FROM later, pragma_user_version").fetchall() == [(1, now + 2)]


@pytest.mark.parametrize("log_waits", [False, True])
def test_a_newer_format_is_refused_untouched(atlas, tmp_path, log_waits):
    sql(atlas.folder / store.FILE, f"PRAGMA user_version = {store.FORMAT + 1}")
    if log_waits:  # as a killed process leaves it
        with closing(sqlite3.connect(atlas.folder / store.FILE)) as db:
            db.executescript("CREATE TABLE later (x)")
            atlas = Atlas(shutil.copytree(atlas.folder, tmp_path / "killed"))
    before = files(atlas.folder)
    assert all("made by a newer paperatlas" in line for line in refusals(atlas, tmp_path))
    assert files(atlas.folder) == before


DAMAGE = {
    "emptied": lambda data: b"",
    "overwritten": lambda data: b"not a database\n" * 100,
    "cut short": lambda data: data[: len(data) // 2],
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_store_is_named_and_left_alone(atlas, tmp_path, damage):
    path = atlas.folder / store.FILE
    path.write_bytes(damage(path.read_bytes()))
    before = files(atlas.folder)
    assert all(line.startswith(f"error: {path}: ") for line in refusals(atlas, tmp_path))
    assert files(atlas.folder) == before


@pytest.mark.parametrize(
    "script", ["UPDATE record SET paper = '{'", "UPDATE extraction SET data = '[]'", "DELETE FROM extraction"]
)
def test_a_damaged_row_is_named(atlas, script):
    sql(atlas.folder / store.FILE, script)
    (atlas.folder / "graph.sqlite").unlink()
    with pytest.raises(AtlasError, match=r"atlas\.sqlite: is damaged"):
        contents(atlas)


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_graph_is_made_anew(atlas, damage):
    before, path = contents(atlas), atlas.folder / "graph.sqlite"
    path.write_bytes(damage(path.read_bytes()))
    assert contents(atlas) == before


@pytest.mark.parametrize("use", [contents, lambda atlas: atlas.remove("dropout")])
def test_damage_deep_in_the_graph_costs_one_command(atlas, use):
    before, path = contents(atlas), atlas.folder / "graph.sqlite"
    with closing(sqlite3.connect(path)) as db:
        query = "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = 'entity'"
        page, size = db.execute(query).fetchone()
    with path.open("rb+") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    with pytest.raises(AtlasError, match=r"graph\.sqlite: was damaged; nothing is lost"):
        use(atlas)
    assert contents(atlas) == before


def test_a_graph_that_cannot_catch_up_is_read_with_a_warning(atlas, monkeypatch):
    def fail(store):
        raise AtlasError("no room")

    before = contents(atlas)
    atlas_of(atlas.folder, [naming("new", "M elm")])
    monkeypatch.setattr(derive, "derive", fail)
    with pytest.warns(AtlasWarning, match="lacks the last changes; no room"):
        assert contents(atlas) == before


@pytest.mark.parametrize("name", ["index.html", "graph.sqlite", "atlas.sqlite", "atlas.sqlite-wal", ".lock"])
def test_a_foreign_file_is_never_overwritten(build, tmp_path, name):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / name).write_text("my own work")
    with pytest.raises(AtlasError, match=name):
        build(toy.records([1]), "mine")
    assert files(tmp_path / "mine") == {Path(name): b"my own work"}


def test_no_atlas_is_made_by_looking_for_one(tmp_path):
    for command in (["fix", "list"], ["fix", "undo"], ["remove", "x"], ["build", "--reextract"]):
        assert "no atlas here" in run(*command, "--atlas", tmp_path / "none").stderr
    assert not list(tmp_path.iterdir())


def test_a_folder_may_have_any_name(build):
    atlas, _ = build(toy.records([1]), "a b/100% #1 ü&x=y")
    assert list(nodes(atlas, "Paper")) == ["toy-1"]


def test_a_file_is_replaced_whole_or_not_at_all(tmp_path):
    (tmp_path / "out").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "out") as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out", "old")]


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_links_and_pipes_are_not_replaced(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "nowhere")
    with pytest.raises(AtlasError, match="already exists"):
        refuse_overwrite(tmp_path / "link", force=False)
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(AtlasError, match="not a regular file"), replacing(tmp_path / "pipe"):
        pass
