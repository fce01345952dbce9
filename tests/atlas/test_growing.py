import tempfile
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from paperatlas import Atlas, AtlasError
from paperatlas.graph.papers import twins
from paperatlas.graph.storage.store import record_key
from tests.atlas import toy
from tests.atlas.support import files, nodes, sql
from tests.support import atlas_of, contents, naming, paper, run

TEXT = f"We propose FooNet. {toy.prose(1)}"
#: Duplicates, look-alikes, shared ids, namesakes and an acronym with two meanings.
POOL = [
    paper(TEXT, "M* FooNet = proposes", id="pre", title="Foo and its nets"),
    paper(f"{TEXT} It uses GP.", "M* FooNet = proposes", "M GP = uses", id="print", title="Foo", venue="Letters"),
    paper(TEXT, "M* FooNet = proposes"),
    paper("", id="bare", title="Foo and its nets"),
    paper("", id="bare", title="Foo and its nets", authors=("A. Author",)),
    paper(
        "Another FooNet is proposed by quite other people.", "M* FooNet = proposes", id="pre", title="Foo and its nets"
    ),
    naming("a", "M Gaussian process | GP", "D TreeSet"),
    naming("b", "M genetic programming | GP", "B TreeSet Hard"),
    naming("c", "M GP = uses", "M FooNet = outperforms", "B Tree-Set"),
]


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sets(st.sampled_from(range(len(POOL))), min_size=1) | st.integers(0, 8), min_size=2, max_size=6),
    st.sampled_from([2, 3, 24]),
)
def test_adding_and_removing_in_any_order_gives_a_fresh_build(graph_only, steps, crowd):
    with tempfile.TemporaryDirectory() as folder, patch.object(twins, "CROWD", crowd):
        atlas, kept = atlas_of(Path(folder, "grown"), []), set()
        for step in steps:
            if isinstance(step, set):
                atlas_of(atlas.folder, [POOL[n] for n in step], refresh=True)
                kept |= step
            elif ids := list(nodes(atlas, "Paper")):
                id = ids[step % len(ids)]
                with atlas._graph() as graph:
                    keys = {key for (key,) in graph.sql("SELECT key FROM record WHERE paper = ?", [id])}
                atlas.remove(id)
                kept = {n for n in kept if record_key(POOL[n][0]) not in keys}
        assert contents(atlas) == contents(atlas_of(Path(folder, "fresh"), [POOL[n] for n in kept]))


def test_only_new_papers_are_extracted(build, graph_only):
    build(toy.records(range(5)))
    _, summary = build([*toy.records(range(3, 8)), {"title": "A title alone"}], file="more.jsonl")
    counts = summary.read, summary.added, summary.duplicates, summary.extracted, summary.without_abstract
    assert (counts, summary.counts["Paper"]) == ((6, 4, 2, 4, 1), 9)


def test_a_second_build_changes_no_byte(build):
    atlas, _ = build(toy.records(range(5)), page=True)
    before = files(atlas.folder)
    assert build(toy.records(range(5)), page=True)[1].extracted == 0
    assert files(atlas.folder) == before


def test_a_newer_model_reads_again_only_when_asked(build, graph_only):
    atlas, _ = build(toy.records(range(3)))
    sql(atlas.folder / "atlas.sqlite", "UPDATE extraction SET version = 'older'")
    _, summary = build(toy.records(range(4)))
    assert (summary.extracted, summary.outdated) == (1, 3)
    _, summary = build(toy.records(range(5)), reextract=True)
    assert (summary.extracted, summary.outdated) == (4, 0)


def test_remove_takes_every_record_of_a_paper_or_nothing(build, graph_only):
    rows = toy.records(range(4))
    atlas, _ = build([*rows, rows[1] | {"id": "copy", "year": 2020}])
    with pytest.raises(AtlasError, match="nothing is called"):
        atlas.remove("toy-0", "no such paper")
    result = run("remove", "ToyNet1", rows[2]["title"], "--atlas", atlas.folder)
    assert (result.exit_code, result.stderr) == (0, "Removed 2 papers.\n")
    assert contents(atlas) == contents(build([rows[0], rows[3]], "fresh")[0])
    atlas.remove("toy-0", "toy-3")
    assert contents(atlas) == ([], [])


def test_view_opens_a_page_that_is_there(build, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("click.launch", opened.append)
    run(
        "build", toy.write(tmp_path / "a.jsonl", toy.records([1])), "--no-page", "--view", "--atlas", tmp_path / "atlas"
    )
    assert opened == [(tmp_path / "atlas" / "index.html").resolve().as_uri()]
    assert (tmp_path / "atlas" / "index.html").exists()


BAD_FILES = {
    "missing.txt": None,
    "empty.txt": b"",
    "blank.csv": b"\n \n",
    "binary.txt": bytes(range(256)) * 8,
    "cut.json": b'[{"title": "An inv',
    "malformed.jsonl": b"{not json}\n",
    "cut.jsonl.gz": b"\x1f\x8b\x08\x00\x00\x00",
    "broken.bib": b"@article{key, title = {never closed",
    "broken.xlsx": b"PK\x03\x04\x00\x00",
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_gets_one_line_and_changes_nothing(build, graph_only, tmp_path, name):
    atlas, _ = build(toy.records(range(2)))
    before, good = files(atlas.folder), toy.write(tmp_path / "good.jsonl", toy.records([7]))
    if BAD_FILES[name] is not None:
        (tmp_path / name).write_bytes(BAD_FILES[name])
    for command in (["build", "--atlas", atlas.folder], ["build", "--atlas", tmp_path / "new"], ["extract"]):
        result = run(*command, good, tmp_path / name)
        assert (result.exit_code, result.stdout) == (1, "")
        (line,) = result.stderr.splitlines()
        assert line.startswith(f"error: {tmp_path / name}: ")
    assert files(atlas.folder) == before
    assert not (tmp_path / "new").exists()


def test_one_broken_record_costs_only_itself_unless_strict(build, graph_only, tmp_path):
    path = toy.write(tmp_path / "papers.jsonl", toy.records(range(2)))
    path.write_text(path.read_text() + "{broken\n")
    strict = run("build", path, "--strict", "--atlas", tmp_path / "atlas")
    assert (strict.exit_code, (tmp_path / "atlas").exists()) == (1, False)
    result = run("build", path, "--no-page", "--atlas", tmp_path / "atlas")
    assert result.stdout.startswith("Read 2 papers: added 2, skipped 0 duplicates. Skipped 1 record")
    assert "line 3" in result.stderr
    assert len(nodes(Atlas(tmp_path / "atlas"), "Paper")) == 2
