"""An id that an atlas has given keeps resolving. All papers here are invented."""

import pytest

from paperatlas import Atlas, AtlasError
from paperatlas.graph.lookup import find
from paperatlas.graph.papers.versions import default_id
from paperatlas.graph.storage import tables
from paperatlas.graph.storage.former import present_ids
from tests.atlas.support import sql
from tests.support import atlas_of, naming, paper

pytestmark = pytest.mark.filterwarnings("error::paperatlas.errors.AtlasWarning")


def found(atlas, name):
    with atlas._graph() as graph:
        return find(graph, name).id


def test_an_id_outlasts_a_change_of_type_and_the_loss_of_the_graph(tmp_path):
    atlas = atlas_of(tmp_path, [naming("a", "E leaf losses")])
    assert found(atlas, "leaf losses") == "metric:leaf-losses"
    atlas_of(tmp_path, [naming(id, "C leaf losses") for id in "bc"])
    assert found(atlas, "metric:leaf-losses") == "concept:leaf-losses"
    (tmp_path / tables.FILE).unlink()
    with atlas._graph() as graph:
        assert present_ids(graph) == {"metric:leaf-losses": "concept:leaf-losses"}


def test_an_id_stays_with_its_thing_when_a_namesake_arrives_and_is_not_passed_on(tmp_path):
    atlas = atlas_of(tmp_path, [naming("a", "M* FooNet = proposes")])
    assert found(atlas, "FooNet") == "method:foonet"
    atlas_of(tmp_path, [naming("b", "M* FooNet = proposes")])
    graph = atlas.to_networkx()
    (first,), (second,) = graph["a"], graph["b"]
    assert found(atlas, "method:foonet") == first != second
    atlas.remove("a")
    assert found(atlas, second) == "method:foonet"
    with pytest.raises(AtlasError, match="nothing is called"):
        found(atlas, first)


def test_an_id_outlasts_corrections(tmp_path):
    atlas = atlas_of(tmp_path, [naming("a", "M elm grafting"), naming("b", "M scion work")])
    atlas.fix.merge("elm grafting", "scion work")
    atlas.fix.rename("elm grafting", "budding")
    assert found(atlas, "method:scion-work") == found(atlas, "method:elm-grafting") == "method:budding"


def test_a_merges_target_keeps_its_name_when_the_other_grows(tmp_path):
    atlas = atlas_of(tmp_path, [naming("a", "M elm grafting"), naming("b", "M scion work")])
    atlas.fix.merge("elm grafting", "scion work")
    atlas_of(tmp_path, [naming(id, "M Elm-Graftings", "M scion work") for id in "cde"])
    assert found(atlas, "scion work") == "method:elm-grafting"


def test_the_ids_of_an_earlier_releases_graph_resolve(tmp_path):
    atlas_of(tmp_path, [naming("a", "M* FooNet = proposes"), naming("b", "M* FooNet = proposes")]).to_networkx()
    sql(
        tmp_path / tables.FILE,
        """UPDATE meta SET value = 5 WHERE key = 'layout';
        UPDATE entity SET id = 'method:foonet~0123abcd' WHERE id = (SELECT target FROM link WHERE paper = 'b');
        UPDATE link SET target = 'method:foonet~0123abcd' WHERE paper = 'b'""",
    )
    atlas = Atlas(tmp_path)
    assert [found(atlas, "method:foonet~0123abcd")] == list(atlas.to_networkx()["b"])


def test_a_paper_is_found_by_its_former_id_its_arxiv_id_and_its_title_as_typed(tmp_path):
    title = r"\textsc{FooNet}: $\alpha$-pruned Trees"
    record, extraction = paper("We prune invented trees.", id="foo", title=title, arxiv="2401.00001")
    atlas = atlas_of(tmp_path, [(record, extraction)])
    for name in (default_id(record), "2401.00001", "arXiv:2401.00001v2", "https://arxiv.org/abs/2401.00001", title):
        assert found(atlas, name) == "foo"
