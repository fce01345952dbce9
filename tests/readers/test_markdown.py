"""A whole paper in Markdown or plain text. The papers are invented."""

import pytest

from tests.readers.support import ABSTRACTS, BOTH, outcome, papers, texts

PIPES = "| Model | F1 |\n|---|---|\n| TidyNet | **9.5** |\n| CloudNet [1] | 8.0 |"
HTML = (
    "<table><tr><th>Model</th><th>F1</th></tr><tr><td>TidyNet</td><td><b>9.5</b></td></tr>"
    "<tr><td>CloudNet [1]</td><td>8.0</td></tr></table>"
)
NOUGAT = (
    "\\begin{table}\n\\begin{tabular}{l c} \\hline Model & F1 \\\\ \\hline _TidyNet_ & **9.5** \\\\\n"
    "CloudNet [1] & \\(8.0\\) \\\\ \\hline \\end{tabular}\n\\end{table}"
)


def paper(results):
    return f"""# Tidy Nets:

Sorting Socks

Jane Doe\\({{}}^{{1,2}}\\) Al Roe\\({{}}^{{1}}\\)

\\({{}}^{{1}}\\)Invented University

###### Abstract

{ABSTRACTS[0]}

Socks, Sorting

## 1 Introduction

We _sort_ $10^6$ socks, at $5 or $6 each, up to <eos>, as

Footnote 1: Made up.

in CloudNet [1].

## 2 Experiments

## 2.1 Results

{results}

## References

* [1] J. Doe. Counting clouds. In _SOCK_, 2020.
"""


def test_a_paper(save):
    [found] = papers(save("2401.00001v2.md", paper("```\n# code\n```")))
    assert (found.title, found.abstract) == ("Tidy Nets: Sorting Socks", ABSTRACTS[0])
    assert (found.authors, found.arxiv, found.year) == (("Jane Doe", "Al Roe"), "2401.00001", 2024)
    _, paragraph, footnote = found.body.passages
    assert paragraph.text == "We sort 10^6 socks, at $5 or $6 each, up to <eos>, as in CloudNet [1]."
    assert (len(paragraph.citations), footnote.kind, footnote.text) == (1, "footnote", "Made up.")
    assert [entry.title for entry in found.body.references] == ["Counting clouds"]


@pytest.mark.parametrize("grid", [PIPES, HTML, NOUGAT])
@pytest.mark.parametrize("layout", ["{grid}\n\nTable {n}: Part {n}.\n\n", "**Table {n}:** Part {n}.\n\n{grid}\n\n"])
def test_tables(save, grid, layout):
    [found] = papers(save("a.md", paper("".join(layout.format(grid=grid, n=n) for n in (1, 2)))))
    assert [(each.label, each.caption) for each in found.body.tables] == [(f"Table {n}", f"Part {n}.") for n in (1, 2)]
    table = found.body.tables[0]
    assert [cell.text for cell in table.cells] == ["Model", "F1", "TidyNet", "9.5", "CloudNet [1]", "8.0"]
    assert [cell.text for cell in table.cells if cell.bold or cell.citations] == ["9.5", "CloudNet [1]"]
    assert table.headings == ("2 Experiments", "2.1 Results")


def test_what_ocr_breaks_costs_only_itself(save):
    text = paper("``` never closed\n\n[MISSING_PAGE_FAIL:3]\n\n\\begin{table}\n\\begin{tabular}{l} a &\n\nThe end.")
    [found], [warning] = outcome(save("a.mmd", text))
    assert (found.body.passages[-1].text, len(found.body.references)) == ("The end.", 1)
    assert "OCR failed on 1" in warning.cause


def test_a_body_that_cannot_be_read_leaves_the_abstract(save):
    [found], [warning] = outcome(save("a.md", paper(NOUGAT.replace("Model", "{" * 99 + "}" * 99))))
    assert (found.abstract, found.body) == (ABSTRACTS[0], None)
    assert "limit" in warning.cause


def test_a_paper_in_plain_text_gives_its_abstract(save):
    body = "\n\n".join(ABSTRACTS * 20)
    text = f"Tidy Nets\nJane Doe, Al Roe\n\nAbstract\n{ABSTRACTS[0]}\n\n1\n\nIntroduction\n\n{body}\n\nReferences\n"
    [found], [warning] = outcome(save("a.txt", text))
    assert (found.title, found.abstract, found.authors) == ("Tidy Nets", ABSTRACTS[0], ("Jane Doe", "Al Roe"))
    assert "only its abstract is read" in warning.cause


@pytest.mark.parametrize(
    "layout",
    [
        "# Reading list\n\n## Introduction\n\n### {}\n\n{}\n\n## Methods\n\n### {}\n\n{}\n",
        "## {}\n\nAbstract: {}\n\n## {}\n\nAbstract: {}\n\n## References\n",
    ],
)
def test_a_list_of_abstracts_stays_a_list(save, layout):
    assert texts(outcome(save("a.md", layout.format(*BOTH[0], *BOTH[1])))[0]) == BOTH


def test_a_table_past_the_limit_is_named(tmp_path):
    path = tmp_path / "long.md"
    path.write_text(paper(PIPES + "\n| SockNet | 7.0 |" * 300), encoding="utf-8")
    (found,), (problem,) = outcome(path)
    assert found.body.tables[0].height == 303
    assert "table is too large for its results to be read: 303 rows" in str(problem)


def test_a_paper_typed_on_a_mac(save):
    text = "#\xa0Nai\u0308ve Nets\n\n## Abstract\n\nWe sort socks.\n\n## Introduction\n\nSocks are nai\u0308ve.\n"
    [paper] = papers(save("paper.md", text))
    assert (paper.title, paper.body.passages[0].text) == ("Na\xefve Nets", "Socks are na\xefve.")
