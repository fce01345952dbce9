"""A query only reads, and ends cleanly however it ends."""

import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from paperatlas import Atlas, AtlasError, AtlasWarning
from paperatlas.graph.storage.folder import writing
from paperatlas.queries.cypher import answers, running
from tests.cypher.support import ENDLESS, PAPERS
from tests.exports.awkward import awkward_atlas
from tests.support import atlas_of, contents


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
def test_nothing_but_reading_is_allowed(ask, tmp_path, cypher):
    with pytest.raises(AtlasError, match=r"not allowed|not available|one query at a time"):
        ask(cypher.format(out=(tmp_path / "out.csv").as_posix()))


def test_every_node_and_edge_comes_back_as_it_is_stored(tmp_path):
    atlas = awkward_atlas(tmp_path / "it's [a] 文 {b}")
    nodes, edges = contents(atlas)
    assert [row["n"] for row in atlas.query("MATCH (n) RETURN n ORDER BY n.id")] == [
        {"label": node.label, **node.properties} for node in sorted(nodes)
    ]
    for pattern in ("(a)-[r]->(b)", "(b)<-[r]-(a)"):
        rows = atlas.query(f"MATCH {pattern} RETURN r ORDER BY a.id, type(r), b.id, r.paper")
        assert [row["r"] for row in rows] == [edge._asdict() for edge in sorted(edges)]


def test_a_query_writes_no_file_and_a_build_clears_the_index_of_format_1(tmp_path):
    (tmp_path / ".cypher").mkdir()
    atlas = atlas_of(tmp_path, PAPERS, refresh=True)
    before = set(tmp_path.iterdir())
    assert atlas.query("MATCH (p:Paper) RETURN count(p) AS n") == [{"n": 3}]
    assert set(tmp_path.iterdir()) == before
    assert tmp_path / ".cypher" not in before


def test_a_query_follows_corrections(tmp_path):
    atlas = atlas_of(tmp_path, PAPERS)
    atlas.fix.rename("BazNet", "Baz Network")
    atlas.fix.retype("TreeSet", "Benchmark")
    assert atlas.query("MATCH (m) WHERE 'Baz Network' IN m.aliases RETURN m.name AS name") == [{"name": "Baz Network"}]
    assert atlas.query("MATCH (:Result)-->(b:Benchmark) RETURN b.name AS name") == [{"name": "TreeSet"}]


def test_a_warning_is_given_once_and_beside_an_error(small):
    with pytest.warns(AtlasWarning) as warned, pytest.raises(AtlasError, match="divided by zero"):
        small.query("MATCH (p:Paper) WHERE p.year <> '2023' WITH count(*) AS n RETURN n / 0")
    assert len(warned) == 1


def test_parameters_become_cyphers_own_values(small):
    assert small.query("RETURN $p AS p", {"p": (1, {2: "a\udc80"}), "unused": object()}) == [{"p": [1, {"2": "a?"}]}]
    for value, message in ((2**63, "64 bits"), ({1}, "Python set")):
        with pytest.raises(AtlasError, match=message):
            small.query("RETURN $p", {"p": value})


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


def test_a_regular_expression_is_stopped_too(small):
    with pytest.raises(AtlasError, match="time limit"):
        small.query("RETURN $text =~ '(a+)+b'", {"text": "a" * 99}, timeout=1)


def test_an_answer_past_its_limits_is_refused(small, ask, monkeypatch):
    with pytest.raises(AtlasError, match="more than 2 rows"), small._graph() as graph:
        running.run(graph.folder, "MATCH (p:Paper) RETURN p", {}, None, most_rows=2)
    monkeypatch.setattr(answers, "MOST_BYTES", 10_000)
    with pytest.raises(AtlasError, match="the answer is larger than"):
        ask("UNWIND range(1, 99999) AS a UNWIND range(1, 99999) AS b MATCH (p:Paper) RETURN p")


def test_the_worker_ends_itself_at_its_memory_limit(small):
    small.schema()
    code = "from paperatlas.queries.cypher import worker; worker.GIGABYTES = 0.01; worker.main()"
    request = pickle.dumps((small.folder, ENDLESS, {}, None))
    done = subprocess.run([sys.executable, "-c", code, str(os.getpid())], input=request, timeout=120)
    assert done.returncode == running.OUT_OF_MEMORY


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the address space")
def test_under_a_limit_on_the_address_space(small):
    def limited(cypher):
        command = [sys.executable, "-m", "paperatlas", "query", cypher, "--atlas", small.folder, "--format", "csv"]
        return subprocess.run(["sh", "-c", 'ulimit -v 1000000; exec "$@"', "sh", *command], capture_output=True)

    small.schema()
    assert limited("MATCH (p:Paper) RETURN count(p) AS n").stdout.split() == [b"n", b"3"]
    assert b"error: the query ran out of memory" in limited("RETURN size(range(1, 50000000))").stderr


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
