"""The lines of a text or Markdown file become blocks: short lines, paragraphs, labelled values and rules."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from paperatlas.readers import limits
from paperatlas.readers.lists.breaks import (
    WIDEST_WRAP,
    broken_on_purpose,
    ends_paragraph,
    lists_titles,
    may_end_title,
    starts_anew,
)
from paperatlas.readers.lists.markers import BULLET, HEADING, LABEL, NUMBER, RULE, ends_sentence, list_item
from paperatlas.readers.wrapping import unwrap

_QUOTE = re.compile(r"^>(?: |$)")
_RUN_IN_TITLE = re.compile(r"\*\*(.{3,300}?)\*\*(?:[:.]| [-–—]|(?<=[:.?]\*\*)) ")
_SENTENCE_BREAK = re.compile(r"\b[a-z]{2,} [a-z]{3,}\. [A-Z]")
_LONGEST_TWO_SENTENCE_TITLE = 18  # words
LONGEST_ABSTRACT = 400  # words: paragraphs that come to more are taken for several abstracts


@dataclass(slots=True)
class Block:
    """`kind` is "short", "prose", "rule" or a field's name. `level` is a Markdown heading's, or else 0."""

    line: int
    kind: str
    text: str = ""
    level: int = 0
    listed: bool = False


def blocks(lines: Iterable[str]) -> Iterator[Block]:
    runs = [list(run) for filled, run in groupby(_content(lines), key=lambda numbered: bool(numbered[1])) if filled]
    spaced = sum(any(len(line) > WIDEST_WRAP for _, line in run) for run in runs) > 1
    parted = [list(_blocks_of(run, spaced)) for run in runs]
    # A title as wide as the text under it looks like a first line, but the rest of the file shows what to expect.
    titled = sum(len(found) > 1 and found[0].kind == "short" for found in parted) * 2 > len(parted)
    for run, found in zip(runs, parted, strict=True):
        if titled and len(run) > 2 and found[0].kind == "prose" and may_end_title(run[0][1], run[1][1]):
            found = [*_blocks_of(run[:1], spaced), *_blocks_of(run[1:], spaced)]
        yield from found


def _content(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The numbered lines, with fenced code and comments blanked."""
    fenced: list[tuple[int, str]] | None = None
    for number, line in enumerate(lines, 1):
        line = _QUOTE.sub("", line[: limits.TOO_LONG].replace("\xa0", " ").strip().strip("\x1a")).strip()
        if line.startswith("```") and line.count("```") == 1:
            fenced = [] if fenced is None else None
            yield number, ""
        elif fenced is not None:
            fenced.append((number, line))
        else:
            yield number, "" if line.startswith("<!--") and line.endswith("-->") else line
    yield from fenced or []


def _blocks_of(run: list[tuple[int, str]], spaced: bool) -> Iterator[Block]:
    """The blocks in a run of lines with no blank one among them."""
    if lists_titles([line for _, line in run]):
        for at, numbered in enumerate(run):
            block = _open(*numbered)
            yield block if block.kind != "prose" else replace(block, kind="short", listed=block.listed or at > 0)
        return
    fewest = 4  # words in a bold opening that is a title and not a label, until one shows the style of the list
    # Where blank lines part the abstracts, a line break inside one parts only its paragraphs.
    for block in _split(run, whole=spaced and sum(line.count(" ") for _, line in run) < LONGEST_ABSTRACT):
        if block.kind == "prose" and (lead := _RUN_IN_TITLE.match(block.text)) and len(lead[1].split()) >= fewest:
            fewest = 1
            yield replace(block, kind="title", text=lead[1].rstrip(":."))
            block = Block(block.line, "prose", block.text[lead.end() :])
        yield block


def _split(run: list[tuple[int, str]], whole: bool) -> Iterator[Block]:
    lines = [line for _, line in run]
    last = None
    at = 0
    while at < len(lines):
        block = _open(*run[at])
        if (item := list_item(lines[at])) and (item.style == last.style if last else at < 2):
            last = item
        end = at + 1
        words = block.text.count(" ")
        while end < len(lines) and block.kind != "rule" and not block.level:
            if starts_anew(lines[end - 1], lines[end], last) or (not whole and ends_paragraph(lines, end)):
                break
            brief = words < 25 if block.kind == "prose" else block.kind != "abstract"
            if brief and broken_on_purpose(lines[end - 1], lines[end : end + 12], block.kind):
                break
            words += lines[end].count(" ") + 1
            end += 1
        block.text = unwrap([block.text, *lines[at + 1 : end]])[: limits.TOO_LONG]
        if block.kind == "prose" and _is_short(block.text, bool(block.level)):
            block.kind = "short"
            if at == 0 and end == 1 and len(lines) > 1 and RULE.fullmatch(lines[1]):
                block.level = 1 if lines[1][0] == "=" else 2
                end += 1
        yield block
        at = end


def _open(number: int, line: str) -> Block:
    """A block with this first line, less its markers."""
    if RULE.fullmatch(line):
        return Block(number, "rule")
    block = Block(number, "prose")
    if heading := HEADING.match(line):
        block.level, line = len(heading[1]), line[heading.end() :]
        line = line.rstrip("#").rstrip() if line.rstrip("#").endswith(" ") else line
    if line.startswith("**") and NUMBER.match(line, 2):
        line = line.replace("**", "", 2)
    if marker := NUMBER.match(line) or BULLET.match(line) or re.fullmatch(r"\[?\d{1,3}[.)\]]", line):
        block.listed, line = True, line[marker.end() :]
    if label := LABEL.match(line):
        block.kind, line = str(label.lastgroup), line[label.end() :]
    block.text = line.strip()
    if block.kind == "prose" and not block.text:
        block.kind = "rule"
    return block


def _is_short(text: str, heading: bool) -> bool:
    """Whether this could be a title or a heading."""
    shown = text.partition("](")[0]
    if len(shown) > 300:
        return False
    words = len(shown.split())
    if not heading and words > _LONGEST_TWO_SENTENCE_TITLE and _SENTENCE_BREAK.search(shown):
        return False
    return heading or (words <= 30 and not (ends_sentence(text) and (words > 3 or len(text) > 30 or "。" in text)))
