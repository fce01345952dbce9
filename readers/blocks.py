"""The lines of a text or Markdown file become blocks: short lines, paragraphs, labelled values and rules."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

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
_NAME = re.compile(r"(?:[^\W\da-z_][\w.'’-]{0,30} ){1,3}(?:(?:van|von|de|der|da) ){0,2}[^\W\da-z_][\w'’*†-]{1,30}")
_DANGLING = re.compile(r"(?:[,:;-]| (?:a|an|the|of|for|in|on|to|and|with|via|by|from))$")
_OPENING = re.compile(r"(?:We|This|The|In|A|An|Recent|Recently,|While|Although|Despite|Existing|As) [a-z]")
_WIDEST_WRAP = 200
LONGEST_ABSTRACT = 400  # words: paragraphs that come to more are taken for several abstracts


@dataclass(slots=True)
class Block:
    """`kind` is "short", "prose", "rule" or a field's name. `level` is a Markdown heading's, or else 0."""

    line: int
    kind: str
    text: str = ""
    level: int = 0
    listed: bool = False


class _Item(NamedTuple):
    """The marker of an item in a list. A bullet has the number 0."""

    style: str
    number: int


def blocks(lines: Iterable[str]) -> Iterator[Block]:
    runs = [list(run) for filled, run in groupby(_content(lines), key=lambda numbered: bool(numbered[1])) if filled]
    spaced = sum(any(len(line) > _WIDEST_WRAP for _, line in run) for run in runs) > 1
    for run in runs:
        # Where blank lines part the abstracts, a line break inside one parts only its paragraphs.
        yield from _split(run, whole=spaced and sum(line.count(" ") for _, line in run) < LONGEST_ABSTRACT)


def are_names(text: str) -> bool:
    """Whether a line is a list of authors."""
    parts = re.split("[,;&]| and ", text.removeprefix("by ").removesuffix(" et al."))
    names = [part.strip() for part in parts if part.strip()]
    sure = "," in text or ";" in text or "." in text or text.startswith("by ")
    return sure and bool(names) and all(_NAME.fullmatch(name) for name in names)


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"'”’)]*_}").endswith((".", "。", "…"))


def _content(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The numbered lines, with fenced code and comments blanked."""
    fenced: list[tuple[int, str]] | None = None
    for number, line in enumerate(lines, 1):
        line = _QUOTE.sub("", line.replace("\xa0", " ").strip().strip("\x1a")).strip()
        if line.startswith("```") and line.count("```") == 1:
            fenced = [] if fenced is None else None
            yield number, ""
        elif fenced is not None:
            fenced.append((number, line))
        else:
            yield number, "" if line.startswith("<!--") and line.endswith("-->") else line
    yield from fenced or []


def _split(run: list[tuple[int, str]], whole: bool) -> Iterator[Block]:
    """The blocks in a run of lines with no blank one among them."""
    lines = [line for _, line in run]
    last = None
    at = 0
    while at < len(lines):
        block = _open(*run[at])
        if (item := _item(lines[at])) and (item.style == last.style if last else at < 2):
            last = item
        end = at + 1
        words = block.text.count(" ")
        while end < len(lines) and block.kind != "rule" and not block.level:
            if _starts_anew(lines[end - 1], lines[end], last) or (not whole and _ends_paragraph(lines, end)):
                break
            brief = words < 25 if block.kind == "prose" else block.kind != "abstract"
            if brief and _broken_on_purpose(lines[end - 1], lines[end : end + 12], block.kind):
                break
            words += lines[end].count(" ") + 1
            end += 1
        block.text = unwrap([block.text, *lines[at + 1 : end]])
        if block.kind == "prose" and _is_short(block.text, bool(block.level)):
            block.kind = "short"
            if at == 0 and end == 1 and len(lines) > 1 and _RULE.fullmatch(lines[1]):
                block.level = 1 if lines[1][0] == "=" else 2
                end += 1
        yield block
        at = end


def _item(line: str) -> _Item | None:
    line = line.lstrip("# ").removeprefix("**")
    if number := _NUMBER.match(line):
        digits = number[number.lastindex or 0]
        return _Item(number[0].replace(digits, "0").rstrip(), int(digits))
    return _Item(line[0], 0) if _BULLET.match(line) else None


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


def _starts_anew(previous: str, line: str, last: _Item | None) -> bool:
    if _RULE.fullmatch(line) or _HEADING.match(line):
        return True
    item = _item(line)
    if last and item and item.style == last.style and (item.number in (0, last.number + 1) or ends_sentence(previous)):
        return True
    bare = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
    label = _LABEL.match(bare)
    return bool(label and (not bare[0].islower() or (label[0].endswith(":") and ":" in previous[:20])))


def _ends_paragraph(lines: list[str], end: int) -> bool:
    """Whether the line before `end` is a whole paragraph of text that is not wrapped."""
    previous, line = lines[end - 1], lines[end]
    if _BULLET.match(line):
        return False
    return len(previous) > 2 * _WIDEST_WRAP or (len(previous) > _WIDEST_WRAP and ends_sentence(previous))


def _broken_on_purpose(previous: str, following: list[str], kind: str) -> bool:
    """Whether the line before these ends a title or a label's value, and is not merely wrapped."""
    line = following[0]
    if kind not in ("prose", "title", "authors", "other"):
        return not previous.endswith(":")
    if line.startswith("http") and " " not in line and len(following) == 1:
        return not previous.endswith((" at", ":"))
    if are_names(line) and not are_names(previous) and len(previous) > 10:
        return True
    if line[0].islower() or _DANGLING.search(previous[-12:]) or (kind == "prose" and ends_sentence(previous)):
        return False
    if previous.endswith("**") and previous.count("**") == 2 and "**" in previous[:10]:
        return True
    if len(line) > _WIDEST_WRAP or _OPENING.match(line):
        return True
    if not any(map(ends_sentence, following)) and not any(". " in each for each in following):
        return len(following) > 2 or len(previous) < 50  # a list of titles, or else one that is wrapped
    if len(following) > 1 and _LABEL.match(following[1]) and kind == "title":
        return False
    width = max(map(len, following))
    # Text that was wrapped by counting characters fills every line. Text that was copied from a page is ragged.
    filled = len(following) > 3 and all(_reach(*pair) > width for pair in pairwise(following[:4]))
    if _reach(previous, line) <= (width if filled else 0.85 * width) or (filled and len(previous) > width + 5):
        return True
    return _title_case(previous) and not _title_case(line) and line.count(" ") > 4


def _reach(line: str, following: str) -> int:
    """How long a line would be with the next word on it."""
    return len(line) + 1 + len(following.partition(" ")[0])


def _title_case(line: str) -> bool:
    words = [word for word in line.split() if len(word) > 4 and word not in ("through", "without", "under", "using")]
    return bool(words) and not any(map(str.islower, words))


def _is_short(text: str, heading: bool) -> bool:
    """Whether this could be a title or a heading."""
    shown = text.partition("](")[0]
    if len(shown) > 300:
        return False
    words = len(shown.split())
    return heading or (words <= 30 and not (ends_sentence(text) and (words > 3 or len(text) > 30 or "。" in text)))
