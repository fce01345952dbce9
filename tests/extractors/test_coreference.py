import numpy as np
import pytest

from paperatlas.extractors.coreference import clusters
from paperatlas.extractors.mentions import Candidate
from paperatlas.extractors.segmenting import excerpts, sentences


@pytest.mark.parametrize(
    ("text", "a", "b", "affinity", "joined"),
    [
        ("Foo Networks (FNs) help.", "Foo Networks", "FNs", 0.1, True),
        ("A foo-network beats Foo Networks.", "foo-network", "Foo Networks", 0.0, True),
        ("Foo Networks help, and FNs scale.", "Foo Networks", "FNs", 0.6, True),
        ("We try Alpaca and Vicuna.", "Alpaca", "Vicuna", 0.9, False),
        ("We try Foo-7B and Foo-14B.", "Foo-7B", "Foo-14B", 0.99, False),
        ("We try Foo Networks (Keras).", "Foo Networks", "Keras", 0.1, False),
    ],
)
def test_unlike_spellings_need_more_evidence(text, a, b, affinity, joined):
    (excerpt,) = excerpts(text, sentences(text))
    places = [excerpt.covering(text.index(form), text.index(form) + len(form)) for form in (a, b)]
    mentions = [Candidate(first, last, 1.0, np.ones(6)) for first, last in places]
    assert clusters(excerpt, mentions, np.full((2, 2), affinity)) == ([[0, 1]] if joined else [[0], [1]])
