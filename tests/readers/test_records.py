"""What becomes of one record's values, in whatever format they came."""

import io
import json
import unicodedata

import pytest

from paperatlas.document import Body, Cell, Citation, Passage, Table
from paperatlas.readers import ReadOptions
from paperatlas.readers.papers import RawPaper, to_paper
from paperatlas.readers.source import Source
from tests.readers.support import ABSTRACTS, BOTH, SAMPLE_NAMES, outcome, papers, sample, texts


@pytest.fixture
def one(save):
    def read_one(**values):
        [paper], problems = outcome(save("a.json", json.dumps({"title": "T", "abstract": "A."} | values)))
        assert not any(problem.skipped for problem in problems)
        return paper, [problem.cause for problem in problems]

    return read_one


@pytest.mark.parametrize(
    "date",
    [2024, 2024.0, "2,024", "2024-05-14T10:00Z", "14/05/2024", "May 14, 2024", "14-May-24", "5/14/24", "20240514",
     "2024年5月", 45426, 1715680800, 1715680800000],
)  # fmt: skip
def test_dates(one, date):
    paper, warnings = one(date=date)
    assert (paper.year, warnings) == (2024, [])


@pytest.mark.parametrize("date", ["24-05-14", "soon"])
def test_a_date_in_doubt_is_not_guessed(one, date):
    paper, [warning] = one(date=date)
    assert paper.year is None
    assert date in warning


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Ann Author, Bo Writer and Cy Third", ("Ann Author", "Bo Writer", "Cy Third")),
        ("Author, Ann and Writer, Bo", ("Ann Author", "Bo Writer")),
        ("Author, A., Writer, B.C.", ("A. Author", "B.C. Writer")),
        ("Author,\xa0Ann (57000000001); Writer, Bo (57000000002)", ("Ann Author", "Bo Writer")),
        ("Ann Author, Jr.; Writer, Jr., Bo", ("Ann Author Jr.", "Bo Writer Jr.")),
        ("""['Author, Ann', "O'Writer, Bo"]""", ("Ann Author", "Bo O'Writer")),
        ("Author A.B. (ann@example.org); Writer B", ("A.B. Author", "B Writer")),
        ("[No author name available]", ()),
    ],
)
def test_authors_in_one_cell(one, cell, names):
    assert one(authors=cell)[0].authors == names


@pytest.mark.parametrize("doi", ["10.1234/a.b", "doi:10.1234/a.b.", "https://doi.org/10.1234%2Fa.b"])
def test_a_doi_is_bare(one, doi):
    assert one(doi=doi)[0].doi == "10.1234/a.b"


@pytest.mark.parametrize(
    "values", [{"id": "2401.00010v3"}, {"eprint": "2401.00010"}, {"journal": "arXiv preprint arXiv:2401.00010"}]
)
def test_an_arxiv_id_becomes_the_link(one, values):
    assert one(**values)[0].url == "https://arxiv.org/abs/2401.00010"


@pytest.mark.parametrize("nothing", [None, "", "N/A", "[No abstract available]"])
def test_a_title_without_an_abstract_is_kept(one, nothing):
    paper, warnings = one(abstract=nothing)
    assert (paper.title, paper.abstract, warnings) == ("T", "", [])


def test_a_title_is_one_clean_line_and_markup_stays_text(one):
    assert one(title="\x1b[32mTwo\r lines\xa0and\x07 </script>")[0].title == "Two lines and </script>"


def test_half_a_character_cannot_reach_the_store(one):
    assert one(abstract="Half \ud83d.")[0].abstract == "Half \ufffd."


@pytest.mark.parametrize(
    "abstract",
    [
        "我们提出了一种按颜色整理袜子的稀疏模型。",
        "Wir stellen ein Modell vor, das Socken nach Farbe sortiert. Es ist doppelt so schnell wie das dichte Modell "
        "und erreicht dabei eine höhere Genauigkeit.",
    ],
)
def test_another_language_gets_a_warning(one, abstract):
    paper, [warning] = one(abstract=abstract)
    assert paper.abstract == abstract
    assert "English" in warning


def test_english_with_foreign_words_gets_none(one):
    assert one(abstract=f"{ABSTRACTS[0]} 袜子")[1] == []


def test_a_body_is_made_safe_and_keeps_its_offsets():
    def body(text):
        cited = (Citation(len(text) - 3, len(text), 0),)
        table = Table(label="Table 1", cells=(Cell(row=0, column=0, text=text, citations=cited),))
        return Body(passages=(Passage(text=text, headings=(text,), citations=cited),), tables=(table,))

    def read(**options):
        record = RawPaper(
            "", {"title": "Tidy Nets", "arxiv": "arXiv:2401.00001v2", "body": body("\x1b[1mA\0\ud800 [1]")}
        )
        return next(to_paper(record, Source("a.pdf", io.BytesIO(), ReadOptions(**options))))

    assert (read().arxiv, read().body) == ("2401.00001", body("    A \ufffd [1]"))
    assert read(abstracts_only=True).body is None


@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_accents_that_are_saved_apart_from_their_letters(save, name):
    assert texts(papers(save(name, unicodedata.normalize("NFD", sample(name))))) == BOTH
