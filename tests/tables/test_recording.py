"""From an invented table's claims to the results, entities, roles and citations of its paper."""

from dataclasses import replace

import pytest

from paperatlas.document import Body, Citation, Passage, Reference
from paperatlas.extractors.output import as_record
from paperatlas.extractors.tables.recording import with_tables
from paperatlas.records import Entity, Extraction, Mention, Paper, Part, Role
from tests.tables.support import claims, table

ABSTRACT = "We propose OakNet."
OAK = Entity("Method", ("OakNet",), True, (Role("proposes", 0, 0.9),), (Mention(11, 17, 11, 17),), 0.9, 0.9)
FOUND = Extraction(ABSTRACT, ((0, len(ABSTRACT)),), (OAK,), (), (), parts=(Part(start=0, end=len(ABSTRACT)),))


def recorded(grid, found=FOUND, **terms):
    text = Passage(text="The baseline is weak, as a baseline is.")
    body = Body(passages=(text,), tables=(grid,), references=(Reference(title="Elms"),))
    return with_tables(found, Paper(abstract=ABSTRACT, body=body), [claims(grid, **terms)])


def results(grid, found=FOUND, **terms):
    return {result["number"]: result for result in as_record(recorded(grid, found, **terms))["results"]}


def test_a_result_shows_its_cell_its_table_and_its_page():
    grid = table("Method | Quiz \n ElmNet | 61.5±0.2", "Accuracy (%).", label="Table 3", page=7, headings=("4 Tests",))
    result = results(grid, rival="ElmNet", data="Quiz", metric="Accuracy")[61.5]
    assert result["evidence"] == "ElmNet | Quiz: 61.5±0.2 — Table 3: Accuracy (%)."
    assert (result["table"], result["page"], result["section"]) == ("Table 3", 7, "4 Tests")
    assert (result["subject"], result["on"], result["metric"]) == ("ElmNet", "Quiz", "Accuracy")
    assert (result["unit"], result["error"], result["own"], result["kind"]) == ("%", 0.2, False, "base")


@pytest.mark.parametrize(
    ("printed", "subject", "setting"),
    [("Ours", "OakNet", None), ("OakNet-L", "OakNet", "L"), ("Elm + OakNet", "OakNet", "Elm + OakNet")],
)
def test_the_papers_own_rows_are_its_main_contribution(printed, subject, setting):
    result = results(table(f"Method | F1 \n {printed} | 1.5"), own=printed, metric="F1")[1.5]
    assert (result["subject"], result["setting"], result["own"]) == (subject, setting, True)


def test_ours_stays_as_printed_where_the_paper_names_no_method():
    result = results(table("Method | F1 \n Ours | 1.5"), replace(FOUND, entities=()), own="Ours", metric="F1")[1.5]
    assert (result["subject"], result["own"]) == ("Ours", True)


def test_a_description_or_a_bare_citation_is_a_subject_but_no_entity():
    grid = table("Method | F1 \n Baseline | 1 \n Doe et al. | 2 \n ElmNet | 3")
    found = recorded(grid, rival="Baseline | Doe et al. | ElmNet", metric="F1")
    assert [result.described_as for result in found.results] == ["Baseline", "Doe et al.", None]
    assert [entity.forms[0] for entity in found.entities if entity.type == "Method"] == ["OakNet", "ElmNet"]


def test_a_table_gives_roles_and_mentions():
    grid = table("Method | Quiz \n ElmNet | 1 \n Ours | 2", "F1 scores.")
    found = recorded(grid, rival="ElmNet", own="Ours", data="Quiz", metric="F1")
    roles = {entity.forms[0]: [role.name for role in entity.roles] for entity in found.entities}
    assert roles == {"OakNet": ["proposes"], "ElmNet": ["compares"], "Quiz": ["evaluated_on"], "F1": ["measured_by"]}
    for entity in found.entities:
        assert {found.text[mention.start : mention.end] for mention in entity.mentions} == {entity.forms[0]}
    assert [found.text[result.mention.start : result.mention.end] for result in found.results] == ["1", "2"]


def test_a_citation_in_a_cell_tells_whose_method_it_is():
    grid = table("Method | F1 \n ElmNet [1] | 1")
    cells = tuple(replace(one, citations=(Citation(7, 10, 0),)) if "[" in one.text else one for one in grid.cells)
    found = recorded(replace(grid, cells=cells), rival="ElmNet", metric="F1")
    (cited,) = found.citations
    assert (found.entities[cited.entity].forms, found.sentence(cited.sentence)) == (("ElmNet",), "ElmNet [1] | 1")


def test_a_cost_is_no_result():
    grid = table("Method | F1 | Latency \n ElmNet | 1 | 2")
    assert list(results(grid, rival="ElmNet", metric="F1", cost="Latency")) == [1]


def test_a_table_without_methods_is_on_the_papers_own_but_a_header_that_was_not_understood_is_not():
    found = results(table("Language | F1 \n Welsh | 1 \n Birch rule | 2"), split="Welsh", metric="F1")
    assert [(one["subject"], one["own"]) for one in found.values()] == [("OakNet", True), ("Birch rule", False)]


def test_results_that_would_say_the_same_are_told_apart_by_their_other_headers():
    found = results(table("| ElmNet {2} \n Data | 7B | 13B \n Quiz | 1 | 2"), rival="ElmNet", data="Quiz", skip="row 2")
    assert [one["setting"] for one in found.values()] == ["7B", "13B"]


def test_a_benchmark_is_named_as_its_table_prints_it():
    quiz = replace(OAK, type="Benchmark", forms=("Big Quiz Set", "BQS"), main=False, roles=())
    found = results(table("Method | BQS \n Ours | 1"), replace(FOUND, entities=(OAK, quiz)), own="Ours", data="BQS")
    assert found[1]["on"] == "BQS"


@pytest.mark.parametrize("printed", ["ElmNet^a", "ElmNet^12", "+ ElmNet", "ElmNet +"])
def test_a_notes_mark_is_no_part_of_a_name(printed):
    assert results(table(f"Method | F1 \n {printed} | 1"), rival=printed)[1]["subject"] == "ElmNet"
