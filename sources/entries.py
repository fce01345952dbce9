"""From papers' names to what their services say of them."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from urllib.parse import quote

from paperatlas.sources import arxiv, openreview
from paperatlas.sources.names import Name
from paperatlas.sources.services import ANTHOLOGY, ARXIV, DOI, OPENREVIEW, Entry, Request, Unavailable
from paperatlas.sources.web import Web

_CSL_JSON = "application/vnd.citationstyles.csl+json"


def look_up(web: Web, names: Sequence[Name]) -> Iterator[tuple[str, Entry | Unavailable]]:
    """Each name's id, with its entry or the reason why there is none."""
    yield from arxiv.look_up(web, [name.id for name in names if name.service is ARXIV])
    one_by_one = {OPENREVIEW: openreview.look_up, ANTHOLOGY: _from_anthology, DOI: _from_doi}
    for name in names:
        if name.service is not ARXIV:
            try:
                yield name.id, one_by_one[name.service](web, name.id)
            except Unavailable as error:
                yield name.id, error


def _from_anthology(web: Web, id: str) -> Entry:
    """After https://aclanthology.org/faq/linking/."""
    return Entry(ANTHOLOGY, id, web.fetch(Request(ANTHOLOGY, f"/{id}.bib"), _bibtex))


def _bibtex(data: bytes) -> bytes:
    if not data.lstrip().startswith(b"@"):
        raise Unavailable("the ACL Anthology sent something else than BibTeX")
    return data


def _from_doi(web: Web, doi: str) -> Entry:
    """By content negotiation, after https://citation.doi.org/docs.html."""
    return Entry(DOI, doi, web.fetch(Request(DOI, f"/{quote(doi)}", accept=_CSL_JSON), _csl_json))


def _csl_json(data: bytes) -> bytes:
    with suppress(ValueError):
        if isinstance(json.loads(data), dict):
            return data
    raise Unavailable("the agency of this DOI gives no record of it, only a web page")
