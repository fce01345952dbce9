"""The engine's file holds just what the graph does, however it came to be."""

import os
from operator import itemgetter

import pytest

from paperatlas.graph.storage.folder import writing
from paperatlas.queries.cypher import index
from paperatlas.queries.cypher.running import answer, engine_for, plan
from tests.cypher.support import PAPERS
from tests.support import atlas_of, contents, naming, paper

AWKWARD = "a \"b\", [c]\\n\\ 'd'\r\n\t\x1f\x01 中文 NULL"


def assert_in_step(atlas):
    nodes, edges = contents(atlas)
    with atlas._graph() as graph, engine_for(graph) as engine:
        found = [row["n"] for row in answer(engine, plan("MATCH (n) RETURN n ORDER BY n.id", {}))]
        assert found == sorted(({"label": node.label, **node.properties} for node in nodes), key=itemgetter("id"))
        for pattern in ("(a)-[r]->(b)", "(b)<-[r]-(a)"):
            rows = answer(engine, plan(f"MATCH {pattern} RETURN a.id, r, b.id", {}))
            assert all((row["a.id"], row["b.id"]) == (row["r"]["source"], row["r"]["target"]) for row in rows)
            assert sorted(itemgetter(*edges[0]._fields)(row["r"]) for row in rows) == sorted(edges)


def files(atlas):
    return list((atlas.folder / index.FOLDER).glob("*.lbug"))


def test_awkward_text_and_an_awkward_folder(tmp_path):
    odd = paper(
        f"Net gets 3 F1. {AWKWARD}", "M* Net", "R 3 ; score ; ; ; Net", title=AWKWARD, authors=(AWKWARD, " ", "B")
    )
    assert_in_step(atlas_of(tmp_path / "it's [a] 文 {b}", [odd]))


def test_a_small_change_starts_from_the_last_file(tmp_path, monkeypatch):
    atlas = atlas_of(tmp_path, PAPERS + [naming(f"n{i}", f"M Net{i}", "T parsing") for i in range(20)])
    assert_in_step(atlas)
    declared, create = [], index._declared
    monkeypatch.setattr(index, "_declared", lambda columns: declared.append(columns) or create(columns))
    atlas_of(tmp_path, [naming("new", "M FooNet | Foo Network", "D NewSet", "M Net3")])
    assert_in_step(atlas)
    with writing(tmp_path) as store, atlas._graph() as graph:
        store.remove([key for (key,) in graph.sql("SELECT key FROM record WHERE paper IN ('a', 'n7')")])
    assert_in_step(atlas)
    atlas_of(tmp_path, PAPERS[:1])
    assert_in_step(atlas)
    assert index._EDGE not in declared  # no table was created
    assert len(files(atlas)) == 1


def test_an_unchanged_graph_keeps_its_file(tmp_path):
    atlas = atlas_of(tmp_path, PAPERS)
    atlas.query("RETURN 1")
    (before,) = (path.stat().st_mtime_ns for path in files(atlas))
    atlas_of(tmp_path, [], refresh=True).query("RETURN 1")
    assert [path.stat().st_mtime_ns for path in files(atlas)] == [before]


def test_a_damaged_file_is_made_anew(tmp_path):
    atlas = atlas_of(tmp_path, PAPERS)
    atlas.query("RETURN 1")
    files(atlas)[0].write_bytes(b"damaged" * 1000)
    assert_in_step(atlas)


def test_a_folder_that_cannot_be_written(tmp_path, monkeypatch):
    contents(atlas := atlas_of(tmp_path, PAPERS))
    monkeypatch.setattr(os, "access", lambda path, mode: path != tmp_path)
    assert atlas.query("MATCH (p:Paper) RETURN count(p) AS n") == [{"n": 3}]
    assert not files(atlas)


@pytest.mark.parametrize("papers", [[], [paper("Nothing is named.")]])
def test_a_graph_without_edges(tmp_path, papers):
    rows = atlas_of(tmp_path, papers).query("MATCH (n) OPTIONAL MATCH (n)-[r]-() RETURN count(n) AS n, count(r) AS r")
    assert rows == [{"n": len(papers), "r": 0}]
