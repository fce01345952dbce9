"""Papers as web pages."""

import re
from collections.abc import Iterator

from paperatlas.readers.papers import RawPaper
from paperatlas.readers.source import Source
from paperatlas.records import Problem

_START = re.compile(r"\s*+(?:(?:<!--[^>]*+>|<\?xml[^>]*+>)\s*+)*+<(?:!doctype html|html|head|body)\b", re.I)


def recognises(source: Source) -> bool:
    return bool(_START.match(source.head))


def read(source: Source) -> Iterator[RawPaper | Problem]:
    from paperatlas.readers.html.page import read_page  # loads lxml

    return read_page(source)
