"""What PubMed saves as "Abstract (text)": paragraphs for the citation, title, authors, notes, abstract and ids."""

import re
from collections.abc import Iterator
from itertools import groupby

from paperatlas.readers import limits
from paperatlas.readers.metadata import split_names
from paperatlas.readers.papers import RawPaper
from paperatlas.readers.source import Source
from paperatlas.readers.wrapping import unwrap
from paperatlas.records import Problem

_CITATION = re.compile(r"(?:\d+[.:] )?(?P<venue>.{1,200}?)\.\s(?P<year>(?:19|20)\d\d)\b", re.S)
_PMID = re.compile(r"^PMID: (\d+)", re.M)
_DOI = re.compile(r"\b(?:DOI|doi): (\S+)")
_NOTE = re.compile(
    r"Author information:|Collaborators:|Conflict of interest|\[Article in |Copyright|©|\(c\) |DOI: |PMC?ID: "
    r"|(?:Comment|Erratum|Update|Retraction|Republished|Expression of concern) (?:in|on|of|for|from)\b"
)
_AFFILIATION_MARK = re.compile(r"\((?:\d+|#)\)")


def recognises(source: Source) -> bool:
    first, _, rest = source.head.strip().partition("\n\n")
    return bool(_CITATION.match(first) and _PMID.search(rest))


def read(source: Source) -> Iterator[RawPaper | Problem]:
    numbered = enumerate(source.text().split("\n"), 1)
    start, paragraphs = 0, list[str]()
    for filled, run in groupby(numbered, key=lambda line: bool(line[1].strip())):
        numbers, lines = zip(*run, strict=True)
        if not filled or (not paragraphs and _NOTE.match(lines[0])):  # a note may follow the ids
            continue
        start = start if paragraphs else numbers[0]
        paragraphs.append(unwrap(lines)[: limits.TOO_LONG])
        if pmid := _PMID.search("\n".join(lines)):
            yield RawPaper(f"line {start}", _values(paragraphs) | {"id": pmid[1]})
            paragraphs = []
    if paragraphs:
        yield source.skip(f"line {start}", "the record has no PMID line and is probably cut short")


def _values(paragraphs: list[str]) -> dict[str, object]:
    citation, title, authors, *abstract = [*(text for text in paragraphs if not _NOTE.match(text)), "", "", ""]
    cited = _CITATION.match(citation)
    return {
        **(cited.groupdict() if cited else {}),
        "title": title.removesuffix("."),
        "authors": split_names(_AFFILIATION_MARK.sub("", authors).removesuffix(".").replace(";", ",")),
        "abstract": "\n\n".join(filter(None, abstract)),
        "doi": _DOI.findall(f"{paragraphs[-1]} {citation}"),
    }
