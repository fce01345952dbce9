import pytest

from paperatlas import AtlasError
from paperatlas.document import Body, Cell, PageStart, Passage, Table
from paperatlas.queries import read
from tests.serving.support import connected
from tests.whole_papers import ABSTRACT, OAK, SECTION

HEADINGS = [
    (),
    ("1 Introduction",),
    ("4. Experiments",),
    ("4. Experiments", "4.1 Setup"),
    ("4. Experiments", "4.10 More experiments"),
    ("A Closer Look",),
    ("Appendix B Proofs", "B.1 Setup"),
]
#: Each passage's text is its number.
BODY = Body(passages=tuple(Passage(text=str(at), headings=headings) for at, headings in enumerate(HEADINGS)))


@pytest.fixture
def reader(garden):
    with connected(garden) as client:
        yield client


def test_the_outline_then_its_parts(reader):
    assert reader.ask("read", paper="ElmNet")["abstract"] == ABSTRACT
    section, references, table = reader.rows("read", paper="ElmNet")
    assert (section["section"], section["page"], references["entries"], table["table"]) == (SECTION, 2, 3, "Table 1")
    [passage] = reader.rows("read", paper="elm", section=2)
    assert (passage["text"][:14], passage["page"]) == ("We test ElmNet", 2)
    assert OAK in reader.rows("read", paper="elm", section="references")[0]["text"]
    assert reader.rows("read", paper="elm", section="Abstract") == [{"section": "Abstract", "text": ABSTRACT}]


@pytest.mark.parametrize("label", ["Table 1", "tab. 1", "1", 1])
def test_a_table(reader, label):
    [table] = reader.ask("read", paper="elm", table=label)["groups"]
    assert (table["caption"], table["page"], table["rows"][1]) == ("Main results.", 3, ["ElmNet", "91.2±0.3", "80.5"])


def test_words(reader):
    assert [row.get("table") for row in reader.rows("read", paper="elm", words="oaknet bush")] == [None, "Table 1"]
    assert "try fewer words" in reader.error("read", paper="elm", words='"oaknet bush"')


def test_what_is_not_there(reader):
    assert "its tables are: Table 1" in reader.error("read", paper="elm", table="7")
    assert f"Its main sections are: {SECTION}" in reader.error("read", paper="elm", section="Method")
    assert "only one of" in reader.error("read", paper="elm", section="2", table="1")
    assert "only this paper's abstract" in reader.error("read", paper="oak", section="1")
    assert reader.ask("read", paper="oak")["abstract"] == "We propose OakNet for parsing."


@pytest.mark.parametrize(
    ("name", "passages"),
    [
        ("Untitled", "0"),
        ("intro", "1"),
        ("4", "234"),
        ("experiments", "234"),
        ("experiment", "234"),
        ("Section 4.1", "3"),
        ("4. Experiments > 4.1 Setup", "3"),
        ("4.10", "4"),
        ("a closer look", "5"),
        ("Appendix B", "6"),
        ("b.1", "6"),
    ],
)
def test_naming_a_section(name, passages):
    assert "".join(row["text"] for row in read.section_text(BODY, name)) == passages


def test_a_heading_that_two_sections_have():
    with pytest.raises(AtlasError, match=r"4.1 Setup; Appendix B Proofs > B.1 Setup"):
        read.section_text(BODY, "setup")


def test_a_long_passage_comes_whole_in_several_rows():
    text = " ".join(f"word{number}" for number in range(1000))
    passage = Passage(text=text, headings=("Socks",), pages=(PageStart(0, 1), PageStart(4000, 2)))
    rows = read.section_text(Body(passages=(passage,)), "Socks")
    assert (" ".join(row["text"] for row in rows), [row["page"] for row in rows]) == (text, [1, 1, 2])


def test_merged_and_bold_cells():
    cells = (
        Cell(row=0, column=0, text="Model", row_span=2),
        Cell(row=0, column=1, text="TreeSet", column_span=2),
        Cell(row=1, column=2, text="F1", bold=True),
        Cell(row=2, column=0, text="Small models", column_span=3),
    )
    expected = [["Model", "TreeSet", "TreeSet"], ["Model", "", "**F1**"], ["Small models", "", ""]]
    assert read.grid(Table(label="Table 1", cells=cells)) == expected


def test_a_caption_is_given_once(reader):
    cells = [row["evidence"] for row in reader.rows("results", name="BushSet")]
    assert ["Main results." in cell for cell in cells] == [True, False, False]
    assert "OakNet | BushSet: 70.1" in cells
