"""All texts here are invented."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperatlas.markup import clean, formula_text, nameless_spans

PIECES = ["a", "Net", "7", " ", "  ", "\n", "$", "*", "**", "_", "{", "}", "\\", r"\%", r"\times", r"\textbf{", "é"]
PIECES += [r"\'e", "&amp;", "&nbsp;", "<i>", "[x](https://example.org)", "``", ". ", "\u200b", "图", "~", r"\,"]
PIECES += [r"\frac{a}{b}", "^{", "<sup>2</sup>", "<jats:p>", "</i>", "`", r"\cite{x}", r"\sqrt{x}", r"\(", r"\)", "%"]
marked_up = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@pytest.mark.parametrize(
    ("raw", "printed"),
    [
        (r"\textsc{FooNet} gains $4.2\%$", "FooNet gains 4.2%"),
        (r"a $3\times$ speed-up", "a 3× speed-up"),
        ("**FooNet** is _very_ fast", "FooNet is very fast"),
        ("snake_case_name and A*", "snake_case_name and A*"),
        ("costs $5 rather than $20", "costs $5 rather than $20"),
        (r"Fr\'echet distance", "Fréchet distance"),
        ("see [the code](https://example.org/x)", "see the code"),
        ("R&amp;D <i>in vivo</i>", "R&D in vivo"),
        ("  hard\r\nwrapped\ttext ", "hard wrapped text"),
    ],
)
def test_markup_is_stripped(raw, printed):
    assert clean(raw).text == printed


@pytest.mark.parametrize(
    ("raw", "printed"),
    [
        (r"regret $T^{\frac{3}{4}}$", "regret T^(3/4)"),
        (r"regret T^{\frac{3}{4}}", "regret T^(3/4)"),
        (r"$\frac{a+b}{2n}$ and $2\frac{1}{2}$ and $\frac{1}{2}x$", "(a+b)/(2n) and 2(1/2) and (1/2)x"),
        (r"$\tilde{O}(\sqrt{dT}\log n)$", "Õ(√(dT) log n)"),
        (r"$10^{-3}$, $e^{x+y}$, $\sqrt[3]{n}$", "10^-3, e^(x+y), n^(1/3)"),
        (r"FooNet$_{\text{base}}$$^\dagger$ at $90^\circ$", "FooNet_base† at 90°"),
        (r"$85.2_{\pm0.3}$ and $85.2_{+1.4}$", "85.2±0.3 and 85.2 (+1.4)"),
        (r"$\textbf{H$^3$ net}$ wins", "H^3 net wins"),
        ("10<sup>6</sup> steps, the 2<sup>nd</sup> CO<sub>2</sub> run", "10^6 steps, the 2nd CO_2 run"),
        ("<mml:math><mml:msup><mml:mi>n</mml:mi><mml:mn>2</mml:mn></mml:msup></mml:math> time", "n^2 time"),
        (r"<alternatives><tex-math>$$\alpha $$</tex-math><mml:math>α</mml:math></alternatives>-Net", "α-Net"),
    ],
)
def test_formulas_keep_their_meaning(raw, printed):
    assert clean(raw).text == printed


@pytest.mark.parametrize(
    ("raw", "printed"),
    [
        (r"Erd\H{o}s, \v{S}imon, Gau\ss, {\L}ukasz, Garc\'{\i}a", "Erdős, Šimon, Gauß, Łukasz, García"),
        (r"as in prior work~\citep[see][]{x}, it fails", "as in prior work, it fails"),
        (r"others (\cite{a}, \cite{b}) agree", "others agree"),
        (r"CloudNet 2\footref{note} is public.", "CloudNet 2 is public."),
        (r"It is public\footnote{See \url{https://example.org}.}.", "It is public."),
        (r"\textcolor{red}{FooNet} gains 5% \& more", "FooNet gains 5% & more"),
        (r"gains 5\\% over \\textbf{BarNet}", "gains 5% over BarNet"),
        (r"a \highlight{fast} parser", "a fast parser"),
        (r"Q$^2$3D has a Spearman \r{ho} of 0.9", "Q^23D has a Spearman ρ of 0.9"),
        ("Sock L}earning", "Sock Learning"),
        (r"20$-$30$\%$ less, 2$ \times $3", "20-30% less, 2×3"),
        ("$5 for $n$ runs", "$5 for n runs"),
        ("<jats:title>Abstract</jats:title><jats:p>One.</jats:p><jats:p>Two.</jats:p>", "One. Two."),
        ("<jats:sec><jats:title>Results</jats:title><jats:p>It works.</jats:p></jats:sec>", "Results: It works."),
        ("&lt;p&gt;na&iuml;ve &#x3B1; &amp;amp; p &lt; 0.05&lt;/p&gt;", "naïve α & p < 0.05"),
        ("***FooNet***, `foo_net` and **F**ast **N**ets", "FooNet, foo_net and Fast Nets"),
    ],
)
def test_markup_leaves_no_debris(raw, printed):
    assert clean(raw).text == printed


@pytest.mark.parametrize(
    "raw",
    [
        "$5 per run, against $ 100",
        "US$5-$10 a day, or 3$ and 4$",
        r"a matrix $\begin{pmatrix}a&b\end{pmatrix}$ and $\mynorm{x}$",
        r"a broken $\frac{a$ formula",
        r"We propose \name, a parser",
        "a <think> token, if a<b and c>d",
        "n*m*k cells, 2**10 and 2**20, f[0](x), (a)*b*c",
        "labels in {0, 1}, ~5% of R&D",
        "https://example.org/~doe/a_b_/x%20y--z?a=1&copy=2",
    ],
)
def test_what_is_no_markup_or_cannot_be_rendered_stays_as_typed(raw):
    assert clean(raw).text == raw


def test_a_brace_left_open_loses_no_text():
    assert clean(r"As in \cite{doe, we sort. It \emph{works}.").text.endswith(", we sort. It works.")


def test_a_formula_without_delimiters():
    assert [formula_text(tex) for tex in (r"\alpha_{t}", r"x^{", " ")] == ["α_t", "$x^{$", ""]


def test_addresses_and_undefined_macros_hold_no_names():
    text = r"We propose \name (see https://example.org/doe/FastParse) for and/or trees."
    assert [text[start:end] for start, end in nameless_spans(text)] == [r"\name", "https://example.org/doe/FastParse"]


@given(marked_up | st.text(max_size=40))
def test_offsets_lead_back_in_order(raw):
    cleaned = clean(raw)
    assert cleaned.text == " ".join(cleaned.text.split())
    spans = [cleaned.raw_span(i, i + 1) for i in range(len(cleaned.text))]
    assert spans == sorted(spans)
    assert all(0 <= start < end <= len(raw) for start, end in spans)


@given(marked_up, marked_up)
def test_a_plain_word_leads_back_to_itself(before, after):
    raw = f"{before} Zebra {after}"
    cleaned = clean(raw)
    start = cleaned.text.index("Zebra")
    assert raw[slice(*cleaned.raw_span(start, start + 5))] == "Zebra"
