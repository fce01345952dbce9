"""A saved web page: a whole paper from arXiv or ar5iv, a publisher's page about a paper, or something else."""

from collections.abc import Iterator

from lxml import etree, html

from paperatlas.readers import limits
from paperatlas.readers.html.article import read_body
from paperatlas.readers.html.front import described_paper, front_matter
from paperatlas.readers.html.text import having_class
from paperatlas.readers.papers import RawPaper
from paperatlas.readers.source import Source
from paperatlas.records import Problem


def read_page(source: Source) -> Iterator[RawPaper | Problem]:
    text = source.text()
    source.count(text, "<", limits.VALUES, "tags")
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        page = html.document_fromstring(text.encode("utf-8", "replace"), parser)
    except etree.ParserError as error:
        raise source.error("is an empty web page") from error
    articles = [element for element in having_class(page, "ltx_document") if element.tag == "article"]
    if not articles:
        yield RawPaper("", described_paper(page) or _refuse(page, source))
        return
    values = front_matter(page, articles[0], source.stem)
    if faults := parser.error_log.filter_from_fatals():
        yield source.warning(
            f"line {faults[0].line}", f"the body is left out, as the HTML is broken: {faults[0].message}"
        )
    elif not source.options.abstracts_only:
        values["body"] = read_body(articles[0])
        if "</article>" not in text and "</body>" not in text:
            yield source.warning("", "the page is cut short, so the end of the paper is missing")
    if not values["abstract"]:
        yield source.warning("", "no abstract is marked on the page")
    yield RawPaper("", values)


def _refuse(page: html.HtmlElement, source: Source) -> dict[str, object]:
    title = " ".join(page.findtext(".//title", "").split())[:80]
    named = f" ({title!r})" if title else ""
    if page.xpath("//input[@type='password']"):
        raise source.error(f"is a login page{named}, not a paper; log in and save the paper again")
    raise source.error(f"is a web page{named} that describes no paper; save the paper's PDF, or its BibTeX, RIS or CSV")
