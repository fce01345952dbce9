import json
from dataclasses import replace

import pytest

from paperatlas import AtlasError, AtlasWarning
from tests.atlas.support import CORPUS, FOO, correct, edges, nodes
from tests.support import atlas_of, contents, naming, paper, run

pytestmark = pytest.mark.usefixtures("graph_only")


@pytest.fixture
def atlas(tmp_path):
    return atlas_of(tmp_path / "atlas", CORPUS)


def test_merge_keeps_the_first_name_and_all_edges(atlas):
    made = atlas.fix.merge("treeset", "Tree Collection")
    assert made == {"number": 1, "correction": "merge Tree Collection into TreeSet", "new": []}
    merged = nodes(atlas)["dataset:treeset"]
    assert (merged["aliases"], merged["papers"]) == (["TreeSet", "Tree Collection"], 2)
    assert ("a", "MENTIONS", "dataset:treeset") in edges(atlas)
    assert "dataset:tree-collection" not in nodes(atlas)


def test_namesakes_are_told_apart_by_their_papers(tmp_path):
    atlas = atlas_of(tmp_path, [naming(id, "M* SAGE = proposes") for id in "abc"])
    own = {source: target for source, _, target in edges(atlas)}
    atlas.fix.merge(own["b"], own["c"])
    own = {source: target for source, _, target in edges(atlas)}
    assert own["a"] != own["b"] == own["c"]
    atlas.fix.rename(own["a"], "SAGE one")
    atlas.remove("a")
    assert [entity["name"] for entity in nodes(atlas, "Method").values()] == ["SAGE"]
    assert [row["idle"] for row in atlas.fix.list()] == [False, True]


def test_split_by_alias_and_by_paper(atlas):
    assert atlas.fix.split("Gaussian process", "gp")["new"] == ["method:gp"]
    (new,) = atlas.fix.split("dropout", papers="Paper b")["new"]
    assert {("b", "MENTIONS", "method:gp"), ("b", "USES", new), ("a", "USES", "method:dropout")} <= edges(atlas)
    assert [nodes(atlas)[id]["papers"] for id in ("method:gaussian-process", "method:dropout", new)] == [2, 3, 1]


def test_split_parts_spellings_of_one_name(tmp_path):
    atlas = atlas_of(tmp_path, [naming("a", "M FooBar"), naming("b", "M FooBar"), naming("c", "M Foo-Bar")])
    atlas.fix.split("FooBar", "Foo-Bar")
    assert {entity["name"]: entity["papers"] for entity in nodes(atlas, "Method").values()} == {
        "FooBar": 2,
        "Foo-Bar": 1,
    }


def test_rename_and_retype(atlas):
    atlas.fix.rename("parsing", "syntactic parsing")
    atlas.fix.retype("syntactic parsing", "concept")
    assert nodes(atlas)["concept:syntactic-parsing"]["aliases"] == ["syntactic parsing", "parsing"]
    atlas.fix.undo(1)
    assert "concept:parsing" in nodes(atlas)  # the later correction still finds it


def test_a_rename_to_a_name_in_use_warns_and_merges_nothing(atlas):
    with pytest.warns(AtlasWarning, match="task:parsing goes by that name too"):
        atlas.fix.rename("coppicing", "parsing")
    assert len(nodes(atlas, "Task")) == 2


def test_drop_an_entity_and_a_result(atlas):
    (result,) = nodes(atlas, "Result")
    atlas.fix.drop("dropout")
    assert atlas.fix.drop(result)["correction"] == "drop 91.2% of foo"
    assert not {"method:dropout", result} & {*nodes(atlas), *(end for edge in edges(atlas) for end in edge)}


