"""Printed entries and in-text markers. All works here are invented."""

import pytest

from paperatlas.document import Body, Cell, Passage, Table
from paperatlas.readers.bibliography import parse_reference, with_citations

STYLES = {
    "ACL": "Jane Doe, Al B. Roe, and Mo van Poe. 2020a. Tidy nets: Socks vs. shoes. In Proc. of SOCK 2019, pages 1–9.",
    "plainnat": "Jane Doe, Al B. Roe, and Mo van Poe. Tidy nets: Socks vs. shoes. Sock Letters, 3(1):1990–2001, 2020.",
    "no venue": "Jane Doe, Al B. Roe, and Mo van Poe. Tidy nets: Socks vs. shoes, March 2020b. URL https://x.org/2019",
    "abbrv": "[7] J. Doe, A. B. Roe, and M. van Poe. Tidy nets: Socks vs. shoes. In SOCK, 2020.",
    "ICML": "Doe, J., Roe, A. B., and van Poe, M. Tidy nets: Socks vs. shoes. In SOCK, pp. 1–9, 2020.",
    "old ICML": "Doe, Jane, Roe, Al B., and van Poe, Mo C. Tidy nets: Socks vs. shoes. In SOCK, 2020.",
    "Chicago": "Doe, Jane, Al B. Roe, and Mo van Poe. 2020. Tidy nets: Socks vs. shoes. Sock Letters, 3(1):1–9.",
    "Chicago with initials": "Doe, J., A. B. Roe & M. van Poe (2020). Tidy nets: Socks vs. shoes. In SOCK.",
    "AAAI": "Doe, J.; Roe, A. B.; and van Poe, M. 2020. Tidy Nets: Socks vs. Shoes. In SOCK.",
    "IEEE": "[7] J. Doe, A. B. Roe, and M. van Poe, “Tidy nets: Socks vs. shoes,” in Proc. SOCK, 2020, pp. 1–9.",
    "LNCS": "7. Doe, J., Roe, A.B., van Poe, M.: Tidy nets: Socks vs. shoes. In: SOCK. pp. 1–9 (2020)",
    "APA": "Doe, J., Roe, A. B., & van Poe, M. (2020). Tidy nets: Socks vs. shoes. Sock Letters, 3(1), 1–9.",
    "Springer": "Doe J, Roe AB, van Poe M (2020) Tidy nets: Socks vs. shoes. Sock Lett 3:1–9",
    "Elsevier": "[7] J. Doe, A. B. Roe, M. van Poe, Tidy nets: Socks vs. shoes, Sock Letters 3 (2020) 1–9.",
    "biblatex": "Jane Doe, Al B. Roe and Mo van Poe “Tidy nets: Socks vs. shoes” In Sock Letters 3.1, 2020, pp. 1–9",
}


@pytest.mark.parametrize("style", STYLES)
def test_styles(style):
    entry = parse_reference(STYLES[style])
    assert (entry.title.lower(), entry.year) == ("tidy nets: socks vs. shoes", 2020)
    assert [(name[0], name.split()[-1]) for name in entry.authors] == [("J", "Doe"), ("A", "Roe"), ("M", "Poe")]
    assert entry.label == ("7" if "7" in STYLES[style][:2] else "")


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Jane Doe. Are socks sorted? In SOCK, 2020.", "Are socks sorted?"),
        ("Jane Doe. Are socks sorted? a study of drawers. In SOCK, 2020.", "Are socks sorted? a study of drawers"),
        ("Jane Doe et al. SockNet 2.5 report. arXiv preprint, 2020.", "SockNet 2.5 report"),
        ("Jane Doe. 2020. “Odd socks” are rare. In SOCK.", "“Odd socks” are rare"),
        ("Doe, J. A survey of socks. 2020.", "A survey of socks"),
        ("A page about sorting socks. https://example.org, 2020.", "A page about sorting socks"),
    ],
)
def test_titles(text, title):
    assert parse_reference(text).title == title


def test_ids():
    entry = parse_reference("[DR+20] J. Doe. Socks. CoRR, abs/2001.00002v3. doi: 10.1234/socks.1.")
    assert (entry.label, entry.arxiv, entry.doi, entry.year) == ("DR+20", "2001.00002", "10.1234/socks.1", 2020)


def cited(text, entries):
    body = with_citations(Body(passages=(Passage(text=text),), references=tuple(map(parse_reference, entries))))
    return [(text[start:end], reference) for start, end, reference in body.passages[0].citations]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("as in [1, 3–5].", [0, 2, 3, 4]),
        ("as in [2]–[4]", [1, 2, 3]),
        ("see [2, Lemma 1] and [DCL^+19]", [1, 5]),
        ("in [0, 1], x ∈ [1, 2], [1, 99] and [CLS]", []),
    ],
)
def test_labels(text, expected):
    entries = [f"[{label}] J. Doe. Socks. 2020." for label in (1, 2, 3, 4, 5, "DCL+19")]
    assert [reference for _, reference in cited(text, entries)] == expected


WORKS = [
    "Jane Doe, Al Roe, and Mo Poe. 2020a. Socks.",
    "Jane Doe, Mo Poe, and Al Roe. 2020b. Shoes.",
    "Al Roe and Mo van Poé. 2019. Hats.",
    "Mo Poe. 2019. Caps.",
    "Li Wu, Al Roe, and Mo Poe. 2021. Gloves.",
    "Xi Wu, Al Roe, and Mo Poe. 2021. Mittens.",
]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Nets (Doe et al., 2020a; Poe, 2019) sort", [("(Doe et al., 2020a; Poe, 2019)", n) for n in (0, 3)]),
        ("Roe and van Poe (2019) sort", [("Roe and van Poe (2019)", 2)]),
        ("(TidyNet; Doe et al. 2020a,b)", [("Doe et al. 2020a,b", 0), ("Doe et al. 2020a,b", 1)]),
        ("TidyNetDoe et al. [2020b]", [("Doe et al. [2020b]", 1)]),
        ("Wu et al. (2021) is in doubt, as is Doe et al. (2020), in 2019.", []),
    ],
)
def test_authors_and_years(text, expected):
    assert cited(text, WORKS) == expected


def test_cells_cite_too():
    table = Table(label="Table 1", cells=(Cell(row=0, column=0, text="CapNet (Poe, 2019)"),))
    body = with_citations(Body(tables=(table,), references=tuple(map(parse_reference, WORKS))))
    assert body.tables[0].cells[0].citations == ((7, 18, 3),)
