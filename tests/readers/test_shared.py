"""Real files, which are not part of the repository."""

import gzip
import json
from pathlib import Path

import pytest

from tests.readers.support import papers, texts

SHARED = Path(__file__).parents[3] / "shared"
pytestmark = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the real abstracts in ../shared")


def test_two_conference_lists_under_their_headings():
    found = papers(SHARED / "seeds")
    assert (len(found), len({paper.abstract for paper in found})) == (38, 33)
    assert not any(paper.title for paper in found)


def test_a_whole_conference():
    path = SHARED / "abstracts" / "iclr2026.jsonl.gz"
    records = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
    assert texts(papers(path)) == [(" ".join(each["title"].split()), each["abstract"].strip()) for each in records]
