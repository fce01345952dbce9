"""Names whose kind is known from elsewhere: from the paper's own text, and from the papers that trained the network."""

import gzip
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

#: For a name's key, how many papers use it as each of `LEXICON_KINDS`.
Lexicon = Mapping[str, Sequence[int]]

LEXICON_KINDS = ("method", "data", "task", "metric", "split", "protocol", "model", "variant", "not")
KIND_OF_TYPE = {"Method": "method", "Benchmark": "data", "Dataset": "data", "Task": "task", "Metric": "metric"}
FILE = "lexicon.json.gz"
_LONGEST_NAME = 9


def key_of(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def usual_kind(name: str, lexicon: Lexicon) -> str | None:
    """What most papers use a name as, if more than one does."""
    counts = list(lexicon.get(key_of(name), [0]))
    return LEXICON_KINDS[counts.index(max(counts))] if max(counts) > 1 else None


def longest_matches(words: Sequence[str], lexicon: Lexicon) -> Iterator[tuple[int, int, Sequence[int]]]:
    """The first word, the last word and the counts of each known name, taken from left to right."""
    keys = list(map(key_of, words))
    first = 0
    while first < len(keys):
        ends = range(min(len(keys), first + _LONGEST_NAME), first, -1) if keys[first] else ()
        end = next((end for end in ends if keys[end - 1] and "".join(keys[first:end]) in lexicon), None)
        if end:
            yield first, end - 1, lexicon["".join(keys[first:end])]
        first = end or first + 1


@cache
def load_lexicon(folder: Path) -> Lexicon:
    lexicon: Lexicon = json.loads(gzip.decompress((folder / FILE).read_bytes()))
    return lexicon
