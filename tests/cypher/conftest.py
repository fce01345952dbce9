import pytest

from paperatlas.queries.cypher.running import answer, engine_for, plan
from tests.cypher.support import PAPERS
from tests.support import atlas_of


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """The atlas of `PAPERS`. Tests must not change it."""
    return atlas_of(tmp_path_factory.mktemp("small") / "atlas", PAPERS)


@pytest.fixture(scope="module")
def ask(small):
    """The rows of a query as lists. One engine serves them all, which saves starting a process for each."""
    with small._graph() as graph, engine_for(graph) as engine:
        yield lambda cypher, **parameters: [list(row.values()) for row in answer(engine, plan(cypher, parameters))]
