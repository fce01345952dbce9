"""Tables in LaTeX. All of them are invented."""

import pytest

from paperatlas.readers.latex.paper import tables_in
from tests.readers.latex_support import latex_document
from tests.readers.support import papers

GRID = r"\begin{tabular}{lc} Net & Acc \\ A & 1 \end{tabular}"


def cells_of(rows):
    (table,) = tables_in(rf"\begin{{table}}\begin{{tabular}}{{>{{$}}c<{{$}}@{{}}l}}{rows}\end{{tabular}}\end{{table}}")
    return table


def test_spans_rules_and_bold():
    table = cells_of(r"""\toprule
        \multirow{2}{*}{Net} & \multicolumn{2}{c}{SockBench} \\ \cmidrule(lr){2-3}
        & Acc & F1 \\ [2pt] \midrule \\
        \rowcolor[gray]{.9} & 1 & {\bf 2} \\
        \multirow{-2}{*}{A} & $\mathbf{3}$ & 4 \\ \shline
        \multirow{5}{*}{B} & 5 \\
        [CLS] & 6 \\ \bottomrule""")
    assert [(cell.row, cell.column, cell.row_span, cell.column_span, cell.text) for cell in table.cells] == [
        (0, 0, 2, 1, "Net"),
        (0, 1, 1, 2, "SockBench"),
        (1, 1, 1, 1, "Acc"),
        (1, 2, 1, 1, "F1"),
        (2, 0, 2, 1, "A"),
        (2, 1, 1, 1, "1"),
        (2, 2, 1, 1, "2"),
        (3, 1, 1, 1, "3"),
        (3, 2, 1, 1, "4"),
        (4, 0, 1, 1, "B"),
        (4, 1, 1, 1, "5"),
        (5, 0, 1, 1, "[CLS]"),
        (5, 1, 1, 1, "6"),
    ]
    assert [cell.text for cell in table.cells if cell.bold] == ["2", "3"]
    assert (table.label, table.rules) == ("Unnumbered table", (0, 1, 2, 4))


@pytest.mark.parametrize(
    ("cell", "printed"),
    [
        (r"\makecell[l]{Top-1\\Acc}", "Top-1 Acc"),
        (r"\begin{tabular}[c]{@{}c@{}}Top-1\\ Acc\end{tabular}", "Top-1 Acc"),
        (r"\cellcolor{red!20}\textcolor[rgb]{1,0,0}{85.2}", "85.2"),
        (r"\rotatebox[origin=c]{90}{Acc}", "Acc"),
        (r"85.2{\scriptsize 0.3}", "85.2 0.3"),
        (r"$85.2$\textcolor{gray}{0.3}", "85.2 0.3"),
        (r"85.2\std{0.3}", "85.2 0.3"),
        (r"$85.2\std{0.3}$", "85.2 0.3"),
        (r"85.2$_{0.3}$", "85.2_0.3"),
        (r"85.2\tnote{1}", "85.2^1"),
        (r"\best{85.2}", "85.2"),
        (r"\ours{} (large)", r"\ours (large)"),
        (r"\ding{51}", "✓"),
    ],
)
def test_a_cell(cell, printed):
    assert [found.text for found in cells_of(rf"A & {cell} \\ B & 1").cells] == ["A", printed, "B", "1"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (rf"\begin{{table*}}[t]\resizebox{{\linewidth}}{{!}}{{{GRID}}}\caption{{A}}\end{{table*}}", [("Table 1", "A")]),
        (rf"\begin{{wraptable}}[8]{{r}}{{4cm}}\caption{{A}}{GRID}\end{{wraptable}}", [("Table 1", "A")]),
        (rf"\begin{{center}}{GRID}\captionof{{table}}{{A}}\end{{center}}", [("Table 1", "A")]),
        (rf"\begin{{figure}}\caption{{F}}{GRID}\captionof{{table}}{{A}}\end{{figure}}", [("Table 1", "A")]),
        (
            rf"\begin{{table}}{GRID}\caption{{A}}{GRID}{GRID}\caption{{B}}\end{{table}}",
            [("Table 1", "A"), ("Table 2", "B"), ("Table 2", "B")],
        ),
        (
            rf"\begin{{table}}\begin{{subtable}}{{4cm}}{GRID}\caption{{Dev}}\end{{subtable}}"
            rf"\subfloat[Test]{{{GRID}}}\caption{{A.}}\end{{table}}",
            [("Table 1", "A. (a) Dev"), ("Table 1", "A. (b) Test")],
        ),
        (
            r"\begin{longtable}{lc}\caption{A}\\ Net & Acc \\ \endfirsthead \caption[]{Continued}\\ Net & Acc \\"
            r"\endhead A & 1 \end{longtable}",
            [("Table 1", "A")],
        ),
    ],
)
def test_captions(source, expected):
    tables = tables_in(source)
    assert [(table.label, table.caption) for table in tables] == expected
    assert all([cell.text for cell in table.cells] == ["Net", "Acc", "A", "1"] for table in tables)


@pytest.mark.parametrize("fault", [r"\textbf{2", "$2"])
def test_a_group_left_open_ends_with_its_table(fault):
    tables = tables_in(rf"\begin{{table}}\begin{{tabular}}{{ll}} B & {fault} \end{{tabular}}\end{{table}}{GRID}")
    assert [[cell.text for cell in table.cells] for table in tables] == [["B", "2"], ["Net", "Acc", "A", "1"]]


def test_the_text_calls_tables_by_their_labels(save):
    def table(label):
        return rf"\begin{{table}}\caption{{C}}\label{{{label}}}{GRID}\end{{table}}"

    text = r"See Table~\ref{a}, \autoref{b} and \Cref{c}."
    appendix = r"\appendix\setcounter{table}{0}\renewcommand{\thetable}{S\arabic{table}}"
    (paper,) = papers(save("a.tex", latex_document(text + table("a") + table("b") + appendix + table("c"))))
    assert paper.body.passages[0].text == "See Table 1, Table 2 and Table S1."
    assert [found.label for found in paper.body.tables] == ["Table 1", "Table 2", "Table S1"]
