import pytest

from paperatlas import AtlasError, AtlasWarning
from tests.atlas.support import edges, nodes
from tests.support import atlas_of, contents, naming, paper, run

pytestmark = pytest.mark.usefixtures("graph_only")


@pytest.fixture
def atlas(tmp_path):
    return atlas_of(
        tmp_path / "atlas",
        [
            paper("We count Zebra-Fishes in tanks. Their ZF larvae glow.", id="a"),
            paper("Danio rerio swims as zf would, in C++ too.", "C Danio rerio", id="b"),
            paper("A zebra fish tank is no zebrafishery.", "C zebra fish tank", id="c"),
        ],
    )


def named_by(atlas, id):
    return {source for source, kind, target in edges(atlas) if target == id and kind != "IS_A"}


def test_a_term_joins_its_aliases_and_is_found_where_the_model_missed_it(atlas):
    before = contents(atlas)
    atlas.fix.term("zebra fish", "Danio rerio", "ZF", type="dataset")
    assert named_by(atlas, "dataset:zebra-fish") == {"a", "b"}  # in c it is part of a longer name
    assert nodes(atlas)["dataset:zebra-fish"]["aliases"] == ["zebra fish", "Danio rerio", "ZF"]
    with pytest.raises(AtlasError, match="nothing to do"):
        atlas.fix.term("zebra fish", "Danio rerio", "ZF", type="dataset")
    atlas.fix.undo()
    assert contents(atlas) == before


@pytest.mark.parametrize(("term", "papers"), [("ZF", {"a"}), ("C++", {"b"}), ("Tanks", {"a"}), ("rerio swims", {"b"})])
def test_where_a_term_is_found(atlas, term, papers):
    (id,) = atlas.fix.term(term, type="concept")["new"]
    assert named_by(atlas, id) == papers


def test_a_term_leaves_other_meanings_of_its_acronym_alone(tmp_path):
    atlas = atlas_of(
        tmp_path, [naming("a", "M Sparse Attention Module | SAM"), paper("A silly acronym maker.", id="b")]
    )
    atlas.fix.term("silly acronym maker", "SAM", type="method")
    assert named_by(atlas, "method:silly-acronym-maker") == {"b"}
    assert named_by(atlas, "method:sparse-attention-module") == {"a"}


def test_a_term_does_not_swallow_a_namesake_of_another_kind_or_a_loose_synonym(tmp_path):
    facts = {"a": ["B FISH"], "b": ["T fish"], "c": ["M big nets | trawling"], "d": ["M big nets"], "e": ["M trawling"]}
    atlas = atlas_of(tmp_path, [naming(id, *lines) for id, lines in facts.items()])
    atlas.fix.term("FISH", type="dataset")
    atlas.fix.term("trawling", type="task")
    ids = "dataset:fish", "task:fish", "method:big-nets", "task:trawling"
    assert [named_by(atlas, id) for id in ids] == [{"a"}, {"b"}, {"c", "d"}, {"e"}]


@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16")])
def test_a_file_of_terms(atlas, tmp_path, delimiter, encoding):
    text = "Term,Type,Aliases\r\nzebra fish,dataset,ZF | Danio rerio\r\n,,\r\nmedaka,,\r\n".replace(",", delimiter)
    (tmp_path / "terms.csv").write_bytes(text.encode(encoding))
    with pytest.warns(AtlasWarning, match="1 correction"):
        assert [row["idle"] for row in atlas.fix.terms(tmp_path / "terms.csv", type="concept")] == [False, True]
    again = run("fix", "term", "--file", tmp_path / "terms.csv", "--type", "concept", "--atlas", atlas.folder)
    assert again.stdout == "Added 0 terms.\n"
    atlas_of(atlas.folder, [paper("Medakas are smaller.", id="d")])
    assert (named_by(atlas, "concept:medaka"), named_by(atlas, "dataset:zebra-fish")) == ({"d"}, {"a", "b"})


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "line 1: expected a header"),
        (b"term,type\n", "holds no terms"),
        (b"term,type\ntank,concept\nfish,animal\n", "line 3: unknown type 'Animal'"),
        (b"term,type\n,concept\n", "line 2: a name is empty"),
        (b"term,type,aliases\nfish,concept,a,b\n", "line 2: has more cells"),
        (b'term,type\n"fish,concept\n', "line 2: unexpected end"),
        (b"\xff\x00\x80", "not text"),
    ],
)
def test_a_bad_file_of_terms_adds_nothing(atlas, tmp_path, data, reason):
    (tmp_path / "terms.csv").write_bytes(data)
    with pytest.raises(AtlasError, match=f"terms.csv: {reason}"):
        atlas.fix.terms(tmp_path / "terms.csv")
    assert atlas.fix.list() == []
