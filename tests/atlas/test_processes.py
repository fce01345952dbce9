"""What befalls a real process."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from paperatlas import Atlas, AtlasError
from paperatlas.graph.storage import folder
from paperatlas.graph.storage.store import Store
from tests.atlas import toy
from tests.atlas.support import files, nodes
from tests.support import contents

pytestmark = pytest.mark.usefixtures("graph_only")
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, limits and modes")
#: At how many moments a build is killed. Raise it for a thorough run.
KILLS = int(os.environ.get("PAPERATLAS_TEST_KILLS", "4"))
ROWS = toy.records(range(12))


def start(*arguments, **befalls):
    return subprocess.Popen(
        [sys.executable, "-m", "tests.atlas.toy", *map(str, arguments)],
        cwd=Path(__file__).parents[2],
        env=os.environ | {name.upper(): str(value) for name, value in befalls.items()},
        text=True,
        **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
    )


def finish(process):
    out, err = process.communicate(timeout=120)
    return process.returncode, out, err


@pytest.fixture
def scene(build, tmp_path):
    """The arguments of a build of all the papers, and what it must end with."""
    whole = contents(build(ROWS, "whole")[0])
    return ["build", tmp_path / "papers.jsonl", "--no-page", "--atlas"], whole


def goes_on(build, name, whole):
    """The atlas opens if there is one, and the next build extracts what is missing and no more."""
    stored = len(nodes(Atlas(name), "Paper")) if (name / "atlas.sqlite").exists() else 0
    atlas, summary = build(ROWS, name)
    assert (summary.extracted, contents(atlas)) == (len(ROWS) - stored, whole)
    assert not list(name.glob(".paperatlas-partial-*"))
    return stored


@posix
@pytest.mark.parametrize(("blow", "before"), [("SIGKILL", 0), ("SIGKILL", 3), ("SIGINT", 0)])
def test_a_build_struck_at_any_moment_goes_on(build, scene, tmp_path, blow, before):
    arguments, whole = scene
    arguments = [word for word in arguments if word != "--no-page" or not before]

    def prepared(name):
        if before:
            build(ROWS[:before], name)
            toy.write(tmp_path / "papers.jsonl", ROWS)
        return tmp_path / name

    moments = int(finish(start(*arguments, prepared("counted"), moment=0))[1].split()[-1])
    stored = set()
    for moment in {int(moments * ((n + 0.8) / KILLS) ** 2) + 1 for n in range(KILLS)}:  # denser while it stores
        code, _, err = finish(start(*arguments, prepared(f"struck-{moment}"), moment=moment, signal=blow))
        assert code == -signal.SIGKILL if blow == "SIGKILL" else (code, err.strip()) == (1, "Aborted!")
        stored.add(goes_on(build, tmp_path / f"struck-{moment}", whole))
    assert len(stored) > 1


@posix
@pytest.mark.parametrize("limit", [2_000, 20_000, 70_000, 100_000])
def test_a_full_disk(build, scene, tmp_path, limit):
    arguments, whole = scene
    code, _, err = finish(start(*arguments, tmp_path / "full", file_limit=limit))
    assert (code, err.count("\n"), err[:7]) == (1, 1, "error: ")
    goes_on(build, tmp_path / "full", whole)


@posix
def test_an_atlas_is_read_while_the_disk_is_full(build):
    atlas, _ = build(ROWS)
    code, out, err = finish(start("show", "Base1", "--atlas", atlas.folder, file_limit=0))
    assert (code, err) == (0, "")
    assert "Base1" in out
    code, _, err = finish(start("fix", "drop", "Base1", "--atlas", atlas.folder, file_limit=0))
    assert (code, err.count("\n"), atlas.fix.list()) == (1, 1, [])
    assert "disk full" in err


def test_during_a_build_readers_go_on_and_writers_wait(build, scene, tmp_path, monkeypatch):
    arguments, whole = scene
    atlas, _ = build(ROWS[:3])
    before = contents(atlas)
    first = start(*arguments, atlas.folder, hold=toy.write(tmp_path / "papers.jsonl", ROWS))
    try:
        assert first.stdout.readline() == "held\n"
        with Store(atlas.folder) as store:
            assert len(store.record_keys()) == 7
        assert contents(atlas) == before
        with monkeypatch.context() as patch, pytest.raises(AtlasError, match="another paperatlas is changing"):
            patch.setattr(folder, "_PATIENCE", 0.1)
            atlas.remove("toy-0")
        with atlas._graph() as graph:  # one state from first to last
            second = start(*arguments, atlas.folder)
            assert finish(first)[0] == 0
            assert (list(graph.nodes()), list(graph.edges())) == before
        code, out, _ = finish(second)
    finally:
        first.kill()
    assert (code, contents(atlas)) == (0, whole)
    assert "added 0" in out


def test_two_first_builds_at_once(scene, tmp_path):
    arguments, whole = scene
    both = [start(*arguments, tmp_path / "raced") for _ in range(2)]
    assert [finish(process)[::2] for process in both] == [(0, "")] * 2
    assert contents(Atlas(tmp_path / "raced")) == whole


@posix
@pytest.mark.parametrize("folder_mode", [0o555, 0o777])
def test_a_read_only_atlas(build, folder_mode):
    atlas, _ = build(ROWS)
    with tempfile.TemporaryDirectory() as shared:  # pytest's own folder is closed to other users
        Path(shared).chmod(0o755)
        copy = Path(shutil.copytree(atlas.folder, Path(shared, "atlas")))
        before = files(copy)
        for name in before:
            (copy / name).chmod(0o444)
        copy.chmod(folder_mode)
        code, out, err = finish(start("top", "method", "--format", "json", "--atlas", copy, not_root=1))
        assert (code, err) == (0, "")
        assert "Base1" in out
        code, _, err = finish(start("remove", "toy-1", "--atlas", copy, not_root=1))
        assert (code, err, files(copy)) == (1, f"error: {copy}: cannot write: Permission denied\n", before)
