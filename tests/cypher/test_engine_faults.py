"""Queries that Ladybug answers wrongly if they reach it as written. It takes more than a few rows to show it."""

from collections import Counter

import pytest

from paperatlas.queries.cypher.running import answer, engine_for, plan
from tests.support import contents


@pytest.fixture(scope="module")
def ask(example):
    with example._graph() as graph, engine_for(graph) as engine:
        yield lambda cypher: Counter(tuple(row.values()) for row in answer(engine, plan(cypher, {})))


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
