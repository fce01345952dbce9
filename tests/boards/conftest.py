import pytest

from tests.support import atlas_of


@pytest.fixture
def make(tmp_path):
    return lambda *papers: atlas_of(tmp_path / "atlas", papers)
