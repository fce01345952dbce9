import pytest

from paperatlas import Atlas
from paperatlas.api import building
from tests.atlas import toy


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Build these records into an atlas with the toy extractor."""
    monkeypatch.setattr(building, "extracted", toy.extracted)

    def build(rows, name="atlas", file="papers.jsonl", **options):
        atlas = Atlas(tmp_path / name)
        return atlas, atlas.build(toy.write(tmp_path / file, rows), **{"page": False, **options})

    return build


@pytest.fixture
def graph_only(monkeypatch):
    """Leave out the Cypher database, where a test makes many changes and looks only at the graph."""
    monkeypatch.setattr("paperatlas.api.refreshing.refresh_page", lambda folder, graph: None)
