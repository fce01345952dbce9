"""BibTeX and the tagged formats."""

import pytest

from tests.readers.support import BOTH, outcome, papers, sample, texts


@pytest.mark.parametrize(
    "broken",
    [
        "@article{x,\n  title = {Never closed,\n  year = 2020\n",
        "@article{x,\n  title = {No comma}\n  year = {2020}\n}\n",
        "article{x,\n  title = {No at sign}\n}\n",
        "@article{x,\n  year = 2020\n}\n",
    ],
)
def test_a_broken_entry_costs_only_itself(save, broken):
    text = sample("library.bib").replace("@inproceedings{p1", f"{broken}\n@inproceedings{{p1")
    found, [problem] = outcome(save("a.bib", text))
    assert texts(found) == BOTH
    assert (problem.place, problem.skipped) == ("line 16", True)


def test_two_entries_with_one_key_are_both_read(save):
    assert texts(papers(save("a.bib", sample("library.bib").replace("{p1", "{p0")))) == BOTH


def test_biblatex(save):
    text = r"""@Online{k, TITLE = "Socks \& {Clouds} -- $\alpha$", date = {2024-05-14}, journaltitle = {J},
        author = {{Socks and Clouds Team} and van Writer, Jr., Bo and others}, eprint = {2401.00010}}"""
    [paper] = papers(save("a.bib", text))
    assert (paper.title, paper.year, paper.venue) == ("Socks & Clouds – α", 2024, "J")
    assert paper.authors == ("Socks and Clouds Team", "Bo van Writer Jr.")
    assert paper.url == "https://arxiv.org/abs/2401.00010"


def test_an_entry_inherits_from_its_volume(save):
    text = "@inproceedings{a, title={T}, crossref={v}}\n@proceedings{v, title={Volume}, year=2024}"
    [paper], [warning] = outcome(save("a.bib", text))
    assert (paper.title, paper.venue, paper.year, warning.skipped) == ("T", "Volume", 2024, False)


def test_entries_that_are_commented_out_stay_out(save):
    text = "% @article{x,\n%   title = {Gone},\n% }\n@comment{a note}\n" + sample("library.bib")
    assert texts(papers(save("a.bib", text))) == BOTH


@pytest.mark.parametrize("name", ["library.ris", "pubmed.nbib", "savedrecs.txt", "library.bib"])
def test_exports_joined_with_their_byte_order_marks(save, name):
    assert texts(papers(save(name, f"\ufeff{sample(name)}\n" * 2))) == BOTH * 2


def test_a_record_that_is_not_closed_is_kept_with_a_warning(save):
    found, [warning] = outcome(save("a.ris", sample("library.ris").replace("ER  - \n", "", 1)))
    assert texts(found) == BOTH
    assert (warning.place, warning.skipped) == ("line 1", False)


def test_a_record_without_text_is_skipped(save):
    found, [problem] = outcome(save("a.ris", "TY  - JOUR\nPY  - 2020\nER  - \n" + sample("library.ris")))
    assert texts(found) == BOTH
    assert (problem.place, problem.cause) == ("line 1", "has no title and no abstract")


def test_an_unusual_tag_can_be_named(save):
    path = save("a.ris", "TY  - JOUR\nTI  - T\nN1  - A.\nER  - \n")
    assert texts(papers(path, columns={"abstract": "n1"})) == [("T", "A.")]
