"""Footnotes, and the raised marks that point to them."""

import re
from collections import Counter
from itertools import pairwise

from paperatlas.readers.pdf.layout import Layout
from paperatlas.readers.pdf.page import Line, Page, Word

_MARK = re.compile(r"\d{1,2}|[*∗⋆†‡§¶]+")
_PITCH = 1.7  # ems from one line of the notes to the next, at most


def without_calls(lines: list[Line]) -> list[Line]:
    """A page's lines without the raised numbers with which a footnote there starts.

    A power stays, and so does a number that follows the same word more than once, since it is part of a name.
    """
    marks = {mark.text for line in lines if (mark := _mark(line)) and mark.text.isdecimal()}
    if not marks:
        return lines
    raised = [
        (before, word)
        for line in lines
        for before, word in pairwise(line.words)
        if word.text in marks and word.rise_over(before) > 0 and not _is_base(before)
    ]
    uses = Counter((before.text, word.text) for before, word in raised)
    calls = {word for before, word in raised if uses[before.text, word.text] == 1}
    return [
        line if calls.isdisjoint(line.words) else Line([word for word in line.words if word not in calls], line.page)
        for line in lines
    ]


def _is_base(word: Word) -> bool:
    return word.math or word.text.isdecimal() or (len(word.text) == 1 and word.text.isalpha())


def take_footnotes(page: Page, layout: Layout) -> list[list[Line]]:
    """Take off the page the small type under the running text that starts with a mark or under a short rule."""
    notes: list[list[Line]] = []
    for line in page.lines:
        if not layout.is_small(line) or line.turned or line.pictured:
            continue
        goes_on = bool(notes) and line.follows(notes[-1][-1], _PITCH)
        if _mark(line) or _under_short_rule(line, page, layout):
            if goes_on or (layout.at_margin(line, indent=3) and not _over_prose(line, page, layout)):
                notes.append([line])
        elif goes_on:
            notes[-1].append(line)
    page.remove(line for note in notes for line in note)
    return [[Line(note[0].words[1:], page.number), *note[1:]] if _mark(note[0]) else note for note in notes]


def _mark(line: Line) -> Word | None:
    first = line.words[0]
    is_raised = len(line.words) > 1 and first.rise_over(line.words[1]) > 0
    return first if is_raised and _MARK.fullmatch(first.text) else None


def _under_short_rule(line: Line, page: Page, layout: Layout) -> bool:
    return any(
        0 < line.top - rule.y < line.size and -2 < line.left - rule.left < 3 * line.size
        for rule in page.rules
        if 3 * layout.size < rule.width < 0.6 * layout.width and layout.at_margin(rule)
    )


def _over_prose(line: Line, page: Page, layout: Layout) -> bool:
    return any(other.y > line.y and other.x_overlap(line) > 0 and layout.is_prose(other) for other in page.lines)