def test_a_dropped_role_leaves_a_mention_and_that_can_go_too(atlas):
    def into():
        return {edge[:2] for edge in edges(atlas) if edge[2] == "method:dropout"}

    atlas.fix.drop_edge("FooNet", "uses", "dropout")
    assert into() == {("foo", "MENTIONS"), ("a", "USES"), ("b", "USES"), ("c", "USES")}
    atlas.fix.drop_edge("foo", "MENTIONS", "dropout")
    assert into() == {("a", "USES"), ("b", "USES"), ("c", "USES")}


def test_an_edge_is_dropped_for_one_paper_or_all(tmp_path):
    atlas = atlas_of(tmp_path, [naming(id, "M elm", "M tree", "> elm is_a tree") for id in "abc"])
    atlas.fix.drop_edge("elm", "is_a", "tree", papers=["b"])
    assert [edge.paper for edge in contents(atlas)[1] if edge.type == "IS_A"] == ["a", "c"]
    atlas.fix.drop_edge("elm", "is_a", "tree")
    assert all(edge.type != "IS_A" for edge in contents(atlas)[1])


def test_dropping_the_source_of_a_dropped_edge_spares_other_papers(atlas):
    atlas.fix.drop_edge("FooNet", "USES", "dropout")
    atlas.fix.drop("FooNet")
    assert ("a", "USES", "method:dropout") in edges(atlas)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["merge", "GP", "Gaussian process"], "one thing already"),
        (["merge", "dropout", "droput"], "did you mean 'dropout'"),
        (["split", "dropout", "dropout"], "all of that entity's uses"),
        (["split", "dropout", "coppicing"], "not an alias"),
        (["split", "coppicing", "--paper", "a"], "does not name"),
        (["rename", "dropout", "dropout"], "already"),
        (["rename", "dropout", " "], "empty"),
        (["rename", "dropout", "\x1b[31mred"], "control character"),
        (["rename", "dropout", "bad\udcff"], "control character"),
        (["retype", "dropout", "method"], "a Method already"),
        (["drop", "foo"], "`remove`"),
        (["drop", "FooNet", "EXTENDS", "dropout"], "there is USES"),
        (["drop", "FooNet", "LIKES", "dropout"], "unknown edge type"),
        (["drop", "FooNet", "USES", "dropout", "--paper", "a"], "does not state"),
        (["term", "zebrafish", "--type", "concept"], "no paper names it"),
        (["undo"], "no correction to undo"),
    ],
)
def test_a_correction_that_would_do_nothing_is_refused(atlas, arguments, reason):
    before = contents(atlas)
    result = run("fix", *arguments, "--atlas", atlas.folder)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert reason in result.stderr
    assert (atlas.fix.list(), contents(atlas)) == ([], before)
    assert atlas.fix.drop("dropout")["number"] == 1


def test_undo_restores_the_graph_step_by_step(atlas):
    before = contents(atlas)
    correct(atlas)
    with pytest.raises(AtlasError, match="no correction 99"):
        atlas.fix.undo(99)
    for row in reversed(atlas.fix.list()):
        assert atlas.fix.undo() == {"number": row["number"], "correction": row["correction"]}
    assert contents(atlas) == before


def test_corrections_reach_later_papers(atlas):
    correct(atlas)
    atlas_of(atlas.folder, [naming("d", "D tree collections", "T Parsing", "C novel insights", "T coppicing")])
    targets = {target for source, _, target in edges(atlas) if source == "d"}
    assert targets == {"dataset:treeset", "task:syntactic-parsing", "method:coppicing"}


def test_corrections_follow_a_paper_whose_id_changes(atlas):
    correct(atlas)
    atlas_of(atlas.folder, [(replace(FOO[0], id="print-7", venue="Invented Letters", year=2020), FOO[1])])
    assert "foo" not in nodes(atlas)
    assert not nodes(atlas, "Result")
    assert ("print-7", "MENTIONS", "method:beam-search") in edges(atlas)
    assert not any(row["idle"] for row in atlas.fix.list())


