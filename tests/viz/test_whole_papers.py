"""Leaderboards, tables, citations, family trees and reports, on the example's invented papers."""

import csv
import io
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from paperatlas.queries.boards.tables import score_of
from tests.support import atlas_of, naming, run


@pytest.fixture
def opened(explore, example):
    return lambda view="", **options: explore(view, example.folder / "index.html", **options)


def test_a_leaderboard_opens_at_full_width_with_a_dot_for_each_place(opened, example):
    ranked = [row for row in example.results("GSM8K") if row["group"] == 1 and row["place"]]
    reader = opened("focus=benchmark:gsm8k&tab=results")
    reader.press("Full width")
    expect(reader.sheet.locator("h2")).to_have_text(ranked[0]["board"])
    expect(reader.sheet).to_contain_text("higher is better")
    dots = reader.sheet.locator(".plot > svg")
    expect(dots.locator(".own")).to_have_count(sum(row["own"] for row in ranked))
    expect(dots.locator(".quoted")).to_have_count(sum(not row["own"] for row in ranked))
    figures = reader.sheet.locator('td[data-column="value"]').all_text_contents()
    assert figures[: len(ranked)] == list(map(score_of, ranked))
    assert reader.sheet.bounding_box()["width"] == 1280
    reader.page.keyboard.press("Escape")
    expect(reader.sheet).to_be_hidden()


def test_a_disagreement_is_marked_and_each_side_shows_its_cell(opened, example):
    row = next(row for row in example.results(disputed=True) if row["table"])
    reader = opened(urlencode({"sheet": "board", "board": row["board"]}))
    assert reader.sheet.locator(".plot > svg .disputed").count() >= 2
    marked = reader.sheet.locator("tr", has_text="disputed").locator('td[data-column="value"]')
    marked.get_by_text(score_of(row), exact=True).first.click()
    expect(reader.dialog.locator(".lit").first).to_contain_text(row["text"])
    expect(reader.dialog.locator("figcaption").first).to_contain_text(row["table"])
    reader.dialog.locator(".statement button").first.click()
    expect(reader.dialog.locator("h2")).not_to_contain_text(score_of(row))
    reader.page.keyboard.press("Escape")
    expect(reader.dialog).to_be_hidden()
    expect(reader.sheet).to_be_visible()


def test_results_name_their_variants_and_a_saved_board_has_only_its_own_rows(opened, example):
    rows = example.results("SWE-bench")
    reader = opened("focus=benchmark:swe-bench&tab=results")
    expect(reader.panel.get_by_role("tab", name="Results")).to_have_text(f"Results {len(rows)}")
    expect(reader.panel.locator("section", has_text="Includes its variants")).to_contain_text("SWE-bench Verified")
    one, every = (
        list(csv.DictReader(io.StringIO(reader.download(name).decode("utf-8-sig")))) for name in ("as CSV", "Save all")
    )
    assert {row["on"] for row in one} == {"SWE-bench"}
    assert [row["evidence"] for row in every] == [row["evidence"] for row in rows]


def test_a_paper_shows_its_outline_tables_and_citations(opened, example):
    (id,) = (row["p.id"] for row in example.query("MATCH (p:Paper)-[:PROPOSES]->({name: 'Anchordrift'}) RETURN p.id"))
    paper = example.show(id, limit=0)
    reader = opened(f"focus={id}&tab=outline")
    expect(reader.panel.locator(".outline span")).to_have_text([heading["text"] for heading in paper["outline"]])
    reader.press("Tables", "tab")
    reader.press(paper["tables"][0]["label"])
    expect(reader.dialog.locator("figcaption")).to_contain_text(paper["tables"][0]["caption"])
    reader.press("Close")
    reader.press("Citations", "tab")
    cited = [link for link in paper["links"] if link["relation"] == "CITES"]
    counts = {way: sum(link["direction"] == way for link in cited) for way in ("in", "out")}
    expect(reader.panel.locator("h3")).to_have_text([f"Cited by {counts['in']}", f"Cites {counts['out']}"])
    reference = next(link for link in cited if link["type"] == "Reference")
    reader.go(f"focus={reference['id']}")
    expect(reader.title).to_have_text(reference["name"])
    expect(reader.panel).to_contain_text(paper["name"])


def test_a_result_of_a_table_can_be_a_querys_answer(explore, example, tmp_path):
    query = "MATCH (r:Result)-[:RESULT_OF]->(m) WHERE r.`table` IS NOT NULL RETURN r, m ORDER BY r.id LIMIT 1"
    (row,) = example.query(query)
    reader = explore(f"pick={row['r']['id']}", example.view(query=query).save(tmp_path / "answer.html"))
    assert reader.drawn() == {row["r"]["text"], row["m"]["name"]}
    expect(reader.panel.locator("blockquote")).to_contain_text(row["r"]["table"])


def test_a_family_tree_runs_along_the_years(explore, tmp_path):
    papers = [
        naming("a", "M* Trowel = proposes", year=2021),
        naming("b", "M* Dibber = proposes", "M Trowel = extends", year=2023),
        naming("c", "M* Mattock = proposes", "M Dibber = extends", year=2024),
    ]
    reader = explore("focus=method:dibber", atlas_of(tmp_path, papers, refresh=True).folder / "index.html")
    reader.press("Family tree")
    expect(reader.sheet.locator(".kin:not(.axis)")).to_have_text(
        ["Trowelextended by Dibber2021", "Dibber2023", "Mattockextends Dibber2024"]
    )
    reader.press("extends Dibber")
    expect(reader.panel.locator("blockquote").first).to_contain_text("Mattock")


def test_a_topics_page_lists_its_papers_and_saves_their_bibtex(explore, example, tmp_path):
    rows = example.papers("domain adaptation")
    reader = explore(path=example.view(topic="domain adaptation").save(tmp_path / "topic.html"))
    expect(reader.sheet.locator(".title")).to_have_text([row["name"] for row in rows])
    assert reader.download("as BibTeX").decode() == example.bibliography(row["id"] for row in rows)
    reader.press(rows[0]["name"])
    expect(reader.title).to_have_text(rows[0]["name"])
    reader.press("Report")
    reader.press("To the graph")
    expect(reader.sheet).to_be_hidden()


def test_a_review_is_a_page_with_each_finding(explore, example, tmp_path):
    draft = tmp_path / "draft.txt"
    draft.write_text(
        "We propose Mossgate for source-free domain adaptation with pseudo-labels. "
        "Mossgate reaches 61.0% accuracy on Office-Home."
    )
    made = run("view", "--draft", draft, "--out", tmp_path / "review.html", "--no-open", "--atlas", example.folder)
    assert made.exit_code == 0
    report = explore(path=tmp_path / "review.html").sheet.text_content()
    findings = [row["finding"] for row in example.review(draft)]
    assert len(findings) > 3
    assert [finding for finding in findings if finding not in report] == []
