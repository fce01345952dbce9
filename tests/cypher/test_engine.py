"""A query only reads, and ends cleanly however it ends."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from paperatlas import Atlas, AtlasError
from paperatlas.graph.storage.folder import writing
from paperatlas.queries.cypher.engine import EngineError
from paperatlas.queries.cypher.running import answer, engine_for, plan
from tests.cypher.support import ENDLESS, PAPERS
from tests.support import atlas_of


@pytest.mark.parametrize(
    "cypher",
    [
        "CREATE (n:Task)",
        "MATCH (n) SET n.name = 'x' RETURN n",
        "MATCH (n) detach delete n",
        "RETURN 1; MATCH (n) DELETE n",
        "COPY (RETURN 1) TO '{out}'",
        "EXPORT DATABASE '{out}'",
        "LOAD FROM '{out}' RETURN *",
        "LOAD CSV FROM '{out}' AS row RETURN row",
        "WITH 1 AS x /* */ LOAD FROM '{out}' RETURN *",
        "ATTACH '{out}' AS other (dbtype lbug)",
        "INSTALL json",
        "LOAD EXTENSION json",
        "CALL read_csv_serial('{out}') RETURN *",
        "RETURN `read_csv_serial`('{out}')",
    ],
)
def test_nothing_but_reading_reaches_the_engine(tmp_path, cypher):
    with pytest.raises(AtlasError, match=r"not allowed|not available|one query at a time"):
        plan(cypher.format(out=(tmp_path / "out.csv").as_posix()), {})


def test_the_engine_itself_cannot_write(small):
    with small._graph() as graph, engine_for(graph) as engine, pytest.raises(EngineError, match="read-only"):
        engine.run("MATCH (n:Node) DETACH DELETE n")


def test_nodes_edges_and_paths(small):
    (row,) = small.query(
        "MATCH p = (a {name: $name})<-[r]-(b:Method) RETURN a, r, b, p, properties(a)", {"name": "attention"}
    )
    properties = {"id": "method:attention", "name": "attention", "aliases": ["attention"], "papers": 1}
    assert row["a"] == {"label": "Method", **properties}
    assert row["properties(a)"] == properties
    with small._graph() as graph:
        (edge,) = graph.edges(sources=[row["b"]["id"]], targets=["method:attention"])
    assert row["r"] == edge._asdict()
    assert row["p"] == {"nodes": [row["a"], row["b"]], "edges": [row["r"]]}


def test_timeout(small):
    with pytest.raises(AtlasError, match=r"stopped at its time limit of 0.2 s"):
        small.query(ENDLESS, timeout=0.2)


def test_a_crash_is_one_line(small):
    with small._graph() as graph, engine_for(graph) as engine:
        threading.Timer(0.1, engine._process.kill).start()
        with pytest.raises(AtlasError, match="cannot run this query: it crashed"):
            answer(engine, plan(ENDLESS, {}))


def test_several_queries_run_at_once_while_a_writer_works(tmp_path):
    atlas = atlas_of(tmp_path, PAPERS)
    with atlas._graph(), writing(tmp_path), ThreadPoolExecutor() as pool:
        answers = list(pool.map(atlas.query, ["MATCH (p:Paper) RETURN count(p) AS n"] * 3))
    assert answers == [[{"n": 3}]] * 3


def test_a_missing_atlas_is_not_made(tmp_path):
    with pytest.raises(AtlasError):
        Atlas(tmp_path / "none").query("RETURN 1")
    assert not list(tmp_path.iterdir())


def test_the_cards_query(seeds):
    rows = seeds.query(
        "MATCH (t:Task)<-[:ADDRESSES]-(m:Method)-[:USES]->(c) WHERE 'SFDA' IN t.aliases RETURN m.name, c.name"
    )
    assert {"m.name": "SafeCut", "c.name": "cut statistic"} in rows
