"""The blocks that follow a paper's abstract become its `Body`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from paperatlas.document import Body, Passage, Reference, Table
from paperatlas.readers.bibliography import parse_reference, with_citations
from paperatlas.readers.html.floats import UNNUMBERED, split_caption
from paperatlas.readers.markdown.blocks import Block

_TABLE_CAPTION = re.compile(r"(?:Table|TABLE|Tab\.) [A-Z]?[\d.IVX]*[\dIVX](?: ?[:.|]| [A-Z]|$)")
_FIGURE_CAPTION = re.compile(r"Fig(?:ure|\.) [A-Z]?[\d.]*\d ?[:.|]")
_FOOTNOTE = re.compile(r"Footnote \S{1,4}: ")
_SECTION_NUMBER = re.compile(r"(?:\d+|[A-Z](?=\.\d))((?:\.\d+)*)\.? ")
_BIBLIOGRAPHY = re.compile(r"(?:[\dIVX]+\.? )?(?:references|bibliography)", re.I)
#: OCR repeats before an entry what the text calls it by: "Doe et al. (2020a)".
_REPEATED_MARKER = re.compile(
    r"\[[^\[\]]{0,60}[a-z.] ?[(\[]?\d{4}[a-z]?\)?\] ?|[^,.()]{1,50}(?:\. )?[(\[]\d{4}[a-z]?[)\]] ?(?=\S)"
)
_LABEL = re.compile(r"\[[\w+^]{1,10}\] ")
_YEAR = re.compile(r"\b(?:19|20)\d\d")
_THEOREM_LEVEL = 6


def read_body(blocks: Sequence[Block]) -> Body:
    captions = _captions(blocks)
    used = set(captions.values())
    passages: list[Passage] = []
    tables: list[Table] = []
    references: list[Reference] = []
    for at, block, headings in _under_headings(blocks):
        if block.kind == "table":
            label, caption = split_caption(blocks[captions[at]].text) if at in captions else ("", "")
            for table in block.tables:
                named = replace(table, label=label, caption=caption) if label else table
                tables.append(replace(named, label=named.label or UNNUMBERED, headings=headings))
        elif at in used:
            continue
        elif _is_entry(block, headings):
            references.append(_reference(block))
        else:
            _add_passage(passages, block, headings)
    return with_citations(Body(passages=tuple(passages), tables=tuple(tables), references=tuple(references)))


def _under_headings(blocks: Sequence[Block]) -> Iterator[tuple[int, Block, tuple[str, ...]]]:
    """Converters often give all headings one level, so a section's number ranks it first."""
    open_headings: dict[int, str] = {}
    for at, block in enumerate(blocks):
        if block.kind != "heading":
            yield at, block, tuple(open_headings.values())
        elif block.number != _THEOREM_LEVEL:
            number = _SECTION_NUMBER.match(block.text)
            rank = 2 + number[1].count(".") if number else max(block.number, 2)
            open_headings = {above: text for above, text in open_headings.items() if above < rank} | {rank: block.text}


def _captions(blocks: Sequence[Block]) -> dict[int, int]:
    """For each table's block, that of its caption: on the side where this paper usually puts it, or else the other."""
    kinds = ["caption" if _TABLE_CAPTION.match(block.text) else block.kind for block in blocks]
    pairs = Counter(pair for pair in pairwise(kinds) if set(pair) == {"caption", "table"})
    usual = -1 if pairs and pairs.most_common(1)[0][0] == ("caption", "table") else 1
    free = {at for at, kind in enumerate(kinds) if kind == "caption"}
    found: dict[int, int] = {}
    for side in (usual, -usual):
        for at, kind in enumerate(kinds):
            if kind == "table" and at not in found and at + side in free:
                found[at] = at + side
                free.remove(at + side)
    return found


def _is_entry(block: Block, headings: tuple[str, ...]) -> bool:
    if headings and _BIBLIOGRAPHY.fullmatch(headings[-1]):
        return block.kind == "item" or (block.kind == "paragraph" and bool(_YEAR.search(block.text)))
    # OCR may lose the heading.
    marked = _LABEL.match(block.text) or _REPEATED_MARKER.match(block.text)
    return block.kind == "item" and marked is not None and bool(_YEAR.search(block.text, marked.end()))


def _reference(block: Block) -> Reference:
    marker = _REPEATED_MARKER.match(block.text)
    repeated = marker and (
        marker[0].startswith("[") or " et al." in marker[0] or _YEAR.search(block.text, marker.end())
    )
    return parse_reference(block.text[marker.end() :] if marker and repeated else block.text, str(block.number or ""))


def _add_passage(passages: list[Passage], block: Block, headings: tuple[str, ...]) -> None:
    text, kind = block.text, "footnote" if block.kind == "footnote" else "paragraph"
    if mark := _FOOTNOTE.match(text):
        text, kind = text[mark.end() :], "footnote"
    elif _FIGURE_CAPTION.match(text) or _TABLE_CAPTION.match(text):
        kind = "caption"
    elif block.kind == "paragraph" and text[0].islower():  # a sentence that a page's end or a float has parted
        last = next((at for at in reversed(range(len(passages))) if passages[at].kind == "paragraph"), None)
        if last is not None and passages[last].headings == headings and passages[last].text[-1].isalpha():
            passages[last] = replace(passages[last], text=f"{passages[last].text} {text}")
            return
    passages.append(Passage(text=text, kind=kind, headings=headings))
