"""Files that cannot be read, folders, and the options."""

import gzip
import random

import pytest

from paperatlas.errors import AtlasError
from paperatlas.readers import ReadOptions
from tests.readers.support import BOTH, outcome, papers, sample, texts

BAD = {
    "empty.txt": (b"", "is empty"),
    "blank.jsonl": (b"\xef\xbb\xbf \r\n", "is empty"),
    "empty.jsonl.gz": (gzip.compress(b""), "is empty"),
    "noise.txt": (random.Random(0).randbytes(5000), "binary"),
    "zeros.csv": (bytes(500), "binary"),
    "picture.png": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1", "binary"),
    "cut.jsonl.gz": (gzip.compress(sample("plain.jsonl").encode())[:-30], "cut short"),
    "damaged.gz": (b"\x1f\x8b" + bytes(range(50)), "damaged gzip"),
    "cut.json": (sample("csl.json")[:-40], r"line \d+: not valid JSON: the text is cut short"),
    "comma.json": ('[\n{"title": "T"},\n]', "a comma before the closing bracket"),
    "comment.json": ("// mine\n" + sample("csl.json"), "line 1: not valid JSON: a comment"),
    "words.jsonl": ("no\nJSON\nhere\n", "not valid JSON"),
    "none.json": ("[]", "no paper found"),
    "other.json": ('{"name": "x"}', r"keys: name.*--column"),
    "refused.json": ('{"message": "Too Many Requests", "code": "429"}', "error message: Too Many Requests"),
    "cut.xml": (sample("arxiv.xml")[:300], "not valid XML"),
    "entity.xml": ('<!DOCTYPE feed [<!ENTITY a "b">]><feed>&a;</feed>', "XML entities"),
    "login.pdf": ("<!DOCTYPE html><html><body>Please sign in</body></html>", "is a web page"),
    "cut.pdf": ("%PDF-1.7\n1 0 obj\n", "damaged PDF"),
    "cut.xlsx": (b"PK\x03\x04" + bytes(50), "damaged xlsx"),
    "old.xls": (b"\xd0\xcf\x11\xe0" + bytes(50), "save it as xlsx"),
    "cut.bib": ("@article{a,\n title = {Open", "line 1: not valid BibTeX"),
    "header.csv": ("title,abstract\n", "no paper found"),
    "odd.csv": ("a,b\n1,2\n", "among 'a', 'b'.*--column"),
    "heading.md": ("# Invented Conference 2026 Papers\n", "no paper found"),
    "short.txt": ("Sorting Socks with Attention\n", "taken for a heading"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_gets_one_line(save, name):
    content, cause = BAD[name]
    path = save(name, content)
    with pytest.raises(AtlasError, match=cause) as raised:
        outcome(path)
    assert str(raised.value).startswith(f"{path}: ")
    assert str(raised.value).isprintable()


def test_a_missing_file(tmp_path):
    with pytest.raises(AtlasError, match=r"gone\.txt: no such file"):
        outcome(tmp_path / "gone.txt")


def test_an_empty_folder(tmp_path):
    with pytest.raises(AtlasError, match="no paper found"):
        outcome(tmp_path)


def test_a_bad_file_in_a_folder_costs_only_itself(save, tmp_path):
    save("a/empty.txt", "")
    save("b/deeper/library.ris", sample("library.ris"))
    save("c.py", "print('This is a program, and no abstract.')")
    found, problems = outcome(tmp_path)
    assert texts(found) == BOTH
    assert [(problem.file, problem.skipped) for problem in problems] == [
        (str(tmp_path / "a/empty.txt"), True),
        (str(tmp_path / "c.py"), True),
    ]


def test_a_folder_s_hidden_files_and_atlases_are_passed_over(save, tmp_path):
    for name in (".DS_Store", "~$open.xlsx", "atlas/atlas.sqlite", "atlas/index.html"):
        save(name, bytes(9))
    save("notes.md", sample("notes.md"))
    assert texts(papers(tmp_path)) == BOTH


def test_venue_and_year_fill_in_only_what_is_lacking(save):
    path = save("a.csv", "title,abstract,venue,year\nA,a.,Own,2020\nB,b.,,\n")
    found = papers(path, venue="Given", year=2026)
    assert [(paper.venue, paper.year) for paper in found] == [("Own", 2020), ("Given", 2026)]


@pytest.mark.parametrize("options", [{"columns": {"colour": "c"}}, {"encoding": "klingon"}, {"encoding": "hex"}])
def test_wrong_options(options):
    with pytest.raises(AtlasError, match=r"^--(column|encoding): "):
        ReadOptions(**options)
