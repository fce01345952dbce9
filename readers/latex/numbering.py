"""LaTeX's counters, and the labels that name their values."""

import re
from collections import Counter
from string import ascii_lowercase
from typing import NamedTuple

from paperatlas.markup import latex_text

_FORMAT_PART = re.compile(r"\\(arabic|[Aa]lph|[Rr]oman) ?\{(\w+)\}|\\the([a-z]+) ?")
_ROMAN = ((50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))
_LARGEST = 999
_LONGEST_NUMBER = 20


class Target(NamedTuple):
    """What a label points at, such as ("Table", "2")."""

    kind: str
    number: str

    def __str__(self) -> str:
        return f"{self.kind} {self.number}".strip()


class Counters:
    def __init__(self) -> None:
        self._values: Counter[str] = Counter()
        self._parents: dict[str, str] = {}
        #: What `\thetable` and its like are defined as.
        self.formats: dict[str, str] = {}
        self.number_within("subsection", "section")
        self.number_within("subsubsection", "subsection")

    def number_within(self, counter: str, parent: str) -> None:
        self._parents[counter] = parent
        self.formats[counter] = rf"\the{parent}.\arabic{{{counter}}}"

    def number_as_ieee(self) -> None:
        self.formats |= {"section": r"\Roman{section}", "table": r"\Roman{table}"}
        self.formats["subsection"] = r"\thesection-\Alph{subsection}"

    def start_appendix(self) -> None:
        counter = "chapter" if self._values["chapter"] else "section"
        self._values[counter] = 0
        self.formats[counter] = rf"\Alph{{{counter}}}"

    def set(self, counter: str, value: str, relative: bool) -> None:
        if re.fullmatch(r"-?\d{1,3}", value):
            self._values[counter] = int(value) + (self._values[counter] if relative else 0)

    def step(self, counter: str) -> str:
        """Count one more, and give its number as printed."""
        self._values[counter] += 1
        for child, parent in self._parents.items():
            if parent == counter:
                self._values[child] = 0
        return latex_text(self._printed(counter, ()))[:_LONGEST_NUMBER]

    def _printed(self, counter: str, outer: tuple[str, ...]) -> str:
        def part(match: re.Match[str]) -> str:
            if match[3]:
                return self._printed(match[3], (*outer, counter))
            return numeral(match[1], self._values[match[2]])

        if counter not in self.formats or counter in outer:
            return str(self._values[counter])
        return _FORMAT_PART.sub(part, self.formats[counter][: 5 * _LONGEST_NUMBER])


def numeral(style: str, value: int) -> str:
    """A value as `\\arabic`, `\\alph`, `\\Alph`, `\\roman` or `\\Roman` prints it."""
    if style == "arabic" or not 0 < value <= _LARGEST:
        return str(value)
    if style.lower() == "alph":
        text = ascii_lowercase[(value - 1) % len(ascii_lowercase)]
    else:
        text = ""
        for worth, letters in _ROMAN:
            times, value = divmod(value, worth)
            text += letters * times
    return text.upper() if style[0].isupper() else text
