"""The text, the front matter and the references of LaTeX papers. All of them are invented."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paperatlas.readers.latex.paper import tables_in
from tests.readers.latex_support import latex_document
from tests.readers.support import papers


@pytest.fixture
def paper_of(save):
    def read(body, preamble="", **options):
        (paper,) = papers(save("paper.tex", latex_document(body, preamble)), **options)
        return paper

    return read


def prose(paper):
    return [passage.text for passage in paper.body.passages]


def test_passages_stand_under_numbered_headings(paper_of):
    paper = paper_of(r"""
        \section{Method}\label{s} First % a remark
        line.\footnote{A note.}

        Second.
        \subsection{Set-up} \paragraph{Data}

        We use socks: \begin{equation}a=b.\label{e}\end{equation} See \cref{s,x} and \eqref{e}.
        \section*{Thanks} None. \appendix \section{More}\label{x}
        \begin{figure}\includegraphics[width=2cm]{a.pdf}\caption{A sock.}\end{figure}""")
    assert (paper.title, paper.abstract) == ("Tidy Nets", "We sort the socks of a house.")
    assert [(passage.headings, passage.kind, passage.text) for passage in paper.body.passages] == [
        (("1 Method",), "paragraph", "First line."),
        (("1 Method",), "footnote", "A note."),
        (("1 Method",), "paragraph", "Second."),
        (("1 Method", "1.1 Set-up"), "paragraph", "Data. We use socks: …. See Section 1 and Appendix A and (1)."),
        (("Thanks",), "paragraph", "None."),
        (("A More",), "caption", "Figure 1: A sock."),
    ]


@pytest.mark.parametrize(
    ("preamble", "body", "printed"),
    [
        (r"\newcommand{\name}{\textsc{TidyNet}\xspace}", r"\name wins, \name.", "TidyNet wins, TidyNet."),
        (r"\newcommand{\net}[2][big]{#2-#1}", r"\net{A} and \net[small]{B}", "A-big and B-small"),
        (r"\def\pair#1#2{#2/#1}\let\both\pair", r"\both{a}{b}", "b/a"),
        (r"\def\net/{TidyNet}", r"\net/ wins", "TidyNet wins"),
        (r"\NewDocumentCommand{\net}{O{big} m}{#2-#1}", r"\net{A}", "A-big"),
        (r"\DeclareMathOperator*{\acc}{acc}", r"$\acc(x)$", "acc(x)"),
        (r"\newenvironment{claim}[1]{Claim #1:}{Done.}", r"\begin{claim}{A} so. \end{claim}", "Claim A: so. Done."),
        (r"\newcommand{\note}[1]{}", r"Kept\note{dropped}.", "Kept."),
        (r"\let\old\textit\renewcommand{\textit}[1]{\old{#1}}", r"\textit{Plain}", "Plain"),
        ("", r"A \iffalse B \ifx a b \fi C \else D \fi E", "A D E"),
        (r"\titlespacing\section{0pt}{1pt}{1pt}", "Text.", "Text."),
        (r"\newif\iflong\longtrue", r"\iflong Long \else Short \fi", "Long"),
        (
            "",
            "A \\begin{comment}B\\end{comment} \\verb|5%_x| \\url{http://a.example/b%20c}",
            "A 5%_x http://a.example/b%20c",
        ),
        ("", r"\vskip 2pt plus 1fil \looseness=-1 Text \ours and \hl{more}.", r"Text \ours and more."),
        (
            "",
            r"As shown~\citep[see][p.~2]{doe}, it works (\citealp{roe}) in Table~\ref{no}.",
            "As shown, it works in Table.",
        ),
    ],
)
def test_macros_and_conditions(paper_of, preamble, body, printed):
    assert prose(paper_of(body, preamble)) == [printed]


@pytest.mark.parametrize(
    "byline",
    [
        r"\author{Ann Doe\thanks{Lead.} \\ Sock Works \\ \texttt{a@example.org} \And Jo M\"uller \\ Sock Works}",
        r"\author{Ann Doe$^{1}$ \quad {\bf Jo M\"uller}$^{2}$ \\ $^1$Sock Works \quad $^2$Shoe Works}",
        r"\icmlauthor{Ann Doe}{a}\icmlauthor{Jo M\"uller}{b}\icmlaffiliation{a}{Sock Works}",
        r"\author{\IEEEauthorblockN{Ann Doe}\IEEEauthorblockA{Sock Works}\and\IEEEauthorblockN{Jo M\"uller}}",
        r"\author{Ann Doe,~\IEEEmembership{Member,~IEEE,} and~Jo~M\"uller}",
        r"\author{Ann Doe}\affiliation{\institution{Sock Works}}\author[2]{Jo M\"uller}",
        r"\author{Ann Doe\inst{1}\orcidID{0000-1} \and Jo M\"uller\inst{2}}\institute{Sock Works \and Shoe Works}",
        r"\author{\name Ann Doe \email a@example.org \\ \addr Sock Works \AND \name Jo M\"uller \email b@example.org}",
    ],
)
def test_authors(paper_of, byline):
    assert paper_of("Text.", byline).authors == ("Ann Doe", "Jo Müller")


@pytest.mark.parametrize(
    ("preamble", "year", "doi"),
    [
        (r"\acmYear{2023}\acmDOI{10.1145/1234.5678}", 2023, "10.1145/1234.5678"),
        (r"\usepackage[final]{neurips_2022}\acmDOI{10.1145/nnnnnnn.nnnnnnn}", 2022, ""),
        (r"\usepackage[preprint]{neurips_2022}\date{\today}", None, ""),
    ],
)
def test_year_and_doi(paper_of, preamble, year, doi):
    paper = paper_of("Text.", preamble)
    assert (paper.year, paper.doi) == (year, doi)


def test_a_document_needs_no_abstract(save):
    (paper,) = papers(save("a.tex", r"\documentclass{article}\title{Socks}\begin{document}Text.\end{document}"))
    assert (paper.title, paper.abstract, prose(paper)) == ("Socks", "", ["Text."])


def test_abstracts_only(paper_of):
    paper = paper_of("Text.", abstracts_only=True)
    assert (paper.abstract, paper.body) == ("We sort the socks of a house.", None)


ITEMS = r"""\begin{thebibliography}{2}
\bibitem[{Doe et~al.(2020)}]{doe} Ann Doe, Jo Roe, and Li Poe. 2020.
\newblock \href{https://arxiv.org/abs/2001.00001}{Sorting {S}ocks}. \newblock In \emph{Laundry}.
\bibitem{roe} Jo Roe. 2019. \newblock Folding shirts. \newblock \emph{Laundry}, 1:\penalty0 2--3.
\end{thebibliography}"""
BIB = """@article{unused, title={Ironing}, author={Poe, Li}, year=2001}
@article{roe, title={Folding shirts}, author={Roe, Jo}, year=2019}
@article{doe, title={Sorting {S}ocks}, author={Doe, Ann and Roe, Jo and Poe, Li}, year=2020, eprint={2001.00001}}"""
BIBLATEX = r"""\entry{doe}{article}{}
\name{author}{3}{}{{{hash=1}{family={Doe}, familyi={D}, given={Ann}}}{{}{family={Roe}, given={Jo}}}{{}{family={Poe}}}}
\field{title}{Sorting {S}ocks}\field{year}{2020}\verb{eprint} \verb 2001.00001 \endverb \endentry
\entry{roe}{article}{} \field{title}{Folding shirts}\field{year}{2019}\endentry"""


@pytest.mark.parametrize(
    ("name", "content", "ending"),
    [("other.txt", "", ITEMS), ("paper.bbl", ITEMS, ""), ("refs.bib", BIB, ""), ("paper.bbl", BIBLATEX, "")],
)
def test_citations_lead_to_references(save, paper_of, name, content, ending):
    save(name, content)
    body = paper_of(r"\citet{doe} sort~\cite{doe, roe,lost}. \bibliography{refs}" + ending).body
    assert [(entry.title, entry.year, entry.arxiv) for entry in body.references] == [
        ("Sorting Socks", 2020, "2001.00001"),
        ("Folding shirts", 2019, ""),
    ]
    (passage,) = body.passages
    assert passage.text == "Doe et al. [1] sort [1, 2]."
    cited = [(passage.text[start:end], reference) for start, end, reference in passage.citations]
    assert cited == [("[1]", 0), ("[1, 2]", 0), ("[1, 2]", 1)]


FRAGMENTS = r"""{ } [ ] $ $$ & \\ ^ _ 1 a \begin{tabular}{c} \end{tabular} \begin{table} \end{table} \caption \section
    \multirow{-2} \multicolumn{2} \cite \ref \label \frac \sqrt \footnote \begin{subtable} \item \( \] \begin \end
    \captionof \subfloat \paragraph \left \url \newtheorem \begin{equation} \endhead \~ \hline""".split()  # noqa: SIM905


@settings(max_examples=200)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=20).map("".join))
def test_broken_latex_gives_sound_grids(text):
    for table in tables_in(text):
        assert all(cell.text and min(cell.row_span, cell.column_span) > 0 <= cell.row for cell in table.cells)
