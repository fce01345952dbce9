"""Records of OpenReview, OpenAlex, Semantic Scholar and CSL-JSON, flattened to the usual keys."""

from collections.abc import Callable
from typing import Any

from paperatlas.identifiers import arxiv_id_in
from paperatlas.readers.metadata import year_in

Json = dict[str, Any]
#: The key that holds a page's records, and the path to their total: OpenReview, OpenAlex, Semantic Scholar, Crossref.
_TOTALS = (
    ("notes", ("count",)),
    ("results", ("meta", "count")),
    ("data", ("total",)),
    ("message", ("message", "total-results")),
)


def own_keys(record: Json) -> Json:
    """The record, with what its API nests or names otherwise under the keys that `columns` knows."""
    record = next((record[key] for key in ("citingPaper", "citedPaper") if isinstance(record.get(key), dict)), record)
    for signs, flatten in _SHAPES:
        if not record.keys().isdisjoint(signs):
            return record | {key: value for key, value in flatten(record).items() if value is not None}
    return record


def stated_total(answer: Any) -> int:
    """How many records there are on all pages together, if an answer says so."""
    totals = (_at(answer, *path) for records, path in _TOTALS if _at(answer, records))
    return next((total for total in totals if isinstance(total, int)), 0)


def _at(value: Any, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _arxiv_link(*texts: Any) -> str | None:
    found = arxiv_id_in(text for text in texts if isinstance(text, str))
    return f"https://arxiv.org/abs/{found}" if found else None


def _openreview(note: Json) -> Json:
    """API 2 wraps each value of `content` in {"value": ...}; API 1 does not."""
    if not isinstance(note.get("content"), dict):
        return {}
    content = {key: value.get("value") if isinstance(value, dict) else value for key, value in note["content"].items()}
    invitation = str(note.get("invitation") or next(iter(_items(note.get("invitations"))), ""))
    # A paper for a conference is often submitted in the year before it.
    dates = (content.get("year"), content.get("venue"), content.get("venueid"), invitation)
    years = (year_in(str(date)) for date in (*dates, note.get("pdate"), note.get("cdate"), note.get("tcdate")))
    forum = note.get("forum") or note.get("id")
    return content | {
        "year": next(filter(None, years), None),
        "venue": content.get("venue") or invitation.partition("/")[0].removesuffix(".cc"),
        "url": f"https://openreview.net/forum?id={forum}" if forum else None,
        "arxiv": _arxiv_link(content.get("pdf"), content.get("html")),
    }


def _openalex(work: Json) -> Json:
    links = [_at(location, "landing_page_url") for location in _items(work.get("locations"))]
    return {
        "title": work.get("title") or work.get("display_name"),
        "abstract": work.get("abstract") or _uninvert(work.get("abstract_inverted_index")),
        "authors": work.get("authors")
        or [
            _at(entry, "author", "display_name") or _at(entry, "raw_author_name")
            for entry in _items(work.get("authorships"))
        ],
        "venue": _at(work, "primary_location", "source", "display_name")
        or _at(work, "primary_location", "raw_source_name")
        or _at(work, "host_venue", "display_name"),
        "url": _arxiv_link(*links) or _at(work, "primary_location", "landing_page_url"),
    }


def _uninvert(index: Any) -> Any:
    """The text of an inverted index. A broken index comes back as it is, to be refused as not text."""
    if not isinstance(index, dict):
        return index or ""
    if not all(isinstance(places, list) and all(isinstance(at, int) for at in places) for places in index.values()):
        return index
    if sum(len(word) * len(places) for word, places in index.items()) > 1 << 24:
        return index
    return " ".join(word for _, word in sorted((at, word) for word, places in index.items() for at in places))


def _semantic_scholar(paper: Json) -> Json:
    return {
        "venue": paper.get("venue") or _at(paper, "publicationVenue", "name"),
        "doi": _at(paper, "externalIds", "DOI"),
        "url": _arxiv_link(_at(paper, "externalIds", "ArXiv")),
    }


def _csl(item: Json) -> Json:
    issued = item.get("issued")
    return {"issued": _at(issued, "date-parts") or _at(issued, "raw") or _at(issued, "literal")}


_SHAPES: tuple[tuple[tuple[str, ...], Callable[[Json], Json]], ...] = (
    (("abstract_inverted_index", "authorships", "primary_location", "display_name"), _openalex),
    (("paperId", "externalIds"), _semantic_scholar),
    (("issued",), _csl),
    (("forum", "invitation", "invitations", "content"), _openreview),
)
