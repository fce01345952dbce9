"""Other ways to write a name: its numbers in one style, its abbreviations written out, the field's word for it."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from paperatlas.graph.linking.naming import KIND, STYLED, cased_key, kindred, style_of
from paperatlas.graph.linking.prior import UNKNOWN, Known, prior, stems
from paperatlas.graph.linking.scoring import model
from paperatlas.names import name_key, name_words

#: The share of the field's uses from which one reading of an abbreviation is taken with no context.
_DOMINANT = 0.75
_LEAST_DEFINITIONS = 3
_FEW_LETTERS = 4
#: An ordinary word stands in so many of the field's abstracts.
_ORDINARY = 200
#: In letters. One slip leaves a term and a word of this length recognisable.
_LONG_TERM = 12
_LONG_WORD = 7

_NOTATIONS = [
    (re.compile(r"(?<=[A-Z]{3})[ -]?['’]?(?=2\d$)"), " 20"),  # AIME'24
    (re.compile(r"(?:[ -][vV]|(?<=[a-z])V|(?<=\w\w)v)(?=\d)"), " "),  # MobileNetV2
    (re.compile(r"(?<=\d)\.0\b"), ""),  # AlpacaEval 2.0
    (re.compile(r"(?<!\d)(\d{2,4}) ?[x×*] ?\1$"), r"\1"),  # ImageNet 256×256
    (re.compile(r"[ -]?Plus$"), "+"),
    (re.compile(r"(?: |(?<=[a-z]{4}))\([A-Z][A-Za-z\d]?[A-Z]{1,5}s?\)(?=[ -])"), ""),  # key-value (KV) cache
]
_SORT_OF_DATA = re.compile(r" (?:data ?set|benchmark|corpus)s?$")
_ACRONYM = re.compile(r"(?<![A-Z])(?:[A-Z][a-z]?[A-Z]{1,5}|[A-Z]2[A-Z])s?(?![a-z])")
_ENDINGS = re.compile("ation|ion|ing|ed|er|al|ic|ly|e|s|y")
_SUFFIXES = re.compile(r"(?<=\w{4})(?:iz|at|ion|ing|ed|er|or|al|ic|ly|it|iv|ness|ment|abi?l|[ae]n[ct]|ian|e|s|y)+$")
_DOUBLED = re.compile(r"(\w)\1$")
_JOINING_WORDS = frozenset({"a", "an", "the", "of", "for", "in", "on", "by", "via", "with", "from", "and", "based"})


@lru_cache(maxsize=1 << 16)
def usual_name(form: str, type: str = "") -> str:
    """The name under which the field knows this form, or else the form, with its numbers in the usual notation.

    A few letters may name things of several types: the model R1 is DeepSeek-R1, and the metric R1 is not.
    """
    if type and len(name_key(form)) <= _FEW_LETTERS and _is_foreign(type, prior().known(form)):
        return form
    if KIND.get(type) == "Data" and style_of(name := _SORT_OF_DATA.sub("", form)) == STYLED:
        form = name
    if same := _synonym(form):
        return same
    for pattern, replacement in _NOTATIONS:
        form = pattern.sub(replacement, form)
    if not prior().known(form).papers and (right := _without_slip(form)):
        form = right
    return _synonym(form if prior().known(form).papers else written_out(form)) or form


def _without_slip(form: str) -> str:
    """The common term from which this one differs by one letter inside a long word: "pose estiamtion"."""
    key, words = name_key(form), name_words(form)
    if len(key) < _LONG_TERM or style_of(form) == STYLED:
        return ""
    for other, _, _ in process.extract(key, prior().common_keys[key[0]], scorer=OSA.distance, score_cutoff=1):
        right = prior().names[other].name
        changed = set(words) ^ set(name_words(right))
        if len(changed) == 2 and len({(word[:2], word[-1]) for word in changed}) == 1:
            both_words = len(prior().stems.keys() & stems(" ".join(changed))) == len(changed)
            return right if min(map(len, changed)) >= _LONG_WORD and not both_words else ""
    return ""


def _is_foreign(type: str, known: Known) -> bool:
    return bool(known.types) and not any(kindred(type, usual) for usual in known.types)


def _synonym(form: str) -> str:
    """The benchmark PROBE is not probing, though a probe is. But MSCOCO is what MS-COCO is."""
    known = prior().known(form)
    if not cased_key(form).isupper():
        return known.same
    hyphenated = prior().names.get(name_key(form), UNKNOWN)
    return next((one.same for one in (known, hyphenated) if one.same and style_of(one.name) == STYLED), "")


@lru_cache(maxsize=1 << 16)
def written_out(name: str) -> str:
    """A name with the acronyms in it written out, where the field agrees on what they stand for.

    Hyphens and spaces make no difference, and for a name that the field knows, neither does letter case.
    """
    name = prior().known(name).name or name
    if _ACRONYM.fullmatch(name):
        return name
    return _ACRONYM.sub(lambda match: f" {long} " if (long := dominant_meaning(match[0])) else match[0], name).strip()


@lru_cache(maxsize=1 << 16)
def dominant_meaning(acronym: str) -> str:
    """Its commonest long form, if that and its synonyms make up most of the acronym's definitions."""
    known = prior().known(acronym)
    if not known.meanings or style_of(acronym) != STYLED:
        return ""
    heads = {long: cased_key(prior().known(long).same or long) for long in known.meanings}
    long = next(iter(known.meanings))
    count = sum(times for other, times in known.meanings.items() if heads[other] == heads[long])
    total = sum(known.meanings.values()) + known.rare_meanings
    return long if count >= max(_LEAST_DEFINITIONS, _DOMINANT * total) else ""


def is_ordinary_word(form: str) -> bool:
    """Whether it is one word that many abstracts use, with at most a capital at its start."""
    return (
        form.isalpha() and style_of(form) != STYLED and any(prior().stems.get(s, 0) >= _ORDINARY for s in stems(form))
    )


def block_of(name: str) -> str:
    """A rough sketch of a name, which the names that may be one thing share. Only those are compared.

    It is the key's letters in sorted order, without light words and word endings. Being made from the key, it does not
    depend on where the words are parted.
    """
    key = name_key(written_out(name))
    return "".join(sorted(_ENDINGS.sub("", _light_words().sub("", key)))) or key


def sketch(words: Iterable[str]) -> str:
    """The stems of a name's words in sorted order, without the joining words.

    >>> sketch(name_words("planners of robotic motion"))
    'motion plan robot'
    """
    return " ".join(sorted(stem_of(word) for word in words if word not in _JOINING_WORDS))


@lru_cache(maxsize=1 << 16)
def stem_of(word: str) -> str:
    return _DOUBLED.sub(r"\1", _SUFFIXES.sub("", word))


@cache
def _light_words() -> re.Pattern[str]:
    return re.compile("|".join(sorted(model().light_words, key=len, reverse=True)))
