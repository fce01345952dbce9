"""Services that refuse, stall and cut off. A failure names its paper and its cause, and the other papers are kept."""

import json
import socket
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from paperatlas import AtlasError
from paperatlas.api.fetching import Fetcher
from paperatlas.sources import web
from tests.getting.papers import CLOUDS, LOGIN_PAGE, PDF, RAIN, SOCKS, note
from tests.getting.standin import Answer
from tests.getting.support import get, held

NOT_GOT = {
    "2401.99999": "2401.99999: not found at arXiv",
    "2401.9999": "2401.9999: arXiv does not answer this request (HTTP 400: incorrect id format for 2401.9999)",
    CLOUDS.id: "2402.00002: was withdrawn from arXiv",
    RAIN.id: "2403.00003 'Hearing Rain on Tin Roofs': was withdrawn from arXiv",
    "10.1000/none": "10.1000/none: not found at doi.org",
    "10.1000/page": "10.1000/page: the agency of this DOI gives no record of it",
    "https://openreview.net/forum?id=none": "none: not found at OpenReview",
    "https://openreview.net/forum?id=gone": "gone: was withdrawn from OpenReview",
    "https://aclanthology.org/P19-1999": "P19-1999: not found at ACL Anthology",
    "sock sorting": "'sock sorting': is no arXiv id",
}
BAD_PDFS = {
    "in place of the PDF": Answer(LOGIN_PAGE),
    "was cut off": Answer(PDF, fault="cut"),
    "from arXiv was cut off": Answer(PDF[:-200], fault="unsized"),
    "timed out": Answer(fault="stall"),
    "larger than the limit of 1 MiB": Answer(PDF + bytes(1 << 20), fault="unsized"),
    "refuses access (HTTP 403)": Answer(status=403),
    "out of order (HTTP 500)": Answer(status=500),
    "cannot be read": Answer(b"%PDF-1.4 nothing %%EOF"),
    "has no file of it": Answer(status=404),
}


def test_papers_that_cannot_be_had(atlas, server):
    server.preprints[1] = CLOUDS._replace(comment="This paper has been withdrawn by the author")
    server.preprints[0] = SOCKS._replace(comment="Withdrawn from Sock 2023, and much improved")
    server.files["/arxiv/html/2403.00003v2"] = Answer("<p>This version has been withdrawn.</p>", 404)
    server.files["/doi/10.1000/page"] = LOGIN_PAGE
    server.notes["api2"].append(note("gone", RAIN, venueid="Sock.cc/2024/Conference/Withdrawn_Submission"))
    result = get(atlas, *NOT_GOT, SOCKS.id)
    assert [cause for cause in NOT_GOT.values() if f"skipped {cause}" not in result.stderr] == []
    assert (result.exit_code, list(held(atlas))) == (1, [SOCKS.id])


@pytest.mark.parametrize("cause", BAD_PDFS)
def test_a_bad_file_leaves_the_abstract_and_is_not_cached(atlas, server, monkeypatch, cause):
    monkeypatch.setattr(web, "SILENCE", 0.3 if cause == "timed out" else web.SILENCE)
    monkeypatch.setattr(web, "MOST_MIB", 1)
    del server.files["/arxiv/html/2401.00001v2"]
    server.files["/arxiv/pdf/2401.00001v2"] = BAD_PDFS[cause]
    [failure] = atlas.get(SOCKS.id).skipped
    assert failure.startswith(f"{SOCKS.id} '{SOCKS.title}': no full text: ") and cause in failure
    assert held(atlas) == {SOCKS.id: None}
    assert not list((atlas.folder / "downloads").glob("*pdf*"))


def test_a_download_that_is_cut_off_once(atlas, server):
    server.faults["/arxiv/html/2401.00001v2"] = [Answer("<html>" * 9, fault="cut")]
    assert atlas.get(SOCKS.id).whole == 1


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after(atlas, server, as_date):
    wait = format_datetime(datetime.now(UTC) + timedelta(seconds=200), usegmt=True) if as_date else "200"
    server.faults["/arxiv/api/query"] = [Answer(status=429, headers=[("Retry-After", wait)])]
    assert atlas.get(SOCKS.id, abstracts_only=True).added == 1
    assert 150 < server.seen[1].time - server.seen[0].time <= 200


def test_a_service_that_asks_for_a_long_wait_is_left_alone(atlas, server):
    server.faults["/arxiv/html/2401.00001v2"] = [Answer(status=503, headers=[("Retry-After", "7200")])]
    skipped = atlas.get(SOCKS.id, RAIN.id).skipped
    assert [cause.endswith("a wait of 120 minutes; try later") for cause in skipped] == [True, True]
    assert len(server.seen) == 2


def test_a_dead_network(atlas, server, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("PAPERATLAS_DOI_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(AtlasError, match=r"10.1000/0, 10.1000/1, .*/49: cannot reach doi.org at http://127"):
            atlas.get(*(f"10.1000/{number}" for number in range(50)))
    assert server.clock.now < 60
    assert not atlas.folder.exists()


def test_openreview_asks_for_a_login(atlas, server):
    refusal = json.dumps({"name": "ChallengeRequiredError", "message": "Challenge required"})
    server.faults["/api2/notes"] = [Answer(refusal, 403)]
    with pytest.raises(AtlasError, match=r"Challenge required.*PAPERATLAS_OPENREVIEW_TOKEN"):
        atlas.get(venue="ICLR 2025")


def test_a_run_that_was_interrupted_goes_on(atlas, server, monkeypatch):
    def interrupted(fetcher, paper, whole=Fetcher._with_body):
        if paper.id == RAIN.id:
            raise KeyboardInterrupt
        return whole(fetcher, paper)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Fetcher, "_with_body", interrupted)
        atlas.get(SOCKS.id, RAIN.id)
    server.seen.clear()
    assert atlas.get(SOCKS.id, RAIN.id).whole == 2
    assert server.paths() == ["/arxiv/html/2403.00003v2"]