def test_corrections_outlast_a_newer_model(atlas, monkeypatch):
    correct(atlas)
    before = edges(atlas)
    found = {record.text: extraction for record, extraction in CORPUS}
    _, found[CORPUS[2][0].text] = naming("b", "M GP", "M dropout = uses", "C coppicing")
    _, extraction = CORPUS[1]
    found[extraction.text] = replace(extraction, entities=tuple(e for e in extraction.entities if e.type != "Concept"))
    monkeypatch.setattr("paperatlas.api.building.extracted", lambda papers, _: ((p, found[p.text]) for p in papers))
    summary = atlas.build(reextract=True)
    assert (summary.extracted, summary.outdated) == (4, 0)
    assert edges(atlas) == before
    assert [row["correction"] for row in atlas.fix.list() if row["idle"]] == ["drop novel insight"]


def test_a_correction_does_not_fall_on_another_meaning_of_its_name(tmp_path):
    atlas = atlas_of(tmp_path, [naming("a", "M SAM"), naming("b", "C cloud")])
    atlas.fix.drop("SAM")
    atlas.fix.drop("cloud")
    atlas.remove("a", "b")
    atlas_of(tmp_path, [naming("c", "M Sparse Attention Module | SAM", "D CLOUD")])
    assert len(nodes(atlas, "Method", "Dataset")) == 2
    assert all(row["idle"] for row in atlas.fix.list())


def test_a_result_is_told_from_an_equal_figure_in_its_paper(tmp_path):
    record, extraction = FOO
    (first,) = extraction.results
    at = extraction.text.rindex("91.2%")
    second = replace(first, mention=first.mention._replace(start=at, end=at + 5), metric=5, on=7)
    atlas = atlas_of(tmp_path, [(record, replace(extraction, results=(first, second)))])
    atlas.fix.drop(next(source for source, *rest in edges(atlas) if rest == ["RESULT_IN", "metric:recall"]))
    assert [target for _, kind, target in edges(atlas) if kind == "RESULT_IN"] == ["metric:accuracy"]


def test_the_commands(atlas):
    def fix(*arguments):
        result = run("fix", *arguments, "--atlas", atlas.folder)
        assert result.exit_code == 0, result.output
        return result.stdout

    assert fix("retype", "coppicing", "Method") == "Correction 1: make coppicing a Method. New: method:coppicing\n"
    fix("split", "dropout", "--paper", "a", "--paper", "b", "--name", "thinning")
    fix("drop", "FooNet", "USES", "method:dropout")
    assert fix("undo", 2) == "Undid correction 2: split the uses in a, b from dropout as thinning.\n"
    atlas.remove("b")
    assert json.loads(fix("list", "--format", "json")) == [
        {"number": 1, "correction": "make coppicing a Method", "idle": True},
        {"number": 3, "correction": "drop FooNet -USES-> dropout", "idle": False},
    ]
    assert fix("list").splitlines()[2].split()[-1] == "idle"
    for wrong in (["drop", "a", "b"], ["split", "dropout"], ["term", "x"], ["merge", "x"], ["retype", "x", "animal"]):
        assert run("fix", *wrong, "--atlas", atlas.folder).exit_code == 2


def test_untitled_papers_are_found_by_their_text(tmp_path):
    texts = ["Our first invented text uses dropout.", "Our second invented text also uses dropout."]
    one = atlas_of(tmp_path / "one", [paper(text, "M dropout = uses") for text in texts])
    id = next(id for id, properties in nodes(one, "Paper").items() if "second" in properties["abstract"])
    one.fix.drop_edge(id, "USES", "dropout")
    one.fix.export(tmp_path / "fixes.json")
    two = atlas_of(tmp_path / "two", [paper(text, "M dropout = uses", id=text.split()[1]) for text in texts])
    two.fix.apply(tmp_path / "fixes.json")
    assert {edge[:2] for edge in edges(two)} == {("first", "USES"), ("second", "MENTIONS")}
