"""The captions of a page's tables and figures."""

import re
from dataclasses import dataclass
from itertools import pairwise

from paperatlas.readers.pdf.layout import Layout
from paperatlas.readers.pdf.page import Box, Line, Page, edges

_LABEL = re.compile(
    r"(?P<prefix>(?:Supplementary|Extended Data|Appendix) )?"
    r"(?P<kind>Table|TABLE|Tab\.|Figure|FIGURE|Fig\.|FIG\.|Algorithm|Listing) ?"
    r"(?P<number>(?:[A-Z][.-]?)?\d+(?:[.-]\d+)?[a-z]?|[IVXL]+|[A-Z])\b(?P<mark> ?[:.|—–](?!\d)| -(?= ))? ?"
)
_PITCH = 1.45  # ems from one line of a caption to the next, at most
_PART = re.compile(r"\([a-z]\)(?: |$)")


@dataclass(eq=False)
class Caption(Box):
    lines: list[Line]
    is_table: bool
    #: Such as "Table 2". It is empty for the caption of one part, which starts with "(a)".
    label: str


def without_label(text: str) -> str:
    label = _LABEL.match(text)
    return text[label.end() :] if label else text


def take_captions(page: Page, layout: Layout) -> list[Caption]:
    """Find the captions, and take their lines off the page."""
    captions = []
    for at, line in enumerate(page.lines):
        label = _LABEL.match(line.text)
        if label and not line.turned and _opens_caption(label, line, page.lines[at - 1], page, layout):
            lines = _caption_lines(page.lines[at:], page, layout)
            is_table = label["kind"].lower().startswith("tab")
            name = f"{label['prefix'] or ''}{'Table' if is_table else label['kind']} {label['number']}"
            captions.append(Caption(*edges(lines), lines, is_table, name))
    page.remove(line for caption in captions for line in caption.lines)
    return captions


def subcaptions_among(lines: list[Line], page: Page, layout: Layout) -> list[Caption]:
    starts = [at for at, line in enumerate(lines) if opens_subcaption(line) and not layout.is_prose(line)]
    groups = [_caption_lines(lines[start:end], page, layout) for start, end in pairwise([*starts, len(lines)])]
    return [Caption(*edges(group), group, is_table=False, label="") for group in groups]


def opens_subcaption(line: Line) -> bool:
    return bool(_PART.match(line.text)) and not line.wide_gaps and not line.pictured


def _opens_caption(label: re.Match[str], line: Line, before: Line, page: Page, layout: Layout) -> bool:
    """A sentence of the running text may also put "Table 2." or "Table 2 shows" at the start of a line."""
    rest = line.text[label.end() :]
    in_paragraph = (
        line.follows(before, layout.pitch * 1.15)
        and abs(line.size - before.size) < 0.3
        and before.is_wordy
        and not before.wide_gaps
        and not _rule_between(before, line, page)
    )
    if in_paragraph:
        return ":" in (label["mark"] or "") and not layout.is_prose(before)
    if label["mark"] or not rest:
        return True
    is_set_off = line.words[0].bold != line.words[-1].bold or layout.is_small(line) or line.wide_gaps
    return bool(is_set_off) and rest[0].isupper()


def _caption_lines(lines: list[Line], page: Page, layout: Layout) -> list[Line]:
    """The first of these lines, and those that go on with its text."""
    taken = [lines[0]]
    for line in lines[1:]:
        last = taken[-1]
        is_bare_label = len(taken) == 1 and not without_label(last.text)
        beside = line.y_gap(last) < -0.2 * line.size and -last.size < line.left - last.right < last.size
        if not beside:  # a formula may break a line in two
            # Small type may be set with the line spacing of the running text.
            pitch = max(_PITCH, 1.1 * layout.pitch * max(1, layout.size / line.size))
            if not line.follows(last, 2 if is_bare_label else pitch):
                break
            if line.wide_gaps > 1 or _rule_between(last, line, page) or _LABEL.fullmatch(line.text[:9]):
                break
            if not is_bare_label and not _goes_on(taken, line):
                break
        taken.append(line)
    return taken


def _goes_on(taken: list[Line], line: Line) -> bool:
    last = taken[-1]
    left, _, right, _ = edges(taken)
    is_centred = abs(line.x - last.x) < 2 and not line.wide_gaps
    largest = [max(word.size for word in one.words) for one in (line, last)]  # small capitals have two sizes
    same_type = min(abs(largest[0] - largest[1]), abs(line.size - last.size)) < 0.6
    if not last.text.endswith("."):
        return is_centred or (same_type and line.right < right + 2 * line.size) or line.text.isupper()
    is_full = last.right > max(right, line.right) - 2 * last.size and line.left > left - last.size
    holds_icon = line.is_wordy and abs(line.left - last.left) + abs(line.right - last.right) < 1
    return same_type and (is_full or is_centred) and (not line.wide_gaps or holds_icon)


def _rule_between(above: Line, below: Line, page: Page) -> bool:
    return any(above.bottom < rule.y < below.top and rule.x_overlap(below) > 0.7 * below.width for rule in page.rules)
