"""What can be read and reached, on screens of several sizes and by keyboard. In a real browser."""

import pytest
from playwright.sync_api import expect

from tests.support import atlas_of, naming
from tests.viz.support import data_of

PHONE = (390, 700)
TOOLS = [
    "Hoe",
    "Rake",
    "Spade",
    "Sieve",
    "Trowel",
    "Dibber",
    "Mattock",
    "Scythe",
    "Barrow",
    "Shears",
    "Mallet",
    "Auger",
]


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    """Invented: a hub with many neighbours, each of which has many of its own, and a long chain."""
    papers = [
        naming(
            f"{tool}{n}", f"M* {tool} = proposes", "T garden care = addresses", f"C {tool.lower()[::-1]}{part} = uses"
        )
        for tool in TOOLS
        for n, part in enumerate(["ism", "ity", "ness", "hood", "ship", "dom", "ure", "age"])
    ]
    links = [f"M {name.lower()} handling technique = uses" for name in TOOLS[:5]]
    papers += [naming(f"chain{n}", *links[n : n + 2]) for n in range(4)]
    return atlas_of(tmp_path_factory.mktemp("crowded") / "atlas", papers, refresh=True).folder / "index.html"


@pytest.mark.parametrize("size", [(1280, 800), PHONE])
def test_every_node_in_sight_has_its_name_when_expanded_and_on_a_long_path(explore, crowded, size):
    reader = explore(path=crowded, size=size)
    opened = "".join(f"&open=method:{tool.lower()}" for tool in TOOLS[:4])
    chain = "path=method:hoe-handling-technique&path=method:trowel-handling-technique"
    for view in (f"focus=task:garden-care{opened}", chain):
        reader.go(view)
        stage, box = reader.settle(), reader.page.locator("#network").bounding_box()
        in_sight = [at for at in stage["nodes"].values() if 0 < at["x"] < box["width"] and 0 < at["y"] < box["height"]]
        assert len(in_sight) > 3
        assert [at for at in in_sight if not at["named"]] == []


def test_a_low_window_shows_leaders_and_a_phone_names_every_disc(explore, example):
    path = example.folder / "index.html"
    assert sum(at["named"] for at in explore(path=path, size=(1366, 657)).settle()["nodes"].values()) > 10
    areas = data_of(path.read_text(encoding="utf-8"))["areas"]
    assert explore(path=path, size=PHONE).settle()["areas"] == list(range(len(areas)))


def test_on_a_phone_the_grip_drags_and_matches_stay_on_screen(explore, example):
    reader = explore(path=example.folder / "index.html", size=(390, 420))
    before, grip = reader.panel.bounding_box()["height"], reader.page.locator("#grip").bounding_box()
    reader.page.mouse.move(195, grip["y"] + 10)
    reader.page.mouse.down()
    reader.page.mouse.move(195, grip["y"] - 70, steps=2)
    reader.page.mouse.up()
    assert reader.panel.bounding_box()["height"] == pytest.approx(before + 80, abs=2)
    reader.page.locator("#search").fill("a")
    box = reader.page.locator("#matches").bounding_box()
    assert box["x"] + box["width"] <= 390
    assert box["y"] + box["height"] <= 420


def test_tab_moves_on_from_a_marked_word(explore):
    reader = explore("focus=foo")
    marks = reader.panel.locator("mark")
    marks.first.focus()
    reader.page.keyboard.press("Tab")
    expect(marks.nth(1)).to_be_focused()
