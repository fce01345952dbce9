"""The command, as a client starts it."""

import shutil
import sys

import pytest
from mcp import StdioServerParameters

from paperatlas import Atlas
from tests.serving.support import connected
from tests.support import atlas_of, naming

COUNT = "MATCH (p:Paper) RETURN count(p) AS papers"


@pytest.mark.parametrize("mode", ["legacy", "auto"])
def test_over_stdio_it_changes_nothing(garden, mode):
    stored = (garden.folder / "atlas.sqlite").read_bytes()
    arguments = ["-m", "paperatlas", "mcp", "--atlas", str(garden.folder)]
    with connected(StdioServerParameters(command=sys.executable, args=arguments), mode=mode) as client:
        assert client.rows("query", cypher=COUNT) == [{"papers": 2}]
        [row] = [row for row in client.rows("results", name="BushSet") if row["method"] == "ElmNet"]
    assert (row["text"], row["paper"], row["table"], row["page"]) == ("80.5", "elm", "Table 1", 3)
    assert (garden.folder / "atlas.sqlite").read_bytes() == stored


def test_it_sees_an_atlas_come_grow_and_be_replaced(tmp_path):
    folder = tmp_path / "atlas"
    with connected(Atlas(folder)) as client:

        def methods():
            by_query = client.rows("query", cypher="MATCH (m:Method) RETURN m.name AS name ORDER BY name")
            found = sorted(row["name"] for row in client.rows("top", types="method"))
            assert [row["name"] for row in by_query] == found
            assert len(client.rows("search", text="names", types="paper")) == len(found)
            return found

        assert "no atlas here" in client.error("schema")
        atlas_of(folder, [naming("a", "M AshNet")])
        assert methods() == ["AshNet"]
        atlas_of(folder, [naming("b", "M BirchNet")])
        assert methods() == ["AshNet", "BirchNet"]
        shutil.rmtree(folder)
        atlas_of(folder, [naming("c", "M CedarNet")])
        assert methods() == ["CedarNet"]
