"""The whole names behind the clipped ones of a table's headers: "Acc.", "Wino.", "RG-L", "gsm8k"."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import islice, takewhile

from rapidfuzz.distance import LCSseq

from paperatlas.graph.linking.naming import KIND, Naming
from paperatlas.graph.linking.prior import UNKNOWN, Known, prior
from paperatlas.graph.linking.spelling import is_ordinary_word
from paperatlas.names import name_key, name_words

#: The kinds whose names head columns.
CLIPPED_KINDS = ("Data", "Metric")
#: The share of the field's uses that one completion must have, and the fewest letters that the field completes.
_DOMINANT = 0.75
_LEAST_LETTERS = 3
#: Many a word has been a metric once or twice, whereas a benchmark's name is its own.
_LEAST_USES = {"Data": 1, "Metric": 5}
#: A name of so few letters is not cut any shorter.
_ACRONYM_LETTERS = 4
_INNER_CAPITAL = re.compile(r"(?<=[a-z])[A-Z]")
#: A header is cut at a full stop, or after the first letter of its last part: "Wino.", "ARC-c", "HellaS".
_CUT = re.compile(r"[A-Za-z]\.$|[A-Za-z]{3}-[A-Za-z]$|[a-z]{3}[A-Z]$")
#: What tells the members of a family of metrics apart: ROUGE-L, BLEU4.
_MEMBER = re.compile(r"(?<=[A-Za-z])-?(\d)$|-([A-Z])$")


def spelled_out(header: Naming, in_text: Iterable[Naming]) -> Naming:
    """The naming of the one thing in the paper's running text that a header abbreviates; else the header's own."""
    kind = KIND[header.type]
    if kind not in CLIPPED_KINDS or header.coined or header.short or _is_name(header.name, kind):
        return header
    own = [naming for naming in in_text if KIND[naming.type] == kind]
    fitting = [naming for naming in own if any(_abbreviates(header.name, form) for form in naming.forms)]
    wholes = {name_key(naming.name): naming for naming in fitting or _members(header.name, own)}
    if len(wholes) != 1:
        return header
    (whole,) = wholes.values()
    return whole._replace(others=(*whole.others, *header.forms))


def _members(header: str, in_text: Sequence[Naming]) -> list[Naming]:
    """ROUGE-L, where the header is "R-L" and the text speaks only of ROUGE."""
    if not (member := _MEMBER.search(header)):
        return []
    names = ((f"{naming.name.split()[0]}-{member[1] or member[2]}", naming.type) for naming in in_text)
    return [
        Naming(type, False, name) for name, type in names if prior().known(name).papers and _abbreviates(header, name)
    ]


def _abbreviates(short: str, long: str) -> bool:
    """Whether `short` has the numbers of `long`, the initial of each of its words, and only letters of it, in order."""
    ours, words = name_key(short), name_words(long)
    theirs, initials = "".join(words), "".join(word if word[0].isdigit() else word[0] for word in words)
    if len(theirs) <= max(len(ours), _ACRONYM_LETTERS) or ours[0] != theirs[0] or _numbers(short) != _numbers(long):
        return False
    if not set(_INNER_CAPITAL.findall(short)) <= {*long, *initials.upper()}:
        return False
    return LCSseq.similarity(ours, theirs) == len(ours) and LCSseq.similarity(initials, ours) == len(initials)


def _numbers(name: str) -> list[str]:
    return [word for word in name_words(name) if not word.isalpha()]


def unclipped(form: str, type: str) -> str:
    """The field's name for a metric or benchmark that is cut short or has lost its capitals; any other as it is."""
    kind = KIND[type]
    if kind not in CLIPPED_KINDS:
        return form
    capitals = prior().names.get(form.upper(), UNKNOWN)
    if form.islower() and _uses(capitals, kind) > _uses(prior().names.get(form, UNKNOWN), kind):
        return capitals.name
    may_be_cut = _CUT.search(form) or (kind == "Metric" and not form.isupper() and not is_ordinary_word(form))
    return _completed(form, kind) or form if may_be_cut and not _is_name(form, kind) else form


def _uses(known: Known, kind: str) -> int:
    return sum(count for type, count in known.types.items() if KIND[type] == kind)


def _is_name(form: str, kind: str) -> bool:
    return not form.endswith(".") and bool(_uses(prior().known(form), kind))


def _completed(form: str, kind: str) -> str:
    """The known name of this kind that the form is the start of, cut inside a word, if one is by far the commonest."""
    key, keys = name_key(form), prior().sorted_keys
    if len(key) < _LEAST_LETTERS or not key[-1].isalpha():
        return ""
    following = islice(keys, bisect_left(keys, key, key=str.lower), None)
    begun = map(prior().names.__getitem__, takewhile(lambda other: other.lower().startswith(key), following))
    uses = {known.name: _uses(known, kind) for known in begun if _cuts_last_word(key, known.name)}
    best = max(uses, key=uses.__getitem__, default="")
    return best if best and uses[best] >= max(_LEAST_USES[kind], _DOMINANT * sum(uses.values())) else ""


def _cuts_last_word(key: str, name: str) -> bool:
    whole, last = name_key(name), name_words(name)[-1]
    return last.isalpha() and len(whole) - len(last) < len(key) < len(whole) - 1
