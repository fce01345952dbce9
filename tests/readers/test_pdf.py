"""PDFs, written here line by line."""

import pytest

from paperatlas.errors import AtlasError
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


def column(x, y, lines, size=10):
    return [(x, y - 12 * at, size, line) for at, line in enumerate(lines)]


def pdf(*pages, drawing="", trailer=""):
    """Each page is a list of (x, y, size, text)."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/Times-Roman/Encoding<</Differences[1/fi]>>>>"
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for page in pages:
        stream = drawing + "\n".join(f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET" for x, y, size, text in page)
        contents = f"/Contents {len(objects) + 2} 0 R/Resources<</Font<</F {font}>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]{contents}>>")
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}\nendstream")
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    return f"{text}{table}trailer<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(text)}\n%%EOF"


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
