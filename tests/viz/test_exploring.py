"""What a reader does, in a real browser."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

SFDA = "task:source-free-domain-adaptation"


def test_the_overview_names_areas_and_a_click_opens_one(explore):
    reader = explore()
    assert {"Robot manipulation", "imitation learning", "4 papers"} <= {text for text, _ in reader.labels()}
    reader.click("Robot manipulation")
    expect(reader.title).to_have_text("Robot manipulation")
    reader.press("Papers", "tab")
    expect(reader.panel.locator(".paper")).to_have_count(4)


@pytest.mark.parametrize("size", [(1440, 900), (390, 844)])
def test_labels_never_meet_and_nothing_spills_from_the_window(explore, example, size):
    for view in ("", "focus=benchmark:gsm8k"):
        reader = explore(view, example.folder / "index.html", size)
        boxes = [box for _, box in reader.labels()]
        assert len(boxes) >= 5
        assert all(
            a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] + 1 or b[3] <= a[1] + 1 for a, b in combinations(boxes, 2)
        )
        assert all(box[0] >= 0 and box[2] <= size[0] for box in boxes)
        assert reader.page.evaluate("document.documentElement.scrollWidth") == size[0]


def test_search_by_keyboard_finds_aliases_titles_and_plain_spellings(explore):
    reader = explore()
    keyboard = reader.page.keyboard
    for typed, found in [
        ("sfda", "ource-free domain"),
        ("without sou", "FooCut Adapts"),
        ("bar protege", "BarProtégé"),
    ]:
        keyboard.press("/")
        keyboard.type(typed)
        keyboard.press("Enter")
        expect(reader.title).to_contain_text(found)
    keyboard.type("/grip")
    keyboard.press("ArrowDown")
    keyboard.press("Enter")
    expect(reader.title).to_have_text("GripB")
    keyboard.type("/zzz")
    expect(reader.page.locator("#matches")).to_have_text("No name or title matches.")


def test_an_entity_shows_its_aliases_proposer_neighbours_and_papers(explore):
    reader = explore()
    reader.click("FooCut")
    expect(reader.panel.locator("section", has_text="Proposed in")).to_contain_text("FooCut Adapts Without Sources")
    expect(reader.panel.locator("section", has_text="uses").last).to_contain_text("cut statistic")
    reader.press("free domain adaptation")
    expect(reader.panel.locator(".heading")).to_contain_text("Also SFDA")
    reader.press("Papers 2", "tab")
    expect(reader.panel.locator("blockquote")).to_have_count(2)


def test_an_edge_shows_its_sentence(explore):
    reader = explore("focus=method:foocut")
    reader.click("FooCut", "cut statistic")
    expect(reader.panel.locator("blockquote").first).to_have_text(
        "We propose FooCut, which relies on the cut statistic."
    )


def test_a_paper_shows_its_abstract_with_entities_to_click(explore):
    reader = explore()
    reader.search("is a title")
    # The emoji before it is two units long in JavaScript and one in Python.
    expect(reader.panel.locator("mark").first).to_have_text("BarProtégé")
    reader.press("entropy minimization", "link")
    expect(reader.title).to_have_text("entropy minimization")


def test_expand_collapse_and_back(explore):
    reader = explore(f"focus={SFDA}")
    closed = reader.drawn()
    reader.click("FooCut", count=2)
    expect(reader.panel.get_by_role("button", name="Collapse")).to_be_visible()
    assert reader.drawn() - closed == {"cut statistic"}
    reader.press("Collapse")
    expect(reader.panel.get_by_role("button", name="Expand")).to_be_visible()
    assert reader.drawn() == closed
    reader.press("Back")
    expect(reader.panel.get_by_role("button", name="Collapse")).to_be_visible()


def test_a_path_comes_with_its_sentences_and_survives_a_reload(explore):
    reader = explore(f"focus={SFDA}")
    reader.press("Path to")
    reader.search("cut stat")
    reader.page.reload()
    expect(reader.panel.locator("ol").first.locator("em")).to_have_text(["addresses", "uses"])
    assert "FooCut" in reader.drawn()
    expect(explore(f"path={SFDA}&path=task:robot-manipulation").panel).to_contain_text("No path joins the two")


def test_the_seeds_path_goes_through_safecut(explore, seeds):
    reader = explore(path=seeds.folder / "index.html")
    reader.search("SFDA")
    reader.press("Path to")
    reader.search("cut statistic")
    expect(reader.panel.locator("ol").first.locator(".statement")).to_contain_text(["SafeCut", "SafeCut"])


def test_each_filter_thins_the_drawing(explore):
    reader = explore(f"focus={SFDA}")
    methods = {"FooCut", "BarProtégé"}
    reader.press("Filters")
    form = reader.page.locator("#filters")
    for change, left in [
        (lambda: form.get_by_label("From year").select_option("2025"), {"BarProtégé"}),
        (lambda: form.get_by_label("To year").select_option("2024"), {"FooCut"}),
        (lambda: form.get_by_label("Venue").select_option("Venue A"), {"FooCut"}),
        (lambda: form.get_by_label("Least papers").select_option("2"), set()),
        (lambda: form.get_by_label("Least confidence").fill("90"), set()),
        (lambda: form.get_by_role("button", name="addresses").click(), set()),
    ]:
        assert methods <= reader.drawn()
        change()
        assert methods & reader.drawn() == left
        reader.press("Clear all filters")
    reader.page.locator("#legend").get_by_role("button", name="Method", exact=True).click()
    assert not methods & reader.drawn()
    assert "hide=Method" in reader.page.url


def test_results_come_one_metric_at_a_time_and_sort(explore):
    reader = explore("focus=benchmark:toyhome&tab=results")
    values = reader.panel.locator('td[data-column="value"]')
    expect(reader.panel.locator("option")).to_contain_text(["accuracy (%)", "Brier score", "gains"])
    expect(values).to_have_text(["81.5%", "9.5%"])
    for _ in range(2):
        reader.panel.locator("th").get_by_text("Result").click()
        reader.settle()
    expect(values).to_have_text(["9.5%", "81.5%"])
    reader.panel.get_by_label("Leaderboard").select_option(index=1)
    expect(values).to_have_text(["0.31"])
    expect(reader.panel).to_contain_text("lower is better")


def test_shares_by_year_and_venue_are_the_same_on_a_part(explore, atlas, tmp_path):
    for path in (atlas.folder / "index.html", atlas.view("SFDA").save(tmp_path / "part.html")):
        reader = explore(f"focus={SFDA}&tab=trend", path)
        expect(reader.panel.locator(".columns div")).to_have_text(["50%2024", "20%2025"])
        expect(reader.panel.locator("section", has_text="venue").locator(".bar")).to_have_text(
            ["Venue B50%", "Venue A20%"]
        )


def test_the_theme_follows_the_system_and_can_be_switched(explore):
    reader = explore(color_scheme="dark")
    expect(reader.page.locator("html")).to_have_css("color-scheme", "dark")
    reader.press("Light or dark")
    expect(reader.page.locator("html")).to_have_css("color-scheme", "light")
    reader.page.reload()
    expect(reader.page.locator("html")).to_have_css("color-scheme", "light")


def test_an_address_that_names_nothing_opens_the_overview_and_says_so(explore):
    reader = explore("focus=gone&area=99&path=x&edge=y&pick=%&tab=none&confidence=much&from=x&venue=Nowhere")
    expect(reader.panel.locator(".kind")).to_have_text("Overview")
    for named in ("“gone”", "area “99”", "venue “Nowhere”"):
        expect(reader.panel.get_by_role("alert")).to_contain_text(named)
    reader.press("Dismiss")
    expect(reader.panel.get_by_role("alert")).to_have_count(0)
