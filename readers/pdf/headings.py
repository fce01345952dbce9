"""Which lines are headings, and how they nest."""

import re
from dataclasses import dataclass

from paperatlas.readers.pdf.flow import Run
from paperatlas.readers.pdf.layout import Layout
from paperatlas.readers.pdf.page import Line, share

_NUMBERED = re.compile(
    r"(?P<appendix>(?:Appendix|APPENDIX) )?(?P<number>(?:\d{1,2}|[IVX]{2,4}|[A-Z])(?:\.\d{1,2}){0,3})(?P<mark>[.:)]?) "
    r"(?P<title>.+)"
)
_REFERENCES = r"(?:bibliographic(?:al)? )?references?(?: and notes| cited)?|bibliography|(?:works|literature) cited"
REFERENCES = re.compile(rf"(?:[\dIVX]+\.? )?(?:{_REFERENCES}):?", re.I)
# Sections that papers leave without a number, whatever they do with the others.
_STANDARD = re.compile(
    rf"(?:{_REFERENCES}|introduction|acknowledge?ments?|appendix(?: [A-Z])?|appendices|supplementary materials?):?",
    re.I,
)
_PLAIN_SUBSECTION = re.compile(r"(?:\d{1,2}|[A-Z])(?:\.\d{1,2})+\.? [A-Z][a-z].{2,70}[^.,:\d]")
_OPENING = re.compile(r"[1I]\.? |introduction", re.I)
_ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV"]
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){4}")
_MOST_LINES = 3
_MOST_SKIPPED = 2  # numbers, where a heading was not recognised


@dataclass(frozen=True)
class Heading:
    lines: list[Line]
    #: 1 for a section, 2 for a subsection.
    level: int

    @property
    def opens_paper(self) -> bool:
        return bool(_OPENING.match(self.lines[0].text))


class Outline:
    """Follows the numbering through a paper, which tells a heading from a list's item or a line in bold."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._number: tuple[int, ...] = ()
        self._lettered = False  # whether the appendices have begun
        self._roman = False
        self._sizes: dict[int, float] = {}  # the type of each level

    def heading_at(self, lines: list[Line], run: Run) -> Heading | None:
        """The heading that these lines, which are the rest of a run, begin with."""
        first = lines[0]
        is_plain_subsection = len(run.lines) == 1 and bool(_PLAIN_SUBSECTION.fullmatch(first.text))
        if not (self._stands_out(first) or is_plain_subsection):
            return None
        if _CONTENTS_ENTRY.search(first.text) or first.wide_gaps > 1:
            return None
        taken = [first]
        for line in lines[1:]:
            if _style(line) != _style(first) or _NUMBERED.fullmatch(line.text) or _STANDARD.fullmatch(taken[0].text):
                break
            taken.append(line)
        if len(taken) > _MOST_LINES or (first.wide_gaps and first.words[-1].text.isdecimal()):
            return None
        level = self._numbered_level(first) or (self._plain_level(taken) if first is run.lines[0] else None)
        if level:
            self._sizes.setdefault(level, _largest(first))
        return Heading(taken, level) if level else None

    def _stands_out(self, line: Line) -> bool:
        size = _largest(line) / self._layout.size
        if REFERENCES.fullmatch(line.text):
            return size > 0.85 or any(_style(line))  # it may be as small as its entries
        is_marked = any(_style(line)) or size > 1.08
        return is_marked and size > 0.85 and sum(map(str.isalpha, line.text)) > 2

    def _numbered_level(self, line: Line) -> int | None:
        match = _NUMBERED.fullmatch(line.text)
        if not match or match["mark"] == ")" or (match["title"].islower() and not line.bold):
            return None
        first, *rest = match["number"].split(".")
        if first in _ROMAN and not rest and not match["appendix"] and self._is_next_roman(first, line):
            self._roman, self._number = True, (_ROMAN.index(first) + 1,)
            return 1
        if len(first) > 1 and first.isalpha():
            return None
        if self._roman and first.isalpha() and not rest and not match["appendix"]:
            return 2
        lettered = first.isalpha()
        if lettered and not rest and match["title"][0].islower():
            return None
        number = (ord(first) - ord("A") + 1 if lettered else int(first), *map(int, rest))
        if not rest and not self._fits_a_section(line):
            return None
        is_restart = lettered != self._lettered and number[0] <= _MOST_SKIPPED and bool(self._number)
        is_next = lettered == self._lettered and _comes_next(self._number, number)
        is_like_others = abs(_largest(line) - self._sizes.get(len(number), 0)) < 0.2 and (line.bold or bool(rest))
        if not is_restart and not is_next and not (is_like_others and (rest or self._is_large(line))):
            return None
        self._number, self._lettered = number, lettered
        return len(number)

    def _is_next_roman(self, numeral: str, line: Line) -> bool:
        last = self._number[0] if self._number else 0
        is_next = 0 < _ROMAN.index(numeral) + 1 - last <= _MOST_SKIPPED
        return is_next and (self._roman or not self._number) and (line.text.isupper() or line.bold)

    def _fits_a_section(self, line: Line) -> bool:
        if REFERENCES.fullmatch(line.text):
            return True
        if 1 in self._sizes:
            return _largest(line) > self._sizes[1] - 0.6
        return line.bold or line.text.isupper() or self._is_large(line)

    def _is_large(self, line: Line) -> bool:
        return _largest(line) > 1.06 * self._layout.size

    def _plain_level(self, lines: list[Line]) -> int | None:
        """The level of a heading with no number."""
        first, last = lines[0], lines[-1]
        if _STANDARD.fullmatch(first.text):
            return 1
        if (
            not first.text[0].isupper()
            or last.text.endswith((".", ",", ":", ";"))
            or first.wide_gaps
            or not first.is_wordy
        ):
            return None
        is_marked = first.bold or first.text.isupper() or not self._number
        if is_marked and self._is_large(first) and _largest(first) > self._sizes.get(1, 0) - 0.3:
            return 1
        is_plain_subsection = first.bold and self._layout.at_margin(first) and not self._number
        return 2 if is_plain_subsection and (self._is_large(first) or last.width < 0.8 * self._layout.width) else None


def _comes_next(last: tuple[int, ...], number: tuple[int, ...]) -> bool:
    for depth, value in enumerate(number):
        before = last[depth] if depth < len(last) else 0
        if value != before:
            return 0 < value - before <= _MOST_SKIPPED and all(later <= _MOST_SKIPPED for later in number[depth + 1 :])
    return False


def _largest(line: Line) -> float:
    """Small capitals are smaller than their type."""
    return max((word.size for word in line.words if not word.math), default=line.size)


def _style(line: Line) -> tuple[bool, bool, bool]:
    """Whether the line is bold, in capitals or in italics."""
    capitals = sum(map(str.isupper, line.text)) > 4 * sum(map(str.islower, line.text))
    italic = share((word for word in line.words if word.italic), line.words) > 0.7
    return line.bold, capitals and not line.bold, italic and not line.bold
