"""Queries on the bundled example, against answers worked out in plain Python."""

from collections import Counter

import pytest

from paperatlas.queries.cypher import projection, store
from paperatlas.queries.cypher.answers import answer
from tests.cypher.generated.judging import comparable, varied_atlas
from tests.cypher.generated.queries import generated
from tests.support import contents


@pytest.fixture(scope="module")
def ask(example):
    with example._graph() as graph:
        yield lambda cypher: Counter(tuple(row.values()) for row in answer(graph, cypher, {}))


@pytest.fixture(scope="module")
def nodes(example):
    return {node.id: {"label": node.label, **node.properties} for node in contents(example)[0]}


@pytest.fixture(scope="module")
def stated(example):
    """The edges that start at papers."""
    return [edge for edge in contents(example)[1] if edge.source == edge.paper]


@pytest.mark.parametrize("between", ["", " MATCH (x)", " WITH a, x MATCH (x)"])
def test_two_filtered_edges_in_a_row(ask, stated, between):
    rows = ask(f"MATCH (a:Paper)-[:PROPOSES]->(x){between}<-[:EVALUATED_ON]-(b:Paper) RETURN a.id, b.id")
    pairs = [(r, s) for r in stated if r.type == "PROPOSES" for s in stated if s.type == "EVALUATED_ON"]
    assert rows
    assert rows == Counter((r.source, s.source) for r, s in pairs if r.target == s.target)


def test_a_filter_on_a_boolean_column(ask, nodes, stated):
    rows = ask(
        "MATCH (m:Method) WITH m, count(*) AS n WITH m, NOT (m)<-[:USES]-(:Paper) AS idle WHERE idle RETURN m.id"
    )
    used = {edge.target for edge in stated if edge.type == "USES"}
    assert rows == Counter((id,) for id, node in nodes.items() if node["label"] == "Method" and id not in used)


def test_a_comprehension_that_reads_its_row(ask, nodes, stated):
    rows = ask("MATCH (:Paper)-->(m:Method) RETURN m.id, head([a IN m.aliases WHERE a <> m.name | toUpper(a)])")
    methods = [nodes[edge.target] for edge in stated if nodes[edge.target]["label"] == "Method"]
    assert rows == Counter((m["id"], next((a.upper() for a in m["aliases"] if a != m["name"]), None)) for m in methods)


def test_a_subscript_after_a_null(ask, nodes, stated):
    rows = ask("MATCH (p:Paper) OPTIONAL MATCH (p)-[:EXTENDS]->(m) RETURN m.aliases[0]")
    del rows[(None,)]
    assert rows == Counter((nodes[edge.target]["aliases"][0],) for edge in stated if edge.type == "EXTENDS")


def test_unmatched_edges_are_one_group(ask):
    assert ask("MATCH (p:Paper) OPTIONAL MATCH (p)-[r:IS_A]->() WITH DISTINCT r RETURN count(*)") == {(1,): 1}


def test_a_match_after_a_limit_sees_only_the_rows_kept(ask, nodes, stated):
    papers = sorted((-node["year"], id) for id, node in nodes.items() if node["label"] == "Paper")
    newest = [id for _, id in papers[:5]]
    counts = Counter(edge.source for edge in stated if edge.type == "COMPARES" and edge.source in newest)
    rows = ask(
        "MATCH (p:Paper) WITH p ORDER BY p.year DESC, p.id LIMIT 5 MATCH (p)-[:COMPARES]->(m) RETURN p.id, count(m)"
    )
    assert rows
    assert rows == Counter(counts.items())


@pytest.mark.filterwarnings("ignore::paperatlas.AtlasWarning")
def test_the_ways_of_a_large_atlas_give_the_same_answers(tmp_path, monkeypatch):
    with varied_atlas(tmp_path)._graph() as graph:

        def answers():
            return [comparable(answer(graph, query, {}), ordered) for query, ordered in generated(graph, range(80))]

        expected = answers()
        monkeypatch.setattr(store, "SINGLE_READS", 2)
        monkeypatch.setattr(projection, "SORTED_AT_ONCE", 3)
        assert answers() == expected
