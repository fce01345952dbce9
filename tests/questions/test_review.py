"""`review`, and `similar` for a draft. All papers are invented."""

import json
import re
from dataclasses import replace

import pytest

from paperatlas.errors import AtlasError, AtlasWarning
from paperatlas.queries.drafts import Draft
from paperatlas.queries.review.report import review
from tests.atlas.toy import prose
from tests.support import atlas_of, contents, paper, run
from tests.whole_papers import entry, whole

SUBJECT = "Parsing the trees of invented gardens needs leaves, twigs and branches to be told apart."
CLASSIC = entry("A grammar of hedges and other invented shrubs", "Cy Cedar")


def title(name):
    return f"{name}: parsing garden trees"


def parser(name, rows, tested="", references=(), opening=None, **fields):
    """It is tested on TreeSet, and on or against the names in `tested`."""
    rivals = [method for method, _ in rows if method != name]
    others = [f"B {one} = evaluated_on" if one.endswith("Set") else f"M {one} = compares" for one in tested.split()]
    return whole(
        f"{SUBJECT} We propose {name}. {opening or prose(name, 12)}",
        f"We test {name} on TreeSet by accuracy. We also have {', '.join(rivals + tested.split())}.",
        f"M* {name} = proposes",
        "B TreeSet = evaluated_on",
        "E accuracy = measured_by",
        *(f"M {rival} = compares" for rival in rivals),
        *others,
        rows=[("accuracy", "TreeSet"), *rows],
        references=references,
        **{"id": name.lower(), "title": title(name)} | fields,
    )


@pytest.fixture(scope="module")
def forest(tmp_path_factory):
    papers = [
        parser("OakNet", [("OakNet", "88.0")], "BushSet MossNet", [CLASSIC]),
        parser("AshNet", [("AshNet", "93.0")], "BushSet MossNet", [CLASSIC]),
        parser("FirNet", [("FirNet", "70.0")], "BushSet"),
        *(paper(prose(n), id=f"other{n}", title=prose(-n - 1, 4)) for n in range(20)),
    ]
    return atlas_of(tmp_path_factory.mktemp("forest") / "atlas", papers)


def reviewed(atlas, draft):
    points = {}
    with atlas._graph() as graph:
        for row in review(graph, Draft.of(graph, *draft), 10, 3):
            points.setdefault(row["point"], []).append(row)
    return points


def names(rows):
    return [row["name"] for row in rows]


def elm(oak="85.0", **options):
    options.setdefault("references", [entry(title("OakNet"))])
    return parser("ElmNet", [("ElmNet", "90.0"), ("OakNet", oak)], **options)


def test_the_closest_papers_say_whether_they_are_cited(forest):
    points = reviewed(forest, elm())
    assert {row["id"]: row["cited"] for row in points["closest"][:3]} == {
        "oaknet": True,
        "ashnet": False,
        "firnet": False,
    }
    assert [(row["name"], row["papers"]) for row in points["citation"]] == [(CLASSIC.title, 2)]
    assert "too_little" not in points


def test_a_citation_with_a_slip_in_its_title_counts(forest):
    slipped = entry("A gramar of hedges and other invented shrubs")
    assert "citation" not in reviewed(forest, elm(references=[slipped]))


def test_without_a_bibliography_nothing_is_called_uncited(forest):
    points = reviewed(forest, elm(references=[]))
    assert {row["cited"] for row in points["closest"]} == {None}
    assert any("No bibliography" in row["finding"] for row in points["note"])


def test_what_the_near_papers_use_and_the_draft_lacks_comes_with_its_sources(forest):
    points = reviewed(forest, elm())
    (bush,) = points["benchmark"]
    assert (bush["name"], bush["papers"], bush["page"]) == ("BushSet", 3, 2)
    assert "BushSet" in bush["evidence"]
    assert names(points["baseline"])[0] == "MossNet"
    assert set(names(points["baseline"])) == {"MossNet", "AshNet", "FirNet"}


def test_a_name_that_the_extractor_missed_is_not_lacking(forest):
    assert "benchmark" not in reviewed(forest, elm(opening="We run on Bush-Set too."))


