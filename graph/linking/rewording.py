"""Take a rare wording for the field's common name that it surely is, whichever blocks the two are in.

So the model's judgement reaches the prior's synonyms too: "Bayes net model" is a "Bayes net", and that is a "Bayesian
network". A common name is never moved, so no chain of likenesses can form.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from paperatlas.graph.linking.clusters import commonest
from paperatlas.graph.linking.likeness import Name, are_one, may_be_one
from paperatlas.graph.linking.naming import STYLED, style_of
from paperatlas.graph.linking.prior import prior
from paperatlas.graph.linking.scoring import model
from paperatlas.graph.linking.senses import Reading
from paperatlas.graph.linking.spelling import sketch, written_out
from paperatlas.names import name_words


def reworded(readings: Sequence[Reading]) -> list[Reading]:
    """Readings with one meaning are judged together, by their commonest type. A coinage stays as it is."""
    types: dict[str, Counter[str]] = defaultdict(Counter)
    for reading in readings:
        if not reading.owner:
            types[reading.meaning][reading.naming.type] += len(reading.papers)
    usual = {meaning: common_wording(Name(meaning, commonest(own))) for meaning, own in types.items()}
    return [reading if reading.owner else reading._replace(meaning=usual[reading.meaning]) for reading in readings]


def common_wording(name: Name) -> str:
    if style_of(name.text) == STYLED or prior().known(name.text).common:
        return name.text
    for key in _alike(name.text):
        known = prior().names[key]
        usual = prior().known(known.same or known.name)
        other = Name(known.name, usual.usual_type or name.type)
        if are_one(name, other) and may_be_one(name, other._replace(text=usual.name)):
            return usual.name
    return name.text


def _alike(name: str) -> Iterator[str]:
    """The keys of the common names with this one's stems, and then of those that lack its last, light word."""
    words = name_words(written_out(name))
    yield from prior().sketches.get(sketch(words), ())
    if len(words) > 1 and words[-1] in model().light_words:
        yield from prior().sketches.get(sketch(words[:-1]), ())
