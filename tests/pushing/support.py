"""What the tests of `push` share."""

import re
from pathlib import Path

from paperatlas.graph.schema import Edge
from tests.neo4j.server import cypher
from tests.support import contents


def push(atlas, server):
    return atlas.push(server.uri, user=server.user, password=server.password, database=server.database)


def changes(counts):
    return {name: number for name, number in counts.items() if number and "_" in name}


def assert_holds(server, atlas):
    """The atlas's part of the database is the graph, read here without any statement of `push`."""
    with atlas._graph() as graph:
        owner = graph.atlas_id
    nodes, edges = contents(atlas)
    found = cypher(server, "MATCH (n {_atlas: $owner}) RETURN labels(n) AS labels, properties(n) AS p", owner=owner)
    assert len(found) == len(nodes)
    assert {row["p"]["id"]: (row["labels"], row["p"]) for row in found} == {
        id: ([label], {k: v for k, v in values.items() if v is not None} | {"_atlas": owner, "_key": f"{owner}/{id}"})
        for id, label, values in nodes
    }
    values = ", ".join(f"r.{name}" for name in Edge._fields[3:])
    query = f"MATCH (a)-[r {{_atlas: $owner}}]->(b) RETURN [a.id, type(r), b.id, {values}] AS e"
    assert sorted(Edge(*row["e"]) for row in cypher(server, query, owner=owner)) == sorted(edges)


def everything(server):
    """All that the database holds, with the server's own identity of each thing."""
    nodes = cypher(server, "MATCH (n) RETURN elementId(n) AS id, labels(n) AS labels, properties(n) AS p")
    edges = cypher(server, "MATCH (a)-[r]->(b) RETURN elementId(r) AS id, [a.id, type(r), b.id], properties(r) AS p")
    return {(kind, row["id"]): row for kind, rows in (("node", nodes), ("edge", edges)) for row in rows}


def documented(page):
    """The Cypher blocks of a page in docs/."""
    text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"^```cypher\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
