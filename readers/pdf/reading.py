"""Opening a PDF, and what is said when all or part of it cannot be read."""

from collections.abc import Iterator
from statistics import median

from pypdfium2 import PdfDocument, PdfiumError, raw

from paperatlas.document import Body
from paperatlas.readers.exports.columns import plain
from paperatlas.readers.papers import RawPaper
from paperatlas.readers.pdf.body import read_body
from paperatlas.readers.pdf.byline import authors_in, imprint
from paperatlas.readers.pdf.content import read_page
from paperatlas.readers.pdf.frontpage import Front, read_front
from paperatlas.readers.pdf.layout import remove_line_numbers
from paperatlas.readers.pdf.page import Page
from paperatlas.readers.source import Source
from paperatlas.records import Problem

MOST_PAGES = 200
_FRONT_PAGES = 3


def read_pdf(source: Source) -> Iterator[RawPaper | Problem]:
    try:
        with PdfDocument(source.data()) as document:
            pages = _pages(document, range(min(len(document), _FRONT_PAGES)))
            front = read_front(pages)
            if not front:
                raise source.error("is a PDF without text, probably a scan; run OCR on it first")
            values = _values(front, pages, document.get_metadata_value("Title").strip(), source.stem)
            body, warning = (None, "") if source.options.abstracts_only else _body(document, pages, front)
    except (PdfiumError, UnicodeError) as error:
        if getattr(error, "err_code", None) in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise source.error("is an encrypted PDF; save a copy without the password") from error
        raise source.error("is a damaged PDF") from error
    yield RawPaper("page 1", {**values, "body": body})
    if not front.headed:
        outcome = "the first paragraph is taken for it" if front.abstract else "the title stands in for it"
        yield source.warning("", f"no abstract is marked on the first {_FRONT_PAGES} pages, so {outcome}")
    if warning:
        yield source.warning("", warning)


def _pages(document: PdfDocument, indexes: range) -> list[Page]:
    pages = [read_page(document, index) for index in indexes]
    for page in pages:
        remove_line_numbers(page)
    return pages


def _values(front: Front, pages: list[Page], stated_title: str, file_stem: str) -> dict[str, object]:
    page = pages[front.title_line.page - 1]
    body_size = median(word.size for page in pages for line in page.lines for word in line.words)
    return {
        # The file's own properties keep the letter case of a title that is set in capitals, but are often stale.
        "title": stated_title if plain(stated_title) == plain(front.title) else front.title,
        "abstract": front.abstract,
        "authors": authors_in(front.byline),
        **imprint(page, front.title_line.top, body_size, file_stem),
    }


def _body(document: PdfDocument, first_pages: list[Page], front: Front) -> tuple[Body | None, str]:
    """The body, and a warning about what could not be read."""
    if len(document) > MOST_PAGES:
        return None, f"has {len(document):,} pages, more than the limit of {MOST_PAGES}, so only its abstract is read"
    try:
        pages = first_pages + _pages(document, range(len(first_pages), len(document)))
    except PdfiumError:
        return None, "has a damaged page, so only its abstract is read"
    scanned = sum(bool(page.pictures) and not page.lines for page in pages)
    try:
        body, unread = read_body(pages, front)
    except (ArithmeticError, LookupError, ValueError) as error:
        return None, f"has a layout that could not be followed ({error}), so only its abstract is read"
    if scanned > len(pages) / 4:
        return (
            body,
            f"{scanned} of its {len(pages)} pages have no text, probably being scans; run OCR on it to read them",
        )
    if unread:
        return body, f"found no rows and columns for {', '.join(dict.fromkeys(unread))}; pictures are not read"
    return body, ""
