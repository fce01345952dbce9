import errno
import subprocess
import sys

import pytest

from paperatlas.api.sending import EXPORTS
from paperatlas.errors import AtlasError
from paperatlas.graph.linked import Graph
from tests.support import contents, run

pytestmark = pytest.mark.filterwarnings("ignore::paperatlas.errors.AtlasWarning")
every_format = pytest.mark.parametrize("format", [format for format in EXPORTS if format != "html"])


def tree(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@every_format
def test_only_force_replaces_and_the_same_graph_gives_the_same_bytes(atlas, tmp_path, format):
    arguments = ["export", "--atlas", atlas.folder, "--to", format, "--out", tmp_path / "new" / "out"]
    assert run(*arguments).exit_code == 0
    first = tree(tmp_path)
    edited = next(path for path in tmp_path.rglob("*") if path.is_file())
    edited.write_text("mine")
    refused = run(*arguments)
    assert (refused.exit_code, edited.read_text()) == (1, "mine")
    assert "already exists" in refused.stderr
    assert run(*arguments, "--force").exit_code == 0
    assert tree(tmp_path) == first


@every_format
@pytest.mark.parametrize("existing", [False, True])
def test_a_full_disk_leaves_what_was_there(atlas, tmp_path, monkeypatch, format, existing):
    def full(*_, **__):
        yield from ()
        raise OSError(errno.ENOSPC, "No space left on device")

    if existing:
        atlas.export(format, tmp_path / "out")
    before = tree(tmp_path)
    monkeypatch.setattr(Graph, "edges", full)  # the nodes are written by then
    with pytest.raises(AtlasError, match="out: cannot write: No space left"):
        atlas.export(format, tmp_path / "out", force=True)
    assert tree(tmp_path) == before


def test_force_spares_a_folder_with_other_files(atlas, tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    with pytest.raises(AtlasError, match=r"holds thesis\.tex"):
        atlas.export("csv", tmp_path, force=True)
    with pytest.raises(AtlasError, match="is a folder"):
        atlas.export("json", tmp_path, force=True)
    with pytest.raises(AtlasError, match="is a file"):
        atlas.export("csv", tmp_path / "thesis.tex", force=True)
    assert list(tree(tmp_path).values()) == [b"mine"]


def test_an_empty_folder_is_filled_unless_it_is_the_current_one(atlas, tmp_path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(AtlasError, match="current folder"):
        patch.chdir(tmp_path)
        atlas.export("csv", ".")
    assert (atlas.export("csv", tmp_path) / "edges.csv").is_file()


@pytest.mark.parametrize("name", ["atlas.sqlite", "atlas.sqlite-wal", "graph.sqlite"])
def test_force_spares_the_atlas_itself(atlas, name):
    before = contents(atlas)
    with pytest.raises(AtlasError, match="part of an atlas"):
        atlas.export("json", atlas.folder / name, force=True)
    assert contents(atlas) == before


def test_wrong_calls_write_nothing(atlas, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(AtlasError, match="the formats are html, graphml"):
        atlas.export("pdf", "out")
    assert run("export", "--atlas", atlas.folder, "--to", "json", "--out", "-").exit_code == 2
    assert "no atlas here" in run("export", "--to", "csv", "--out", "out").stderr
    assert not tree(tmp_path)


def test_the_next_export_clears_what_a_killed_one_left(atlas, tmp_path):
    code = """
import os, sys
from paperatlas import Atlas
from paperatlas.graph.linked import Graph
Graph.edges = lambda *_: os._exit(9)
Atlas(sys.argv[1]).export("graphml", sys.argv[2])
"""
    contents(atlas)
    assert subprocess.run([sys.executable, "-c", code, atlas.folder, tmp_path / "killed"]).returncode == 9
    assert list(tmp_path.iterdir())
    assert list(atlas.export("json", tmp_path / "out").parent.iterdir()) == [tmp_path / "out"]
