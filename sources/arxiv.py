"""The arXiv API, after https://info.arxiv.org/help/api/user-manual.html."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from xml.etree.ElementTree import Element, ParseError, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from paperatlas.identifiers import arxiv_id_in
from paperatlas.sources.services import ARXIV, Entry, Missing, Page, Rejected, Request, Temporary, Unavailable
from paperatlas.sources.web import Web

PAGE_SIZE = 500
#: The API gives no more results for one search.
MOST_RESULTS = 30_000
_IDS_AT_ONCE = 100
_SAME_TITLE = 10
#: The API has no field for it. The notice stands in the comment, or in place of the abstract.
_WITHDRAWN = re.compile(
    r"(?:^|admin note: )\W*(?:(?:this|the) \w+ (?:has been|was|is(?: being)?) |paper )?withdrawn\b(?! from (?!arxiv))",
    re.I,
)


def look_up(web: Web, ids: Sequence[str]) -> Iterator[tuple[str, Entry | Unavailable]]:
    """Each id, which may name a version, with its entry or the reason why there is none."""
    for start in range(0, len(ids), _IDS_AT_ONCE):
        yield from _look_up_together(web, ids[start : start + _IDS_AT_ONCE])


def search(web: Web, query: str, limit: int) -> Iterator[Page]:
    """The newest `limit` matches. Pages stay in the cache only until the last has come, so new papers are seen."""
    requests: list[Request] = []
    start, wanted = 0, min(limit, MOST_RESULTS)
    while start < wanted:
        size = min(PAGE_SIZE, wanted - start)
        order = {"sortBy": "submittedDate", "sortOrder": "descending"}
        requests.append(_request(search_query=query, start=start, max_results=size, **order))
        page = web.fetch(requests[-1], partial(_page_of_results, start))
        yield page._replace(entries=page.entries[:size])
        start, wanted = start + len(page.entries), min(wanted, page.total)
    web.cache.forget(requests)
    if start >= MOST_RESULTS and min(limit, page.total) > start:
        raise Rejected(f"arXiv gives only {start:,} of the {page.total:,} matches; narrow the search")


def titled(web: Web, title: str) -> list[Entry]:
    """The papers whose titles hold these words in this order."""
    phrase = " ".join(re.findall(r"\w+(?:['.]\w+)*", title))
    if not phrase:
        return []
    return web.fetch(_request(search_query=f'ti:"{phrase}"', max_results=_SAME_TITLE), _page).entries


def _request(**query: str | int) -> Request:
    return Request(ARXIV, "/api/query", query)


def _look_up_together(web: Web, ids: Sequence[str]) -> Iterator[tuple[str, Entry | Unavailable]]:
    request = _request(id_list=",".join(ids), max_results=len(ids))
    try:
        entries = web.fetch(request, _page).entries
    except Unavailable as error:
        if isinstance(error, Rejected) and len(ids) > 1:  # one malformed id spoils the whole request
            half = len(ids) // 2
            yield from _look_up_together(web, ids[:half])
            yield from _look_up_together(web, ids[half:])
        else:
            yield from ((id, error) for id in ids)
        return
    if len(entries) < len(ids):
        web.cache.forget([request])  # the paper may be announced within the day
    by_id = {arxiv_id_in([entry.id]): entry for entry in entries} | {entry.id: entry for entry in entries}
    yield from ((id, by_id.get(id) or Missing("not found at arXiv")) for id in ids)


def _page_of_results(start: int, data: bytes) -> Page:
    page = _page(data)
    if not page.entries and (start > 0 or page.total > 0):
        raise Temporary(f"arXiv sent an empty page after {start:,} results")
    return page


def _page(data: bytes) -> Page:
    try:
        feed = fromstring(data)
    except (ParseError, DefusedXmlException):
        feed = None
    if feed is None or not feed.tag.endswith("}feed"):
        raise Temporary("arXiv sent something else than a list of papers")
    elements = feed.findall("{*}entry")
    for element in elements:
        if "/api/errors" in element.findtext("{*}id", ""):
            raise Rejected(f"arXiv does not answer this request ({element.findtext('{*}summary', '').strip()})")
    entries = [_entry(element) for element in elements if element.findtext("{*}title")]
    total = feed.findtext("{*}totalResults", "").strip()
    return Page(entries, int(total) if total.isdecimal() else len(entries))


def _entry(element: Element) -> Entry:
    id = element.findtext("{*}id", "").strip().rpartition("/abs/")[2]
    notes = (" ".join(element.findtext(tag, "").split()) for tag in ("{*}comment", "{*}summary"))
    feed = b'<?xml version="1.0"?><feed>%b</feed>' % tostring(element)
    return Entry(ARXIV, id, feed, withdrawn=any(map(_WITHDRAWN.search, notes)))
