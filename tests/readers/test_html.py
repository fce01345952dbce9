"""Web pages. The paper here is invented, in the markup that LaTeXML writes."""

import pytest

from paperatlas.errors import AtlasError
from tests.readers.support import outcome, papers

CITE = '<cite class="ltx_cite">[<a href="https://arxiv.org/html/2401.00001v2#bib.bib1">1</a>]</cite>'
BUTTON = '<button class="sr-only">Report issue for preceding element</button>'


def page(body):
    return f"""<!-- saved from url=(0035)https://arxiv.org/html/2401.00001v2 -->
<html><head><base href="/html/2401.00001v2/"></head><body><footer class="ltx_document"></footer>
<article class="ltx_document"><h1 class="ltx_title ltx_title_document">Tidy<br>Nets</h1>{BUTTON}
<div class="ltx_authors"><span class="ltx_personname">Jane Doe<sup>1</sup>, Al B. Roe<br><sup>1</sup>Sock Works
&amp;Mo van Poe<br>Invented University</span></div>
<div class="ltx_abstract"><h6 class="ltx_title_abstract">Abstract</h6>{BUTTON}<p>We sort 10<sup>6</sup> socks.</p></div>
<section><h2><span class="ltx_tag">1 </span>Experiments</h2><section><h3>1.1 Setup</h3>{body}</section></section>
<section class="ltx_bibliography"><h2>References</h2><ul><li id="bib.bib1" class="ltx_bibitem">
<span class="ltx_tag_bibitem">[1]</span><span class="ltx_bibblock">J. Doe.</span>
<span class="ltx_bibblock">Counting clouds.</span><span class="ltx_bibblock">arXiv:2001.00002, 2020.</span>
</li></ul></section></article></body></html>"""


def tabular(*rows):
    cells = ("".join(cell if cell.startswith("<td") else f"<td>{cell}</td>" for cell in row) for row in rows)
    return f'<table class="ltx_tabular">{"".join(f"<tr>{row}</tr>" for row in cells)}</table>'


def caption(text):
    return f"<figcaption>{text}</figcaption>"


@pytest.fixture
def body_of(save):
    return lambda html: papers(save("paper.html", page(html)))[0].body


def test_front_matter(save):
    [paper] = papers(save("paper.html", page("")))
    assert (paper.title, paper.abstract, paper.year) == ("Tidy Nets", "We sort 10^6 socks.", 2024)
    assert (paper.authors, paper.arxiv) == (("Jane Doe", "Al B. Roe", "Mo van Poe"), "2401.00001")
    [entry] = paper.body.references
    assert (entry.label, entry.title, entry.arxiv) == ("1", "Counting clouds", "2001.00002")
    assert papers(save("paper.html", page("")), abstracts_only=True)[0].body is None


def test_passages(body_of):
    note = '<span class="ltx_note"><sup class="ltx_note_mark">1</sup><span>Made up.</span></span>'
    math = '<math alttext="k^{2}"><mi>k</mi><annotation>k^{2}</annotation></math>'
    equation = '<table class="ltx_eqn_table"><tr><td>x</td><td>(1)</td></tr></table>'
    body = body_of(
        f"<p>We use\n CloudNet {CITE}{note} with {math}.</p>{equation}<figure>{caption('Figure 1: A sock.')}"
    )
    paragraph, footnote, figure = body.passages
    assert paragraph.text == "We use CloudNet [1] with k^2."
    assert (paragraph.headings, paragraph.citations) == (("1 Experiments", "1.1 Setup"), ((16, 19, 0),))
    assert (footnote.kind, footnote.text, figure.kind, body.tables) == ("footnote", "Made up.", "caption", ())


def test_a_repeated_mark_of_a_footnote_is_no_part_of_a_name(body_of):
    link = '<a href="#footnote5" class="ltx_ref">5</a>'
    [paragraph] = body_of(f"<p>We use CloudNet 2{link}, as footnote {link} says.</p>").passages
    assert paragraph.text == "We use CloudNet 2, as footnote 5 says."


