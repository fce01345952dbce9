"""The table of formats. To add one, write a module with a test and a reader, and give it a line here."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from paperatlas.readers import html, latex, markdown, pdf
from paperatlas.readers.exports import bibtex, delimited, jsonfile, pubmed_text, tagged, workbook, xmlfile
from paperatlas.readers.lists import prose
from paperatlas.readers.papers import RawPaper
from paperatlas.readers.source import Source
from paperatlas.records import Problem


class Format(NamedTuple):
    suffixes: str
    recognises: Callable[[Source], bool]
    read: Callable[[Source], Iterator[RawPaper | Problem]]
    #: Whether a file is a whole paper, which is slow to parse, rather than a list of records.
    whole: bool = False


LATEX = Format(".tex .ltx .latex .tar .tgz", latex.recognises, latex.read, whole=True)
_TEXT = Format(".txt .text .md .markdown .mmd .rst", lambda source: False, prose.read)

# Binary formats come first: a look at `Source.head` refuses what is not text.
FORMATS = (
    Format(".pdf", pdf.recognises, pdf.read, whole=True),
    Format(".xlsx .xlsm", workbook.recognises, workbook.read),
    LATEX,
    Format(".json .jsonl .ndjson", jsonfile.recognises, jsonfile.read),
    Format(".html .htm .xhtml", html.recognises, html.read, whole=True),
    Format(".xml .atom", xmlfile.recognises, xmlfile.read),
    Format(".bib .bibtex", bibtex.recognises, bibtex.read),
    Format(".ris .nbib .ciw .enw", tagged.recognises, tagged.read),
    Format("", pubmed_text.recognises, pubmed_text.read),
    Format(".csv .tsv .tab", delimited.recognises, delimited.read),
    Format("", markdown.recognises, markdown.read, whole=True),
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
