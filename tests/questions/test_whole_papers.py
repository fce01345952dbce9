"""The questions carry what bodies add, and are not drowned by it."""

import csv
import io

import pytest

from paperatlas.errors import AtlasError
from paperatlas.graph.reading.bodies import body_of
from paperatlas.graph.reading.citations import cited_by, citing
from paperatlas.graph.reading.results import claims
from paperatlas.records import Setting
from tests.support import atlas_of, naming, run
from tests.whole_papers import ABSTRACT, ROWS, SECTION, elm, entry, oak, whole

ASH = "Pruning invented hedges with AshNet"


@pytest.fixture(scope="module")
def garden(tmp_path_factory):
    fir = whole("Firs grow.", "We use AshNet [1].", "M AshNet = uses", references=[entry(ASH)], id="fir", year=2025)
    papers = [elm(id="elm"), oak(id="oak", year=2024), fir, naming("bush", "B BushSet", year=2024)]
    return atlas_of(tmp_path_factory.mktemp("garden"), papers)


def test_top_counts_a_bodys_roles_and_not_its_passing_names(garden):
    assert {row["name"]: row["papers"] for row in garden.top("method")} == {"OakNet": 2, "ElmNet": 1, "AshNet": 1}
    assert [row["paper"] for row in garden.top("method", relation="mentions")] == ["elm"]


def test_top_reference_lists_what_the_atlas_lacks(garden):
    rows = garden.top("references")
    assert [(row["name"], row["papers"], row["total"]) for row in rows] == [
        (ASH, 2, 2),
        ("A survey of invented gardens", 1, 2),
    ]
    assert [row["papers"] for row in garden.top("reference", within="parsing")] == [1, 1]
    assert "2001.00001" in run("top", "reference", "--atlas", garden.folder).stdout
    with pytest.raises(AtlasError, match="by themselves"):
        garden.top("reference", "method")


def test_trends_and_similar_go_by_abstracts_where_some_papers_have_no_more(garden):
    (row,) = garden.trends("BushSet")
    assert (row["from_papers"], row["to_papers"]) == (1, 0)
    assert [(row["id"], row["shared"]) for row in garden.similar("elm")] == [("oak", ["parsing"])]


def test_search_reads_abstracts(garden):
    assert [row["id"] for row in garden.search("gardens", types=["paper"])] == ["elm"]
    assert garden.search("prune", types=["paper"]) == []


def test_a_path_never_leads_through_a_reference(tmp_path):
    papers = [whole(f"On {id}.", "See [1].", references=[entry(ASH)], id=id) for id in ("a", "b")]
    assert atlas_of(tmp_path, papers).path("a", "b") == []


def test_a_path_may_follow_a_citation(garden):
    assert [step["relation"] for step in garden.path("elm", "oak")] == ["CITES"]


def test_show_gives_a_papers_outline_and_citations(garden):
    card = garden.show("elm")
    assert (card["text"], card["outline"]) == (ABSTRACT, [{"text": SECTION, "level": 1, "page": 2}])
    cited = [row for row in card["links"] if row["relation"] == "CITES"]
    assert [row["type"] for row in cited] == ["Paper", "Reference", "Reference"]
    assert [row["id"] for row in garden.show("oak")["links"] if row["direction"] == "in"] == ["elm"]
    assert garden.show(ASH) == garden.show(cited[1]["id"])
    assert "Cited by" in run("show", ASH, "--atlas", garden.folder).stdout


def test_show_says_which_work_a_method_is_from(garden):
    assert [(row["name"], row["papers"]) for row in garden.show("AshNet")["cited_as"]] == [(ASH, 2)]
    assert f"{SECTION}, p. 2" in run("show", "OakNet", "--atlas", garden.folder).stdout


def test_show_lists_a_few_of_a_bodys_results_and_its_own_first(tmp_path):
    rivals = [(f"Rival {number}", "95.0", "85.0") for number in range(20)]
    atlas = atlas_of(tmp_path, [elm(rows=(*ROWS, *rivals), id="elm")])
    card = atlas.show("elm")
    assert (len(card["results"]), card["total_results"], len(atlas.show("elm", limit=0)["results"])) == (11, 45, 45)
    assert [row["own"] for row in card["results"][:4]] == [True, True, True, False]


def test_results_give_their_table_page_and_setting(garden):
    rows = [(row["method"], row["own"], row["table"], row["page"]) for row in garden.results("BushSet")]
    assert rows == [("ElmNet", True, "Table 1", 3), ("OakNet", False, "Table 1", 3), ("Human", False, "Table 1", 3)]
    heading, line, *_ = run("results", "TreeSet", "--atlas", garden.folder).stdout.split("\n")
    assert "test, 5-shot" in heading and "91.2 ± 0.3" in line and "Table 1, p. 3" in line


def test_compare_keeps_its_own_sections_apart_from_a_papers(garden):
    printed = run("compare", "ElmNet", "OakNet", "--format", "csv", "--quotes", "1", "--atlas", garden.folder).stdout
    row = next(csv.DictReader(io.StringIO(printed)))
    assert (row["section"], row["evidence_section"], row["page"]) == ("link", SECTION, "2")


def test_cypher_reads_the_new_properties(garden):
    query = """
        MATCH (p:Paper {whole: true})-[e:REPORTS]->(r:Result {table: 'Table 1'}) WHERE r.own AND r.error > 0
        RETURN p.id AS id, r.table AS table, r.setting AS on, e.page AS page, e.section AS section"""
    assert garden.query(query) == [
        {"id": "elm", "table": "Table 1", "on": "test, 5-shot", "page": 3, "section": SECTION}
    ]
    query = "MATCH (r:Reference)<-[:CITES]-(p) RETURN r.arxiv AS arxiv, count(p) AS n ORDER BY n DESC LIMIT 1"
    assert garden.query(query) == [{"arxiv": "2001.00001", "n": 2}]


def test_a_result_leads_to_its_cell_and_a_reference_to_its_citers(garden):
    with garden._graph() as graph:
        (claim,) = (claim for claim in claims(graph, entities=["method:oaknet"]) if claim.value == 88)
        cells = body_of(graph, "elm").tables[claim.cell.table].cells
        assert [cell.text for cell in cells if (cell.row, cell.column) == claim.cell[1:]] == ["88.0"]
        assert (claim.settings[0], claim.better) == (Setting("split", "test"), "higher")
        assert citing(graph, cited_by(graph, "elm")[1]) == ["elm", "fir"]
