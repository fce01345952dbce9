"""Exports as people save them. All records are invented."""

import json

import pytest

from paperatlas.errors import AtlasError
from tests.readers.support import ABSTRACTS, BOTH, outcome, papers, sample, texts

NAMES = ("Ann Author", "Bo Writer")


@pytest.mark.parametrize(
    "header",
    [
        "display_name,abstract,authorships.author.display_name,publication_year,primary_location.source.display_name",
        "Title,Abstract,Author(s),Published Year,Source",
        "primary_title,notes_abstract,first_authors,year,secondary_title",
        "TI,AB,AU,YR,JN",
    ],
)
def test_columns(save, header):
    [paper] = papers(save("a.csv", f"{header}\nT,A.,Ann Author|Bo Writer,2024,Sock Letters"))
    assert (paper.title, paper.abstract, paper.authors, paper.year) == ("T", "A.", NAMES, 2024)
    assert paper.venue == "Sock Letters"


def test_a_database_is_no_venue(save):
    assert papers(save("a.csv", "Title,Abstract,Source\nT,A.,Scopus"))[0].venue == ""


@pytest.mark.parametrize(
    ("name", "content", "field"),
    [
        ("a.csv", "Name,Abstract\nT,A.", "title"),
        ("a.csv", "Title,Abstract,Study year\nT,A.,2024", "year"),
        ("a.json", '{"title": "T", "abstract": "A.", "all_authors": "Ann Author"}', "authors"),
    ],
)
def test_an_unknown_column_is_pointed_out(save, name, content, field):
    _, [warning] = outcome(save(name, content))
    assert f"--column {field}=NAME" in warning.cause


def test_a_surplus_cell_among_unread_columns(save):
    [paper] = papers(save("a.csv", "Title,Year,Abstract,Funding,Notes,EID\nT,2024,A.,one,two,,e1"))
    assert (paper.title, paper.year, paper.abstract, paper.id) == ("T", 2024, "A.", "e1")
    [paper], [warning] = outcome(save("a.csv", "Title,Abstract,Funding,Journal,Notes\nT,A.,one,two,J,x"))
    assert (paper.venue, "'Journal' could not be read" in warning.cause) == ("", True)


@pytest.mark.parametrize("row", ["T, too,2024,A.,", "T,too,2024,A.,", "T,2024,Well, then.,"])
def test_a_surplus_cell_that_may_be_text_is_skipped(save, row):
    _, problems = outcome(save("a.csv", f"Title,Year,Abstract,Notes\nT,2024,A.,\n{row}x\n{row}x\n"))
    assert [each.skipped for each in problems] == [True, True, False]
    assert "2 of 3 records skipped" in problems[-1].cause


@pytest.mark.parametrize("abstract", ['We say "socks", and "shoes, too".', 'A 5" sock.', 'It is "tidy"'])
def test_quotes_that_are_not_doubled(save, abstract):
    assert texts(papers(save("a.csv", f'"Title","Abstract","Year"\n"T","{abstract}","2024"\n'))) == [("T", abstract)]


@pytest.mark.parametrize(
    "names", [("library.ris", "pubmed.nbib"), ("pubmed.nbib", "savedrecs.txt"), ("scopus.csv", "zotero.csv")]
)
def test_two_formats_in_one_file(save, names):
    assert texts(papers(save("a.txt", "\n".join(map(sample, names))))) == BOTH * 2


@pytest.mark.parametrize("names", [("library.ris", "library.bib"), ("library.bib", "library.ris")])
def test_a_joined_format_that_is_not_read_is_named(save, names):
    found, problems = outcome(save("a.txt", "\n".join(map(sample, names))))
    assert texts(found) == BOTH
    assert "of their own" in problems[0].cause or "of its own" in problems[0].cause


def test_notes_between_ris_records_and_a_doi_among_links(save):
    text = "1.\nTY  - JOUR\nTI  - T\nL3  - 10.1234/a\nER  - \nNL  - Sock Lett\n\nLink to the text\n\n"
    assert [(paper.title, paper.doi) for paper in papers(save("a.ris", text * 2))] == [("T", "10.1234/a")] * 2


@pytest.mark.parametrize(
    "field",
    ["Author, Ann; Writer, Bo", "Author, Ann, Writer, Bo", "Ann Author, Bo Writer, et al.", "Ann Author; Bo Writer"],
)
def test_author_lists_where_one_name_belongs(save, field):
    for name, text in (
        ("a.bib", f"@a{{k, title={{T}}, author={{{field}}}}}"),
        ("a.ris", f"TY  - J\nTI  - T\nAU  - {field}\nER  -"),
    ):
        assert papers(save(name, text))[0].authors == NAMES


def test_bibtex_with_a_preamble_and_odd_keys(save):
    text = sample("library.bib").replace("{p1,", "{van Writer,C2025,")
    found = papers(save("a.txt", f"Written by a program.\nDo not edit.\n\nOptions: none\n\n{text}"))
    assert (texts(found), found[1].id) == (BOTH, "van Writer,C2025")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Scopus\nEXPORT DATE: 1 May 2024\n\nAuthor A.\nTidy nets\n", "Scopus's plain text"),
        ("{\\rtf1 Tidy nets}", "RTF"),
        ("KT Tidy nets\nKA Author\nKY 2024\nKB We sort socks.\n\n" * 2, "unknown tags"),
        ('<rdf:RDF xmlns:rdf="urn:x"></rdf:RDF>', "<RDF>"),
    ],
)
def test_an_unknown_export_is_refused_by_name(save, text, kind):
    with pytest.raises(AtlasError, match=kind):
        outcome(save("a.txt", text))


def test_scraps_are_noticed(save):
    record = f"Received in May by the editors.\n\nPrinted on pages one to nine.\n\n{ABSTRACTS[0]} {ABSTRACTS[1]}\n\n"
    assert "may not be a list of abstracts" in outcome(save("a.txt", record * 8))[1][0].cause


def test_a_short_abstract_needs_no_last_full_stop(save):
    abstract = (
        "We propose TidyNet, a model that sorts socks by colour. It is twice as fast as any other. © 2024 Sock Press"
    )
    assert (
        texts(papers(save("a.txt", f"Tidy Nets for Socks\n{abstract}\n\n" * 2)))
        == [("Tidy Nets for Socks", abstract)] * 2
    )


@pytest.mark.parametrize("decision", [" poster", " Oral", " (Spotlight)", " spotlightposter", " notable top 5%", ""])
def test_a_decision_is_no_part_of_the_venue(save, decision):
    note = {"forum": "a", "content": {"title": "T", "abstract": "A.", "venue": f"SOCK 2024{decision}"}}
    assert papers(save("a.json", json.dumps(note)))[0].venue == "SOCK 2024"


@pytest.mark.parametrize(
    "answer",
    [
        '{{"notes": [{}], "count": 2}}',
        '{{"results": [{}], "meta": {{"count": 2}}}}',
        '{{"data": [{}], "total": 2}}',
        '{{"message": {{"items": [{}], "total-results": 2}}}}',
    ],
)
def test_one_page_of_a_longer_answer(save, answer):
    page = answer.format('{"title": "T", "abstract": "A."}')
    assert "1 of the answer's 2 records" in outcome(save("a.json", page))[1][0].cause
    assert len(papers(save("a.json", f"{page}\n{page}"))) == 2
