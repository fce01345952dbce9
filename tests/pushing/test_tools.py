"""The exports, through Neo4j's own cypher-shell and importer."""

from tests.bolt import installation
from tests.neo4j.server import cypher
from tests.pushing.support import assert_holds, changes, push
from tests.support import contents, run


def test_the_cypher_export_is_a_first_push_and_can_be_run_twice(atlas, bolt, tmp_path):
    script = atlas.export("cypher", tmp_path / "atlas.cypher")
    script.write_bytes(script.read_bytes() * 2)
    done = installation().run(["cypher-shell", "--address", bolt.uri, "--username", bolt.user, "--file", script])
    assert done.returncode == 0, done.stderr
    assert_holds(bolt, atlas)
    assert changes(push(atlas, bolt)) == {}


def test_the_printed_import_command_erases_a_database_only_with_the_flag_that_it_warns_of(atlas, bolt, tmp_path):
    result = run("export", "--atlas", atlas.folder, "--to", "neo4j-import", "--out", tmp_path / "import")
    assert "--overwrite-destination=true, which ERASES" in result.stderr
    cypher(bolt, "CREATE (:Note)")
    neo4j, command = installation(), result.stdout.split()
    neo4j.stop()
    try:
        refused = neo4j.run(command, tmp_path / "import")
        done = neo4j.run([*command, "--overwrite-destination=true"], tmp_path / "import")
    finally:
        neo4j.start()
    assert (refused.returncode != 0, done.returncode) == (True, 0), done.stdout + done.stderr
    assert cypher(bolt, "MATCH (n:Note) RETURN n") == []
    without_authors = sum(node.properties.get("authors") == [] for node in contents(atlas)[0])
    assert changes(push(atlas, bolt)) == {"nodes_written": without_authors}
    assert_holds(bolt, atlas)
