"""A paper's records and files are one paper, whatever their order."""

from dataclasses import replace
from itertools import permutations

import pytest

from paperatlas.errors import AtlasError
from paperatlas.graph.storage.store import Store
from tests.atlas.support import edges, nodes, sql
from tests.support import atlas_of, contents, paper
from tests.whole_papers import ABSTRACT, FACTS, ROWS, SECTION, TITLE, elm, whole

REVISED = ABSTRACT.replace("We propose", "In this paper we propose")


def edge(atlas, source, kind, target):
    (found,) = (edge for edge in contents(atlas)[1] if edge[:3] == (source, kind, target))
    return found


def figures(atlas):
    return sorted(result["text"] for result in nodes(atlas, "Result").values())


def test_edges_say_where_their_evidence_stands(tmp_path):
    atlas = atlas_of(tmp_path, [elm(id="elm")])
    assert edge(atlas, "elm", "ADDRESSES", "task:parsing")[6:8] == ("Abstract", 1)
    assert edge(atlas, "elm", "OUTPERFORMS", "method:oaknet")[4:8] == ("We beat OakNet [1] there.", 0.9, SECTION, 2)
    (own,) = (result for result in nodes(atlas, "Result").values() if result["error"])
    assert [own[name] for name in ("table", "own", "setting", "error")] == ["Table 1", True, "test, 5-shot", 0.3]
    cell = edge(atlas, own["id"], "RESULT_ON", "benchmark:treeset")
    assert cell[4:8] == ("ElmNet | TreeSet: 91.2±0.3 — Table 1: Main results.", 0.8, SECTION, 3)


def test_a_role_may_rest_on_two_sentences(tmp_path):
    record, found = paper("Parsing is hard. So they say. We propose ElmNet for it.", "T Parsing = addresses", id="a")
    (task,) = found.entities
    found = replace(found, entities=(replace(task, roles=(replace(task.roles[0], second=2),)),))
    shown = edge(atlas_of(tmp_path, [(record, found)]), "a", "ADDRESSES", "task:parsing")
    assert shown.evidence == "Parsing is hard. … We propose ElmNet for it."


def test_a_weak_role_in_a_body_is_the_papers_alone(tmp_path):
    record, found = elm(id="elm")
    weak = tuple(replace(e, roles=tuple(replace(r, confidence=0.55) for r in e.roles)) for e in found.entities)
    held = edges(atlas_of(tmp_path, [(record, replace(found, entities=weak))]))
    assert {("elm", "OUTPERFORMS", "method:oaknet"), ("method:elmnet", "ADDRESSES", "task:parsing")} <= held
    assert ("method:elmnet", "OUTPERFORMS", "method:oaknet") not in held


@pytest.mark.parametrize("own_id", ["", "doe2025"])
@pytest.mark.parametrize("abstract", [ABSTRACT, REVISED])
def test_a_later_body_enriches_a_paper_which_keeps_its_id_metadata_and_corrections(tmp_path, own_id, abstract):
    atlas = atlas_of(tmp_path, [paper(ABSTRACT, *FACTS, id=own_id, title=TITLE, authors=("Di Doe",), year=2026)])
    ((id, before),), (result,) = nodes(atlas, "Paper").items(), nodes(atlas, "Result")
    atlas.fix.drop_edge(id, "ADDRESSES", "parsing")
    atlas.fix.drop_edge(result, "RESULT_IN", "accuracy")
    atlas_of(tmp_path, [elm(abstract, id="file", authors=("Di Doe", "Garden Lab"), arxiv="2501.00001")])
    assert nodes(atlas, "Paper") == {id: before | {"whole": True, "arxiv": "2501.00001"}}
    assert figures(atlas) == ["70.1", "80.5", "88.0", "91.2", "91.2%", "99.0", "99.0"]
    assert {(id, "EVALUATED_ON", "benchmark:bushset"), (result, "RESULT_ON", "benchmark:treeset")} <= edges(atlas)
    assert not {(id, "ADDRESSES", "task:parsing"), (result, "RESULT_IN", "metric:accuracy")} & edges(atlas)
    assert edge(atlas, id, "OUTPERFORMS", "method:oaknet").evidence == "We beat OakNet [1] there."
    assert atlas.show(id)["text"] == ABSTRACT


