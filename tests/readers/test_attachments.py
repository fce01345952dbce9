"""A library's entries are read with the PDFs that they point to."""

import pytest

from paperatlas.examples import PAPERS
from paperatlas.readers.exports.attachments import _paper_paths
from tests.readers.support import outcome, papers

#: Formats are told by their content, so an invented paper in Markdown can stand in for a PDF.
PAPER = "# Other Title\n\n## Abstract\n\nWe sort socks.\n\n## Introduction\n\nSocks are many.\n"
BIBTEX = "@article{{doe2024, title = {{Tidy Nets}}, file = {{{}}}}}"


@pytest.mark.parametrize(
    ("field", "path"),
    [
        ("Snapshot:files/1/a.html:text/html;Full Text PDF:files/2/a b.pdf:application/pdf", "files/2/a b.pdf"),
        (r"PDF:C\:\\Users\\jo\\a\;b.pdf:application/pdf", "C:/Users/jo/a;b.pdf"),
        (r":C$\backslash$:/Users/jo/a{\_}b.pdf:pdf", "C:/Users/jo/a_b.pdf"),
        (r"C:\Users\jo\a.pdf", "C:/Users/jo/a.pdf"),
        (r":C:\Users\jo\a.pdf:PDF", "C:/Users/jo/a.pdf"),
        (":a.PDF:PDF", "a.PDF"),
        ("Source:src/main.tex:LaTeX", "src/main.tex"),
        ("/home/jo/Nets: a survey.pdf", "/home/jo/Nets: a survey.pdf"),
        ("file:///home/jo/a%20b.pdf", "/home/jo/a b.pdf"),
        ("internal-pdf://123/a.pdf", "123/a.pdf"),
        (r"https://example.org/a.pdf;:http\://example.org/a.pdf:PDF;\\\\host\\a.pdf;/pdf/1a2b.pdf", None),
    ],
)
def test_paths(field, path):
    assert next(_paper_paths(field), None) == path


@pytest.mark.parametrize(
    "export",
    [
        BIBTEX.format("PDF:files/7/a.pdf:application/pdf"),
        BIBTEX.format(":/another/machine/files/7/a.pdf:PDF"),
        "TY  - JOUR\nID  - doe2024\nTI  - Tidy Nets\nL1  - files/7/a.pdf\nER  - \n",
        "Key,Title,Abstract Note,File Attachments\ndoe2024,Tidy Nets,,gone.pdf; files/7/a.pdf\n",
    ],
)
def test_an_entry_takes_the_body_and_what_it_lacks(save, tmp_path, export):
    save("files/7/a.pdf", PAPER)
    path = save("My Library.txt", export)
    for [paper] in (papers(path), papers(tmp_path)):
        assert (paper.id, paper.title, paper.abstract) == ("doe2024", "Tidy Nets", "We sort socks.")
        assert paper.body.passages[0].text == "Socks are many."
    assert papers(path, abstracts_only=True)[0].abstract == papers(path, attachments=False)[0].abstract == ""


@pytest.mark.parametrize(("name", "cause"), [("gone.pdf", "not found: 1, such as 'gone.pdf'"), ("a.pdf", "damaged")])
def test_an_entry_outlives_its_pdf(save, name, cause):
    save("a.pdf", "%PDF-1.7\n")
    [paper], [warning] = outcome(save("a.bib", BIBTEX.format(name)))
    assert (paper.title, warning.skipped) == ("Tidy Nets", False)
    assert cause in warning.cause


def test_the_bundled_example_has_whole_papers():
    whole = [paper.body for paper in papers(PAPERS) if paper.body]
    assert len(whole) == 7
    assert all(body.tables and all(reference.title for reference in body.references) for body in whole)
