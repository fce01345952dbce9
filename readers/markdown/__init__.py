"""A whole paper in Markdown, as OCR and converters write it, or as plain text."""

from collections.abc import Iterator

from paperatlas.readers.markdown.outline import is_paper
from paperatlas.readers.papers import RawPaper
from paperatlas.readers.source import Source
from paperatlas.records import Problem


def recognises(source: Source) -> bool:
    return is_paper(source.head)


def read(source: Source) -> Iterator[RawPaper | Problem]:
    from paperatlas.readers.markdown.paper import read_paper  # loads the parsers

    return read_paper(source)
