"""All texts here are invented."""

import pytest

from paperatlas.extractors.segmenting import EXCERPT_WORDS, WORD, excerpts, sentences
from paperatlas.markup import clean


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
