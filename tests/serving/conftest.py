import pytest

from tests.serving.support import connected
from tests.support import atlas_of
from tests.whole_papers import elm, oak


@pytest.fixture(scope="module")
def client(example):
    """A client of the bundled example."""
    with connected(example) as opened:
        yield opened


@pytest.fixture
def garden(tmp_path):
    return atlas_of(tmp_path / "garden", [elm(id="elm"), oak(id="oak")])
