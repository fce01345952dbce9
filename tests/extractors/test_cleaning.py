"""All texts here are invented."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperatlas.extractors.segmenting import EXCERPT_WORDS, WORD, excerpts, sentences
from paperatlas.markup import clean

PIECES = ["a", "Net", "7", " ", "  ", "\n", "$", "*", "**", "_", "{", "}", "\\", r"\%", r"\times", r"\textbf{", "é"]
PIECES += [r"\'e", "&amp;", "&nbsp;", "<i>", "[x](https://example.org)", "``", ". ", "\u200b", "图", "~", r"\,"]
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


@pytest.mark.parametrize(
    "expected",
    [
        ["It scores 91.2 on Llama-3.1.", "That is new."],
        ["Nets (e.g. ResNet) fail, cf. Fig. 2.", "We fix them."],
        ["Why?", "vLLM is fast.", "So is ours."],
        ["模型很快。", "它也很小。"],
    ],
)
def test_sentences(expected):
    text = " ".join(expected)
    assert [text[start:end] for start, end in sentences(text)] == expected


@pytest.mark.parametrize("text", ["We try one more thing. " * 400, "word " * 2000 + "end"])
def test_excerpts_cover_a_long_text(text):
    text = text.strip()
    found = excerpts(text, sentences(text))
    assert max(map(len, found)) <= EXCERPT_WORDS
    assert [start for excerpt in found for start in excerpt.starts] == [match.start() for match in WORD.finditer(text)]


@pytest.mark.parametrize("piece", ["*a", "_", "$1 ", "\\href{", "[", "1,", "1.", " ", "-1", "\\", "A. "])
def test_a_long_odd_text_is_read_to_its_end(piece):
    """A quadratic pattern would take minutes here."""
    from paperatlas.extractors.figures import figures

    text = clean(piece * (100_000 // len(piece)) + " End 42%").text
    assert sentences(text)[-1][1] == len(text) == figures(text)[-1].end
