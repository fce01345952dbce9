"""What Copy Cypher gives has the same answer on Neo4j as on the embedded engine."""

from paperatlas.graph.neo4j.reading import run_query
from tests.bolt import bolt
from tests.cypher.generated.judging import comparable
from tests.pushing.support import push
from tests.viz.test_sharing import CUT, FOOCUT, TOYHOME

__all__ = ["bolt"]

VIEWS = [
    "",
    "area=0",
    f"focus={FOOCUT}",
    f"path={CUT}&path={TOYHOME}",
    f"edge={FOOCUT}&edge={CUT}",
    f"edge={TOYHOME}&edge={CUT}",
]


def test_each_view(bolt, explore, atlas):
    push(atlas, bolt)
    for cypher in {explore(view).cypher() for view in VIEWS}:
        rows = atlas.query(cypher)
        assert rows
        assert comparable(run_query(bolt, cypher), ordered=False) == comparable(rows, ordered=False)
