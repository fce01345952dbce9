import numpy as np
import pytest

from paperatlas.extractors.mentions import candidates
from paperatlas.extractors.segmenting import excerpts, sentences


@pytest.mark.parametrize(
    ("text", "width", "expected"),
    [("Foo++ is new", 1, "Foo++"), ("Foo++ is new", 2, "Foo++"), ("Foo+Bar", 1, "Foo"), ("Foo + Bar", 1, "Foo")],
)
def test_closing_pluses_belong_to_the_name(text, width, expected):
    (excerpt,) = excerpts(text, sentences(text))
    scores = np.zeros((len(excerpt), 4, 2), dtype=np.float32)
    scores[:, :, 0] = 1
    scores[0, width - 1] = 0.1, 0.9
    assert [excerpt.words(found.first, found.last) for found in candidates(excerpt, scores)] == [expected]