def test_of_several_bodies_the_surest_is_read_whatever_their_order(tmp_path):
    html = elm(REVISED, ROWS[:2], pdf=False, source="elm.html")
    versions = [elm(source="elm.pdf"), html, elm(rows=ROWS, pdf=False, source="elm.md")]
    graphs = []
    for number, order in enumerate(permutations(versions)):
        for version in order:
            graph = contents(atlas := atlas_of(tmp_path / str(number), [version]))
        graphs.append(graph)
    assert all(graph == graphs[0] for graph in graphs)
    assert (len(nodes(atlas, "Paper")), figures(atlas)) == (1, ["80.5", "91.2", "91.2%"])


def test_a_pdf_keeps_its_id_when_its_html_arrives(tmp_path):
    before = nodes(atlas_of(tmp_path, [elm()]), "Paper")
    assert nodes(atlas_of(tmp_path, [elm(REVISED, pdf=False)]), "Paper").keys() == before.keys()


def test_a_body_that_lacks_its_tables_gives_way_to_a_pdf(tmp_path):
    assert "88.0" in figures(atlas_of(tmp_path, [elm(), elm(rows=(), pdf=False)]))


def test_a_dropped_cell_stays_dropped_in_another_version(tmp_path):
    atlas = atlas_of(tmp_path, [elm()])
    (cell,) = (row["id"] for row in atlas.results("BushSet") if row["method"] == "Human")
    atlas.fix.drop(cell)
    atlas_of(tmp_path, [elm(REVISED, (ROWS[0], ROWS[1], ("Human", "99.0", "99.0"), ROWS[2]), pdf=False)])
    assert [row["on"] for row in atlas.results("accuracy") if row["method"] == "Human"] == ["TreeSet"]


def test_papers_without_abstracts_are_told_apart_by_their_bodies(tmp_path):
    pruning = "Gardeners prune hedges before winter, because branches otherwise break under heavy snowfall."
    sailing = "Sailors measure currents around islands, while satellites record the changing temperature."
    bodies = [(pruning, True), (f"{pruning} Thanks.", False), (sailing, True)]
    papers = [whole("", passage, title="Technical Report", pdf=pdf) for passage, pdf in bodies]
    assert len(nodes(atlas_of(tmp_path, [*papers, paper("", title="Technical Report")]), "Paper")) == 3


def test_a_title_is_shown_without_its_markup(tmp_path):
    atlas = atlas_of(tmp_path, [paper("Graphs.", id="a", title=r"$\alpha$-Net: Erd\H{o}s <i>graphs</i>")])
    assert nodes(atlas)["a"]["title"] == "α-Net: Erdős graphs"


def test_a_body_is_stored_apart_and_goes_with_its_paper(tmp_path):
    record, found = elm(id="elm")
    atlas = atlas_of(tmp_path, [(record, found)])
    with Store(tmp_path) as store:
        (key,) = store.record_keys()
        assert (store.paper(key), store.whole_paper(key)) == (replace(record, body=None), record)
    atlas.remove("elm")
    assert contents(atlas) == ([], [])
    with Store(tmp_path) as store:
        assert store._db.execute("SELECT * FROM body").fetchall() == []


@pytest.mark.parametrize("script", ["UPDATE body SET data = '{\"tables\": 1}'", "DELETE FROM body"])
def test_a_damaged_body_is_named(tmp_path, script):
    atlas = atlas_of(tmp_path, [elm()])
    sql(tmp_path / "atlas.sqlite", script)
    with pytest.raises(AtlasError, match=r"atlas\.sqlite: is damaged \(the row \w+ cannot be read"):
        contents(atlas)
