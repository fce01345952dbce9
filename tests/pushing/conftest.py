import pytest

from tests.bolt import bolt
from tests.exports.awkward import awkward_atlas

__all__ = ["bolt"]


@pytest.fixture
def atlas(tmp_path):
    return awkward_atlas(tmp_path / "atlas")


@pytest.fixture(autouse=True)
def no_server_of_the_user(monkeypatch):
    for name in ("URI", "USERNAME", "PASSWORD", "DATABASE"):
        monkeypatch.delenv(f"NEO4J_{name}", raising=False)
