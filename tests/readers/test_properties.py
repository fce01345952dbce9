"""Property-based tests: what is written is read back, and no damage gets past the readers as a crash."""

import csv
import gzip
import io
import json
from textwrap import fill
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from paperatlas.errors import AtlasError
from tests.readers.support import SAMPLE_NAMES, SAMPLES, outcome, texts

quick = settings(max_examples=100, derandomize=True, database=None, deadline=None)

words = st.text("abcxyzéß袜019,;|\"'%&<>:()", min_size=1, max_size=9).map(lambda word: f"w{word}")
titles = st.lists(words, min_size=1, max_size=8).map(lambda some: f"On {' '.join(some)} Socks")
abstracts = st.lists(words, min_size=5, max_size=40).map(lambda some: "We " + " ".join(some) + ".")
libraries = st.lists(st.tuples(titles, abstracts), min_size=1, max_size=4)


def piped(data):
    with patch("sys.stdin", io.TextIOWrapper(io.BytesIO(data))):
        return outcome("-")


def each(layout, indent="", head=""):
    def write(library, width):
        def wrap(text):
            return fill(text, width, subsequent_indent=indent, break_long_words=False)

        return head + "".join(layout.format(n=n, t=t, a=wrap(a)) for n, (t, a) in enumerate(library, 1))

    return write


def table(delimiter):
    def write(library, width):
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows([("title", "abstract"), *library])
        return text.getvalue()

    return write


def inverted(title, abstract):
    index = {}
    for at, word in enumerate(abstract.split()):
        index.setdefault(word, []).append(at)
    return {"display_name": title, "abstract_inverted_index": dict(sorted(index.items()))}


WRITERS = {
    "ris": each("TY  - JOUR\nTI  - {t}\nAB  - {a}\nER  - \n"),
    "nbib": each("PMID- {n}\nTI  - {t}\nAB  - {a}\n\n", " " * 6),
    "web of science": each("PT J\nTI {t}\nAB {a}\nER\n\n", " " * 3, "FN Export\nVR 1.0\n"),
    "markdown": each("## {t}\n\n{a}\n\n"),
    "labelled": each("Title: {t}\nAbstract: {a}\n\n"),
    "csv": table(","),
    "semicolons": table(";"),
    "tsv": table("\t"),
    "jsonl": lambda library, width: "\n".join(json.dumps({"title": t, "abstract": a}) for t, a in library),
    "openalex": lambda library, width: json.dumps({"results": [inverted(*paper) for paper in library]}),
}


@settings(quick, max_examples=200)
@given(
    libraries,
    st.sampled_from(sorted(WRITERS)),
    st.integers(60, 120),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    st.sampled_from([bytes, gzip.compress]),
)
def test_what_is_written_is_read_back(library, form, width, encoding, pack):
    found, problems = piped(pack(WRITERS[form](library, width).encode(encoding)))
    assert texts(found) == library
    assert not any(problem.skipped for problem in problems)


def assert_papers_or_one_line(data):
    try:
        found, problems = piped(data)
    except AtlasError as error:
        assert str(error).isprintable()
    else:
        assert found
        assert all(paper.text.encode() for paper in found)
        assert all(str(problem).isprintable() for problem in problems)


scraps = st.binary(max_size=4) | st.sampled_from([*'{}[]",\n\\@#<-', "\n\n", "null", "\nER\n"]).map(str.encode)


@settings(quick, max_examples=400)
@given(st.sampled_from(SAMPLE_NAMES), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 40), scraps), max_size=4))
def test_a_damaged_file_never_crashes(name, edits):
    data = (SAMPLES / name).read_bytes()
    for share, dropped, scrap in edits:
        at = int(share * len(data))
        data = data[:at] + scrap + data[at + dropped :]
    assert_papers_or_one_line(data)


KEYS = (
    "title abstract authors author year id doi content value forum invitations issued date-parts name paperId "
    "externalIds ArXiv abstract_inverted_index authorships locations primary_location citingPaper data notes"
)
keys = st.sampled_from(KEYS.split())
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=8,
)


@quick
@given(st.dictionaries(keys, values, max_size=5))
def test_json_of_any_shape_never_crashes(record):
    assert_papers_or_one_line(json.dumps(record).encode())


PIECES = ["\n", "\n\n", "# ", "- ", "1. ", "**", ":", "Title: ", "Abstract", "---", "```", "$$", "A Word", "so it is. "]


@settings(quick, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_text_of_any_shape_never_crashes(pieces):
    assert_papers_or_one_line("".join(pieces).encode())
