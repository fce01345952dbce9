"""Which service an id or an address belongs to."""

import re
import sys
from collections.abc import Iterable, Iterator
from os.path import isfile
from pathlib import Path
from typing import NamedTuple

from paperatlas.errors import AtlasError
from paperatlas.files import decode
from paperatlas.identifiers import arxiv_id_in, doi_in
from paperatlas.records import Problem
from paperatlas.sources.services import ANTHOLOGY, ARXIV, DOI, OPENREVIEW, Service

_OPENREVIEW = re.compile(r"openreview\.net/(?:forum|pdf|attachment)\?(?:\S*&)?id=([\w-]+)", re.I | re.A)
_ANTHOLOGY = re.compile(
    r"(?:^|aclanthology\.org/|aclweb\.org/anthology/(?:\w/\w\d\d/)?|10\.18653/v1/)"
    r"(?:(\d{4}\.[a-z0-9]+-[a-z0-9]+\.\d+)|([a-z]\d\d-\d{4}))(?:v\d+)?(?:\.pdf|\.bib|/)?(?:[?#].*)?$",
    re.I,
)
_PAGE_OF_A_DOI = re.compile(r"[?#].*|(?:\.pdf|/full|/abstract|/)$")
#: What parts the names in a line, also of Markdown or CSV, and what may stand around each.
_BETWEEN, _AROUND = re.compile(r"[\s,]+|\]\("), "<>()[]{}\"'.;"
_MOST_BYTES = 1 << 22
_NO_NAME = "is no arXiv id, DOI, or address at arXiv, OpenReview or the ACL Anthology"


class Name(NamedTuple):
    """A paper's id at a service. An arXiv id keeps its version."""

    service: Service
    id: str


def name_in(text: str) -> Name | None:
    """
    >>> name_in("https://arxiv.org/pdf/2106.09685v2.pdf").id, name_in("doi:10.18653/v1/n19-1423").id
    ('2106.09685v2', 'N19-1423')
    """
    if found := _OPENREVIEW.search(text):
        return Name(OPENREVIEW, found[1])
    if found := _ANTHOLOGY.search(doi_in(text) or text):
        return Name(ANTHOLOGY, found[1].lower() if found[1] else found[2].upper())
    if arxiv := arxiv_id_in([text, text.removesuffix(".pdf")]):
        version = re.search(rf"{re.escape(arxiv)}(v\d+)", text)
        without_subject = re.sub(r"\.[A-Za-z]{2}/", "/", arxiv)  # math.GT/0309136 is math/0309136
        return Name(ARXIV, without_subject + (version[1] if version else ""))
    if doi := doi_in(text):
        return Name(DOI, _PAGE_OF_A_DOI.sub("", doi).lower() if "://" in text else doi.lower())
    return None


def names_given(arguments: Iterable[str]) -> Iterator[Name | Problem]:
    """An argument holds ids or addresses, or it is a file that does; "-" is standard input."""
    for argument in arguments:
        if argument == "-" or isfile(argument):  # noqa: PTH113 - Path.is_file raises on a name that is too long
            yield from _names_in_file(argument)
        else:
            cause = f"{_NO_NAME}, and no file; to seek words, use --search"
            yield from _names_in_line(argument, Problem(repr(argument[:200]), "", cause, skipped=True))


def _names_in_line(line: str, if_none: Problem) -> list[Name | Problem]:
    words = (word.strip(_AROUND) for word in _BETWEEN.split(line) if word.isprintable())
    return [name for word in words if (name := name_in(word))] or [if_none]


def _names_in_file(file: str) -> Iterator[Name | Problem]:
    data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    no_list = AtlasError(f"{file}: is no list of ids; to read the papers in it, use `paperatlas build`")
    if len(data) > _MOST_BYTES or data.startswith(b"%PDF"):
        raise no_list
    try:
        lines = decode(data).splitlines()
    except UnicodeError:
        raise no_list from None
    for number, line in enumerate(map(str.strip, lines), 1):
        if line and not line.startswith("#"):
            yield from _names_in_line(line, Problem(file, f"line {number}", f"{line[:80]!r} {_NO_NAME}", skipped=True))
