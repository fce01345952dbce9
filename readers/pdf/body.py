"""A paper's pages become its `Body`."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from paperatlas.document import Body, Passage, Reference, Table
from paperatlas.readers.bibliography import parse_reference, with_citations
from paperatlas.readers.pdf.captions import Caption, subcaptions_among, take_captions, without_label
from paperatlas.readers.pdf.entries import entries_of
from paperatlas.readers.pdf.flow import reading_order, runs_of
from paperatlas.readers.pdf.footnotes import take_footnotes, without_calls
from paperatlas.readers.pdf.frontpage import Front
from paperatlas.readers.pdf.headings import REFERENCES
from paperatlas.readers.pdf.joining import Joiner
from paperatlas.readers.pdf.layout import Layout, measure, remove_running_heads
from paperatlas.readers.pdf.page import Line, Page
from paperatlas.readers.pdf.pairing import pair
from paperatlas.readers.pdf.paragraphs import Stretch, paragraphs_of, stretches_of
from paperatlas.readers.pdf.placing import Headings, Sections
from paperatlas.readers.pdf.regions import Region, find_regions, joined
from paperatlas.readers.pdf.tables import read_grids

_MOST_KEYWORD_LINES = 25


@dataclass
class _Floats:
    """What stands on one page apart from its running text."""

    page: Page
    #: All its lines, in the order in which the file draws them.
    drawn: list[Line]
    captions: list[Caption]
    regions: list[Region]
    footnotes: list[list[Line]]


def read_body(pages: Sequence[Page], front: Front) -> tuple[Body | None, list[str]]:
    """The body, if there is any, and the labels of the tables of which only a caption was found."""
    layout = measure(pages)
    if not layout:
        return None, []
    joiner = Joiner(pages)
    remove_running_heads(pages, layout)
    floats = [_take_floats(page, layout) for page in pages]
    runs = [run for page in pages for run in runs_of(_after(front, page, layout), layout)]
    sections = Sections(layout)
    passages: list[Passage] = []
    references: list[Reference] = []
    for stretch in _from_the_first_section(stretches_of(runs, layout), front):
        headings = sections.enter(stretch.heading, joiner)
        rest = stretch.runs
        if headings and REFERENCES.fullmatch(headings[-1]):
            entries, rest = entries_of(stretch.runs)
            references += [parse_reference(joiner.text(entry)) for entry in entries]
            headings = sections.leave_references()
        passages += [_passage(lines, "paragraph", headings, joiner) for lines in paragraphs_of(rest, layout)]
    tables = [table for found in floats for table in _tables(found, sections, passages, joiner)]
    for passage in [passage for found in floats for passage in _asides(found, sections, joiner)]:
        passages.insert(_place_for(passage, passages), passage)
    read = {table.label for table in tables}
    unread = [c.label for found in floats for c in found.captions if c.is_table and c.label not in read]
    if not passages and not tables and not references:
        return None, unread
    body = Body(passages=tuple(passages), tables=tuple(tables), references=tuple(references), abstract_page=front.page)
    return with_citations(body), unread


def _take_floats(page: Page, layout: Layout) -> _Floats:
    """Leave only the running text on the page."""
    drawn = page.lines = without_calls(page.lines)
    captions = take_captions(page, layout)
    regions = find_regions(page, captions, layout)
    within = {line for region in regions for line in region.lines}
    parts = subcaptions_among([line for line in page.lines if line not in within], page, layout) if captions else []
    pair(regions, captions + parts, page, drawn, layout)
    page.remove(line for region in regions if region.caption or region.has_columns for line in region.lines)
    page.remove(line for region in regions if region.caption and region.subcaption for line in region.subcaption.lines)
    return _Floats(page, drawn, captions, joined(regions, layout), take_footnotes(page, layout))


def _after(front: Front, page: Page, layout: Layout) -> list[Line]:
    """The page's lines in reading order, from the end of the abstract on."""
    if page.number < front.end.page:
        return []
    lines = reading_order(page, layout)
    if page.number > front.end.page:
        return lines
    ends = [at for at, line in enumerate(lines) if line.y_gap(front.end) < 0 and line.x_overlap(front.end) > 0]
    lines = lines[ends[-1] + 1 :] if ends else [line for line in lines if line.top > front.end.top]
    # The authors of the right column come after the abstract, and the small type is the publisher's.
    top = front.start.top - layout.size if front.start.page == page.number else -math.inf
    return [line for line in lines if line.top > top and (not layout.is_small(line) or line.text.isupper())]


def _from_the_first_section(stretches: list[Stretch], front: Front) -> list[Stretch]:
    """Keywords and the like stand between the abstract and the first section, if that starts on the same page."""
    near = [(at, part.heading) for at, part in enumerate(stretches) if part.heading]
    near = [(at, heading) for at, heading in near if heading.lines[0].page == front.end.page]
    first = next((at for at, heading in near if heading.opens_paper), near[0][0] if near else 0)
    is_short = sum(len(run.lines) for part in stretches[:first] for run in part.runs) < _MOST_KEYWORD_LINES
    return stretches[first:] if is_short else stretches


def _passage(lines: Sequence[Line], kind: str, headings: Headings, joiner: Joiner) -> Passage:
    text, pages = joiner.text_and_pages(lines)
    return Passage(text=text, kind=kind, headings=headings, pages=pages)


def _tables(found: _Floats, sections: Sections, passages: list[Passage], joiner: Joiner) -> Iterator[Table]:
    for caption in (caption for caption in found.captions if caption.is_table):
        regions = [region for region in found.regions if region.caption is caption]
        for region in sorted(regions, key=lambda region: found.drawn.index(region.lines[0])):
            parts = [without_label(joiner.text(caption.lines))]
            if region.subcaption:
                parts.append(joiner.text(region.subcaption.lines))
            for cells, rules in read_grids(region, found.page, joiner.text):
                yield Table(
                    label=caption.label,
                    caption=" ".join(parts).strip(),
                    cells=cells,
                    rules=rules,
                    headings=sections.of_table(caption, passages),
                    page=found.page.number,
                )


def _asides(found: _Floats, sections: Sections, joiner: Joiner) -> Iterator[Passage]:
    """The captions that have no table, and the footnotes."""
    for caption in found.captions:
        if not caption.is_table or not any(region.caption is caption for region in found.regions):
            yield _passage(caption.lines, "caption", sections.at(caption.lines[0]), joiner)
    for note in found.footnotes:
        yield _passage(note, "footnote", sections.at(note[0]), joiner)


def _place_for(aside: Passage, passages: list[Passage]) -> int:
    """After the last passage of its section that starts on its page or before."""
    earlier = [at + 1 for at, passage in enumerate(passages) if passage.pages[0].page <= aside.pages[0].page]
    return max((at for at in earlier if passages[at - 1].headings == aside.headings), default=max(earlier, default=0))
