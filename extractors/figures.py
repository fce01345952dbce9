"""Read the numbers of a text. Which of them are results is for the network to say."""

import re
from typing import NamedTuple

_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,5}(?:\.\d{1,15})?|\d{1,15}(?:\.\d{1,15})?|\.\d{1,15})(?:e[-−]\d{1,2})?(?!\d)"
_SIGN = r"(?: ?[%×]| ?[xX](?![^\W\d_])|-fold)"
_FIGURE = re.compile(
    rf"(?=[\d.])(?<![^\W_])(?<![^\W\d_][-@_])(?<![\d.]\.)(?<!\^)(?P<low>{_NUMBER})"
    rf"(?:{_SIGN}?(?: ?(?:--?|[–—~]) ?|(?P<to> to ))\+?(?P<high>{_NUMBER}))?(?P<sign>{_SIGN})?"
    rf"|(?<= [x×])(?P<times>{_NUMBER})"
)
_FROM = re.compile(r"\b[Ff]rom\b")
_MINUS = re.compile(r"(?:^|[ (=])[-−]$")
_UNITS = {
    "points": r"(?:absolute |percentage[ -]|percent )?(?:points?|pts?)|p\.?p\.?|%? ?p(?=[ ,.])",
    "%": r"per ?cent",
    "×": r"times|fold",
    "orders of magnitude": r"orders? of magnitude",
    "dB": r"dB",
    "FPS": r"FPS|fps|frames per second",
    "Hz": r"Hz",
    "ms": r"ms|milliseconds?",
    "s": r"s|secs?|seconds?",
    "min": r"mins?|minutes?",
    "h": r"h|hours?",
    "tokens/s": r"tok(?:ens?)?(?:/s(?:ec)?| per second)",
    "°": r"°|degrees?",
    **{unit: unit for unit in ("mm", "cm", "km", "m", "KB", "MB", "GB", "K", "M", "B")},
}
_UNIT = re.compile(r"[ -]?(?:" + "|".join(f"({pattern})" for pattern in _UNITS.values()) + r")(?![^\W_])")
_LIST_TAIL = re.compile(rf"(?:(?:,| ?/|,? and|,? or| to| vs\.?) ?[+-]?{_NUMBER}){{1,8}}({_SIGN})?")


class Figure(NamedTuple):
    """A number or a range as printed. A range's `value` is its first end."""

    start: int
    end: int
    value: float
    unit: str


def figures(text: str, start: int = 0, end: int | None = None) -> list[Figure]:
    """The figures of a stretch of text. Digits inside a name (GPT-4, Pass@1) are none.

    >>> [(f.value, f.unit) for f in figures("GPT-4 gains 3.1 and 2 points, from 40% to 42.4%, 2-3x faster")]
    [(3.1, 'points'), (2.0, 'points'), (40.0, '%'), (42.4, '%'), (2.0, '×')]
    """
    end = len(text) if end is None else end
    found = []
    while match := _FIGURE.search(text, start, end):
        first, start = match.span()
        value = _value(match["low"] or match["times"])
        if match["to"] and (_value(match["high"]) < value or _FROM.search(text, max(0, first - 30), first)):
            start = match.start("to")  # "from A to B" is two figures, "by A to B" one range
        if _MINUS.search(text[max(0, first - 2) : first]):
            first, value = first - 1, -value
        found.append(Figure(first, start, value, "×" if match["times"] else _unit(text, first, start)))
    return found


def _value(number: str) -> float:
    return float(number.replace(",", "").replace("−", "-"))


def _unit(text: str, start: int, end: int) -> str:
    """The unit that is printed with a figure, or with the last figure of the list that it stands in."""
    printed = text[start:end]
    if printed[-1].isdigit() and "%" not in printed and (tail := _LIST_TAIL.match(text, end)):
        printed, end = tail[0], tail.end()
    word = _UNIT.match(text, end)
    unit = list(_UNITS)[word.lastindex - 1] if word and word.lastindex else ""
    if "%" in printed:
        return unit if unit == "points" else "%"
    return unit if printed[-1].isdigit() else "×"
