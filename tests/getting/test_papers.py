"""Papers by name, and the full texts and cited works of an atlas."""

import json
from itertools import pairwise

import pytest

from paperatlas import Atlas, AtlasError
from paperatlas.sources import cache
from paperatlas.sources.services import SERVICES
from tests.getting.papers import CLOUDS, PDF, RAIN, SOCKS, bibtex, html, note, source
from tests.getting.standin import Answer
from tests.getting.support import get, held
from tests.support import atlas_of, paper, run

FROM_PDF = "Socks have been lost"


def test_from_a_link_to_its_facts(tmp_path):
    atlas = Atlas(tmp_path / "atlas")
    result = get(atlas, "https://arxiv.org/abs/2401.00001")
    assert result.exit_code == 0
    assert result.stdout.startswith(
        "new  2401.00001  TidyNet: Sorting Socks\nGot 1 paper: 1 new, 0 in the atlas before"
    )
    query = "MATCH (p:Paper)-[:PROPOSES]->(m) RETURN p.whole AS whole, m.name AS name"
    assert atlas.query(query) == [{"whole": True, "name": "TidyNet"}]


def test_the_record_and_the_file_are_one_paper(atlas):
    summary = atlas.get(SOCKS.id, f"arXiv:{SOCKS.id}")
    assert (summary.read, summary.whole, summary.new) == (1, 1, {SOCKS.id: SOCKS.title})
    shown = atlas.show(SOCKS.id)
    assert (shown["abstract"], shown["authors"], shown["year"]) == (SOCKS.abstract, list(SOCKS.authors), 2024)


def test_html_then_source_then_pdf_at_arxivs_pace(atlas, server):
    del server.files["/arxiv/html/2402.00002v2"]
    server.files["/arxiv/html/2403.00003v2"] = "<html><title>No HTML for this paper</title></html>"
    server.files |= {"/arxiv/src/2402.00002v2": source(CLOUDS), "/arxiv/pdf/2403.00003v2": PDF}
    server.files["/arxiv/src/2403.00003v2"] = source(RAIN)[:-30]
    result = get(atlas, SOCKS.id, CLOUDS.id, RAIN.id)
    assert result.stderr == "Getting 3 papers in full will take under a minute.\n"
    assert [text[:20] for text in held(atlas).values()] == ["This is the HTML of ", "This is the source.", FROM_PDF]
    kinds = [path.split("/")[2] for path in server.paths()]
    assert kinds == ["api", "html", "html", "src", "html", "src", "pdf"]
    assert {later.time - earlier.time for earlier, later in pairwise(server.seen)} == {3}
    assert server.seen[0].headers["User-Agent"].startswith("paperatlas/")

    server.seen.clear()
    assert atlas.get(SOCKS.id, CLOUDS.id, RAIN.id).added == 0
    assert server.seen == []


def test_the_pace_holds_from_one_run_to_the_next(atlas, server, monkeypatch):
    atlas.get(SOCKS.id, abstracts_only=True)
    monkeypatch.setattr(cache.time, "time", lambda: (atlas.folder / "downloads").stat().st_mtime + 1)
    atlas.get(RAIN.id, abstracts_only=True)
    assert server.seen[1].time - server.seen[0].time == pytest.approx(2)


def test_a_version(atlas, server):
    server.files["/arxiv/src/2401.00001v1"] = source(SOCKS)
    atlas.get("2401.00001v1")
    assert held(atlas) == {SOCKS.id: "This is the source."}


def test_abstracts_only(atlas, server):
    get(atlas, "-", "--abstracts-only", input=f"{SOCKS.id}\n{RAIN.id}\n")
    assert (held(atlas), len(server.seen)) == ({SOCKS.id: None, RAIN.id: None}, 1)


@pytest.mark.parametrize("api", [1, 2])
def test_openreview(atlas, server, api):
    server.notes[f"api{api}"].append(note("sOck1", SOCKS, api))
    server.files[f"/api{api}/pdf?id=sOck1"] = PDF
    atlas.get("https://openreview.net/forum?id=sOck1")
    assert held(atlas)["sOck1"].startswith(FROM_PDF)
    assert atlas.show("sOck1")["venue"] == "Sock 2024"


