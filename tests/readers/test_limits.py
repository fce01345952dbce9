"""Past a limit, a record is skipped or a file refused, and the message names the limit."""

import gzip
import io
import json
import tracemalloc
import zipfile

import pytest

from paperatlas.errors import AtlasError
from paperatlas.readers import limits, read
from tests.readers.support import ABSTRACTS, BOTH, outcome, sample, texts

LONG = "Socks are here. " * (limits.ABSTRACT // 4)
DEEP = limits.NESTING + 1
OVERSIZED = {
    "long.jsonl": ("plain.jsonl", json.dumps({"abstract": LONG})),
    "title.jsonl": ("plain.jsonl", json.dumps({"title": LONG})),
    "crowd.jsonl": ("plain.jsonl", json.dumps({"title": "T", "authors": ["A"] * (limits.AUTHORS + 1)})),
    "deep.jsonl": ("plain.jsonl", '{"title": "T", "x": ' + "[" * DEEP + "]" * DEEP + "}"),
    "deeper.jsonl": ("plain.jsonl", "[" * 200_000),
    "long.md": ("notes.md", f"\n## A Long One\n\n{LONG}"),
    "deep.bib": ("library.bib", "@article{k, title = " + "{" * DEEP + "T" + "}" * DEEP + "}"),
    "long.bib": ("library.bib", f"@article{{k, abstract = {{{LONG * 11}}}}}"),
    "wide.csv": ("scopus.csv", "," * (limits.ROW + 1)),
    "long.ris": ("library.ris", f"TY  - JOUR\nAB  - {LONG * 11}\nER  - "),
    "long.tsv": ("sheet.tsv", f"T\t{LONG * 11}"),
}


@pytest.mark.parametrize("name", OVERSIZED)
def test_an_oversized_record_costs_only_itself(save, name):
    good, record = OVERSIZED[name]
    found, [problem] = outcome(save(name, f"{sample(good)}{record}\n"))
    assert texts(found) == BOTH
    assert problem.skipped
    assert "limit" in problem.cause


@pytest.mark.parametrize(
    ("limit", "name"),
    [
        ("DOCUMENT", "csl.json"),
        ("DOCUMENT", "notes.md"),
        ("DOCUMENT", "library.bib"),
        ("LINES", "notes.md"),
        ("VALUES", "csl.json"),
        ("VALUES", "arxiv.xml"),
        ("VALUES", "library.bib"),
        ("ENTRIES", "library.bib"),
        ("NESTING", "arxiv.xml"),
        ("UNPACKED", "plain.jsonl"),
    ],
)
def test_an_oversized_file_is_refused(save, monkeypatch, limit, name):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(AtlasError, match="the limit of"):
        outcome(save(name, gzip.compress(sample(name).encode())))


def test_a_line_may_be_as_long_as_the_limit_and_no_longer(save, monkeypatch):
    line = '{"title": "Tidy Nets"}\n'
    monkeypatch.setattr(limits, "DOCUMENT", 5 * len(line))
    assert len(outcome(save("a.jsonl", line * 9 + line.rjust(limits.DOCUMENT)))[0]) == 10
    with pytest.raises(AtlasError, match="has a line longer than the limit of"):
        outcome(save("b.jsonl", line * 9 + line.rjust(limits.DOCUMENT + 1)))


def peak_while_refusing(path):
    tracemalloc.start()
    try:
        with pytest.raises(AtlasError, match="the limit of"):
            outcome(path)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_gzip_bomb_is_refused_in_bounded_memory(save):
    gigabyte = gzip.compress(b"a" * limits.MIB) * 1024
    assert peak_while_refusing(save("a.txt.gz", gigabyte)) < 80 * limits.MIB


def test_a_workbook_bomb_is_refused_before_it_is_unpacked(save):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(2 * limits.RATIO_FROM))
    with pytest.raises(AtlasError, match="unpacks to more than the limit"):
        outcome(save("a.xlsx", data.getvalue()))


def test_bibtex_strings_cannot_double_without_end(save):
    strings = "".join(f"@string{{s{n + 1} = s{n} # s{n}}}\n" for n in range(60))
    with pytest.raises(AtlasError, match="the limit of"):
        outcome(save("a.bib", f'@string{{s0 = "socks"}}\n{strings}'))


@pytest.mark.parametrize(
    ("name", "head", "record"),
    [
        ("a.jsonl", "", '{{"abstract": "{}"}}\n'),
        ("a.tsv", "title\tabstract\n", "T\t{}\n"),
        ("a.ris", "", "TY  - JOUR\nAB  - {}\nER  -\n"),
    ],
)
def test_formats_with_a_record_to_a_line_are_streamed(save, monkeypatch, name, head, record):
    monkeypatch.setattr(limits, "ENCODING_SAMPLE", 1 << 16)
    path = save(name, head + record.format(ABSTRACTS[1] * 50) * 500)
    next(read([path]))  # loads the libraries
    tracemalloc.start()
    try:
        assert sum(1 for _ in read([path])) == 500
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 2
    finally:
        tracemalloc.stop()
