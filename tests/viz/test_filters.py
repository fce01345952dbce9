"""Filters say what they hide, and Back brings a view back as it was. In a real browser."""

from playwright.sync_api import expect

from tests.support import atlas_of, naming

SFDA, CUT = "task:source-free-domain-adaptation", "concept:cut-statistic"


def test_leaders_are_chosen_from_what_passes(explore):
    reader = explore()
    reader.page.locator("#legend").get_by_role("button", name="Benchmark", exact=True).hover()
    reader.page.locator("#legend").get_by_role("button", name="Only benchmarks").click()
    assert reader.drawn() == {"ToyHome"}
    reader.go("to=2024")
    assert "FooCut" in reader.drawn()
    assert not {"imitation learning", "GripA", "BarProtégé"} & reader.drawn()


def test_search_names_the_filter_that_hides_a_match(explore):
    reader = explore("from=2025")
    reader.page.keyboard.type("/foocut")
    expect(reader.page.locator("#matches")).to_have_text("2 hidden by the filter from 2025. Show them")
    reader.page.keyboard.press("Enter")
    expect(reader.page.get_by_role("option").first).to_contain_text("FooCut")
    assert "from" not in reader.page.url.partition("#")[2]


def test_a_hidden_node_and_a_blocked_path_name_their_filter_and_no_other(explore):
    reader = explore("focus=method:foocut&venue=Venue+B&confidence=10")
    expect(reader.panel.locator(".notice")).to_contain_text(
        ["This is hidden by the filter only Venue B.", "2 rows hidden by the filter only Venue B."]
    )
    reader.go(f"path={SFDA}&path={CUT}&from=2025&hide=Dataset")
    expect(reader.panel.locator(".notice")).to_contain_text("blocked by the filter from 2025.")
    reader.press("Lift it")
    expect(reader.panel).to_contain_text("Best route")
    assert "hide=Dataset" in reader.page.url


def test_back_undoes_a_filter(explore):
    reader = explore(f"focus={SFDA}")
    reader.page.locator("#legend").get_by_role("button", name="Method", exact=True).click()
    assert "FooCut" not in reader.drawn()
    reader.back()
    assert "FooCut" in reader.drawn()


def test_back_keeps_the_board_and_the_sort(explore):
    reader = explore("focus=benchmark:toyhome&tab=results")
    reader.panel.get_by_label("Leaderboard").select_option(index=1)
    reader.settle()
    reader.panel.locator("th").get_by_text("Method").click()
    reader.press("BarProtégé")
    expect(reader.title).to_have_text("BarProtégé")
    reader.back()
    expect(reader.panel.locator('td[data-column="value"]')).to_have_text(["0.31"])
    expect(reader.panel.locator("th[aria-sort]")).to_have_text("Method")


def test_search_lists_all_matches_and_back_keeps_the_list_its_scroll_and_the_zoom(explore, tmp_path):
    papers = [naming(f"weed-{number}", "T weeding policy = addresses") for number in range(60)]
    reader = explore(path=atlas_of(tmp_path, papers, refresh=True).folder / "index.html")
    reader.page.keyboard.type("/paper weeds")
    reader.press("List all: 60 papers", "option")
    reader.press("35 more")
    reader.press("Zoom in")
    last = reader.panel.locator(".paper").nth(59)
    last.scroll_into_view_if_needed()
    before = reader.labels(), reader.panel.evaluate("panel => panel.scrollTop")
    last.click()
    expect(reader.panel.locator(".kind")).to_contain_text("Paper")
    reader.back()
    assert (reader.labels(), reader.panel.evaluate("panel => panel.scrollTop")) == before
    assert before[1] > 0
    for typed in ("weeding policies", "weeding policy gardens"):
        reader.page.locator("#search").fill(typed)
        expect(reader.page.get_by_role("option").first).to_contain_text("weeding policy")
    expect(reader.page.locator("#matches")).to_contain_text("Without “gardens”")
