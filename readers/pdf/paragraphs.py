"""Runs of lines become headings and paragraphs. Formulas and the stray text of figures are left out."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from paperatlas.readers.pdf.flow import Run
from paperatlas.readers.pdf.headings import Heading, Outline
from paperatlas.readers.pdf.layout import Layout
from paperatlas.readers.pdf.page import Line, share

_CLOSED = re.compile(r"[.?!:][\"'”’)\]]*$")
_ABBREVIATION = re.compile(r"\b(?:et al|e\.g|i\.e|vs|cf|Figs?|Eqs?|Sec|Tab)\.$")
_ITEM = re.compile(r"[•◦▪●∙] ?")
_EQUATION_NUMBER = re.compile(r"\([A-Z]?\.?\d+(?:\.\d+)?[a-z]?\)")
_WORD = re.compile(r"(?<!\S)[a-z]{2,}(?!\S)")
_MOST_BETWEEN = 6  # paragraphs
_RUN_IN_GAP = 0.8  # ems after a heading that starts a paragraph's first line


@dataclass(frozen=True)
class Stretch:
    """A heading, and all the runs from it to the next."""

    heading: Heading | None
    runs: list[Run]


def stretches_of(runs: Iterable[Run], layout: Layout) -> list[Stretch]:
    outline = Outline(layout)
    stretches = [Stretch(None, [])]
    for run in runs:
        lines = run.lines
        while lines and (heading := outline.heading_at(lines, run)):
            stretches.append(Stretch(heading, []))
            lines = lines[len(heading.lines) :]
        if lines:
            stretches[-1].runs.append(replace(run, lines=lines))
    return stretches


def paragraphs_of(runs: Iterable[Run], layout: Layout) -> list[list[Line]]:
    """A paragraph goes on after a formula, a float, or the end of a column."""
    paragraphs: list[list[Line]] = []
    open_paragraph: list[Line] = []  # the last one in the type of the running text
    for run in runs:
        for at, lines in enumerate(_split(_text_lines(run, layout), layout)):
            in_body_type = layout.in_body_type(lines[0])
            before = open_paragraph if in_body_type or not paragraphs else paragraphs[-1]
            if not at and before and _is_closed(before[-1]) and lines[0].text[0].islower():
                before = _interrupted(paragraphs, lines[0], layout) or before
            if not at and before and _goes_on(before[-1], lines[0], layout):
                before += lines
            else:
                before = [_opening(lines[0]), *lines[1:]]
                paragraphs.append(before)
            if in_body_type:
                open_paragraph = before
    return paragraphs


def _interrupted(paragraphs: list[list[Line]], line: Line, layout: Layout) -> list[Line] | None:
    """The paragraph that broke off in mid-sentence in the column before, where a figure's text has come between."""
    for paragraph in reversed(paragraphs[-_MOST_BETWEEN:]):
        last = paragraph[-1]
        is_before = last.page == line.page - 1 or (last.page == line.page and last.right < line.left)
        if is_before and layout.is_prose(last) and not _is_closed(last):
            return paragraph
    return None


def _text_lines(run: Run, layout: Layout) -> list[Line]:
    """The run without its formulas, or nothing if it is no running text."""
    is_body = layout.in_body_type(run.lines[0])
    ends = {line for before, line in pairwise(run.lines) if _finishes(before, line, layout)}
    lines = [line for line in run.lines if line in ends or not _is_formula(line, run, layout)]
    if is_body:
        is_text = any(layout.at_margin(line, indent=4) or _is_long(line, layout) for line in lines)
    else:
        is_text = run.lines[0].size > 0.7 * layout.size and sum(_is_long(line, layout) for line in lines) > 1
    return lines if is_text else []


def _finishes(before: Line, line: Line, layout: Layout) -> bool:
    """Whether a line, though it may be all numbers or symbols, goes on with the sentence above it."""
    is_aligned = abs(line.left - before.left) < 2 * line.size
    return is_aligned and not line.wide_gaps and not _is_closed(before) and _is_long(before, layout)


def _is_long(line: Line, layout: Layout) -> bool:
    return len(line.words) > 4 and line.width > 0.3 * layout.width and line.is_wordy and not line.wide_gaps


def _is_formula(line: Line, run: Run, layout: Layout) -> bool:
    if line.wide_gaps and _EQUATION_NUMBER.fullmatch(line.words[-1].text):
        return True
    if len(_WORD.findall(line.text)) < 2 and "=" in line.text and line.width < 0.85 * layout.width:
        return len(run.lines) == 1 or not layout.at_margin(line)
    is_flush = layout.at_margin(line) or (
        len(run.lines) > 2 and line.left < run.left + 1 and run.width > line.width / 2
    )
    if is_flush and line.wide_gaps < 2:
        return False
    if not line.is_wordy:
        return line.wide_gaps > 0 or line.width < 0.85 * layout.width or len(run.lines) == 1
    has_math = "=" in line.text or share((word for word in line.words if word.math), line.words) > 0.25
    return has_math and len(run.lines) == 1 and not layout.at_margin(line, indent=2)


def _is_closed(line: Line) -> bool:
    return bool(_CLOSED.search(line.text[-8:])) and not _ABBREVIATION.search(line.text[-8:])


def _split(lines: list[Line], layout: Layout) -> Iterator[list[Line]]:
    """Cut a run where a line is indented, follows a short one, or is an item of a list."""
    right = max((line.right for line in lines), default=0)
    start = 0
    for at in range(1, len(lines)):
        before, line = lines[at - 1], lines[at]
        is_indented = 0.6 * line.size < line.left - before.left and not (at - 1 == start and _hangs(before, line))
        room = right - before.right - line.words[0].width
        is_after_short = room > line.size and before.width < layout.width - line.size
        is_run_in = line.words[0].bold and not before.words[-1].bold
        if _ITEM.match(line.text) or (_is_closed(before) and (is_indented or is_after_short or is_run_in)):
            yield lines[start:at]
            start = at
    if lines:
        yield lines[start:]


def _hangs(first: Line, second: Line) -> bool:
    """Whether the second line is indented to the text after a list's marker."""
    return len(first.words) > 1 and abs(first.words[1].left - second.left) < 1


def _goes_on(last: Line, line: Line, layout: Layout) -> bool:
    if _ITEM.match(line.text) or abs(last.size - line.size) > 0.06 * last.size:
        return False
    if line.words[0].bold and not last.words[-1].bold and not line.text[0].islower():
        return False
    is_full = last.width > 0.85 * layout.width
    if not _is_closed(last):
        return is_full or not line.text[0].isupper() or line.words[0].math or last.text.endswith((",", "-"))
    if last.text.endswith(":"):
        return line.text[0].islower()
    is_new_column = line.page > last.page or line.top < last.top
    return is_new_column and last.width > layout.width - last.size and layout.at_margin(line)


def _opening(line: Line) -> Line:
    """A paragraph's first line without its bullet, and with a full stop after a heading that runs into it."""
    words = list(line.words)
    if len(words) > 1 and _ITEM.fullmatch(words[0].text):
        del words[0]
    end = next((at for at, word in enumerate(words) if not word.bold), 0)
    if end and words[end - 1].text[-1] not in ".,:?!" and words[end].spaced:
        is_apart = words[end].left - words[end - 1].right > _RUN_IN_GAP * line.size
        if is_apart or words[end].text.istitle():
            words[end - 1] = replace(words[end - 1], text=f"{words[end - 1].text}.")
    return Line(words, line.page)
