from dataclasses import replace

import pytest

from paperatlas import AtlasError
from tests.boards.support import abstract, ranking, tabled
from tests.support import atlas_of, contents, naming, paper, run

TEXT = "It achieves up to 81% and 92% on BirdSet and OwlSet at 64×64. We report F1, as BarNet does."
FOO = abstract(
    "foo", TEXT, "81% ;  ; BirdSet", "92% ;  ; BirdSet", data=["BirdSet", "OwlSet"], metrics=["F1"], others=["BarNet"]
)
OTHER = naming("other", "M pruning", "D ElkSet")


def result_id(atlas, text, name="BirdSet"):
    return next(row["id"] for row in atlas.results(name) if row["text"] == text)


def edges(atlas, basis="user"):
    return {edge[:4] for edge in contents(atlas)[1] if edge.basis == basis}


def test_a_corrected_result_is_ranked_and_the_graph_agrees(make):
    atlas = make(FOO)
    before, id = contents(atlas), result_id(atlas, "92%")
    atlas.fix.result(id, benchmark="OwlSet", metric="F1", method="BarNet", setting="dev, 5-shot", value="93.5±0.2")
    (row,) = atlas.results("OwlSet")
    assert (row["board"], row["rank"], row["method"]) == ("OwlSet · F1 (%) · validation, 5-shot", 1, "BarNet")
    assert (row["id"], row["value"], row["error"], row["corrected"], "92%" in row["evidence"]) == (id, 93.5, 0.2, 1, 1)
    query = "MATCH (r:Result {id: $id})-[e:RESULT_ON]->(b) RETURN r.value AS value, b.name AS name, e.basis AS basis"
    assert list(atlas.query(query, parameters={"id": id})) == [{"value": 93.5, "name": "OwlSet", "basis": "user"}]
    atlas.fix.undo()
    assert contents(atlas) == before


def test_a_result_can_be_corrected_again_and_dropped(make):
    atlas = make(FOO)
    id = result_id(atlas, "81%")
    atlas.fix.result(id, value=0.7)
    atlas.fix.result(id, value="71%", setting="")
    assert [(row["value"], row["setting"]) for row in atlas.results("BirdSet") if row["id"] == id] == [(71, None)]
    atlas.fix.drop(id)
    assert [row["text"] for row in atlas.results("BirdSet")] == ["92%"]


def test_a_corrected_cell_leaves_its_fold(make):
    atlas = make(tabled("a", ("ANet", "90"), ("ANet | variant=BNet", "80"), ("BNet", "10")))
    atlas.fix.result(result_id(atlas, "80"), method="BNet", variant="", model="large")
    assert ranking(atlas.results("BirdSet")) == [(1, "ANet", "90"), (2, "BNet", "80"), (3, "BNet", "10")]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({}, "say what is to change"),
        ({"value": "high"}, "not a value"),
        ({"value": float("nan")}, "not a value"),
        ({"metric": "BarNet"}, "is a Method"),
        ({"benchmark": "ZebraSet"}, "fix term"),
        ({"setting": "a\x1bb"}, "control character"),
    ],
)
def test_a_bad_correction_of_a_result_is_refused(make, changes, message):
    atlas = make(FOO)
    with pytest.raises(AtlasError, match=message):
        atlas.fix.result(result_id(atlas, "81%"), **changes)
    assert atlas.fix.list() == []


def test_the_same_correction_twice_is_refused(make):
    atlas = make(FOO)
    atlas.fix.result(result_id(atlas, "81%"), metric="F1")
    with pytest.raises(AtlasError, match="already"):
        atlas.fix.result(result_id(atlas, "81%"), metric="F1")


def test_an_added_role_is_the_papers_and_its_contributions(make):
    atlas = make(FOO, OTHER)
    before = contents(atlas)
    assert run("fix", "add", "FooNet", "uses", "pruning", "--atlas", atlas.folder).exit_code == 0
    assert edges(atlas) == {(source, "USES", "method:pruning", "foo") for source in ("foo", "method:foonet")}
    (link,) = (row for row in atlas.show("FooNet")["links"] if row["relation"] == "USES")
    assert (link["evidence"], link["confidence"], link["section"]) == ("Added by the user.", 1, None)
    with pytest.raises(AtlasError, match="already"):
        atlas.fix.add("foo", "USES", "pruning")
    assert run("view", "--no-open", "--atlas", atlas.folder).exit_code == 0
    atlas.fix.undo()
    assert contents(atlas) == before


