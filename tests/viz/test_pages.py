"""Making pages, with no browser."""

import math
import os
import subprocess
import sys
from itertools import combinations

import click
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paperatlas import Atlas, AtlasError, AtlasWarning
from paperatlas.viz.layout import discs
from tests.support import atlas_of, naming, run
from tests.viz.support import PAPERS, data_of


def subjects(view):
    data = data_of(view.html)
    return {data["names"][node] for node in data["scope"]["nodes"]}


def test_the_page_is_the_same_in_any_order_and_process(atlas, tmp_path):
    other = atlas_of(tmp_path / "atlas", PAPERS[::-1])
    command = [sys.executable, "-m", "paperatlas", "view", "--no-open", "--atlas", other.folder]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert (other.folder / "index.html").read_bytes() == (atlas.folder / "index.html").read_bytes()


def test_a_hub_does_not_join_the_areas(tmp_path):
    topics = {"protein folding": "contact maps", "speech recognition": "beam search", "route planning": "heuristics"}
    papers = [
        naming(f"{task[0]}{n}", f"T {task} = addresses", f"M {method} = uses", "M large language models = uses")
        for task, method in topics.items()
        for n in range(6)
    ]
    areas = data_of(atlas_of(tmp_path, papers).view().html)["areas"]
    assert {area["name"]: len(area["papers"]) for area in areas} == {task.capitalize(): 6 for task in topics}


@settings(max_examples=25)
@given(st.lists(st.integers(1, 20_000), min_size=1, max_size=23))
def test_discs_never_overlap(sizes):
    centres, radii = discs(sizes, np.eye(len(sizes)))
    assert len(centres) == len(sizes)
    assert all(math.dist(centres[a], centres[b]) > radii[a] + radii[b] for a, b in combinations(range(len(sizes)), 2))


def test_only_a_stale_page_is_written_again(tmp_path):
    path = atlas_of(tmp_path, PAPERS[:1], refresh=True).folder / "index.html"
    os.utime(path, (0, 0))
    atlas_of(tmp_path, PAPERS[:1], refresh=True)
    assert path.stat().st_mtime == 0
    atlas_of(tmp_path, PAPERS[1:2])
    assert run("view", "--no-open", "--atlas", tmp_path).stdout == f"{path}\n"
    assert len(data_of(path.read_text(encoding="utf-8"))["years"]) == 2


@pytest.mark.parametrize("kept", [0, 20, 50_000])
def test_a_page_that_was_cut_short_is_written_again(tmp_path, kept):
    path = atlas_of(tmp_path, PAPERS[:1], refresh=True).folder / "index.html"
    whole = path.read_bytes()
    path.write_bytes(whole[:kept])
    assert run("view", "--no-open", "--atlas", tmp_path).exit_code == 0
    assert path.read_bytes() == whole


def test_a_part_that_holds_a_removed_paper_is_named(tmp_path):
    atlas = atlas_of(tmp_path, PAPERS)
    for name in ("ToyHome", "GripA"):
        run("view", name, "--no-open", "--atlas", tmp_path)
    with pytest.warns(AtlasWarning, match=r"toyhome-\w+.html: still holds 1 paper that") as warned:
        atlas.remove("foo")
    assert len(warned) == 1


def test_view_takes_a_querys_parameters(atlas, tmp_path):
    query = ["--query", "MATCH (m:Method {name: $name}) RETURN m", "--param", "name=FooCut"]
    assert run("view", *query, "--out", tmp_path / "a.html", "--no-open", "--atlas", atlas.folder).exit_code == 0
    data = data_of((tmp_path / "a.html").read_text(encoding="utf-8"))
    assert [data["names"][node] for node in data["scope"]["nodes"]] == ["FooCut"]


def test_an_areas_name_fits_half_of_its_papers_or_says_that_it_is_mixed(example):
    areas = data_of((example.folder / "index.html").read_text(encoding="utf-8"))["areas"]
    assert any(area["fitting"] for area in areas)
    for area in areas:
        is_mixed = area["name"].startswith(("Mixed: ", "Other papers"))
        assert is_mixed or 2 * area["fitting"] >= len(area["papers"])


def test_someone_elses_index_stays_unless_forced(tmp_path):
    path = atlas_of(tmp_path, PAPERS[:1]).folder / "index.html"
    path.write_text("mine")
    with pytest.warns(AtlasWarning, match="stays as it is"):
        atlas_of(tmp_path, PAPERS[1:2], refresh=True)
    refused = run("view", "--no-open", "--atlas", tmp_path)
    assert (refused.exit_code, path.read_text()) == (1, "mine")
    assert "--force" in refused.stderr
    assert run("view", "--no-open", "--force", "--atlas", tmp_path).exit_code == 0
    assert path.read_bytes().startswith(b"<!doctype html>")


def test_view_writes_a_part_and_opens_it(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(click, "launch", opened.append)
    folder = atlas_of(tmp_path / "atlas", PAPERS).folder
    assert [run("view", "FooCut", "--atlas", folder).exit_code for _ in range(2)] == [0, 0]
    (path,) = (folder / "views").iterdir()
    assert opened == [path.as_uri()] * 2
    out = ["view", "--no-open", "--atlas", folder, "--out", tmp_path / "mail.html"]
    assert [run(*out, *more).exit_code for more in ([], [], ["--force"])] == [0, 1, 0]


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["FooCot"], 1, "did you mean 'FooCut'"),
        (["FooCut", "--query", "RETURN 1"], 2, "not both"),
        (["--draft", "draft.txt"], 2, "needs --out"),
        (["--param", "n=1"], 2, "belongs to --query"),
        (["--topic", "zzzz"], 1, "no paper is on 'zzzz'"),
        (["--query", "RETURN 1"], 1, "no node"),
        (["--query", "MATCH (t:Task) WHERE t.papers > 99 RETURN t"], 1, "no rows"),
    ],
)
def test_a_wrong_call_gets_one_clear_line(atlas, arguments, code, message):
    result = run("view", "--no-open", "--atlas", atlas.folder, *arguments)
    assert result.exit_code == code
    assert message in result.stderr


@pytest.mark.parametrize("returned", ["m, c", "r", "p", "m.name, c.id", "collect(m), collect(c.name), collect(c)"])
def test_an_answer_names_its_nodes_in_any_shape(atlas, returned):
    query = f"MATCH p = (m:Method)-[r:USES]->(c:Concept) WHERE m.name = $name RETURN {returned}"
    assert subjects(atlas.view(query=query, parameters={"name": "FooCut"})) == {"FooCut", "cut statistic"}


def test_a_folder_with_no_atlas(tmp_path):
    assert Atlas(tmp_path)._repr_html_() is None
    with pytest.raises(AtlasError):
        Atlas(tmp_path).view()
