"""A paper's PDF.

`content` reads each page's words and rules from PDFium. `frontpage` and `byline` take the record from the first pages,
and `body` the passages, tables and references from all of them.
"""

from collections.abc import Iterator

from paperatlas.readers.papers import RawPaper
from paperatlas.readers.source import Source
from paperatlas.records import Problem


def recognises(source: Source) -> bool:
    return source.start.lstrip().startswith(b"%PDF-") or (source.suffix == ".pdf" and b"%PDF-" in source.start[:1024])


def read(source: Source) -> Iterator[RawPaper | Problem]:
    from paperatlas.readers.pdf.reading import read_pdf  # PDFium is slow to load

    return read_pdf(source)
