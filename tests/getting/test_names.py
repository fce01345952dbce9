import pytest

from paperatlas import AtlasError
from paperatlas.sources.names import name_in, names_given
from paperatlas.sources.openreview import venue_id
from paperatlas.sources.searching import arxiv_query

NAMES = {
    ("arXiv", "2401.00001"): [
        "2401.00001",
        "arXiv:2401.00001",
        "arxiv.org/abs/2401.00001?context=cs",
        "https://arxiv.org/pdf/2401.00001.pdf",
        "https://doi.org/10.48550/arXiv.2401.00001",
    ],
    ("arXiv", "2401.00001v3"): ["2401.00001v3", "https://arxiv.org/html/2401.00001v3#S2"],
    ("arXiv", "math/0309136"): ["math/0309136", "arXiv:math.GT/0309136"],
    ("OpenReview", "a-B_1"): ["https://openreview.net/forum?id=a-B_1&noteId=x", "openreview.net/pdf?id=a-B_1"],
    ("ACL Anthology", "2024.sock-long.7"): [
        "2024.sock-long.7",
        "https://aclanthology.org/2024.sock-long.7/",
        "https://aclanthology.org/2024.sock-long.7v2.pdf",
        "10.18653/v1/2024.sock-long.7",
    ],
    ("ACL Anthology", "P19-1999"): ["https://www.aclweb.org/anthology/P19-1999.pdf", "doi.org/10.18653/v1/p19-1999"],
    ("doi.org", "10.1000/a.b"): ["10.1000/A.B", "doi:10.1000/a.b", "https://example.org/doi/10.1000/a.b?x=1"],
}


@pytest.mark.parametrize(("text", "expected"), [(text, name) for name, texts in NAMES.items() for text in texts])
def test_a_name(text, expected):
    name = name_in(text)
    assert (name.service.name, name.id) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_list_as_people_keep_it(tmp_path, encoding):
    lines = ["2401.00001 the sock paper", "# to read", "", "- [Clouds](https://arxiv.org/abs/2402.00002).", "rain?"]
    (tmp_path / "ids").write_text("\r\n".join([*lines, '"2403.00003","10.1000/x"']), encoding=encoding)
    found = [getattr(item, "id", None) or item.place for item in names_given([str(tmp_path / "ids")])]
    assert found == ["2401.00001", "2402.00002", "line 5", "2403.00003", "10.1000/x"]


def test_a_paper_is_no_list(tmp_path):
    (tmp_path / "a.pdf").write_bytes(b"%PDF-1.4 2401.00001")
    with pytest.raises(AtlasError, match="use `paperatlas build`"):
        list(names_given([str(tmp_path / "a.pdf")]))


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("sock sorting", "all:sock AND all:sorting"),
        ("“sock sorting”, self-taught", 'all:"sock sorting" AND all:"self-taught"'),
        ("TidyNet: socks & more", "all:TidyNet AND all:socks AND all:more"),
        ('ti:"a b" ANDNOT (au:doe OR x)', 'ti:"a b" ANDNOT ( au:doe OR all:x )'),
    ],
)
def test_a_query(text, query):
    assert arxiv_query(text, [], None) == query


def test_categories_and_a_date():
    query = arxiv_query("", ["cs.CL,cs.lg"], "2024-03")
    assert query.startswith("(cat:cs.CL OR cat:cs.LG) AND submittedDate:[202403010000 TO 2")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: arxiv_query("a", [], "last week"), "is no date"),
        (lambda: arxiv_query("a", ["cs.CL)"], None), "is no arXiv category"),
        (lambda: arxiv_query(" ", [], None), "name words"),
        (lambda: venue_id("Sock 2024"), "is no OpenReview venue"),
    ],
)
def test_what_cannot_be_sought(call, cause):
    with pytest.raises(AtlasError, match=cause):
        call()
