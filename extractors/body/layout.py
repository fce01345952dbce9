"""Lay a body's passages out after the abstract, in one text."""

import re
from bisect import bisect_left
from dataclasses import replace
from operator import itemgetter

from paperatlas.document import Body, PageStart, section_name
from paperatlas.records import ABSTRACT_SECTION, Extraction, Part
from paperatlas.sentences import sentences

_RELATED_WORK = re.compile(
    r"(?:^|[\d.>&]|\b[IVX]+|\band) ?(?:(?:related|prior|previous) (?:works?|research|literature)|literature review)\b",
    re.IGNORECASE,
)


def with_passages(abstract: Extraction, body: Body) -> Extraction:
    """The abstract's extraction, with each passage added to its text on a line of its own."""
    pages = (PageStart(0, body.abstract_page),) if body.abstract_page else ()
    parts = [Part(start=0, end=len(abstract.text), section=ABSTRACT_SECTION, pages=pages)]
    spans = list(abstract.sentences)
    for index, passage in enumerate(body.passages):
        start = parts[-1].end + 1
        end, section = start + len(passage.text), section_name(passage.headings)
        parts.append(Part(start=start, end=end, section=section, pages=passage.pages, passage=index))
        spans += [(start + first, start + last) for first, last in sentences(passage.text)]
    text = "\n".join([abstract.text, *(passage.text for passage in body.passages)])
    return replace(abstract, text=text, sentences=tuple(spans), parts=tuple(parts))


def is_related_work(part: Part) -> bool:
    """Whether a heading above the part says that it tells of other papers.

    >>> [is_related_work(Part(start=0, end=9, section=name)) for name in ("2 Related Work", "Gains over prior work")]
    [True, False]
    """
    return bool(part.section and _RELATED_WORK.search(part.section))


def sentences_of(extraction: Extraction, part: Part) -> range:
    """The indexes of a part's sentences."""
    first, end = (bisect_left(extraction.sentences, offset, key=itemgetter(0)) for offset in (part.start, part.end))
    return range(first, end)
