"""Searches and venues."""

import pytest

from paperatlas import AtlasError
from paperatlas.sources import arxiv, openreview
from tests.getting.papers import CLOUDS, RAIN, SOCKS, Preprint, note
from tests.getting.standin import Answer, feed
from tests.getting.support import get, held

VENUE = "Sock.cc/2024/Conference"
SNOW = Preprint("2404.00004", "Weighing Snow", "We propose FlakeNet, a model for snow weighing.")


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr(arxiv, "PAGE_SIZE", 2)
    monkeypatch.setattr(openreview, "PAGE_SIZE", 2)


def test_a_search_run_again_says_what_is_new(atlas, server):
    result = get(atlas, "--search", "model", "--category", "cs.LG", "--since", "2024")
    assert result.stderr == "Getting 3 papers as abstracts will take under a minute.\n"
    assert held(atlas) == dict.fromkeys([SOCKS.id, CLOUDS.id, RAIN.id])
    assert [request.query["start"] for request in server.seen] == ["0", "2"]
    assert server.seen[0].query["search_query"].startswith("all:model AND cat:cs.LG AND submittedDate:[202401010000")
    server.preprints.append(SNOW)
    again = get(atlas, "--search", "model", "--category", "cs.LG", "--since", "2024").stdout
    assert again.startswith("new  2404.00004  Weighing Snow\nGot 4 papers: 1 new, 3 in the atlas before.")


def test_a_limit_takes_the_newest_and_says_so(atlas):
    summary = atlas.get(search="model", limit=1, whole=True)
    assert (list(summary.new), summary.whole) == ([RAIN.id], 1)
    assert "1 of 3 papers were taken" in summary.warnings[0]


def test_more_matches_than_arxiv_gives(atlas, monkeypatch):
    monkeypatch.setattr(arxiv, "MOST_RESULTS", 2)
    [failure] = atlas.get(search="model", limit=0).skipped
    assert failure.endswith("arXiv gives only 2 of the 3 matches; narrow the search")


def test_no_match(atlas):
    with pytest.raises(AtlasError, match="all:wool: no paper matches"):
        atlas.get(search="wool")
    atlas.get(search="sock")
    assert atlas.get(search="wool").read == 0


def test_an_empty_page_is_asked_for_again(atlas, server):
    server.faults["/arxiv/api/query"] = [None, Answer(feed([], 3))]
    assert atlas.get(search="model").added == 3


def test_a_list_that_was_cut_off_goes_on(atlas, server):
    server.faults["/arxiv/api/query"] = [None, *[Answer(status=503)] * 3]
    first = atlas.get(search="model")
    assert first.added == 2 and "run the command again" in first.skipped[0]
    server.seen.clear()
    assert list(atlas.get(search="model").new) == [SOCKS.id]
    assert [request.query["start"] for request in server.seen] == ["2"]


def test_a_venue(atlas, server):
    server.notes["api2"] += [note(f"n{at}", paper) for at, paper in enumerate([SOCKS, CLOUDS, RAIN])]
    server.notes["api2"].append(note("no", SNOW, venueid=f"{VENUE}/Rejected_Submission"))
    atlas.get(venue=f"https://openreview.net/group?id={VENUE}")
    assert held(atlas) == dict.fromkeys(["n0", "n1", "n2"])
    assert [request.query.get("offset") for request in server.seen] == [None, "2"]


def test_an_older_venue_whose_rejected_papers_have_its_id(atlas, server):
    server.notes["api1"] += [note("no", SNOW, 1, "Submitted to Sock 2024"), note("yes", RAIN, 1)]
    assert list(atlas.get(venue=VENUE).new) == ["yes"]


def test_an_older_venue_that_has_only_decisions(atlas, server):
    for id, paper, decision in [("no", SNOW, "Reject"), ("yes", RAIN, "Accept (Poster)")]:
        replies = [{"invitation": f"{VENUE}/Paper1/-/Decision", "content": {"decision": decision}}]
        more = {"invitation": f"{VENUE}/-/Blind_Submission", "details": {"directReplies": replies}}
        server.notes["api1"].append(note(id, paper, 1, "", "", **more))
    assert list(atlas.get(venue=VENUE).new) == ["yes"]


def test_an_unknown_venue(atlas):
    with pytest.raises(AtlasError, match=f"{VENUE}: OpenReview lists no accepted papers"):
        atlas.get(venue=VENUE)
