"""Every format gives the same two papers, however the file was saved."""

import gzip
import io
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.readers.support import BOTH, SAMPLE_NAMES, SAMPLES, outcome, papers, sample, texts

each_sample = pytest.mark.parametrize("name", SAMPLE_NAMES)

SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines around": lambda text: f"\n\n{text}\n\n".encode(),
    "no last line feed": lambda text: text.rstrip("\n").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "gzip in two members": lambda text: gzip.compress(text[:99].encode()) + gzip.compress(text[99:].encode()),
    "markdown fence": lambda text: f"```\n{text}\n```\n".encode(),
    "terminal colours": lambda text: f"\x1b[1;32m{text}\x1b[0m".encode(),
}


@each_sample
def test_sample(name):
    found = papers(SAMPLES / name)
    assert texts(found) == BOTH
    assert [paper.authors for paper in found] == [("Ann Author", "Bé Writer"), ("Cy Placeholder",)]
    assert [paper.year for paper in found] == [2024, 2025]
    assert {(paper.venue, paper.source) for paper in found} == {("Invented Conference", name)}
    if not name.startswith("openreview"):
        assert [paper.doi for paper in found] == ["10.1234/tidy.1", "10.1234/cloud.2"]


@each_sample
@pytest.mark.parametrize("how", SAVED_AS)
def test_saved_another_way(save, name, how):
    assert papers(save(name, SAVED_AS[how](sample(name)))) == papers(SAMPLES / name)


@each_sample
@pytest.mark.parametrize("other", ["export", "export.txt", "export.csv"])
def test_content_wins_over_the_suffix(save, name, other):
    if (name, other) == ("notes.md", "export.csv"):
        other = "export.dat"
    assert papers(save(other, sample(name))) == [replace(paper, source=other) for paper in papers(SAMPLES / name)]


@each_sample
def test_standard_input(monkeypatch, name):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(sample(name).encode()))))
    assert texts(papers("-")) == BOTH


@each_sample
def test_windows_1252_is_guessed_and_said_to_be(save, name):
    found, [warning] = outcome(save(name, sample(name).encode("cp1252")))
    assert found == papers(SAMPLES / name)
    assert "Windows-1252" in warning.cause
    assert not warning.skipped


@each_sample
def test_gb18030_is_guessed(save, name):
    found, [warning] = outcome(save(name, sample(name).replace("Cy", "作者").encode("gb18030")))
    assert texts(found) == BOTH
    assert found[1].authors == ("作者 Placeholder",)
    assert "GB18030" in warning.cause


def test_a_named_encoding_is_not_a_guess(save):
    [paper] = papers(save("a.csv", "title,abstract,author\nT,A.,Автор".encode("cp1251")), encoding="cp1251")
    assert paper.authors == ("Автор",)


def test_no_parser_is_imported_before_its_format_is_met():
    code = "import sys; from paperatlas.readers import read; list(read(sys.argv[1:])); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code, SAMPLES / "notes.md"], capture_output=True, text=True, check=True)
    heavy = {"bibtexparser", "defusedxml", "numpy", "openpyxl", "pylatexenc", "pypdfium2", "spacy"}
    assert heavy.isdisjoint(run.stdout.split())
