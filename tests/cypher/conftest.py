import pytest

from paperatlas.queries.cypher.answers import answer
from tests.bolt import bolt
from tests.cypher.support import PAPERS
from tests.support import atlas_of

__all__ = ["bolt"]


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """The atlas of `PAPERS`. Tests must not change it."""
    return atlas_of(tmp_path_factory.mktemp("small") / "atlas", PAPERS)


@pytest.fixture(scope="module")
def ask(small):
    """The rows of a query as lists, without the wait for a process."""
    with small._graph() as graph:
        yield lambda cypher, **parameters: [list(row.values()) for row in answer(graph, cypher, parameters)]
