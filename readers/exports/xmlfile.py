"""XML: the Atom feed that the arXiv API answers with, and the exports of EndNote and PubMed."""

import io
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from paperatlas.readers import limits
from paperatlas.readers.exports.paging import more_pages
from paperatlas.readers.metadata import given_first
from paperatlas.readers.papers import RawPaper
from paperatlas.readers.source import Source
from paperatlas.readers.wrapping import unwrap
from paperatlas.records import Problem

_MARKUP = re.compile(r"\s*+(?:<!--[^>]*+>\s*+)*+<(?:\?xml|!doctype|(?:\w+:)?feed|xml>|Pubmed|[\w:]+\s+xmlns)", re.I)


class _Shape(NamedTuple):
    """The element that holds one record, and each field's paths in it, best first."""

    record: str
    paths: Mapping[str, str]


#: By the root element.
_SHAPES = {
    "feed": _Shape(
        "entry",
        {
            "id": "{*}id",
            "title": "{*}title",
            "abstract": "{*}summary",
            "authors": "{*}author/{*}name",
            "year": "{*}published {*}updated",
            "venue": "{*}journal_ref",
            "doi": "{*}doi",
        },
    ),
    "xml": _Shape(
        "record",
        {
            "title": "titles/title",
            "abstract": "abstract",
            "authors": "contributors/authors/author",
            "year": "dates/year",
            "venue": "titles/secondary-title periodical/full-title",
            "url": "urls/related-urls/url urls/web-urls/url",
            "doi": "electronic-resource-num",
            "files": "urls/pdf-urls/url",
        },
    ),
    "PubmedArticleSet": _Shape(
        "PubmedArticle",
        {
            "id": "MedlineCitation/PMID",
            "title": ".//ArticleTitle",
            "abstract": ".//Abstract/AbstractText",
            "authors": ".//AuthorList/Author",
            "year": ".//PubDate/Year .//PubDate/MedlineDate",
            "venue": ".//Journal/Title",
            "doi": "PubmedData/ArticleIdList/ArticleId[@IdType='doi']",
        },
    ),
}


def recognises(source: Source) -> bool:
    return bool(_MARKUP.match(source.head))


def read(source: Source) -> Iterator[RawPaper | Problem]:
    shape = None
    count = total = 0
    for event, name, element in _elements(source):
        shape = shape or _SHAPES.get(name)
        if not shape:
            raise source.error(f"is XML of a kind that is not read (<{name}>); export the papers as BibTeX, RIS or CSV")
        if event == "end" and name == "totalResults" and _text(element).isdecimal():
            total = int(_text(element)[:12])
        elif event == "end" and name == shape.record:
            count += 1
            yield _record(element, shape, f"entry {count}", source)
            element.clear()
    yield from more_pages(count, total, source)


def _elements(source: Source) -> Iterator[tuple[str, str, Element]]:
    """The start and the end of each element, with its name."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import iterparse

    text = source.text().lstrip()
    source.count(text, "<=&\n", limits.VALUES, "tags, attributes and lines")
    depth = 0
    try:
        for event, element in iterparse(io.StringIO(text), ("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > limits.NESTING:
                raise source.error(f"is nested deeper than the limit of {limits.NESTING} levels")
            yield event, element.tag.rpartition("}")[2], element
    except ParseError as error:
        raise source.error(f"not valid XML: {error}") from error
    except DefusedXmlException as error:
        raise source.error("declares XML entities, which are not read") from error


def _record(entry: Element, shape: _Shape, place: str, source: Source) -> RawPaper | Problem:
    values = {
        field: next(filter(None, (list(map(_text, entry.iterfind(path))) for path in paths.split())), [])
        for field, paths in shape.paths.items()
    }
    if "/api/errors" in "".join(values.get("id", [])):
        return source.skip(place, f"is an error message: {' '.join(values['abstract'])[:120]}")
    links = [link.get("href", "") for link in entry.iterfind("{*}link") if link.get("rel", "alternate") == "alternate"]
    authors = values["authors"] if shape.record == "entry" else list(map(given_first, values["authors"]))
    return RawPaper(place, {"url": links} | values | {"authors": authors})


def _text(element: Element) -> str:
    if element.tag == "Author":  # PubMed keeps affiliations in it too
        return " ".join(element.findtext(part, "") for part in ("ForeName", "LastName", "CollectiveName"))
    return unwrap("".join(element.itertext()).strip()[: limits.TOO_LONG].split("\n"))
