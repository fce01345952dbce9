import pytest

from tests.exports.awkward import awkward_atlas


@pytest.fixture(scope="module")
def atlas(tmp_path_factory):
    return awkward_atlas(tmp_path_factory.mktemp("awkward"))
