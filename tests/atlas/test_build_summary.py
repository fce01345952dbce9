"""What `build` and `extract` say of their input."""

import json

from tests.support import run

PAGE = """<html><body><article class="ltx_document">
<h1 class="ltx_title ltx_title_document">ElmNet parses invented gardens</h1>
<div class="ltx_abstract"><p class="ltx_p">We propose ElmNet, an invented parser for the trees of gardens.</p></div>
<section class="ltx_section"><h2 class="ltx_title ltx_title_section">1 Experiments</h2>
<div class="ltx_para"><p class="ltx_p">We evaluate ElmNet on TreeSet, and compare it with OakNet.</p></div>
</section></article></body></html>"""


def test_a_body_is_read_unless_only_abstracts_are_wanted(tmp_path):
    (page := tmp_path / "elm.html").write_text(PAGE, encoding="utf-8")
    build = ["build", page, "--atlas", tmp_path / "atlas", "--no-page"]
    assert "read whole" not in run(*build, "--abstracts-only").stdout
    assert "added 0, skipped 1 duplicate. 1 paper was read whole." in run(*build).stdout
    short, whole = (json.loads(run("extract", page, *flags).stdout) for flags in (["--abstracts-only"], []))
    assert (short["id"], short["whole"], whole["whole"]) == (whole["id"], False, True)
    assert ["OakNet" in record["text"] for record in (short, whole)] == [False, True]


def test_the_last_line_says_when_most_was_skipped(tmp_path):
    good = json.dumps({"title": "Elms", "abstract": "We propose ElmNet, an invented parser."})
    (papers := tmp_path / "papers.jsonl").write_text(f"{good}\n{{broken\n{{broken too\n", encoding="utf-8")
    printed = run("build", papers, "--atlas", tmp_path / "atlas", "--no-page").output
    assert printed.splitlines()[-1].startswith("WARNING: most of the input was not read: 2 of 3 records.")
