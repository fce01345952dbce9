"""Neo4j is the judge of the embedded engine, and of the answers that the other tests expect."""

import os
from collections import Counter

import pytest

from paperatlas import AtlasError
from paperatlas.graph.neo4j.reading import run_query
from paperatlas.queries.cypher.answers import answer
from tests.cypher.cases import BEYOND_NEO4J, ROWS, VALUES
from tests.cypher.generated.judging import comparable, copy_to, varied_atlas
from tests.cypher.generated.queries import generated
from tests.cypher.generated.walks import walks

pytestmark = pytest.mark.filterwarnings("ignore::paperatlas.AtlasWarning")

QUERIES = int(os.environ.get("PAPERATLAS_TEST_QUERIES", 200))


@pytest.mark.parametrize(("write", "count"), [(generated, QUERIES), (walks, QUERIES // 5)], ids=["any", "walks"])
def test_generated_queries(bolt, tmp_path, write, count):
    atlas, verdicts, wrong = varied_atlas(tmp_path / "atlas"), Counter(), []
    copy_to(bolt, atlas)
    with atlas._graph() as graph:
        for cypher, ordered in write(graph, range(count)):
            try:
                expected = comparable(run_query(bolt, cypher), ordered)
            except AtlasError:
                verdicts["Neo4j fails"] += 1
                continue
            verdicts["rows" if expected else "no rows"] += 1
            if comparable(answer(graph, cypher, {}), ordered) != expected:
                wrong.append(cypher)
    print(verdicts)
    assert wrong == []
    assert verdicts["rows"] > count / 2


def test_the_written_cases(bolt, small):
    copy_to(bolt, small)
    cases = [*((f"RETURN {expression}", [[value]]) for expression, value in VALUES), *ROWS]
    found = {cypher: _rows_or_error(bolt, cypher) for cypher, _ in cases}
    assert [(cypher, found[cypher]) for cypher, rows in cases if _text(found[cypher]) != _text(rows)] == []


@pytest.mark.parametrize("cypher", [cypher for cypher, _ in BEYOND_NEO4J])
def test_what_is_beyond_neo4j_is_an_error_there(bolt, small, cypher):
    copy_to(bolt, small)
    with pytest.raises(AtlasError):
        run_query(bolt, cypher)


def _rows_or_error(server, cypher):
    try:
        return [list(row.values()) for row in run_query(server, cypher)]
    except AtlasError as error:
        return [[str(error)]]


def _text(rows):
    return comparable([{"row": row} for row in rows], ordered=True)
