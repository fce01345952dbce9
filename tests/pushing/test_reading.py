import pytest

from paperatlas.errors import AtlasError
from paperatlas.graph.neo4j.reading import run_query
from tests.exports.awkward import TEXT
from tests.neo4j.server import cypher
from tests.pushing.support import everything, push
from tests.support import contents


def test_nodes_edges_and_paths_come_without_the_marks_of_push(atlas, bolt):
    push(atlas, bolt)
    nodes, edges = contents(atlas)
    plain = {node.id: {"label": node.label, **node.properties} for node in nodes}
    [edge] = [edge._asdict() for edge in edges if (edge.type, edge.page) == ("RESULT_IN", 1)]
    assert {row["n"]["id"]: row["n"] for row in run_query(bolt, "MATCH (n) RETURN n")} == plain
    assert run_query(bolt, "MATCH ()-[r:RESULT_IN {page: 1}]->() RETURN r, {all: [r]} AS nested") == [
        {"r": edge, "nested": {"all": [edge]}}
    ]
    assert run_query(bolt, "MATCH p = (:Metric)<-[:RESULT_IN {page: 1}]-() RETURN p") == [
        {"p": {"nodes": [plain[edge["target"]], plain[edge["source"]]], "edges": [edge]}}
    ]


def test_parameters_and_dates(bolt):
    rows = run_query(bolt, "RETURN $text AS text, date('2024-02-29') AS day", {"text": TEXT})
    assert rows == [{"text": TEXT, "day": "2024-02-29"}]
    with pytest.raises(AtlasError, match="cannot send the query"):
        run_query(bolt, "RETURN $n", {"n": 2**64})


@pytest.mark.parametrize("query", ["CREATE (:Note)", "MATCH (n) SET n.a = 2 RETURN n", "MATCH (n) DETACH DELETE n"])
def test_a_query_cannot_write(bolt, query):
    cypher(bolt, "CREATE (:Note {a: 1})")
    before = everything(bolt)
    with pytest.raises(AtlasError, match="can only read"):
        run_query(bolt, query)
    assert everything(bolt) == before


@pytest.mark.parametrize(
    "query",
    [
        "create text index notes for (n:Note) on (n.a)",
        "DROP /* it */ CONSTRAINT paperatlas_Task_key",
        "WITH '//' AS a LOAD\nCSV FROM $file AS row RETURN row",
    ],
)
def test_a_query_cannot_change_the_schema_or_load_a_file(bolt, tmp_path, query):
    with pytest.raises(AtlasError, match="is refused"):
        run_query(bolt, query, {"file": (tmp_path / "rows.csv").as_uri()})


def test_those_words_are_harmless_in_text(bolt):
    assert run_query(bolt, r"RETURN 'it\'s LOAD CSV' AS `drop index` // load csv") == [{"drop index": "it's LOAD CSV"}]


def test_a_syntax_error_is_one_line(bolt):
    with pytest.raises(AtlasError, match=r"\A.*'RETRN'.*\Z"):
        run_query(bolt, "RETRN 1")


def test_the_server_stops_a_query_at_the_timeout(bolt):
    with pytest.raises(AtlasError, match="time limit"):
        run_query(bolt, "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN max(a * b)", timeout=0.2)
