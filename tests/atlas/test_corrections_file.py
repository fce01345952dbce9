import json
from dataclasses import replace

import pytest

from paperatlas import AtlasError, AtlasWarning
from tests.atlas.support import CORPUS, correct, edges, files, nodes
from tests.support import atlas_of, contents, naming, run

pytestmark = pytest.mark.usefixtures("graph_only")


@pytest.fixture
def corrected(tmp_path):
    atlas = atlas_of(tmp_path / "first", CORPUS)
    correct(atlas)
    assert atlas.fix.export(tmp_path / "fixes.json") == 10
    return atlas, tmp_path / "fixes.json"


def test_applied_to_another_atlas_once(corrected, tmp_path):
    first, file = corrected
    second = atlas_of(tmp_path / "second", CORPUS)
    assert second.fix.apply(file) == first.fix.list()
    assert contents(second) == contents(first)
    before = files(second.folder)
    assert run("fix", "apply", file, "--atlas", second.folder).stdout == "Added 0 corrections.\n"
    assert files(second.folder) == before


def test_applied_where_the_papers_have_other_ids(corrected, tmp_path):
    first, file = corrected
    ids = {"foo": "c", "a": "b", "b": "a", "c": "foo"}
    second = atlas_of(tmp_path / "second", [(replace(record, id=ids[record.id]), found) for record, found in CORPUS])
    second.fix.apply(file)
    assert edges(second) == {(ids.get(source, source), kind, target) for source, kind, target in edges(first)}


def test_what_finds_nothing_waits_for_its_papers(corrected, tmp_path):
    first, file = corrected
    second = atlas_of(tmp_path / "second", [naming("z", "M unrelated")])
    with pytest.warns(AtlasWarning, match="nothing here matches 10 corrections"):
        second.fix.apply(file)
    atlas_of(second.folder, CORPUS)
    second.remove("z")
    assert contents(second) == contents(first)


def test_a_correction_that_was_made_twice_is_applied_twice(tmp_path):
    first, second = (atlas_of(tmp_path / name, CORPUS) for name in ("first", "second"))
    for label in ("concept", "task", "concept"):
        first.fix.retype("coppicing", label)
    first.fix.export(tmp_path / "fixes.json")
    assert len(second.fix.apply(tmp_path / "fixes.json")) == 3
    assert contents(second) == contents(first)


def test_export_overwrites_only_when_asked(corrected):
    atlas, file = corrected
    assert len(file.read_text(encoding="utf-8").splitlines()) == 12
    file.write_text("mine")
    result = run("fix", "export", file, "--atlas", atlas.folder)
    assert (result.exit_code, file.read_text()) == (1, "mine")
    assert run("fix", "export", file, "--force", "--atlas", atlas.folder).exit_code == 0
    assert len(json.loads(file.read_bytes())["corrections"]) == 10
    with pytest.raises(AtlasError, match="is a folder"):
        atlas.fix.export(file.parent, force=True)


def written(*corrections):
    return json.dumps({"paperatlas_corrections": 1, "corrections": corrections})


DROP = {"action": "drop", "things": [{"name": "dropout"}]}


def test_a_file_may_be_written_by_hand(tmp_path):
    atlas = atlas_of(tmp_path / "atlas", CORPUS)
    (tmp_path / "fixes.json").write_text(written(DROP, {"action": "drop", "things": [{"name": "GP"}]}))
    atlas.fix.apply(tmp_path / "fixes.json")
    assert not {"method:dropout", "method:gaussian-process"} & nodes(atlas).keys()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "not JSON"),
        pytest.param("[" * 100_000, "not JSON", id="deep"),
        ('{"paperatlas_corrections": 2, "corrections": []}', "not a file of corrections"),
        (written(DROP, 7), "correction 2: expected"),
        (written({**DROP, "action": "burn"}), "unknown action"),
        (written({**DROP, "action": "merge"}), "needs two things"),
        (written({**DROP, "action": "retype", "value": "Animal"}), "unknown type"),
        (written({**DROP, "aliases": "GP"}), "expected"),
        (written({**DROP, "titles": ["x"]}), "expected"),
        (written({**DROP, "colour": "red"}), "expected"),
        (written({**DROP, "things": [{"name": 3}]}), "expected"),
        (written({**DROP, "things": [{"name": "x", "paper": "\ud800"}]}), "expected"),
    ],
)
def test_a_bad_file_adds_nothing(tmp_path, text, reason):
    atlas = atlas_of(tmp_path / "atlas", CORPUS)
    (tmp_path / "fixes.json").write_text(text)
    with pytest.raises(AtlasError, match=f"fixes.json: .*{reason}"):
        atlas.fix.apply(tmp_path / "fixes.json")
    assert atlas.fix.list() == []
