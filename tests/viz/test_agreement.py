"""The page gives the answers of the commands, in a real browser."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from benchmarks.agreement import Answers
from tests.support import atlas_of, naming

RL = "method:reward-gardening"


@pytest.fixture(scope="module")
def garden(tmp_path_factory):
    """Invented. A variant's papers do not name its parent, and one venue is spelled in two ways."""
    method, task = "M reward gardening = uses", "T seed sorting = addresses"
    papers = [
        naming("a", "M* Trowel = proposes", method, task, "B SeedSet = evaluated_on", year=2024, venue="GardenConf"),
        naming("b", "M* Trowel = proposes", method, task, year=2025, venue="gardenconf"),
        naming("c", "M deep reward gardening = uses", task, year=2025, venue="Weeds"),
        naming("d", task, year=2025, venue="Weeds"),
        naming("e", method, year=2024, venue="Weeds"),
    ]
    return atlas_of(tmp_path_factory.mktemp("garden") / "atlas", papers, refresh=True)


@pytest.mark.parametrize(("name", "part"), [("example", "benchmark:gsm8k"), ("garden", "benchmark:seedset")])
def test_every_entity_has_the_figures_of_the_api(explore, request, tmp_path, name, part):
    atlas = request.getfixturevalue(name)
    answers = Answers(atlas)
    checks = [
        *answers.checks(explore(path=atlas.folder / "index.html").page, 12),
        *answers.checks(explore(path=atlas.view(part).save(tmp_path / "part.html")).page, 0, part),
    ]
    assert {"papers", "commonest", "trend", "results", "shared papers"} <= {check.kind for check in checks}
    assert [check for check in checks if not check.agrees] == []


def test_a_filter_narrows_both_sides_of_a_share_on_any_page(explore, garden, tmp_path):
    for path in (garden.folder / "index.html", garden.view("SeedSet").save(tmp_path / "part.html")):
        reader = explore(f"focus={RL}&tab=trend&venue=weeds", path)
        shares = reader.panel.locator(".columns div")
        assert [share.get_attribute("title") for share in shares.all()] == ["2024: 1 of 1 paper", "2025: 0 of 2 papers"]


def test_an_edge_shows_the_shared_papers_beside_its_sentences(explore):
    reader = explore("edge=method:foocut&edge=benchmark:toyhome")
    expect(reader.panel.locator(".statement")).to_contain_text("evaluated on")
    expect(reader.panel).to_contain_text("Together in 1 paper")


def test_no_path_runs_through_a_metric(explore, tmp_path):
    papers = [naming(id, f"M {id} = uses", "E accuracy = measured_by") for id in ("Trowel", "Dibber")]
    atlas = atlas_of(tmp_path, papers, refresh=True)
    assert atlas.path("method:trowel", "method:dibber") == []
    assert len(atlas.path("method:trowel", "accuracy")) == 2
    reader = explore("path=method:trowel&path=method:dibber", atlas.folder / "index.html")
    expect(reader.panel).to_contain_text("No path joins the two")


def test_a_doubtful_step_is_avoided_or_else_marked(explore, tmp_path):
    def using(id, first, second, confidence):
        record, found = naming(id, f"M {first} = uses", f"M {second} = uses")
        *others, last = found.entities
        last = replace(last, roles=tuple(replace(role, confidence=confidence) for role in last.roles))
        return record, replace(found, entities=(*others, last))

    papers = [using("p", "Hoe", "Rake", 0.3), using("q", "Hoe", "Spade", 0.9), using("r", "Spade", "Rake", 0.9)]
    papers += [using("s", "Hoe", "Sieve", 0.3)]
    atlas = atlas_of(tmp_path, papers, refresh=True)
    assert atlas.path("Spade", "Rake")[0]["confidence"] == 0.9
    reader = explore("path=method:hoe&path=method:sieve", atlas.folder / "index.html")
    expect(reader.panel.locator(".tag")).to_have_text(["doubtful"])


def test_an_earlier_id_still_opens_its_entity(explore, tmp_path):
    atlas = atlas_of(tmp_path, [naming("a", "M Trowel = uses")], refresh=True)
    atlas.fix.rename("Trowel", "Hand Spade")
    expect(explore("focus=method:trowel", atlas.folder / "index.html").title).to_have_text("Hand Spade")
