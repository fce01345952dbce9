"""The authors, running text and references of invented PDFs, and PDFs that cannot be read whole."""

import pytest

from paperatlas.errors import AtlasError
from paperatlas.readers.pdf import reading
from tests.readers.pdf_support import FILLER, FRONT, LEFT, centred, column, paragraph, pdf, rule, whole
from tests.readers.support import outcome

TITLE = "Tidy Nets: Sorting Socks"
SCAN = ["612 0 0 792 0 0 cm BI /W 2 /H 1 /BPC 8 /CS /G ID az EI"]


def heading(y, text, size=12):
    return LEFT, y, size, text, "B"


def paragraphs(paper):
    return [passage.text for passage in paper.body.passages if passage.kind == "paragraph"]


def with_byline(*lines):
    return [FRONT[0], *lines, *FRONT[2:]]


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ([FRONT[1], centred(306, 676, "University of Nowhere", 11)], ["Ann Alder", "Bo Writer"]),
        ([centred(200, 690, "Ann Alder", 11), centred(400, 690, "Bo d'Writer", 11)], ["Ann Alder", "Bo d’Writer"]),
        (
            [centred(306, 690, "Ann Alder, Bo Writer, Cy", 11), centred(306, 677, "Scribe, Di Poet", 11)],
            ["Ann Alder", "Bo Writer", "Cy Scribe", "Di Poet"],
        ),
        (
            column(LEFT, 690, ["ANN ALDER, Sock Labs, Norway", "BO WRITER, Wool Institute, Peru"], 11),
            ["Ann Alder", "Bo Writer"],
        ),
        (
            [
                centred(306, 690, "Ann Alder, Bo Writer", 12, "B"),
                *[(240, 676, 12, "Cy Scribe"), (291, 680, 8, "1"), (310, 676, 12, "Di Poet"), (349, 680, 8, "1")],
                *[(240, 667, 8, "1"), (244, 663, 12, "Sock Works, Fine Wool")],
            ],
            ["Ann Alder", "Bo Writer", "Cy Scribe", "Di Poet"],
        ),
        ([centred(306, 690, "Anonymous Authors", 11)], []),
    ],
)
def test_authors(save, lines, names):
    assert list(whole(save, front=with_byline(*lines))[0].authors) == names


@pytest.mark.parametrize(
    ("notice", "year", "doi"),
    [
        ("Proceedings of the Invented Conference, 2021. doi: 10.5555/socks.7", 2021, "10.5555/socks.7"),
        ("JOURNAL OF LATEX CLASS FILES, VOL. 14, NO. 8, AUGUST 2015", None, ""),
        ("Invented Conference, 2021. https://doi.org/10.1145/nnnnnnn.nnnnnnn", 2021, ""),
    ],
)
def test_the_year_and_the_doi_are_not_those_of_a_template(save, notice, year, doi):
    paper, _ = whole(save, front=[(LEFT, 765, 8, notice), *FRONT])
    assert (paper.title, paper.year, paper.doi) == (TITLE, year, doi)


def test_the_title_under_a_journals_larger_name(save):
    assert whole(save, front=[centred(306, 765, "Journal of Invented Laundry", 19), *FRONT])[0].title == TITLE


def test_sections_nest_and_paragraphs_know_their_pages(save):
    second = [heading(720, "2 Experiments"), heading(700, "2.1 Setup", 11), *paragraph(680, FILLER * 3 + "Socks are")]
    paper, warnings = whole(save, second, paragraph(720, "sorted by hand. " + FILLER * 3))
    _, setup = paper.body.passages
    assert (setup.headings, warnings) == (("2 Experiments", "2.1 Setup"), [])
    assert setup.text == f"{FILLER * 3}Socks are sorted by hand. {FILLER * 3}".strip()
    assert [(start.page, setup.text[start.offset :][:6]) for start in setup.pages] == [(2, "Socks "), (3, "sorted")]


