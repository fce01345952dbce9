"""Splitting a list of references into its entries."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from paperatlas.readers.pdf.flow import Run
from paperatlas.readers.pdf.page import Line

_BRACKETED = re.compile(r"\[(?:\d{1,4}|[^\]]{2,40}\d[a-z]?\)?)\] ?")
_NUMBERED = re.compile(r"([1-9]\d{0,3})\. ")
_INDENTS = (0.4, 4.0)  # the least and the most ems by which an entry's further lines hang


def entries_of(runs: Sequence[Run]) -> tuple[list[list[Line]], list[Run]]:
    """The entries, and the runs after them that are in other type, such as an appendix with no heading."""
    if not runs:
        return [], []
    size = median([line.size for run in runs for line in run.lines][:20])
    listed = [run for run in runs if abs(run.lines[0].size - size) < 0.06 * size or _is_address(run)]
    lines = [line for run in listed for line in run.lines]
    if not lines:
        return [], list(runs)
    starts = _labelled(lines) or _hanging(lines) or _spaced(lines)
    entries: list[list[Line]] = []
    within = []
    for run in listed:
        if entries and starts.isdisjoint(run.lines) and not _goes_on(entries[-1][-1], run):
            continue
        within.append(run)
        for line in run.lines:
            if line in starts or not entries:
                entries.append([])
            entries[-1].append(line)
    return entries, [run for run in runs if run not in within]


def _goes_on(last: Line, run: Run) -> bool:
    """Whether a run is right under an entry, or is its short rest in the next column."""
    line = run.lines[0]
    is_next_column = line.page == last.page + 1 or (line.page == last.page and line.left > last.right)
    return line.follows(last, 1.7) or (is_next_column and (not last.text.endswith(".") or len(run.lines) < 4))


def _is_address(run: Run) -> bool:
    """Typewriter type is often a little smaller than the rest."""
    return len(run.lines) < 4 and "/" in run.lines[0].text


def _labelled(lines: list[Line]) -> set[Line]:
    if _BRACKETED.match(lines[0].text):
        return {line for line in lines if _BRACKETED.match(line.text)}
    starts: set[Line] = set()
    for line in lines:
        if (number := _NUMBERED.match(line.text)) and int(number[1]) == len(starts) + 1:
            starts.add(line)
    return starts if lines[0] in starts and len(starts) > len(lines) / 12 else set()


def _spaced(lines: list[Line]) -> set[Line]:
    """The lines with more space above them than within an entry. Atop a column, the line before must end one."""
    steps = list(pairwise(lines))
    drops = sorted(line.baseline - before.baseline for before, line in steps if line.follows(before, 3))
    pitch = drops[len(drops) // 4] if drops else 0
    return {
        line
        for before, line in steps
        if (line.baseline - before.baseline > 1.05 * pitch if line.follows(before, 3) else before.text.endswith("."))
    }


def _hanging(lines: list[Line]) -> set[Line]:
    """The lines that start where the first lines of entries do, in a list whose further lines are indented."""
    least, most = _INDENTS
    steps = [(line, after) for line, after in pairwise(lines) if after.follows(line, 1.5)]
    outer = [line.left for line, after in steps if least < (after.left - line.left) / line.size < most]
    if len(outer) < len(lines) / 12:
        return set()
    margins = {round(left) for left in outer}
    return {line for line in lines if any(abs(line.left - margin) < 1.5 for margin in margins)}