def test_an_added_edge_follows_its_ends_and_the_later_correction_wins(make):
    atlas = make(FOO, OTHER)
    atlas.fix.add("ElkSet", "part-of", "BirdSet")
    atlas.fix.merge("OwlSet", "BirdSet")
    assert edges(atlas) == {("dataset:elkset", "PART_OF", "benchmark:owlset", "other")}
    atlas.fix.drop_edge("ElkSet", "PART_OF", "OwlSet")
    assert edges(atlas) == set()
    atlas.fix.add("ElkSet", "PART_OF", "OwlSet", paper="foo")
    assert edges(atlas) == {("dataset:elkset", "PART_OF", "benchmark:owlset", "foo")}


def test_a_citation_can_be_added(make):
    atlas = make(FOO, OTHER)
    atlas.fix.add("foo", "CITES", "other")
    assert [row["id"] for row in atlas.show("foo")["links"] if row["relation"] == "CITES"] == ["other"]


@pytest.mark.parametrize(
    ("edge", "message"),
    [
        (("foo", "LIKES", "F1"), "use one of"),
        (("foo", "RESULT_ON", "F1"), "fix result"),
        (("F1", "IS_A", "F1"), "same"),
    ],
)
def test_a_bad_edge_is_refused(make, edge, message):
    with pytest.raises(AtlasError, match=message):
        make(FOO).fix.add(*edge)


def namesake(id, **fields):
    """Records with one title and no abstract are taken for one paper."""
    return paper("", "T tracking", id=id, title="Notes on tracking invented birds", **fields)


def papers(atlas):
    return {node.id for node in contents(atlas)[0] if node.label == "Paper"}


def test_two_papers_are_parted_and_no_later_record_joins_them(make):
    atlas = make(namesake("a", year=2020), namesake("b", year=2021))
    before, (merged,) = contents(atlas), papers(atlas)
    assert len(atlas.fix.part(merged)["new"]) == 1 and papers(atlas) == {"a", "b"}
    atlas.fix.undo()
    assert contents(atlas) == before
    atlas.fix.part(merged)
    assert len(papers(make(namesake("c", year=2022)))) == 2
    assert len(papers(make(FOO))) == 3


def test_of_three_records_those_that_leave_must_be_named(make):
    atlas = make(*(namesake(id, year=2020 + n) for n, id in enumerate("abc")), FOO)
    with pytest.raises(AtlasError, match=r"3 records.*#3 Notes"):
        atlas.fix.part("a")
    with pytest.raises(AtlasError, match="nothing to part"):
        atlas.fix.part("foo")
    atlas.fix.part("a", "b")
    assert "b" in papers(atlas) and len(papers(atlas)) == 3


def test_these_corrections_move_to_an_atlas_with_other_ids(tmp_path):
    corpus = [FOO, OTHER, namesake("a", year=2020), namesake("b", year=2021)]
    atlas = atlas_of(tmp_path / "one", corpus)
    atlas.fix.result(result_id(atlas, "92%"), benchmark="OwlSet", value="93%")
    atlas.fix.add("FooNet", "USES", "pruning")
    atlas.fix.part("a")
    atlas.fix.export(tmp_path / "fixes.json")
    other = atlas_of(tmp_path / "other", [(replace(record, id=f"x{record.id}"), found) for record, found in corpus])
    assert [row["idle"] for row in other.fix.apply(tmp_path / "fixes.json")] == [False] * 3
    assert ([row["text"] for row in other.results("OwlSet")], len(papers(other))) == (["93%"], 4)
    assert ("xfoo", "USES", "method:pruning", "xfoo") in edges(other)


def test_figures_on_two_datasets_in_one_name_go_to_one_each(make):
    results = "91.2% ;  ; CIFAR-10/100", "70.4% ;  ; CIFAR-10/100"
    atlas = make(abstract("a", "It achieves 91.2% and 70.4% on CIFAR-10/100.", *results, data=["CIFAR-10/100"]))
    assert [ranking(atlas.results(name)) for name in ("CIFAR-10", "CIFAR-100")] == [
        [(1, "FooNet", "91.2%")],
        [(1, "FooNet", "70.4%")],
    ]
