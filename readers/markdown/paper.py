"""The title, authors and abstract of a paper in Markdown or plain text."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import accumulate, takewhile

from paperatlas.identifiers import arxiv_id_in, arxiv_year
from paperatlas.readers import limits
from paperatlas.readers.byline import names_in
from paperatlas.readers.markdown.blocks import LATEX_TABLE, Block, blocks_in
from paperatlas.readers.markdown.body import read_body
from paperatlas.readers.markdown.outline import ABSTRACT_LABEL, AFTER_ABSTRACT, has_markdown_headings
from paperatlas.readers.papers import RawPaper
from paperatlas.readers.source import Source
from paperatlas.readers.wrapping import unwrap
from paperatlas.records import Problem

_MISSING_PAGE = re.compile(r"\[MISSING_PAGE_\w+(?::(\d+))?\]")  # Nougat's mark
_STAMP = re.compile(r"^\s*arXiv:\S+", re.M)
_STATED_TITLE = re.compile(r"\A---\n(?:.*\n){0,30}?title: *[\"']?(.+?)[\"']?\n")
_NOTICE = re.compile(r"arXiv:|Preprint|Published (?:as|in)|Under review|Proceedings of|Accepted (?:at|by|to)")
_GOES_ON = re.compile(r"(?:[:,-]| (?:a|an|the|of|for|in|on|to|and|with|via|by|from|through))$", re.I)
_NOT_ABSTRACT = re.compile(r"Fig(?:ure|\.) \d|Table \d|Footnote|Key ?words|Index Terms")
_LONGEST_TITLE = 300  # characters
_SHORTEST_ABSTRACT = 60  # words, where none is marked
_LONGEST_ABSTRACT = 500
_FRONT = 20_000  # characters in which the abstract starts


def read_paper(source: Source) -> Iterator[RawPaper | Problem]:
    text = unicodedata.normalize("NFC", source.text()).replace("#\xa0", "# ")
    whole = not source.options.abstracts_only
    if whole and len(text) > limits.MARKDOWN_PAPER:
        whole = False
        cause = f"is longer than the limit of {limits.MARKDOWN_PAPER:,} characters, so only its abstract is read"
        yield source.warning("", cause)
    if missing := _MISSING_PAGE.findall(text):
        yield source.warning("", f"the OCR failed on {len(missing)} of its pages, so their text is missing")
    values: dict[str, object]
    if has_markdown_headings(source.head):
        values = _from_markdown(_MISSING_PAGE.sub("", text), whole)
    else:
        values = _from_plain_text(text[:_FRONT])
        if whole:
            yield source.warning("", "is a whole paper in plain text, so only its abstract is read; give its PDF")
    if not values["abstract"]:
        yield source.warning("", "no abstract is marked in the paper")
    arxiv = arxiv_id_in([*_STAMP.findall(text[:_FRONT]), source.stem])
    title = values["title"] or ("" if values["abstract"] else source.stem)
    yield RawPaper("", values | {"title": title, "arxiv": arxiv, "year": arxiv_year(arxiv) if arxiv else None})


def _from_markdown(text: str, whole: bool) -> dict[str, object]:
    blocks = blocks_in(text if whole else LATEX_TABLE.sub("", text[:_FRONT]))
    stated = _STATED_TITLE.match(text)
    start, end = _abstract_among(blocks)
    lines = [block.text for block in blocks[:start] if block.text]
    title, authors = _title_and_authors([stated[1], *lines] if stated else lines)
    abstract = (ABSTRACT_LABEL.sub("", block.text, 1) for block in blocks[start:end])
    return {
        "title": title,
        "authors": authors,
        "abstract": "\n\n".join(filter(None, abstract)),
        "body": read_body(blocks[end:]) if whole else None,
    }


def _abstract_among(blocks: list[Block]) -> tuple[int, int]:
    """Where the abstract starts and ends. Where there is none, both are the start of the body."""
    for start, block in enumerate(blocks):
        if ABSTRACT_LABEL.match(block.text):
            first = start + bool(ABSTRACT_LABEL.fullmatch(block.text))
            if first == len(blocks) or blocks[first].kind == "heading":
                return first, first
            paragraphs = [blocks[first], *takewhile(_goes_on_with_abstract, blocks[first + 1 :])]
            lengths = accumulate(len(paragraph.text.split()) for paragraph in paragraphs)
            return start, first + max(1, sum(length <= _LONGEST_ABSTRACT for length in lengths))
    front = [*blocks[:1], *takewhile(lambda block: block.kind != "heading", blocks[1:])]
    for at, block in enumerate(front):
        if len(block.text.split()) >= _SHORTEST_ABSTRACT:
            return at, at + (len(front) - at == 1 and block.text[0].isupper())
    return len(front), len(front)


def _goes_on_with_abstract(block: Block) -> bool:
    """False for a caption, a footnote or a list of keywords."""
    has_sentence = ". " in block.text or block.text.rstrip("0123456789*").endswith(".")
    return block.kind == "paragraph" and has_sentence and not _NOT_ABSTRACT.match(block.text)


def _from_plain_text(text: str) -> dict[str, object]:
    label = ABSTRACT_LABEL.search(text)
    front, rest = (text[: label.start()], text[label.end() :]) if label else (text, "")
    title, authors = _title_and_authors([line.strip() for line in front.split("\n") if line.strip()])
    paragraphs = re.split(r"\n\s*\n", AFTER_ABSTRACT.split(rest, 1)[0].strip())
    whole = len(" ".join(paragraphs).split()) <= _LONGEST_ABSTRACT
    lines = "\n".join(paragraphs if whole else paragraphs[:1]).split("\n")
    return {"title": title, "authors": authors, "abstract": unwrap(lines, typeset=True, context=text)}


def _title_and_authors(lines: list[str]) -> tuple[str, list[str]]:
    """From the lines or paragraphs above the abstract."""
    title, *rest = [line for line in lines if not _NOTICE.match(line)] or [""]
    while rest and (_GOES_ON.search(title) or rest[0][0].islower()) and len(title + rest[0]) < _LONGEST_TITLE:
        title = f"{title} {rest.pop(0)}"
    authors = [
        name for line in rest if len(line) < _FRONT and line.lstrip("&")[:1].isalpha() for name in names_in([line])
    ]
    return title if len(title) < _LONGEST_TITLE else "", list(dict.fromkeys(authors))
