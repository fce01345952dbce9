"""What makes two answers the same."""

from paperatlas.graph.neo4j.statements import KEY, OWNER
from tests.neo4j.server import cypher
from tests.pushing.support import push
from tests.recording import VERSION, recorded
from tests.support import atlas_of
from tests.whole_papers import elm, oak


def varied_atlas(folder):
    """The example, and whole papers, so that every label, type and property has values."""
    return atlas_of(folder, [*recorded(), elm(id="elm"), oak(id="oak")], version=VERSION)


def copy_to(server, atlas):
    """Push the atlas, and take off the marks, which keys() would show."""
    push(atlas, server)
    cypher(server, f"MATCH (n) OPTIONAL MATCH (n)-[r]->() REMOVE n.{OWNER}, n.{KEY}, r.{OWNER}")


def comparable(rows, ordered):
    """An answer as text, which tells 1 from 1.0. Floats keep 12 digits, as engines add them in different orders."""
    lines = [repr([(name, _plain(value)) for name, value in row.items()]) for row in rows]
    return lines if ordered else sorted(lines)


def _plain(value):
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in sorted(value.items())}
    return float(f"{value:.12g}") + 0.0 if isinstance(value, float) else value
