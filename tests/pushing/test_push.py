import subprocess
import sys

import pytest

from paperatlas.errors import AtlasError, AtlasWarning
from paperatlas.graph.neo4j import batches
from tests.exports.awkward import awkward_atlas
from tests.neo4j.server import cypher
from tests.pushing.support import assert_holds, changes, documented, everything, push
from tests.support import atlas_of, contents, naming


def test_a_push_writes_the_graph_and_a_second_changes_nothing(atlas, bolt, monkeypatch):
    monkeypatch.setattr(batches, "ROWS", 2)
    nodes, edges = map(len, contents(atlas))
    assert changes(push(atlas, bolt)) == {"nodes_written": nodes, "edges_written": edges}
    assert_holds(bolt, atlas)
    before = everything(bolt)
    again = push(atlas, bolt)
    assert (again["nodes"], again["edges"], changes(again)) == (nodes, edges, {})
    assert everything(bolt) == before
    assert "paperatlas_Method_key" in {row["name"] for row in cypher(bolt, "SHOW CONSTRAINTS")}
    assert "paperatlas_Method_name" in {row["name"] for row in cypher(bolt, "SHOW INDEXES")}


@pytest.mark.parametrize(
    "edit",
    [
        lambda atlas: atlas.remove("BazNet"),
        lambda atlas: atlas.remove(*(node.id for node in contents(atlas)[0] if node.label == "Paper")),
        lambda atlas: atlas.fix.merge("ElmNet", "BazNet"),
        lambda atlas: atlas.fix.retype("Foo-10", "Benchmark"),
        lambda atlas: atlas_of(atlas.folder, [naming("new", "M BarNet | Bar Network", "C novelty")]),
    ],
    ids=["remove", "remove all", "merge", "retype", "add"],
)
def test_a_push_follows_an_edit(atlas, bolt, edit):
    first = push(atlas, bolt)
    edit(atlas)
    second = push(atlas, bolt)
    assert_holds(bolt, atlas)
    assert 0 < second["nodes_written"] + second["nodes_removed"] <= first["nodes"]
    assert changes(push(atlas, bolt)) == {}


def test_damage_is_mended_in_place(atlas, bolt):
    push(atlas, bolt)
    cypher(bolt, "MATCH (n:Task {name: 'parsing'}) SET n.name = 'other', n.id = 'other'")
    cypher(bolt, "MATCH (n:Paper {title: '@BarNet'}) SET n.year = 1999")
    cypher(bolt, "MATCH ()-[r:RESULT_IN {page: 1}]->() SET r.confidence = 0.1, r.checked = true")
    cypher(bolt, "MATCH ()-[r:CITES]->() DELETE r")
    assert changes(push(atlas, bolt)) == {"nodes_written": 2, "edges_written": 4}
    assert_holds(bolt, atlas)
    assert cypher(bolt, "MATCH ()-[r:RESULT_IN {page: 1}]->() RETURN r.checked AS checked") == [{"checked": True}]


def test_other_data_and_other_atlases_are_left_alone(atlas, bolt, tmp_path):
    twin = "(:Method {id: 'method:baznet', name: 'mine'})"
    cypher(bolt, f"CREATE {twin}-[:USES {{paper: 'mine'}}]->{twin}, (:Paper {{title: 'mine'}})")
    other = awkward_atlas(tmp_path / "other")
    push(other, bolt)
    before = everything(bolt)
    with pytest.warns(AtlasWarning, match="other atlases"):
        push(atlas, bolt)
    atlas.remove("BazNet")
    with pytest.warns(AtlasWarning, match="other atlases"):
        push(atlas, bolt)
    assert_holds(bolt, atlas)
    assert everything(bolt).items() >= before.items()

    with atlas._graph() as graph:
        [removal] = [block for block in documented("neo4j.md") if "DELETE" in block]
        cypher(bolt, removal.replace("THE-ID", graph.atlas_id))
    assert everything(bolt) == before


@pytest.mark.parametrize(
    ("addition", "undoing"),
    [
        ("CREATE (:Note)-[:ABOUT]->(n)", "MATCH (note:Note) DETACH DELETE note"),
        ("MATCH (t:Task) CREATE (n)-[:USES {paper: 'mine'}]->(t)", "MATCH (n)-[r]->() DELETE r"),
        ("SET n.rating = 5", "REMOVE n.rating"),
        ("SET n:Favourite", "REMOVE n:Favourite"),
    ],
)
def test_a_stale_node_stays_while_it_carries_what_someone_added(atlas, bolt, addition, undoing):
    match = "MATCH (n:Method {name: 'BazNet'})"
    push(atlas, bolt)
    cypher(bolt, f"{match} {addition}")
    assert changes(push(atlas, bolt)) == {}
    atlas.remove("BazNet")
    with pytest.warns(AtlasWarning, match="kept 1 stale node .*: method:baznet"):
        assert push(atlas, bolt)["nodes_removed"] == 1
    assert cypher(bolt, f"{match}-[r]-() WHERE r._atlas IS NOT NULL RETURN r") == []
    cypher(bolt, f"{match} {undoing}")
    assert changes(push(atlas, bolt)) == {"nodes_removed": 1}
    assert_holds(bolt, atlas)


KILLED = """
import os, sys
from paperatlas import Atlas
from paperatlas.graph.neo4j import connection, pushing

folder, stage, uri, user, database = sys.argv[1:]
with Atlas(folder)._graph() as graph:
    server = connection.Server(uri, user, input(), database or None)
    pushing.push(graph, server, lambda now, done, total: now == stage and done > total / 2 and os._exit(9))
"""


def test_the_next_push_completes_one_that_was_killed(atlas, bolt):
    def killed_while(stage):
        command = [sys.executable, "-c", KILLED, atlas.folder, stage, bolt.uri, bolt.user, bolt.database or ""]
        before = everything(bolt)
        assert subprocess.run(command, input=f"{bolt.password}\n", text=True).returncode == 9
        assert everything(bolt) != before
        return push(atlas, bolt)

    counts = killed_while("Writing")
    assert 0 < counts["edges_written"] < counts["edges"]
    assert_holds(bolt, atlas)
    atlas.remove("BazNet")
    assert killed_while("Removing")["nodes_removed"] == 2
    assert_holds(bolt, atlas)


def test_wrong_counts_fail_the_push(atlas, bolt):
    edges = push(atlas, bolt)["edges"]
    cypher(bolt, "MATCH (a)-[r:RESULT_IN {page: 1}]->(b) CREATE (a)-[copy:RESULT_IN]->(b) SET copy = properties(r)")
    with pytest.raises(AtlasError, match=f"edges {edges + 1}, not {edges}"):
        push(atlas, bolt)
