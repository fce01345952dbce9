"""Each query of the cookbook gives the same rows on the embedded engine and over Bolt."""

from paperatlas.graph.neo4j.reading import run_query
from tests.pushing.support import documented, push


def comparable(value):
    """Engines may sum in another order, and collect in another."""
    if isinstance(value, list):
        return sorted(map(comparable, value), key=repr)
    if isinstance(value, dict):
        return {name: item if name in ("nodes", "edges") else comparable(item) for name, item in value.items()}
    return round(value, 9) if isinstance(value, float) else value


def rows(query, answer):
    """The columns, and the rows in the order that the query asks for, if any."""
    ordered = "ORDER BY" in query.rpartition("RETURN")[2]
    return [list(row) for row in answer], list(map(comparable, answer)) if ordered else comparable(answer)


def test_both_engines_give_the_same_rows(bolt, example):
    push(example, bolt)
    embedded = {query: example.query(query) for query in documented("cookbook.md")}
    assert sum(map(bool, embedded.values())) >= 20
    both = {query: (rows(query, answer), rows(query, run_query(bolt, query))) for query, answer in embedded.items()}
    assert {query: answers for query, answers in both.items() if answers[0] != answers[1]} == {}
