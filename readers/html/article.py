"""The <article> that LaTeXML makes of a paper becomes a `Body`."""

from dataclasses import replace

from lxml.html import HtmlElement

from paperatlas.document import Body, Passage, Reference, Table
from paperatlas.readers.bibliography import parse_reference
from paperatlas.readers.html.floats import captions_in, is_table_label, split_caption, tables_in
from paperatlas.readers.html.grids import is_tabular
from paperatlas.readers.html.text import Line, classes, having_class, is_unread, text_of

_HEADING_TAGS = ("h1", "h2", "h3", "h4", "h5")  # <h6> opens a theorem or a proof
_NOT_PROSE = {
    "ltx_title_document",
    "ltx_authors",
    "ltx_abstract",
    "ltx_bibliography",
    "ltx_listing",
    "ltx_eqn_table",
    "ltx_TOC",
}


def read_body(article: HtmlElement) -> Body:
    entries = having_class(article, "ltx_bibitem")
    reader = _Reader({entry.get("id", ""): index for index, entry in enumerate(entries)})
    reader.read(article)
    return Body(
        passages=tuple(reader.passages), tables=tuple(reader.tables), references=tuple(map(_reference, entries))
    )


class _Reader:
    def __init__(self, references: dict[str, int]) -> None:
        self.passages: list[Passage] = []
        self.tables: list[Table] = []
        self._references = references
        self._headings: dict[str, str] = {}  # by tag

    def read(self, element: HtmlElement) -> None:
        kinds = classes(element)
        if is_unread(element) or kinds & _NOT_PROSE:
            return
        if element.tag in _HEADING_TAGS:
            self._headings = {tag: text for tag, text in self._headings.items() if tag < element.tag}
            self._headings[element.tag] = text_of(element)
        elif _is_float(element):
            self._read_float(element)
        elif element.tag == "p" or "ltx_p" in kinds:
            self._read_paragraph(element)
        else:
            for child in list(element):
                self.read(child)

    def _read_paragraph(self, paragraph: HtmlElement) -> None:
        while (inner := next(filter(_is_float, paragraph.iterdescendants()), None)) is not None:
            self._read_float(inner)
            inner.drop_tree()
        self._add_passage(paragraph, "paragraph")

    def _read_float(self, figure: HtmlElement) -> None:
        # A float that LaTeXML failed to close holds the rest of the paper.
        swallowed = figure.xpath(".//section[count(ancestor::section) = $depth]", depth=_depth(figure))
        for section in swallowed:
            section.drop_tree()
        self.tables += [replace(table, headings=self._path()) for table in tables_in(figure, self._references)]
        for caption in captions_in(figure):
            label, _ = split_caption(text_of(caption))
            if label and not is_table_label(label):
                self._add_passage(caption, "caption")
        for section in swallowed:
            self.read(section)

    def _add_passage(self, element: HtmlElement, kind: str) -> None:
        line = Line(element, self._references)
        if line.text:
            self.passages.append(
                Passage(text=line.text, kind=kind, headings=self._path(), citations=tuple(line.citations))
            )
        for footnote in line.footnotes:
            self._add_passage(footnote, "footnote")

    def _path(self) -> tuple[str, ...]:
        return tuple(filter(None, self._headings.values()))


def _depth(element: HtmlElement) -> int:
    return len(list(element.iterancestors("section")))


def _is_float(element: HtmlElement) -> bool:
    return element.tag == "figure" or is_tabular(element) or bool(classes(element) & {"ltx_table", "ltx_figure"})


def _reference(entry: HtmlElement) -> Reference:
    tag = "".join(map(text_of, having_class(entry, "ltx_tag_bibitem")[:1]))
    label = tag.strip("[]()").replace("^", "")
    blocks = [text_of(block) for block in having_class(entry, "ltx_bibblock")]
    reference = parse_reference(" ".join(blocks), "" if " " in label else label)
    # Only the entries that LaTeXML made from a .bib file mark their title.
    titles = having_class(entry, "ltx_bib_title")
    return replace(reference, title=text_of(titles[0]).rstrip(".")) if titles else reference