def test_the_left_column_comes_before_the_right(save):
    def columns(y, left, right):
        return [*paragraph(y, right, 316, 540), *paragraph(y, left, LEFT, 296)]

    head = FRONT[: FRONT.index(heading(560, "1 Introduction")) + 1]
    paper, _ = whole(save, front=[*head, *columns(540, f"{FILLER * 6}Wool is", f"warm. {FILLER * 6}")])
    assert paragraphs(paper) == [f"{FILLER * 6}Wool is warm. {FILLER * 6}".strip()]


def test_running_heads_and_the_numbers_of_pages_and_lines_stay_out(save):
    def page(number):
        numbers = column(40, 700, [str(100 * number + at) for at in range(7)], 6)
        return [(LEFT, 760, 9, "Author and Writer"), *numbers, *paragraph(700), centred(306, 50, str(number))]

    paper, _ = whole(save, page(2), page(3), page(4))
    assert " ".join(paragraphs(paper)) == (FILLER * 30).strip()


def test_a_footnote_stays_out_of_its_sentence(save):
    call = [(LEFT, 720, 10, "We sort by colour"), (149.5, 724, 7, "1"), (155.5, 720, 10, "and by size.")]
    note = [rule(LEFT, 170, 102), (LEFT + 10, 93, 6, "1"), (LEFT + 13.5, 90, 8, "Stripes count as a colour.")]
    paper, _ = whole(save, [*call, *note])
    assert paragraphs(paper)[-1].endswith("We sort by colour and by size.")
    assert [(each.kind, each.text) for each in paper.body.passages][-1] == ("footnote", "Stripes count as a colour.")


@pytest.mark.parametrize("size", [12, 8])
@pytest.mark.parametrize(
    ("marker", "entries"),
    [
        ("[2]", ["[1] J. Doe. Wool in winter. In Proc. Socks, 2019.", "[2] A. Roe. Dense nets for sorting socks by"]),
        ("(Roe, 2020)", ["Jo Doe. Wool in winter. In Proc. Socks, 2019.", "Al Roe. Dense nets for sorting socks by"]),
    ],
)
def test_references_and_their_citations(save, marker, entries, size):
    text = paragraph(720, f"We compare with DenseNet {marker}. {FILLER * 2}")
    listed = [*column(LEFT, 630, entries, 8), (LEFT + 12, 608, 8, "colour. arXiv:2001.00010, 2020.")]
    paper, _ = whole(save, [*text, heading(650, "2 References", size), *listed])
    assert [(each.title, each.year, each.arxiv) for each in paper.body.references] == [
        ("Wool in winter", 2019, ""),
        ("Dense nets for sorting socks by colour", 2020, "2001.00010"),
    ]
    last = paper.body.passages[-1]
    assert [(last.text[start:end], reference) for start, end, reference in last.citations] == [(marker, 1)]


def test_scanned_pages_get_a_warning(save):
    paper, [warning] = whole(save, SCAN, SCAN)
    assert paper.body.passages
    assert "2 of its 3 pages have no text" in warning


def test_a_page_with_only_a_figure_is_no_scan(save):
    assert whole(save, [f"q {SCAN[0]} Q", centred(306, 100, "Figure 1: A sock.")])[1] == []


def test_too_many_pages_leave_the_abstract(save):
    paper, [warning] = whole(save, *[[]] * reading.MOST_PAGES)
    assert (paper.title, paper.body) == (TITLE, None)
    assert "201 pages, more than the limit of 200" in warning


def test_a_download_that_was_cut_short(save, tmp_path):
    good = pdf(FRONT, even_widths=True)
    with pytest.raises(AtlasError, match="damaged PDF"):
        outcome(save("cut.pdf", good[: len(good) // 2]))
    save("good.pdf", good)
    [paper], [problem] = outcome(tmp_path)
    assert (paper.title, problem.skipped) == (TITLE, True)
    assert "cut.pdf: is a damaged PDF" in str(problem)
