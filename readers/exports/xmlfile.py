"""The Atom feed that the arXiv API answers with."""

import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from paperatlas.readers import limits
from paperatlas.readers.papers import Record
from paperatlas.readers.source import Source
from paperatlas.readers.wrapping import unwrap
from paperatlas.records import Problem

_MARKUP = re.compile(r"\s*+(?:<!--[^>]*+>\s*+)*+<(?:\?xml|!doctype|(?:\w+:)?feed)", re.I)
_OTHER = "is XML, but not an answer of the arXiv API; export the papers as BibTeX, RIS or CSV"


def recognises(source: Source) -> bool:
    return bool(_MARKUP.match(source.head))


def read(source: Source) -> Iterator[Record | Problem]:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import iterparse

    if not re.search(r"<(?:\w{1,20}:)?feed\b", source.head):
        raise source.error(_OTHER)
    text = source.text().lstrip()
    source.count(text, "<=&\n", limits.VALUES, "tags, attributes and lines")
    depth = count = 0
    try:
        for event, element in iterparse(io.StringIO(text), ("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > limits.NESTING:
                raise source.error(f"is nested deeper than the limit of {limits.NESTING} levels")
            if event == "end" and element.tag.rpartition("}")[2] == "entry":
                count += 1
                yield _record(element, f"entry {count}", source)
                element.clear()
    except ParseError as error:
        raise source.error(f"not valid XML: {error}") from error
    except DefusedXmlException as error:
        raise source.error("declares XML entities, which are not read") from error


def _record(entry: Element, place: str, source: Source) -> Record | Problem:
    def texts(path: str) -> list[str]:
        found = ("".join(element.itertext()).strip()[: limits.TOO_LONG] for element in entry.iterfind(path))
        return [unwrap(text.split("\n")) for text in found]

    address = "".join(texts("{*}id")[:1])
    if "/api/errors" in address:
        return source.skip(place, f"is an error message: {' '.join(texts('{*}summary'))[:120]}")
    links = [link.get("href") for link in entry.iterfind("{*}link") if link.get("rel", "alternate") == "alternate"]
    values = {
        "id": address,
        "title": texts("{*}title"),
        "abstract": texts("{*}summary"),
        "authors": texts("{*}author/{*}name"),
        "year": texts("{*}published") or texts("{*}updated"),
        "venue": texts("{*}journal_ref"),
        "url": links,
        "doi": texts("{*}doi"),
    }
    return Record(place, values)
