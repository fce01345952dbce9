"""What a reader found becomes a checked `Paper`. Every format passes through here."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from pathlib import PurePath
from typing import Any, NamedTuple

from paperatlas.identifiers import arxiv_id_in, doi_in
from paperatlas.readers import limits
from paperatlas.readers.language import is_english
from paperatlas.readers.metadata import split_names, year_in
from paperatlas.readers.source import COLOUR, Source
from paperatlas.records import Paper, Problem

_SURROGATE = re.compile("[\ud800-\udfff]")
_CONTROL = re.compile(rf"{COLOUR.pattern}|[\x00-\x1f\x7f-\x9f]")
_NOTHING = re.compile(
    r"[\[(]?(?:no (?:abstract|title|author name|author id)s?(?: is)?(?: available| provided| found)?"
    r"|(?:abstract )?(?:not available|unavailable)|#?n/a|n\.d|null|-|—)\.?[\])]?",
    re.I,
)
#: OpenReview adds how a paper is presented to its venue: "NeurIPS 2024 poster".
_DECISION = re.compile(
    r"(\b20\d\d\b.{0,60}?)[ :(-]+(?:(?:accept|poster|oral|spotlight|talk|notable[ -]top[ -]\d+%)[ ()]*)+$", re.I
)
_NOTHING_AS_TYPED = ("NA", "NaN", "nan", "None")


class RawPaper(NamedTuple):
    """One paper's values as found, under the names of `Paper` fields.

    `arxiv` is a text, or a list of texts, to seek an id in. `body` is a `Body`.
    """

    place: str
    values: Mapping[str, object]


class _Broken(Exception):
    pass


def to_paper(record: RawPaper, source: Source) -> Iterator[Paper | Problem]:
    """Yield the paper and any warnings about it, or else the reason for skipping it."""
    values = record.values
    try:
        title, abstract = _line(_prose(values, "title", limits.FIELD)), _prose(values, "abstract", limits.ABSTRACT)
        own_id, venue, url, doi, date = (_detail(values, name) for name in ("id", "venue", "url", "doi", "year"))
        authors = _authors(values.get("authors"))
        if not title and not abstract:
            raise _Broken("has no title and no abstract")
    except _Broken as broken:
        yield source.skip(record.place, str(broken))
        return
    year, bare_doi = year_in(date), doi_in(doi) or (doi_in(url) if "doi.org/" in url else "")
    hints = values.get("arxiv")
    arxiv = arxiv_id_in([own_id, url, doi, venue, *map(_text, hints if isinstance(hints, list) else [hints])])
    if arxiv and not url:
        url = f"https://arxiv.org/abs/{arxiv}"
    elif arxiv and not bare_doi and arxiv not in url:
        bare_doi = f"10.48550/arXiv.{arxiv}"
    body = None if source.options.abstracts_only else _safe(values.get("body"))
    yield Paper(
        id=own_id,
        title=title,
        abstract=abstract,
        authors=authors,
        year=year or source.options.year,
        venue=_DECISION.sub(r"\1", venue) or _text(source.options.venue),
        url=url,
        doi=bare_doi,
        source=PurePath(source.name).name,
        arxiv=arxiv,
        body=body,
    )
    if date and not year:
        yield source.warning(record.place, f"cannot tell the year from {date[:40]!r}; write it with four digits")
    if doi and not bare_doi:
        yield source.warning(record.place, f"{doi[:40]!r} is not a DOI and was left out")
    if not is_english(abstract or title):
        yield source.warning(record.place, "the text does not look like English, so little will be found in it")
    for table in body.tables if body else ():
        if table.is_too_large:
            size = f"{table.height:,} rows and {len(table.cells):,} cells"
            yield source.warning(record.place, f"{table.label} is too large for its results to be read: {size}")


def _safe(part: Any) -> Any:
    """A body, or a part of one, without control characters and lone surrogates. No text changes its length."""
    if isinstance(part, str):
        return part if part.isprintable() else _SURROGATE.sub("\ufffd", _CONTROL.sub(_spaces, part))
    if is_dataclass(part) and not isinstance(part, type):
        return replace(part, **{field.name: _safe(getattr(part, field.name)) for field in fields(part)})
    return tuple(map(_safe, part)) if type(part) is tuple else part  # the named tuples hold only numbers


def _spaces(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _text(value: object) -> str:
    """A single value as valid text in Unicode's NFC; of a list its first, and of an object its name."""
    while isinstance(value, list | dict):
        value = next(iter(value), None) if isinstance(value, list) else value.get("name")
    if value is None or isinstance(value, bool):
        return ""
    text = str(value).replace("\0", "").replace("\r\n", "\n").replace("\r", "\n").strip()
    return text if text.isascii() else unicodedata.normalize("NFC", _SURROGATE.sub("\ufffd", text))


def _line(text: str) -> str:
    """Text on one line, with single plain spaces and no control characters."""
    return " ".join(_CONTROL.sub(" ", text).split())


def _checked(text: str, name: str, limit: int) -> str:
    if len(text) > limit:
        raise _Broken(f"the {name} is longer than the limit of {limit:,} characters")
    return "" if _NOTHING.fullmatch(text) or text in _NOTHING_AS_TYPED else text


def _prose(values: Mapping[str, object], name: str, limit: int) -> str:
    value = values.get(name)
    if isinstance(value, list) and all(isinstance(part, str) for part in value):
        value = " ".join(value)
    if isinstance(value, list | dict | bool) or (name == "abstract" and not isinstance(value, str | None)):
        raise _Broken(f"the {name} is not text")
    return _checked(_text(value), name, limit)


def _detail(values: Mapping[str, object], name: str) -> str:
    text = _text(values.get(name))
    checked = _checked(text, name, limits.FIELD)
    return text if name == "id" else _line(checked)


def _authors(value: object) -> tuple[str, ...]:
    people = value if isinstance(value, list) else split_names(_checked(_text(value), "author list", limits.MIB))
    if len(people) > limits.AUTHORS:
        raise _Broken(f"has {len(people):,} authors; the limit is {limits.AUTHORS:,}")
    names = (_line(_checked(_name(person), "name of an author", limits.FIELD)) for person in people)
    return tuple(filter(None, names))


def _name(person: object) -> str:
    if not isinstance(person, dict):
        return _text(person)
    parts = ("given", "firstName", "first", "dropping-particle", "non-dropping-particle", "family", "lastName", "last")
    whole = next(filter(None, (_text(person.get(key)) for key in ("name", "literal", "fullname", "full_name"))), "")
    return whole or " ".join(filter(None, (_text(person.get(key)) for key in (*parts, "suffix"))))
