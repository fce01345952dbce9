import pytest

from paperatlas.graph.papers import twins
from paperatlas.graph.papers.duplicates import Pair, Profile
from paperatlas.records import Paper
from tests.atlas.support import nodes
from tests.atlas.toy import prose

pytestmark = pytest.mark.usefixtures("graph_only")

TITLE, OTHER_TITLE = "An invented study of naïve tree parsing", "Something else entirely"
TEXT = " ".join(f"first{n}" for n in range(80))
OTHER = " ".join(f"second{n}" for n in range(80))
EDITED = TEXT.replace("first40", "changed") + " Code is available."
REWRITTEN = " ".join(reversed(TEXT.split()[:50] + OTHER.split()[:30]))
NOTICE = (
    "This article has been withdrawn at the request of its authors. The publisher regrets any trouble caused by it."
)
ANN, BOB = {"authors": ("Ann Author",)}, {"authors": ("Bob Writer",)}


def record(title=TITLE, abstract=TEXT, **fields):
    return {"title": title, "abstract": abstract, **fields}


CASES = {
    "markup and case": (True, record(), record(r"AN INVENTED STUDY OF \emph{Naive} TREE-PARSING", "")),
    "near-identical abstract": (True, record(), record(OTHER_TITLE, EDITED)),
    "untitled": (True, record(), record("", EDITED)),
    "title, abstract written anew": (True, record(), record(abstract=REWRITTEN)),
    "doi": (True, record(doi="10.1234/A"), record(OTHER_TITLE, REWRITTEN, doi="10.1234/a")),
    "arxiv version": (
        True,
        record(id="2401.00001v1"),
        record("New", REWRITTEN, url="https://arxiv.org/pdf/2401.00001v3"),
    ),
    "arxiv doi": (True, record(id="arXiv:2401.00001"), record("New", REWRITTEN, doi="10.48550/arXiv.2401.00001")),
    "placeholder and abstract": (True, record(), record(abstract="N/A")),
    "shared title": (False, record(), record(abstract=OTHER)),
    "shared title, other authors": (False, record(**ANN), record(abstract="", **BOB)),
    "shared title, years apart": (False, record(abstract="", year=2001), record(abstract="", year=2020)),
    "shared id": (False, record(id="1"), record(OTHER_TITLE, OTHER, id="1")),
    "shared doi": (False, record(doi="10.1234/a"), record(TITLE.replace("tree", "graph"), OTHER, doi="10.1234/a")),
    "numbered parts": (False, record(f"{TITLE} 1", "", doi="10.1234/a"), record(f"{TITLE} 2", "", doi="10.1234/a")),
    "next year's report": (False, record(f"{TITLE} at Foo2024"), record(f"{TITLE} at Foo2025", EDITED)),
    "shared notice": (False, record(abstract=NOTICE), record(OTHER_TITLE, NOTICE)),
    "shared placeholder": (False, record(abstract="To be announced"), record(OTHER_TITLE, "To be announced")),
    "shared blurb, other authors": (False, record(**ANN), record(OTHER_TITLE, **BOB)),
    "a plus": (False, record("FooNet", ""), record("FooNet+", "")),
}


@pytest.mark.parametrize(("same", "first", "second"), CASES.values(), ids=CASES)
def test_one_paper_or_two(build, same, first, second):
    a, b = Profile(Paper(**first)), Profile(Paper(**second))
    assert Pair(a, b).is_one_paper() == Pair(b, a).is_one_paper() == same
    atlas, summary = build([first, second])
    assert (len(nodes(atlas, "Paper")), summary.duplicates) == (2 - same, int(same))


def test_the_paper_has_the_fuller_metadata(build):
    preprint = record(id="arxiv:2401.00001", venue="arXiv", url="https://example.org/a", authors=["A. One", "B. Two"])
    printed = record(abstract=EDITED, id="print-1", venue="Invented Letters", year=2025, authors=["A. One"])
    atlas, _ = build([preprint, printed, record(abstract="", doi="10.1234/a")])
    (found,) = nodes(atlas, "Paper").values()
    del found["source"]
    assert (found.pop("arxiv"), found.pop("whole")) == ("2401.00001", False)
    assert found == printed | {"url": preprint["url"], "authors": preprint["authors"], "doi": "10.1234/a"}


@pytest.mark.parametrize(
    "two", [(record(), record(abstract=OTHER)), (record(abstract="", **ANN), record(abstract="", **BOB))]
)
def test_a_bare_title_does_not_bridge_two_papers(build, two):
    assert build([*two, record(abstract="")])[1].counts["Paper"] == 3


@pytest.mark.parametrize(
    ("shared", "papers"),
    [
        ({"title": "Editorial"}, 600),
        ({"doi": "10.1234/proceedings"}, 600),
        ({"id": "0"}, 600),
        ({"abstract": TEXT}, 600),
        ({"abstract": TEXT, "title": TITLE}, 1),
    ],
)
def test_what_a_crowd_shares_is_not_compared_all_with_all(build, monkeypatch, shared, papers):
    compared = []
    monkeypatch.setattr(twins, "Pair", lambda a, b: compared.append(a) or Pair(a, b))
    rows = [record(f"Study {n}", prose(n, 30), id=str(n)) | shared for n in range(600)]
    assert build([*rows, rows[7] | {"year": 2020}])[1].counts["Paper"] == papers
    assert len(compared) < 600
