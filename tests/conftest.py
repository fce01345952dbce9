import shutil

import pytest
from hypothesis import settings

from paperatlas import Atlas
from tests.recording import VERSION, recorded
from tests.support import atlas_of
from training.corpus import SHARED

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    """The atlas of the bundled example, from the model's recorded answers. Tests must not change it."""
    return atlas_of(tmp_path_factory.mktemp("example") / "atlas", recorded(), refresh=True, version=VERSION)


@pytest.fixture
def example_copy(example, tmp_path):
    return Atlas(shutil.copytree(example.folder, tmp_path / "atlas"))


@pytest.fixture(scope="session")
def seeds(tmp_path_factory):
    """The atlas of the real abstracts in ../shared/seeds. Tests must not change it."""
    if not SHARED.is_dir():
        pytest.skip("the real abstracts in ../shared are absent")
    atlas = Atlas(tmp_path_factory.mktemp("seeds") / "atlas")
    atlas.build(*sorted((SHARED / "seeds").glob("*.txt")))
    return atlas
