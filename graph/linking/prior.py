"""What the field knows: its common names, their types and synonyms, and what its acronyms stand for.

`python -m training.linking` learns it from abstracts. It is the same for every atlas, so a small one links as well as
a large one, and no decision that rests on it changes when papers are added.
"""

import gzip
import math
import re
from collections import Counter, defaultdict
from functools import cache, cached_property
from pathlib import Path

import msgspec

from paperatlas.graph.linking.naming import cased_key

MODEL = Path(__file__).parent / "model"
PRIOR = MODEL / "prior.json.gz"
#: A topic is so many of a text's most telling words, each cut to so many letters.
_TOPIC_WORDS = 40
_STEM = 7
#: A name is common if so many abstracts hold it.
_COMMON = 10
_WORD = re.compile(r"[a-z]{3,}")


class Known(msgspec.Struct, omit_defaults=True, gc=False):
    """What the field's abstracts say of one name."""

    name: str = ""
    #: How many abstracts hold it, also inside a longer name.
    papers: int = 0
    #: How often it is an entity of each type.
    types: dict[str, int] = {}
    #: How many papers have it before their title's colon, as the name of what they propose.
    coined: int = 0
    #: For an acronym, how often each long form is given, and how often one too rare to be kept.
    meanings: dict[str, int] = {}
    rare_meanings: int = 0
    #: How many things are said to be a kind of it, and how many it is said to be a kind of.
    kinds: int = 0
    parents: int = 0
    #: The words that go with it, between spaces.
    topic: str = ""
    #: The commoner name of the same thing.
    same: str = ""
    #: The names of other things that it could be taken for.
    apart: tuple[str, ...] = ()
    #: The names of what it is a kind of.
    broader: tuple[str, ...] = ()
    #: Whether it is among the `Prior.sketches`.
    common: bool = False

    @property
    def usual_type(self) -> str:
        return max(self.types, key=self.types.__getitem__, default="")


UNKNOWN = Known()


class Prior(msgspec.Struct, dict=True):
    papers: int
    #: By `cased_key`.
    names: dict[str, Known]
    #: How many abstracts hold each stem.
    stems: dict[str, int]
    #: Under its `sketch`, the key of each term that is often an entity or has a labelled synonym, the commonest first.
    sketches: dict[str, list[str]] = {}

    def known(self, form: str) -> Known:
        """What is known of this name, or failing that of the same letters in the other case."""
        key = cased_key(form)
        return self.names.get(key) or self.names.get(key.swapcase(), UNKNOWN)

    @cached_property
    def sorted_keys(self) -> list[str]:
        return sorted(self.names, key=str.lower)

    @cached_property
    def common_keys(self) -> dict[str, list[str]]:
        """The keys of the common names, by their first letter."""
        keys = defaultdict(list)
        for key, known in self.names.items():
            if known.papers >= _COMMON:
                keys[key[0]].append(key)
        return keys

    def rarity(self, stem: str) -> float:
        """The inverse document frequency."""
        return self._rarities.get(stem) or math.log(self.papers)

    @cached_property
    def _rarities(self) -> dict[str, float]:
        return {stem: math.log(self.papers / count) for stem, count in self.stems.items()}

    def topic(self, text: str) -> str:
        """The stems that tell most about a text, between spaces."""
        weights = {stem: (1 + math.log(count)) * self.rarity(stem) for stem, count in Counter(stems(text)).items()}
        return " ".join(sorted(weights, key=weights.__getitem__, reverse=True)[:_TOPIC_WORDS])


def stems(text: str) -> list[str]:
    """
    >>> stems("Segmenting 3D images")
    ['segment', 'image']
    """
    return [word.removesuffix("s")[:_STEM] for word in _WORD.findall(text.lower())]


@cache
def prior() -> Prior:
    return msgspec.json.decode(gzip.decompress(PRIOR.read_bytes()), type=Prior)
