"""What goes into a page from users' files, and what comes out of it, in a real browser."""

import csv
import io
import struct

import pytest
from playwright.sync_api import expect

from paperatlas.viz import page
from tests.support import atlas_of, naming
from tests.viz.support import MARKUP

FOOCUT, CUT, TOYHOME = "method:foocut", "concept:cut-statistic", "benchmark:toyhome"


def test_markup_shows_as_text(explore, atlas):
    reader = explore()
    reader.search("onerror")
    expect(reader.title).to_have_text(atlas.show("markup")["name"])
    expect(reader.title).to_contain_text("</script><img src=x onerror=alert(1)>")
    expect(reader.panel.locator(".heading .note")).to_have_text(MARKUP)
    expect(reader.panel.locator("mark")).to_have_text("O'Neil Net")
    assert reader.page.locator("img").count() == 0


def test_only_web_addresses_become_links(explore):
    reader = explore()
    reader.search("adapts without")
    expect(reader.panel.locator("a")).to_have_attribute("href", "https://example.org/foo")
    reader.search("is a title")
    expect(reader.panel).to_contain_text("javascript:alert(1)")
    assert reader.page.locator("a").count() == 0


def test_a_table_saves_as_csv_that_runs_no_formula(explore):
    saved = explore(f"focus={TOYHOME}&tab=results").download("Save as CSV")
    rows = list(csv.DictReader(io.StringIO(saved.decode("utf-8-sig"))))
    assert [(row["method"], row["value"]) for row in rows] == [("FooCut", "81.5"), ("BarProtégé", "9.5")]
    assert rows[1]["paper"] == "'=1+1 Is a Title"
    assert rows[1]["evidence"].startswith("It scores 9.5% accuracy")


def test_the_drawing_saves_as_png(explore):
    reader = explore()
    saved = reader.download("Save PNG")
    assert saved.startswith(b"\x89PNG")
    assert struct.unpack(">I", saved[16:20])[0] == reader.page.locator("canvas").evaluate("canvas => canvas.width")
    assert len(saved) > 20_000  # a blank one is a few thousand


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        ("", "robot manipulation"),
        ("area=0", "Paper robot-0"),
        (f"focus={FOOCUT}", "cut statistic"),
        (f"path={CUT}&path={TOYHOME}", "EVALUATED_ON"),
        (f"edge={FOOCUT}&edge={CUT}", "relies on the cut statistic"),
        (f"edge={TOYHOME}&edge={CUT}", "FooCut Adapts Without Sources"),
    ],
)
def test_the_copied_cypher_runs(explore, atlas, view, expected):
    assert expected in str(atlas.query(explore(view).cypher()))


def test_a_part_opens_on_its_subject_and_says_what_it_holds(explore, atlas, tmp_path):
    reader = explore(path=atlas.view("toyhome").save(tmp_path / "part.html"))
    expect(reader.title).to_have_text("ToyHome")
    expect(reader.panel).to_contain_text("holds 2 of the atlas's 7 papers")
    assert {"FooCut", "BarProtégé"} <= reader.drawn()


def test_an_answer_is_drawn_with_its_edges(explore, atlas, tmp_path):
    query = "MATCH (m:Method)-[:USES]->(c:Concept) RETURN m, c"
    reader = explore(path=atlas.view(query=query).save(tmp_path / "answer.html"))
    assert reader.drawn() == {"FooCut", "cut statistic"}
    assert reader.cypher() == query
    reader.click("uses")
    expect(reader.panel.locator("blockquote").first).to_contain_text("relies on")


def test_a_page_that_leaves_papers_out_says_so(explore, atlas, tmp_path):
    with atlas._graph() as graph:
        page.write_html(page.render(graph, most_papers=5), tmp_path / "capped.html")
    expect(explore(path=tmp_path / "capped.html").panel.locator(".notice")).to_contain_text("2 oldest are left out")


def test_an_atlas_works_inside_a_notebook(explore, atlas, tmp_path):
    (tmp_path / "notebook.html").write_text(f'<meta charset="utf-8">{atlas._repr_html_()}', encoding="utf-8")
    reader = explore(path=tmp_path / "notebook.html", framed=True)
    reader.search("toyhome")
    expect(reader.title).to_have_text("ToyHome")
    reader.press("Back")
    expect(reader.title).to_have_text("Paper atlas")


def test_an_atlas_of_one_bare_paper_or_none_opens(explore, tmp_path):
    atlas = atlas_of(tmp_path / "atlas", [naming("bare")], refresh=True)
    assert "All papers" in dict(explore(path=atlas.folder / "index.html").labels())
    atlas.remove("Paper bare")
    expect(explore(path=atlas.folder / "index.html").panel).to_contain_text("This atlas has no papers.")
