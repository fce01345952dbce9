"""Plain text and Markdown: which blocks are headings, which are titles, and which make up one abstract."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from paperatlas.readers import limits
from paperatlas.readers.language import is_english
from paperatlas.readers.lists.blocks import LONGEST_ABSTRACT, Block, blocks
from paperatlas.readers.lists.markers import are_names
from paperatlas.readers.lists.paragraphs import abstracts, with_full_stop_titles, words_in
from paperatlas.readers.lists.strangers import mostly_scraps, other_kind
from paperatlas.readers.papers import RawPaper
from paperatlas.readers.source import Source
from paperatlas.records import Problem

_LIST_WORDS = re.compile(
    r"\b(?:papers|abstracts|articles|artículos|publications|proceedings|reading list|bibliography|references"
    r"|posters|orals|spotlights|session|track|submissions|liste?)\b|论文|列表|論文|一覧",
    re.I,
)
_YEAR = re.compile(r"(?<!\d)20\d\d(?!\d)")
_LINK = re.compile(r"\[([^\[\]]+)\]\(([^\s\[\]]+)\)")
_TRAILER = re.compile(r"\$\$|[\w ]{1,30}: https?://")  # a formula, or a link to code, under a paragraph
_AFFILIATION = re.compile(r"\b(?:Universit|Institut|Department|Laborator|College|School of)|\w@\w+\.\w")


@dataclass(slots=True)
class _Section:
    """A title or heading, if there is one, and what stands under it."""

    line: int
    head: Block | None = None
    values: dict[str, str] = field(default_factory=dict)
    paragraphs: list[Block] = field(default_factory=list)

    @property
    def filled(self) -> bool:
        return bool(self.paragraphs or self.values)


def read(source: Source) -> Iterator[RawPaper | Problem]:
    text = source.text()
    source.count(text, "\n", limits.LINES, "lines")
    if kind := other_kind(source.head):
        raise source.error(f"is {kind}, not a list of abstracts; export the papers as BibTeX, RIS or CSV")
    items = list(_items(text, source))
    if mostly_scraps([item for item in items if isinstance(item, RawPaper)]):
        yield source.warning("", "may not be a list of abstracts: most of its papers are scraps of a line or two")
    yield from items


def _items(text: str, source: Source) -> Iterator[RawPaper | Problem]:
    found = with_full_stop_titles(list(blocks(text.split("\n"))))
    sections = [section for section in _sections(found) if section.head or section.filled]
    headed = [section for section in sections if section.head and not _names_a_list(section.head)]
    sizes = [len(section.paragraphs) for section in headed if section.filled]
    titled = sum(size <= 1 for size in sizes) * 2 >= max(len(sizes), 1)
    levels = {section.head.level for section in headed if section.head and section.filled}
    only_titles = len(headed) > 2 and not any(section.filled for section in sections)
    if len(sections) == 1 and not sections[0].head and not sections[0].values:
        count, words = len(abstracts(sections[0].paragraphs)), words_in(sections[0].paragraphs)
        if count > 1 and 100 < words < min(100 * count, LONGEST_ABSTRACT):
            yield source.warning("", f"read as {count} short abstracts; if they are one, put 'Abstract:' before it")
    for at, section in enumerate(sections):
        head, place = section.head, f"line {section.line}"
        if not head or _is_title(section, head, titled):
            if section.filled or (head and head.kind == "title"):
                yield from _records(section, head)
            elif head and _stands_alone(head, at == 0, levels, only_titles):
                yield RawPaper(place, _title(head.text))
            elif head and (not head.level or len(sections) == 1):
                yield source.warning(place, f"{head.text[:40]!r} is taken for a heading, not for a paper")
            continue
        if section.paragraphs and not _names_a_list(head) and len(head.text.split()) > 4:
            cause = f"{head.text[:40]!r} is taken for a heading over several abstracts; put 'Title:' before a title"
            yield source.warning(place, cause)
        yield from _records(section, None)


def _sections(found: Iterable[Block]) -> Iterator[_Section]:
    section = _Section(1)
    for block in found:
        if block.kind == "short" and not block.level:
            _place_short_line(block, section)
        if block.kind == "rule" and not section.paragraphs:
            continue
        repeated = block.kind != "other" and block.kind in section.values
        second_abstract = block.kind == "abstract" and bool(section.paragraphs)
        if block.kind == "title" and not section.head and not section.paragraphs:
            section.head, section.line = block, block.line
        elif block.kind in ("short", "title", "rule") or repeated or second_abstract:
            yield section
            section = _Section(block.line, block if block.kind in ("short", "title") else None)
        if block.kind in ("prose", "abstract") and block.text:
            section.paragraphs.append(block)
        if block.kind not in ("prose", "short", "title", "rule"):
            section.values[block.kind] = block.text
    yield section


def _place_short_line(block: Block, section: _Section) -> None:
    """Give a short line the kind that its place calls for, unless it starts a section."""
    text = block.text.strip("*_")
    under_title = section.head and not section.paragraphs and not _names_a_list(section.head)
    if "abstract" in section.values and not section.paragraphs:
        block.kind = "prose"
    elif text.startswith(("http://", "https://")) and " " not in text:
        block.kind = "other" if "url" in section.values else "url"
    elif under_title and not block.listed and "authors" not in section.values and _by_line(text, section):
        block.kind, block.text = "authors", text.removeprefix("by ")
    elif under_title and not block.listed and _AFFILIATION.search(text) and len(text.split()) < 10:
        block.kind = "other"
    elif under_title and section.head and not block.listed and (section.head.level > 1 or section.values):
        block.kind = "other" if len(text.split()) < 8 else "prose"
    elif section.paragraphs and (_TRAILER.match(text) or (block.listed and section.paragraphs[-1].text[-1] == ":")):
        if len(section.paragraphs[-1].text) <= limits.ABSTRACT:  # past that it is refused anyway
            section.paragraphs[-1].text += f"\n{block.text}"
        block.kind = "other"


def _by_line(text: str, section: _Section) -> bool:
    """Whether a line under a title names its authors. One bare name counts only under a title that is longer."""
    title = section.head.text if section.head else ""
    return are_names(text) or (text.count(" ") == 1 and title.count(" ") > 2 and are_names(f"by {text}"))


def _names_a_list(head: Block) -> bool:
    """Whether this reads like "NeurIPS 2026 Papers" rather than like the title of a paper."""
    text = head.text.partition("](")[0]
    words = len(text.split())
    if head.kind == "title" or (head.listed and not head.level):
        return False
    signs = bool(_LIST_WORDS.search(text)) + bool(_YEAR.search(text))
    return text.endswith(":") or (signs == 2 and words <= 10) or (signs == 1 and words <= 4 and ":" not in text)


def _is_title(section: _Section, head: Block, titled: bool) -> bool:
    if head.kind == "title":
        return True
    if _names_a_list(head) or (
        section.paragraphs and not is_english(head.text) and is_english(section.paragraphs[0].text)
    ):
        return False
    if section.values.keys() - {"other"} or not section.paragraphs:
        return True
    if any(paragraph.listed for paragraph in section.paragraphs[:1]) and len(section.paragraphs) > 1:
        return False
    long_enough = len(head.text.split()) > 3 or head.listed
    words = words_in(section.paragraphs)
    if len(abstracts(section.paragraphs)) == 1:
        return titled or long_enough
    return words <= LONGEST_ABSTRACT and (titled or (long_enough and words < 100 * len(section.paragraphs)))


def _stands_alone(head: Block, first: bool, levels: set[int], only_titles: bool) -> bool:
    """Whether a short line with nothing under it is a paper without an abstract."""
    if only_titles:
        return head.listed or (len(head.text.split()) > 2 and not (first and head.level == 1))
    if head.level:
        return bool(levels) and head.level >= max(levels) > 0
    return head.listed or (0 in levels and not first and len(head.text.split()) > 3)


def _records(section: _Section, title: Block | None) -> Iterator[RawPaper]:
    whole = title or ("abstract" in section.values and 0 < words_in(section.paragraphs) <= LONGEST_ABSTRACT)
    groups = [section.paragraphs] if whole else abstracts(section.paragraphs)
    values: dict[str, object] = {name: text.strip("\"'<>[]") for name, text in section.values.items()}
    if link := _LINK.fullmatch(section.values.get("url", "")):
        values["url"] = link[2]
    values["arxiv"] = [section.values.get("arxiv", "").partition(" ")[0]]
    if len(groups) > 1:  # what stands over several abstracts cannot identify one of them
        values = {name: values[name] for name in ("year", "venue") if name in values}
    for group in groups:
        abstract = "\n\n".join(paragraph.text for paragraph in group)
        line = section.line if title else group[0].line
        yield RawPaper(f"line {line}", (_title(title.text) if title else {}) | values | {"abstract": abstract})


def _title(text: str) -> dict[str, object]:
    """The title without the emphasis, quotes or link around it, and the link's address."""
    link = _LINK.search(text)
    text = _LINK.sub(r"\1", text)
    for mark in ("**", "__", "*", "_", '"'):
        if text.startswith(mark) and text.endswith(mark) and text.count(mark) == 2:
            text = text[len(mark) : -len(mark)]
    return {"title": text, "url": link[2] if link and "://" in link[2] else ""}
