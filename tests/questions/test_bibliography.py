"""Citation keys, and papers as BibTeX, RIS and Markdown. All papers are invented."""

import re

import pytest
from markdown_it import MarkdownIt

from paperatlas.errors import AtlasError
from paperatlas.markup import clean
from paperatlas.queries.citation_keys import citation_keys
from paperatlas.readers import read
from tests.support import paper, run

ELMS = {"title": "Parsing the trees of invented gardens", "authors": ("Ann Åld", "Bo Birch"), "year": 2025}
ABSTRACT = "We parse the trees of invented gardens with a method that nobody has tried, and it works well on elms."


def keys(atlas, *papers):
    with atlas._graph() as graph:
        return citation_keys(graph, papers or [node.id for node in graph.nodes("Paper")])


def test_a_key_in_a_bibtex_file_is_kept_when_a_catalogue_gives_the_id(make):
    listed = paper(ABSTRACT, id="list-7", venue="Garden Letters", source="list.csv", **ELMS)
    atlas = make(listed, paper("", id="2025elms", source="Mine.BIB", **ELMS))
    assert keys(atlas) == {"list-7": "2025elms"}


def test_an_id_that_is_no_key_gives_way_to_author_year_and_word(make):
    atlas = make(paper(ABSTRACT, id="2501.00001", **ELMS), paper("Owls hunt.", id="a b", title="On owls at night"))
    assert [re.sub("-[0-9a-f]{4}$", "", key) for key in keys(atlas).values()] == ["ald2025parsing", "owlsnight"]


def test_two_papers_never_share_a_key_whichever_is_asked_for(make):
    owls = paper("Owls hunt.", id="Same", title="Owls", source="a.bib")
    atlas = make(owls, paper(ABSTRACT, id="same", source="b.bib", **ELMS))
    found = keys(atlas)
    assert len({key.lower() for key in found.values()}) == 2
    assert keys(atlas, "same") == {"same": found["same"]}


AWKWARD = {
    "id": "ald:2025",
    "title": "LoRA & 3D elms at 50% of C# cost_2, für α",
    "authors": ("Ann van der Åld", "Bo Birch Jr.", "Garden and Forest Team"),
    "year": 2025,
    "venue": "Proceedings of Trees & Shrubs",
    "url": "https://example.org/a_b?c=1%20d",
    "doi": "10.0000/a_b",
}


@pytest.mark.parametrize(("format", "suffix"), [("bibtex", "bib"), ("ris", "ris")])
def test_a_bibliography_reads_back_as_the_same_paper(make, tmp_path, format, suffix):
    atlas = make(paper("We save 50% on elms & oaks.", **AWKWARD))
    path = tmp_path / f"out.{suffix}"
    path.write_text(atlas.bibliography(["ald:2025"], format=format), encoding="utf-8")
    (back,) = read([path])
    assert {name: getattr(back, name) for name in AWKWARD} == AWKWARD
    assert clean(back.abstract).text == "We save 50% on elms & oaks."


def test_bibtex_guards_capitals_and_is_ascii_but_for_the_abstract(make):
    text = make(paper("Elms.", **AWKWARD)).bibliography("ald:2025")
    assert text.startswith("@inproceedings{ald:2025,\n  title = {{LoRA} \\& {3D} elms at 50\\% of {C}\\# cost\\_2,")
    assert "and Birch, Jr., Bo and {Garden and Forest Team}}" in text
    assert text.isascii()


def test_a_papers_text_cannot_break_out_of_its_entry(make):
    hostile = "Elms } \n@misc{x, title={y}}\nER  - \n[link](javascript:x) <b>"
    atlas = make(paper("Elms.", id="a", title="Elms", venue=hostile, authors=(hostile,), url="javascript:x"))
    bibtex = atlas.bibliography("a")
    assert bibtex.count("{") == bibtex.count("}")
    assert len(re.findall(r"@\w+\{[^\\]", bibtex)) == 1
    assert len(re.findall("^ER", atlas.bibliography("a", format="ris"), re.MULTILINE)) == 1
    assert not re.search("<a |<b>", MarkdownIt().render(atlas.bibliography("a", format="markdown")))


def test_the_rows_of_any_answer_make_a_bibliography(field):
    assert re.findall(r"^@\w+\{(\w+)", field.bibliography(field.results("BirdBench")), re.MULTILINE) == ["bar", "foo"]
    with pytest.raises(AtlasError, match="choose from bibtex, ris, markdown"):
        field.bibliography(["foo"], format="docx")


def test_only_the_bibliography_goes_to_standard_output(field):
    done = run("papers", "BirdBench", "--year", 2024, "--format", "markdown", "--atlas", field.folder)
    assert "- [*Following birds*](https://example.org/foo) (Venue A, 2024) [@foo]\n" in done.stdout
    assert done.stderr == "1 paper.\n"
