"""What a page says of its paper: title, authors, abstract, date and ids."""

import re
from collections import defaultdict
from collections.abc import Iterator

from lxml.html import HtmlElement

from paperatlas.identifiers import arxiv_id_in, arxiv_year
from paperatlas.readers.byline import names_in
from paperatlas.readers.html.text import classes, having_class, text_of
from paperatlas.readers.metadata import given_first

#: The tags that publishers write for Google Scholar, and those of Dublin Core, best first.
_META_NAMES = {
    "title": ("citation_title", "dc.title"),
    "abstract": ("citation_abstract", "dc.description", "dcterms.abstract"),
    "authors": ("citation_author", "dc.creator"),
    "year": ("citation_publication_date", "citation_date", "citation_year", "citation_online_date", "dc.date"),
    "venue": ("citation_conference_title", "citation_journal_title", "citation_inbook_title"),
    "doi": ("citation_doi",),
    "url": ("citation_abstract_html_url", "citation_public_url"),
    "arxiv": ("citation_arxiv_id",),
}
_ABSTRACT_BOXES = "//*[contains(translate(concat(@class, @id), 'A', 'a'), 'abstract')]"
_ABSTRACT_HEADING = re.compile(r"\Aabstract\b[:.]? ?", re.I)
_FEWEST_ABSTRACT_WORDS = 20
#: Where arXiv's and ar5iv's pages name their own paper. Links in the article lead to other papers.
_OWN_ADDRESSES = (
    "//*[@id='watermark-tr']/text() | //base/@href | //meta[@property='og:url']/@content"
    " | //header//a/@href | //*[@class='ar5iv-footer']/a[contains(@href, 'arxiv.org/abs/')]/@href"
)
_NEXT_AUTHOR = re.compile(r"&|\\(?:And|AND|and)\b")


def described_paper(page: HtmlElement) -> dict[str, object]:
    """The values in a page's meta tags. Empty unless they describe a paper."""
    tags = defaultdict(list)
    for meta in page.iter("meta"):
        tags[meta.get("name", "").lower()].append(meta.get("content", ""))
    if "citation_title" not in tags:
        return {}
    found = {field: next(filter(None, map(tags.get, names)), []) for field, names in _META_NAMES.items()}
    boxes = (_ABSTRACT_HEADING.sub("", text_of(box)) for box in page.xpath(_ABSTRACT_BOXES))
    shown = min((text for text in boxes if len(text.split()) >= _FEWEST_ABSTRACT_WORDS), key=len, default="")
    return found | {
        "title": found["title"][:1],
        "abstract": found["abstract"][:1] or shown,
        "authors": list(map(given_first, found["authors"])),
    }


def front_matter(page: HtmlElement, article: HtmlElement, file_stem: str) -> dict[str, object]:
    """The values of a paper that LaTeXML has converted."""
    arxiv = arxiv_id_in(re.sub("^/html/", "arxiv:", text) for text in [*page.xpath(_OWN_ADDRESSES), file_stem])
    # A style's short title for the running head may stand beside the full one.
    stated = sorted(map(text_of, having_class(article, "ltx_title_document")), key=len, reverse=True)
    titles = [*stated, page.findtext(".//title", "")]
    abstracts = having_class(article, "ltx_abstract")[:1]
    for heading in (heading for abstract in abstracts for heading in having_class(abstract, "ltx_title_abstract")):
        heading.drop_tree()
    return {
        "title": next(filter(None, titles), "").removeprefix(f"[{arxiv}]").lstrip(": "),
        "abstract": "".join(map(text_of, abstracts)),
        "authors": list(dict.fromkeys(_authors(article))),
        "year": arxiv_year(arxiv) if arxiv else None,
        "doi": [text_of(note) for note in having_class(article, "ltx_role_doi") if "XXX" not in note.text_content()],
        "arxiv": arxiv,
    }


def _authors(article: HtmlElement) -> Iterator[str]:
    for person in having_class(article, "ltx_personname"):
        for block in _NEXT_AUTHOR.split(_as_typed(person)):
            yield from names_in(block.split("\n"))


def _as_typed(element: HtmlElement) -> str:
    """The text with its line breaks and wide spaces, and with a star for each mark."""
    if element.tag == "br":
        return "\n"
    if element.tag in ("sup", "math") or "ltx_note" in classes(element):
        return "*"
    if "ltx_ERROR" in classes(element):
        return "&" if _NEXT_AUTHOR.match(element.text_content()) else "*"
    parts = [(element.text or "").replace("\n", " ")]
    for child in element:
        parts += [_as_typed(child), (child.tail or "").replace("\n", " ")]
    return "".join(parts) + ("\n" if "ltx_tr" in classes(element) else "")