def test_a_name_in_related_work_alone_is_lacking_and_says_where_it_stands(forest):
    record, found = elm(tested="MossNet")
    entities = tuple(replace(one, roles=()) if one.forms == ("MossNet",) else one for one in found.entities)
    parts = tuple(replace(part, section="5 Related Work") if part.passage == 0 else part for part in found.parts)
    moss = reviewed(forest, (record, replace(found, entities=entities, parts=parts)))["baseline"][0]
    assert (moss["name"], moss["draft_section"]) == ("MossNet", "5 Related Work")


def test_a_better_figure_is_given_with_both_cells(forest):
    (row,) = reviewed(forest, elm())["better"]
    assert (row["name"], row["result"], row["paper"], row["table"]) == ("AshNet", "93.0", "ashnet", "Table 1")
    assert (row["draft_result"], row["draft_table"]) == ("90.0", "Table 1")


@pytest.mark.parametrize(("quoted", "expected"), [("85.0", [("85.0", "88.0", "oaknet")]), ("88", []), ("89.5", [])])
def test_a_rival_is_understated_only_below_its_own_paper(forest, quoted, expected):
    rows = reviewed(forest, elm(quoted)).get("understated", [])
    assert [(row["draft_result"], row["result"], row["paper"]) for row in rows] == expected


def test_a_coined_name_that_another_paper_has_is_taken(forest):
    draft = paper("We propose AshNet for volcanoes.", "M* AshNet = proposes", title="Forecasting eruptions")
    assert [(row["name"], row["paper"]) for row in reviewed(forest, draft)["name"]] == [("AshNet", "ashnet")]
    assert "name" not in reviewed(forest, elm())


def test_a_draft_that_the_atlas_holds_is_not_its_own_rival(forest):
    points = reviewed(forest, parser("AshNet", [("AshNet", "91.0")], "BushSet MossNet", [CLASSIC]))
    assert "ashnet" not in {row["paper"] for rows in points.values() for row in rows}
    assert points["note"][0]["id"] == "ashnet"
    assert not {"name", "better"} & points.keys()


def test_a_foreign_subject_is_not_judged(forest):
    points = reviewed(forest, paper("Glaciers calve when warm fjords undercut their branches.", title="Calving ice"))
    assert points["too_little"][0]["papers"] == 0
    assert not {"baseline", "benchmark", "metric"} & points.keys()


DRAFT = f"Title: Parsing garden trees by their bark\nAbstract: {SUBJECT} We propose BarkNet."


def test_a_file_standard_input_and_text_give_one_review_and_change_nothing(forest, tmp_path):
    (path := tmp_path / "draft.txt").write_text(DRAFT, encoding="utf-16")
    before, rows = contents(forest), forest.review(text=DRAFT)
    assert json.loads(run("review", "--format", "json", "--atlas", forest.folder, input=DRAFT).stdout) == rows
    assert forest.review(path) == rows
    assert len({tuple(row) for row in rows}) == 1
    assert "BushSet: 3 of the nearest papers evaluate on it." in run("review", path, "--atlas", forest.folder).stdout
    assert re.search(r"\[(oak|ash|fir)net\]", run("similar", path, "--limit", 1, "--atlas", forest.folder).stdout)
    assert contents(forest) == before


def test_one_line_is_a_title(forest):
    assert forest.similar(text="parsing garden trees")[0]["id"].endswith("net")


def test_the_paragraphs_of_a_plain_text_are_one_draft(forest):
    with pytest.warns(AtlasWarning, match="2 parts of the text are read as one draft"):
        rows = forest.similar(text=f"We study the bark of cork. It is thick and soft.\n\n{SUBJECT} It is hard.")
    assert rows[0]["id"].endswith("net")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({}, "either a draft's file or its text"),
        ({"text": " "}, "^the draft: is empty"),
        ({"text": "drafts/my paper.pdf"}, "give the draft's text itself"),
        ({"draft": "absent.pdf"}, "absent.pdf"),
        ({"text": '[{"id": "a", "title": "Elms"}, {"id": "b", "title": "Oaks"}]'}, "holds several papers"),
    ],
)
def test_a_bad_draft_gets_one_line(forest, given, message):
    with pytest.raises(AtlasError, match=message):
        forest.review(**given)
