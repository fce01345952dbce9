"""The lines of a text or Markdown file become blocks: short lines, paragraphs, labelled values and rules."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from paperatlas.readers.wrapping import unwrap

_LABELS = {
    "title": "title|paper title|标题|题目",
    "abstract": "abstract|摘要",
    "authors": r"authors?|author\(s\)|作者",
    "year": "year|date|published",
    "venue": "venue|journal|conference",
    "url": "url|link",
    "doi": "doi",
    "id": "id",
    "arxiv": "arxiv|arxiv id",
    "other": "keywords?|key words|index terms|tags|tl;?dr|subjects|comments|categories|pdf|affiliations?",
}
_LABEL = re.compile(
    "[*_]{0,2}(?:" + "|".join(f"(?P<{field}>{names})" for field, names in _LABELS.items()) + ")"
    r"[*_]{0,2}(?: ?[:：]|(?<=abstract)(?:\.|\s?[—–])|$)(?:[*_]{2}|[*_](?=\s|$))?",
    re.I,
)
_HEADING = re.compile(r"(#{1,6})\s+")
_NUMBER = re.compile(
    r"(?:[\[(#]?(\d{1,5})[.)\]:]\s+|(\d{1,5})[、\t]|(?:paper|abstract) #?(\d{1,5})(?:[.:]\s*|$))", re.I
)
_BULLET = re.compile(r"[-*+•]\s+")
_RULE = re.compile(r"([-=*_~])(?: ?\1){2,}+")
_QUOTE = re.compile(r"^>(?: |$)")
_WIDEST_WRAP = 200


@dataclass(slots=True)
class Block:
    """`kind` is "short", "prose", "rule" or a field's name. `level` is a Markdown heading's, or else 0."""

    line: int
    kind: str
    text: str = ""
    level: int = 0
    listed: bool = False


def blocks(lines: Iterable[str]) -> Iterator[Block]:
    for filled, group in groupby(_content(lines), key=lambda numbered: bool(numbered[1])):
        if filled:
            yield from _split(list(group))


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"'”’)]*_}").endswith((".", "。", "…"))


def _content(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The numbered lines, with fenced code and comments blanked."""
    fenced: list[tuple[int, str]] | None = None
    for number, line in enumerate(lines, 1):
        line = _QUOTE.sub("", line.strip().strip("\x1a")).strip()
        if line.startswith("```") and line.count("```") == 1:
            fenced = [] if fenced is None else None
            yield number, ""
        elif fenced is not None:
            fenced.append((number, line))
        else:
            yield number, "" if line.startswith("<!--") and line.endswith("-->") else line
    yield from fenced or []


def _split(group: list[tuple[int, str]]) -> Iterator[Block]:
    """The blocks in a run of lines with no blank one among them."""
    lines = [line for _, line in group]
    width = max(map(len, lines))
    listed = _marker(lines[0].lstrip("# *")) or _marker(lines[0])
    at = 0
    while at < len(lines):
        block = _open(*group[at])
        end = at + 1
        if block.kind != "rule" and not block.level:
            words = block.text.count(" ")
            while end < len(lines) and not _starts_anew(lines[end - 1], lines[end], listed):
                one_line = block.kind not in ("prose", "abstract") or (block.kind == "prose" and words < 25)
                if one_line and _broken_on_purpose(lines[end - 1], lines[end], width, block.kind):
                    break
                words += lines[end].count(" ") + 1
                end += 1
        block.text = unwrap([block.text, *lines[at + 1 : end]])
        if block.kind == "prose" and _is_short(block.text, bool(block.level)):
            block.kind = "short"
            if at == 0 and end == len(lines) - 1 and _RULE.fullmatch(lines[end]):
                block.level = 1 if lines[end][0] == "=" else 2
                end += 1
        yield block
        at = end


def _marker(line: str) -> re.Pattern[str] | None:
    return next((pattern for pattern in (_NUMBER, _BULLET) if pattern.match(line)), None)


def _open(number: int, line: str) -> Block:
    """A block with this first line, less its markers."""
    if _RULE.fullmatch(line):
        return Block(number, "rule")
    block = Block(number, "prose")
    if heading := _HEADING.match(line):
        block.level, line = len(heading[1]), line[heading.end() :]
        line = line.rstrip("#").rstrip() if line.rstrip("#").endswith(" ") else line
    if line.startswith("**") and _NUMBER.match(line, 2):
        line = line.replace("**", "", 2)
    if marker := _NUMBER.match(line) or _BULLET.match(line) or re.fullmatch(r"\[?\d{1,3}[.)\]]", line):
        block.listed, line = True, line[marker.end() :]
    if label := _LABEL.match(line):
        block.kind, line = str(label.lastgroup), line[label.end() :]
    block.text = line.strip()
    if block.kind == "prose" and not block.text:
        block.kind = "rule"
    return block


def _starts_anew(previous: str, line: str, listed: re.Pattern[str] | None) -> bool:
    if _RULE.fullmatch(line) or _HEADING.match(line):
        return True
    if listed and listed.match(line.removeprefix("**")):
        return True
    bare = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
    if (label := _LABEL.match(bare)) and (not bare[0].islower() or (label[0].endswith(":") and ":" in previous[:20])):
        return True
    return len(previous) > _WIDEST_WRAP and ends_sentence(previous) and not bullet and not line[0].islower()


def _broken_on_purpose(previous: str, line: str, width: int, kind: str) -> bool:
    """Whether the line before ends a title or a label's value, and is not merely wrapped."""
    if kind not in ("prose", "title", "authors", "other"):
        return not previous.endswith(":")
    if line[0].islower() and not line.startswith(("http", "by ")):
        return False
    if previous.endswith((",", ":", "-", ";")) or (kind == "prose" and ends_sentence(previous)):
        return False
    if previous.endswith("**") and previous.count("**") == 2 and "**" in previous[:10]:
        return True
    if width > _WIDEST_WRAP or len(previous) + 1 + len(line.partition(" ")[0]) < 0.85 * width:
        return True
    return _title_case(previous) and not _title_case(line) and line.count(" ") > 4


def _title_case(line: str) -> bool:
    words = [word for word in line.split() if len(word) > 4]
    return (
        bool(words) and not any(word.islower() for word in words) and not line.endswith((" the", " of", " a", " and"))
    )


def _is_short(text: str, heading: bool) -> bool:
    """Whether this could be a title or a heading."""
    shown = text.partition("](")[0]
    if len(shown) > 300:
        return False
    words = len(shown.split())
    return heading or (words <= 30 and not (ends_sentence(text) and (words > 3 or len(text) > 30 or "。" in text)))
