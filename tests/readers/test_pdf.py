"""The first pages of invented PDFs."""

import pytest

from paperatlas.errors import AtlasError
from tests.readers.pdf_support import column, pdf
from tests.readers.support import outcome, papers, texts

TITLE = "Tidy Nets: Sorting Socks with Sparse Attention"
TOP = [
    (72, 760, 9, "Published at the Invented Conference"),
    (170, 720, 17, "Tidy Nets: Sorting Socks with"),
    (220, 700, 17, "Sparse Attention"),
    (220, 670, 11, "Ann Author, Bo Writer"),
]
LINES = [
    "We propose TidyNet, an ef\1cient and fully self-",  # \1 is the ligature fi
    "supervised model that sorts socks by their dimen-",
    "sions. It needs no labels, it runs on a small laptop",
    "and it is twice as fast as the dense baseline, while",
    "it makes half as many errors on the invented set.",
]
ABSTRACT = (
    "We propose TidyNet, an efficient and fully self-supervised model that sorts socks by their dimensions. It needs "
    "no labels, it runs on a small laptop and it is twice as fast as the dense baseline, while it makes half as many "
    "errors on the invented set."
)
BODY = ["Socks have been lost for as long as they were worn."] * 9
HEAD = [*TOP, (150, 630, 12, "Abstract")]
INTRODUCTION = [(72, 530, 12, "1 Introduction"), *column(72, 510, BODY)]
LAYOUTS = {
    "one column": [[*HEAD, *column(72, 610, LINES), *INTRODUCTION]],
    "two columns": [[*column(320, 630, BODY), *HEAD, *column(72, 610, LINES), *INTRODUCTION]],
    "a run-in heading": [
        [*TOP, *column(72, 610, [f"Abstract: {LINES[0]}", *LINES[1:], "Index Terms: socks"]), *column(340, 610, BODY)]
    ],
    "into the next column": [[*HEAD, *column(72, 610, LINES[:3]), *column(320, 630, [*LINES[3:], "1 Introduction"])]],
    "overleaf": [
        [*HEAD, *column(72, 610, LINES[:3]), (170, 50, 10, "1")],
        [*column(72, 720, LINES[3:]), *INTRODUCTION],
    ],
    "numbered lines": [[*HEAD, (157, 720, 5, "1"), *column(72, 610, LINES), *column(58, 610, "23456", 5)]],
    "after a cover page": [[(72, 700, 10, "A copy from the library")], [*HEAD, *column(72, 610, LINES)]],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(save, layout):
    assert texts(papers(save("paper", pdf(*LAYOUTS[layout])))) == [(TITLE, ABSTRACT)]


def test_a_last_sentence_overleaf(save):
    pages = [*HEAD, *column(72, 610, LINES)], [(72, 720, 10, "The code is public."), *INTRODUCTION]
    assert papers(save("a.pdf", pdf(*pages)))[0].abstract == f"{ABSTRACT} The code is public."


def test_ligatures_of_a_font_that_does_not_name_them(save):
    [paper] = papers(save("a.pdf", pdf([*HEAD, (72, 610, 10, r"We study di\033usion and \035ow.")])))
    assert paper.abstract == "We study diffusion and flow."


def test_an_abstract_without_a_heading_gets_a_warning(save):
    found, [warning] = outcome(save("a.pdf", pdf([*TOP, *column(72, 610, LINES), *INTRODUCTION])))
    assert texts(found) == [(TITLE, ABSTRACT)]
    assert "first paragraph" in warning.cause


def test_the_arxiv_stamp_gives_the_link(save):
    stamp = "BT /F 20 Tf 0 1 -1 0 30 300 Tm (arXiv:2401.00010v2 [cs.LG] 1 Jan 2024) Tj ET\n"
    [paper] = papers(save("a.pdf", pdf(*LAYOUTS["one column"], drawing=stamp)))
    assert (paper.title, paper.url) == (TITLE, "https://arxiv.org/abs/2401.00010")


def test_a_scan(save):
    picture = "612 0 0 792 0 0 cm BI /W 2 /H 1 /BPC 8 /CS /G ID az EI\n"
    with pytest.raises(AtlasError, match="probably a scan"):
        outcome(save("a.pdf", pdf([], drawing=picture)))


def test_a_password(save):
    lock = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>"
    with pytest.raises(AtlasError, match="encrypted"):
        outcome(save("a.pdf", pdf(*LAYOUTS["one column"], trailer=lock)))
