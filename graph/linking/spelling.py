"""Other ways to write a name: its numbers in one style, its abbreviations written out, the field's word for it."""

import re
from bisect import bisect_left
from functools import cache, lru_cache
from itertools import islice, takewhile

from paperatlas.graph.linking.naming import KIND, STYLED, cased_key, style_of
from paperatlas.graph.linking.prior import UNKNOWN, Known, prior
from paperatlas.graph.linking.scoring import model
from paperatlas.names import name_key, name_words

#: The share of the field's uses from which one reading of an abbreviation is taken with no context.
_DOMINANT = 0.75
_LEAST_DEFINITIONS = 3

_NOTATIONS = [
    (re.compile(r"(?<=[A-Z]{3})[ -]?['’]?(?=2\d$)"), " 20"),  # AIME'24
    (re.compile(r"(?:[ -][vV]|(?<=[a-z])V|(?<=\w\w)v)(?=\d)"), " "),  # MobileNetV2
    (re.compile(r"(?<=\d)\.0\b"), ""),  # AlpacaEval 2.0
    (re.compile(r"(?<!\d)(\d{2,4}) ?[x×*] ?\1$"), r"\1"),  # ImageNet 256×256
    (re.compile(r"[ -]?Plus$"), "+"),
    (re.compile(r" \([A-Z][A-Za-z]?[A-Z]{1,5}s?\)(?= )"), ""),  # key-value (KV) cache
]
#: A table's header is cut at a full stop, or after the first letter of its last part: "Wino.", "ARC-c", "HellaS".
_CLIPPED = re.compile(r"[A-Za-z]\.$|[A-Za-z]{3}-[A-Za-z]$|[a-z]{3}[A-Z]$")
_ACRONYM = re.compile(r"(?<![A-Z])(?:[A-Z][a-z]?[A-Z]{1,5}|[A-Z]2[A-Z])s?(?![a-z])")
_ENDINGS = re.compile("ation|ion|ing|ed|er|al|ic|ly|e|s|y")


@lru_cache(maxsize=1 << 16)
def usual_name(form: str) -> str:
    """The name under which the field knows this form, or else the form, with its numbers in the usual notation."""
    if same := _synonym(form):
        return same
    for pattern, replacement in _NOTATIONS:
        form = pattern.sub(replacement, form)
    return _synonym(form) or _synonym(written_out(form)) or form


def _synonym(form: str) -> str:
    """The benchmark PROBE is not probing, though a probe is. But MSCOCO is what MS-COCO is."""
    known = prior().known(form)
    if not cased_key(form).isupper():
        return known.same
    hyphenated = prior().names.get(name_key(form), UNKNOWN)
    return next((one.same for one in (known, hyphenated) if one.same and style_of(one.name) == STYLED), "")


def unclipped(form: str, type: str) -> str:
    """The whole name of a metric or benchmark that is cut short, as in a table's header; any other as it is."""
    may_be_cut = type == "Metric" or (KIND[type] == "Data" and _CLIPPED.search(form))
    if may_be_cut and not _is_name(form, KIND[type]) and (whole := _completed(form, KIND[type])):
        return whole.name
    return form


def _is_name(form: str, kind: str) -> bool:
    return not form.endswith(".") and kind in map(KIND.get, prior().known(form).types)


def _completed(form: str, kind: str) -> Known | None:
    """The known name of this kind that the form is the start of, cut inside a word, if one is by far the commonest."""
    key, keys = name_key(form), prior().sorted_keys
    if len(key) < 3 or not key[-1].isalpha():
        return None
    following = islice(keys, bisect_left(keys, key, key=str.lower), None)
    fitting = [
        known
        for known in map(prior().names.__getitem__, takewhile(lambda other: other.lower().startswith(key), following))
        if kind in map(KIND.get, known.types) and _cuts_last_word(key, known.name)
    ]
    best = max(fitting, key=lambda known: known.papers, default=UNKNOWN)
    return best if fitting and best.papers >= _DOMINANT * sum(known.papers for known in fitting) else None


def _cuts_last_word(key: str, name: str) -> bool:
    whole, last = name_key(name), name_words(name)[-1]
    return last.isalpha() and len(whole) - len(last) < len(key) < len(whole) - 1


@lru_cache(maxsize=1 << 16)
def written_out(name: str) -> str:
    """A name with the acronyms in it written out, where the field agrees on what they stand for.

    Hyphens and spaces make no difference, and for a name that the field knows, neither does letter case.
    """
    name = prior().known(name).name or name
    if _ACRONYM.fullmatch(name):
        return name
    return _ACRONYM.sub(lambda match: f" {long} " if (long := dominant_meaning(match[0])) else match[0], name).strip()


def dominant_meaning(acronym: str) -> str:
    known = prior().known(acronym)
    if not known.meanings or style_of(acronym) != STYLED:
        return ""
    long, count = next(iter(known.meanings.items()))
    total = sum(known.meanings.values()) + known.rare_meanings
    return long if count >= max(_LEAST_DEFINITIONS, _DOMINANT * total) else ""


def block_of(name: str) -> str:
    """A rough sketch of a name, which the names that may be one thing share. Only those are compared.

    It is the key's letters in sorted order, without light words and word endings. Being made from the key, it does not
    depend on where the words are parted.
    """
    key = name_key(written_out(name))
    return "".join(sorted(_ENDINGS.sub("", _light_words().sub("", key)))) or key


@cache
def _light_words() -> re.Pattern[str]:
    return re.compile("|".join(sorted(model().light_words, key=len, reverse=True)))