@pytest.mark.parametrize("spans", [False, True])
def test_a_grid(body_of, spans):
    grid = tabular(
        ['<td rowspan="2">Model</td>', "", '<td colspan="2">Socks</td>'],
        ["", tabular(["Top"], ["one"]), "F1"],
        [f'<td class="ltx_border_t">Net {CITE}</td>', "", '<span class="ltx_font_bold">9.5</span> ± 1', "8"],
    )
    if spans:
        grid = grid.replace('rowspan="2"', 'class="ltx_rowspan_2"').replace('colspan="2"', 'class="ltx_colspan_2"')
        grid = grid.replace('<td class="', '<span class="ltx_td ').replace("<td>", '<span class="ltx_td">')
        grid = grid.replace("<tr>", '<span class="ltx_tr">').replace("<table", "<span")
        grid = grid.replace("</td>", "</span>").replace("</tr>", "</span>").replace("</table>", "</span>")
    [table] = body_of(f"<figure>{caption('TABLE II: Results.')}{grid}</figure>").tables
    assert (table.label, table.caption, table.rules) == ("Table II", "Results.", (2,))
    assert [(cell.row, cell.column, cell.row_span, cell.column_span, cell.text) for cell in table.cells] == [
        (0, 0, 2, 1, "Model"),
        (0, 1, 1, 2, "Socks"),
        (1, 1, 1, 1, "Top one"),
        (1, 2, 1, 1, "F1"),
        (2, 0, 1, 1, "Net [1]"),
        (2, 1, 1, 1, "9.5 ± 1"),
        (2, 2, 1, 1, "8"),
    ]
    assert [cell.text for cell in table.cells if cell.bold or cell.citations] == ["Net [1]", "9.5 ± 1"]


ONE, TWO = (tabular([name, "b"], ["c", "d"]) for name in ("one", "two"))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (ONE + caption("Table 1: A.") + TWO + caption("Table 2: B."), [("Table 1", "A."), ("Table 2", "B.")]),
        (caption("Table 1: A.") + ONE + caption("Table 2: B.") + TWO, [("Table 1", "A."), ("Table 2", "B.")]),
        (caption("Table 1: A.") + tabular([ONE, TWO]), [("Table 1", "A."), ("Table 1", "A.")]),
        (
            f"<figure>{ONE}{caption('(a) X')}</figure><figure>{TWO}{caption('(b) Y')}</figure>{caption('Table 1: A.')}",
            [("Table 1", "A. (a) X"), ("Table 1", "A. (b) Y")],
        ),
    ],
)
def test_grids_find_their_captions(body_of, content, expected):
    tables = body_of(f"<figure>{content}</figure>").tables
    assert [(table.label, table.caption) for table in tables] == expected
    assert [table.cells[0].text for table in tables] == ["one", "two"]


def test_a_citation_that_latexml_could_not_resolve_leaves_no_key(body_of):
    cite = '<cite>[<span class="ltx_ref ltx_missing_citation">doe2020</span>]</cite>'
    assert body_of(f"<p>We use CloudNet{cite}.</p>").passages[0].text == "We use CloudNet."


def test_a_citation_that_shows_its_key_gets_a_number(body_of):
    cite = '<cite class="ltx_citemacro_cite"><a href="#bib.bib1">doe2020</a></cite>'
    [passage] = body_of(f"<p>CloudNet{cite}</p>").passages
    assert (passage.text, passage.citations) == ("CloudNet [1]", ((9, 12, 0),))


def test_sections_inside_an_unclosed_figure(body_of):
    [passage] = body_of("<figure><div><section><h2>2 End</h2><p>Done.</p></section></div></figure>").passages
    assert (passage.text, passage.headings) == ("Done.", ("2 End",))


@pytest.mark.parametrize(
    ("html", "cause"), [(page("<p>More").partition("More")[0], "cut short"), (page("<div>" * 3000), "body is left out")]
)
def test_a_broken_page_keeps_its_abstract(save, html, cause):
    [paper], [problem] = outcome(save("paper.html", html))
    assert paper.abstract == "We sort 10^6 socks."
    assert cause in problem.cause


def test_a_page_about_a_paper(save):
    abstract = "We sort the socks of the world" + ", and more" * 10
    tags = {"title": "Tidy Nets", "author": "Doe, Jane", "date": "2024/01/02", "arxiv_id": "2401.00001"}
    head = "".join(f'<meta name="citation_{name}" content="{value}">' for name, value in tags.items())
    [paper] = papers(save("abs.html", f'<html>{head}<div class="card-abstract"><h5>Abstract</h5> {abstract}</div>'))
    assert (paper.title, paper.authors, paper.year, paper.arxiv) == ("Tidy Nets", ("Jane Doe",), 2024, "2401.00001")
    assert (paper.abstract, paper.body) == (abstract, None)


@pytest.mark.parametrize(
    ("html", "cause"), [('<input type="password">', "is a login page"), ("<p>Hello", "'News'. that describes no paper")]
)
def test_other_pages_are_refused_by_name(save, html, cause):
    with pytest.raises(AtlasError, match=cause):
        papers(save("paper.pdf", f"<!DOCTYPE html><title>News</title>{html}"))