def test_the_token_goes_to_openreview_alone(atlas, server, monkeypatch):
    monkeypatch.setenv("PAPERATLAS_OPENREVIEW_TOKEN", "invented")
    server.notes["api2"].append(note("sOck1", SOCKS))
    atlas.get(RAIN.id, "https://openreview.net/forum?id=sOck1", abstracts_only=True)
    assert [request.headers.get("Authorization") for request in server.seen] == [None, "Bearer invented"]


def test_the_anthology(atlas, server):
    server.files |= {"/acl/2024.sock-1.7.bib": bibtex("2024.sock-1.7", SOCKS), "/acl/2024.sock-1.7.pdf": PDF}
    atlas.get("https://doi.org/10.18653/v1/2024.sock-1.7")
    assert held(atlas)["2024.sock-1.7"].startswith(FROM_PDF)
    assert atlas.show("2024.sock-1.7")["authors"] == list(SOCKS.authors)


@pytest.mark.parametrize(("family", "whole"), [("Alder", True), ("Other", False)])
def test_a_doi_takes_the_text_of_its_own_preprint_only(atlas, server, family, whole):
    record = {"DOI": "10.1000/sock", "title": SOCKS.title, "issued": {"date-parts": [[2025]]}}
    server.files["/doi/10.1000/sock"] = Answer(status=302, headers=[("Location", "/doi/agency")])
    server.files["/doi/agency"] = json.dumps(record | {"author": [{"given": "A.", "family": family}]})
    summary = atlas.get("10.1000/SOCK")
    assert server.seen[1].headers["Accept"] == "application/vnd.citationstyles.csl+json"
    assert (list(summary.new), summary.whole, summary.skipped) == (["10.1000/sock"], whole, ())
    assert ("the preprint arXiv:2401.00001" if whole else "no full text") in summary.warnings[0]


def test_whole_within_a_topic(atlas, server):
    server.files["/api2/pdf?id=sOck1"] = PDF
    link = "https://openreview.net/forum?id=sOck1"
    socks = paper(SOCKS.abstract, "T sock sorting = addresses", id="mine", title=SOCKS.title, url=link)
    clouds = paper(CLOUDS.abstract, title=CLOUDS.title, url=f"https://arxiv.org/abs/{CLOUDS.id}v2")
    atlas_of(atlas.folder, [socks, clouds, paper("", id="rain", title=RAIN.title)])
    ids = held(atlas).keys()
    assert get(atlas, "--whole", "--within", "sock sorting").stdout.startswith("Got 1 paper: 0 new, 1 in the atlas")
    assert server.paths() == ["/api2/pdf"]
    assert atlas.get(whole=True).whole == 2
    assert held(atlas).keys() == ids and all(held(atlas).values())
    assert get(atlas, "--whole").stdout.startswith("There was nothing to get.")


def test_cited_works_take_the_place_of_their_references(atlas, server):
    works = [
        (CLOUDS.title, f"arXiv:{CLOUDS.id}"),
        (RAIN.title, "In Proc. Roofs"),
        ("A Lost Book on Wool", "Knit Press"),
    ]
    server.files["/arxiv/html/2401.00001v2"] = html(SOCKS, works)
    assert atlas.get(SOCKS.id).counts["Reference"] == 3
    summary = atlas.get(cited=3)
    assert (list(summary.new), summary.whole, summary.counts["Reference"]) == ([CLOUDS.id, RAIN.id], 2, 1)
    assert summary.warnings[0].startswith("'A Lost Book on Wool': is cited with no arXiv id or DOI")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "name a paper"),
        ({"whole": True}, "no atlas here"),
        ({"whole": True, "abstracts_only": True}, "contradict"),
        ({"venue": "ICLR 2024", "since": 2024}, "--since narrows"),
        ({"venue": "ICLR 2024", "whole": True, "within": "socks"}, "get them first"),
    ],
)
def test_a_wrong_call_contacts_nothing(atlas, server, options, cause):
    with pytest.raises(AtlasError, match=cause):
        atlas.get(**options)
    assert server.seen == []


def test_help_names_the_variables():
    assert all(service.variables[0] in run("get", "--help").stdout for service in SERVICES)
