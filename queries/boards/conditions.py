"""The conditions of a test, such as its split, shots and resolution: how they are spelled, and where they stand."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from paperatlas.names import name_words

_COUNTS = {"zero": "0", "one": "1", "single": "1", "two": "2", "three": "3", "four": "4", "five": "5", "ten": "10"}
_SPLITS = {"dev": "validation", "development": "validation", "val": "validation", "valid": "validation"}
_SPLITS |= {"testing": "test", "training": "train", "standard": "std"}
_SET = r"[- ]?(?:set|split|data)s?\b"
#: The conditions that have a grammar, by kind.
_PATTERNS = {
    "split": r"test[- ]?(?:dev|std|standard)\b|"
    r"(?:test(?:ing)?|dev(?:elopment)?|val(?:id(?:ation)?)?)(?:(?=-?sets?\b)|\b(?!-\w)\.?)",
    "shots": rf"(?:\d+|few|{'|'.join(_COUNTS)})[- ]?shots?\b",
    "ways": r"(?:\d+|five|ten)[- ]?way\b",
    "resolution": r"\d{2,4} ?[x×] ?\d{2,4}(?!\d)|\d{2,4}(?:²|\^2\b| ?px\b)|"
    r"(?:(?<=resolution )\d{2,4}|(?<= @)(?:64|128|256|512|1024))\b(?! ?[x×])|\d{2,4}(?=[- ]resolution)",
    "samples": r"best[- ](?:[a-z]+ )?(?:of|from|among|out of)[- ]\d+\b(?!\.\d| ?%)",
    "probe": r"linear[- ](?:prob(?:e|ing)|eval(?:uation)?|classification)\b",
}
_GRAMMAR = re.compile(
    r"(?<![^\W\d_])(?<![\d.])(?:"
    + "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items())
    + f")(?P<set>{_SET})?",
    re.IGNORECASE,
)
#: Words that stand beside a condition and add nothing to it. "Overall" or "Avg." is the whole benchmark.
_FILLERS = frozenset(
    name_words("set split setting resolution at the on of overall all total full avg ave average mean")
)
_SAME = {"finetuned": "finetuning", "finetune": "finetuning", "ft": "finetuning", "chainthought": "cot"}
#: The kinds that every test of a benchmark has, if any has, whether or not its paper says so.
USUAL_KINDS = ("split", "shots", "resolution")
_ORDER = [*_PATTERNS, "other"]


class Condition(NamedTuple):
    """Two conditions with one `key` are the same. `text` is how a board prints it."""

    kind: str
    key: str
    text: str


class Stated(NamedTuple):
    """A condition and where it stands. `is_plain` is false for a word such as "test" that may mean something else."""

    start: int
    end: int
    condition: Condition
    is_plain: bool


def stated_in(text: str) -> Iterator[Stated]:
    """The splits, shots, resolutions, numbers of tries and probes that a text names.

    >>> [found.condition.text for found in stated_in("zero-shot on the dev set at 256x256")]
    ['0-shot', 'validation', '256×256']
    """
    for match in _GRAMMAR.finditer(text):
        kind = next(kind for kind in _PATTERNS if match[kind])
        spelled = _spelled(kind, match[kind].lower())
        is_plain = kind != "split" or bool(match["set"]) or "-" in spelled
        yield Stated(match.start(), match.end(), Condition(kind, spelled, spelled), is_plain)


def _spelled(kind: str, text: str) -> str:
    if kind == "resolution":
        sides = re.findall(r"\d{2,4}", text)
        return f"{sides[0]}×{sides[-1]}"
    if kind == "samples":
        return f"best of {re.findall(r'[0-9]+', text)[0]}"
    if kind == "probe":
        return "linear probe"
    if kind == "split":
        words = re.findall(r"^test(?:ing)?|[a-z]+", text)
        return _SPLITS.get(words[0], words[0]) if len(words) == 1 else f"test-{words[1].replace('standard', 'std')}"
    noun = kind.removesuffix("s")
    count = text.partition(noun)[0].rstrip("- ")
    return f"{_COUNTS.get(count, count)}-{noun}"


def taken_from(name: str) -> tuple[str, list[Condition]]:
    """A name without the conditions that stand in it, and those.

    >>> rest, conditions = taken_from("BirdSet (64x64) val")
    >>> rest, [condition.text for condition in conditions]
    ('BirdSet', ['64×64', 'validation'])
    """
    found = list(stated_in(name))
    for stated in reversed(found):
        name = f"{name[: stated.start]} {name[stated.end :]}"
    rest = " ".join(re.sub(r"\([\s,]*\)", " ", name).split()).strip(" -_,:@") if found else name
    return rest, [stated.condition for stated in found]


def conditions_of(setting: str) -> list[Condition]:
    """What a setting says, as a table prints it. Whatever has no grammar is compared by its words."""
    rest, conditions = taken_from(setting)
    key = "".join(_SAME.get(word, word) for word in name_words(rest) if word not in _FILLERS)
    return [*conditions, Condition("other", _SAME.get(key, key), rest)] if key else conditions


def in_order(conditions: Iterable[Condition]) -> tuple[Condition, ...]:
    """Each once, by kind."""
    distinct = {condition.key: condition for condition in conditions}
    return tuple(sorted(distinct.values(), key=lambda condition: (_ORDER.index(condition.kind), condition.key)))


def worded(conditions: Iterable[Condition]) -> str | None:
    return ", ".join(condition.text for condition in conditions) or None
