"""The table of formats. To add one, write a module with a test and a reader, and give it a line here."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from paperatlas.readers import html, pdf
from paperatlas.readers.exports import bibtex, delimited, jsonfile, tagged, workbook, xmlfile
from paperatlas.readers.lists import prose
from paperatlas.readers.papers import Record
from paperatlas.readers.source import Source
from paperatlas.records import Problem


class Format(NamedTuple):
    suffixes: str
    recognises: Callable[[Source], bool]
    read: Callable[[Source], Iterator[Record | Problem]]


_TEXT = Format(".txt .text .md .markdown .rst", lambda source: False, prose.read)

# Binary formats come first: a look at `Source.head` refuses what is not text.
FORMATS = (
    Format(".pdf", pdf.recognises, pdf.read),
    Format(".xlsx .xlsm", workbook.recognises, workbook.read),
    Format(".json .jsonl .ndjson", jsonfile.recognises, jsonfile.read),
    Format(".html .htm .xhtml", html.recognises, html.read),
    Format(".xml .atom", xmlfile.recognises, xmlfile.read),
    Format(".bib .bibtex", bibtex.recognises, bibtex.read),
    Format(".ris", tagged.RIS.recognises, tagged.RIS.read),
    Format(".nbib", tagged.NBIB.recognises, tagged.NBIB.read),
    Format(".ciw", tagged.WEB_OF_SCIENCE.recognises, tagged.WEB_OF_SCIENCE.read),
    Format(".csv .tsv .tab", delimited.recognises, delimited.read),
    _TEXT,
)


def choose(source: Source, named: bool) -> Format:
    """Go by content, then by suffix. An unknown suffix is taken as text only if the user `named` the file."""
    for form in FORMATS:
        if form.recognises(source):
            return form
    if not source.head.strip() and len(source.start) < 4096:
        raise source.error("is empty")
    for form in FORMATS:
        if source.suffix in form.suffixes.split():
            return form
    if source.suffix and not named:
        raise source.error("is in no known format; name the file itself to read it as plain text")
    return _TEXT
