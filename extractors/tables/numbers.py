"""The grammar of a cell that holds numbers. Whether they are results is for the network to say."""

import re
from functools import lru_cache
from typing import NamedTuple

_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,5}(?:\.\d{1,15})?|\d{1,15}(?:[.,]\d{1,15})?|\.\d{1,15})(?:[eE][-+−]?\d{1,2})?"
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
#: Footnote signs, arrows and the like, which stand around a number and change nothing.
_SIGNS = r"[\s*∗⋆★†‡§¶♠♣♦♢◇⋄◦•∘♯#^_↑↓⇑⇓▲▼△▽~∼≈<>≤≥]*"
_UNIT = r"%|[x×](?!\s?\d)|dB|ms|min|[KMGT]i?B|[kKMBGTshm]|°"
_VALUE = re.compile(
    rf"""{_SIGNS}
    (?P<printed>(?P<sign>[-+−–]\ ?)?(?P<number>{_NUMBER})(?:\ ?[×x·]\ ?10\^?(?P<power>[-−]\d{{1,2}}|(?<=\^)\d{{1,2}}))?
    (?:\ ?(?P<unit>{_UNIT})(?![^\W\d_]))?)
    (?:{_SIGNS}[({{\[]?\s?(?:±|\+/?-|∓)\s?(?P<error>{_NUMBER})\ ?(?P<error_unit>%)?\s?[)}}\]]?)?""",
    re.VERBOSE,
)
#: A gain, a deviation, a rank or a citation, in brackets or as a subscript.
_ASIDE = re.compile(
    rf"{_SIGNS}(?:[(\[{{][^A-Za-z()\[\]{{}}]{{1,30}}[)\]}}]|(?<=[_↑↓▲▼])[-+−]?{_NUMBER}%?|(?:\+|(?<=\s)[-−]){_NUMBER}%?|[₀-₉₊₋][₀-₉.]*)"
)
_NEXT_VALUE = re.compile(rf"{_SIGNS}[/|](?:\s*[-–—]+\s*[/|])*")
_LEADING_GAPS = re.compile(r"(?:\s*[-–—]+\s*[/|])*")
_ONLY_SIGNS = re.compile(rf"{_SIGNS}(?:[/|]\s*[-–—]*\s*)*")
_LONGEST_NOTE = 40
_TICKS = frozenset("✓✔√☑●•✅")
_CROSSES = frozenset("✗✘×✕✖○❌")
_DASHES = frozenset("-–—−")


class Value(NamedTuple):
    """One number of a cell. `start` and `end` are offsets into the cell's text; `slot` counts the slashes before it."""

    start: int
    end: int
    value: float
    unit: str
    error: float | None
    slot: int


class Numbers(NamedTuple):
    """A cell's numbers, and the words that follow them, such as "5-shot"."""

    values: tuple[Value, ...]
    note: str
    #: How many places the slashes make, empty ones too: 2 in "- / 71.0".
    slots: int


@lru_cache(maxsize=1 << 14)
def numbers_in(text: str) -> Numbers | None:
    """The numbers of a cell, or None for a cell of words.

    >>> [(v.value, v.error) for v in numbers_in("84.6±0.2 (+1.1) / 83.4†").values]
    [(84.6, 0.2), (83.4, None)]
    >>> numbers_in("5-shot") is None
    True
    """
    values: list[Value] = []
    at = _end_of(_LEADING_GAPS, text, 0)
    while match := _VALUE.match(text, at):
        values.append(_value(match, slot=_slashes(text[: match.start()])))
        at = match.end()
        while aside := _ASIDE.match(text, at):
            at = aside.end()
        separator = _NEXT_VALUE.match(text, at)
        if not separator or not _VALUE.match(text, separator.end()):
            break
        at = separator.end()
    if not values:
        return None
    rest = text[at:]
    if _ONLY_SIGNS.fullmatch(rest):
        return Numbers(tuple(values), "", _slashes(text) + 1 if _slashes(rest) else values[-1].slot + 1)
    # "2 layers" and "3D-CNN" are words. "86.4 (5-shot)" is a number with a note.
    printed = text[values[0].start : values[0].end]
    is_measurement = "." in printed or "%" in printed
    if is_measurement and len(rest) <= _LONGEST_NOTE and not rest[0].isalnum() and rest[0] not in "-.":
        return Numbers(tuple(values), rest.strip(" ()[]{}_^"), values[-1].slot + 1)
    return None


def is_tick(text: str) -> bool:
    return text in _TICKS


def is_mark(text: str) -> bool:
    """Whether a cell holds only a tick or a cross."""
    return text in _TICKS or text in _CROSSES


def is_gap(text: str) -> bool:
    """Whether a cell only says that there is nothing to put in it."""
    return _DASHES.issuperset(text.replace("/", "").replace(" ", "")) or text.upper() in ("N/A", "NA")


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start


def _slashes(text: str) -> int:
    return text.replace("+/-", "").count("/") + text.count("|")


def _value(match: re.Match[str], slot: int) -> Value:
    magnitude = _float(match["number"])
    if match["power"]:
        magnitude *= 10 ** _float(match["power"])
    is_negative = match["sign"] is not None and not match["sign"].startswith("+")
    unit = match["unit"] or match["error_unit"] or ""
    error = _float(match["error"]) if match["error"] else None
    return Value(*match.span("printed"), -magnitude if is_negative else magnitude, unit.replace("x", "×"), error, slot)


def _float(number: str) -> float:
    """A comma parts thousands where it can, and is a decimal comma otherwise."""
    return float(number.replace(",", "" if _THOUSANDS.fullmatch(number) else ".").replace("−", "-"))
