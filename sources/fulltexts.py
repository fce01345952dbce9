"""Where a paper's full text is, and whether a download is what it should be."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from paperatlas.records import Paper
from paperatlas.sources.cache import FOREVER
from paperatlas.sources.names import name_in
from paperatlas.sources.services import (
    ANTHOLOGY,
    ARXIV,
    ARXIV_PAGES,
    OPENREVIEW,
    OPENREVIEW_1,
    Missing,
    Request,
    Temporary,
    Unavailable,
    Withdrawn,
)
from paperatlas.sources.web import Web

_PDF, _HTML = "application/pdf", "text/html"
#: A PDF's signature stands within so many bytes of its start.
_PDF_START = 1024

_T = TypeVar("_T")


def places_of(paper: Paper) -> list[Request]:
    """The files that may hold it, best first. Markup gives truer tables than a PDF does."""
    ids: dict[object, str] = {}
    for text in (paper.url, paper.doi, paper.arxiv):
        if name := name_in(text):
            ids.setdefault(name.service, name.id)
    places = []
    if id := ids.get(ARXIV):
        places.append(Request(ARXIV_PAGES, f"/html/{id}", accept=_HTML))
        places.append(Request(ARXIV, f"/src/{id}"))
        places.append(Request(ARXIV, f"/pdf/{id}", accept=_PDF))
    if id := ids.get(ANTHOLOGY):
        places.append(Request(ANTHOLOGY, f"/{id}.pdf", accept=_PDF))
    if id := ids.get(OPENREVIEW):
        places += [Request(service, "/pdf", {"id": id}, _PDF) for service in (OPENREVIEW, OPENREVIEW_1)]
    return places


def first_readable(web: Web, places: list[Request], read: Callable[[bytes], _T]) -> _T:
    """What `read` makes of the first file that it does not find `Unavailable`. One that is in the cache comes first."""
    cause = Unavailable(f"{places[0].service.name} has no file of it; it may have been withdrawn")
    for place in sorted(places, key=lambda place: place not in web.cache):
        try:
            return web.fetch(place, partial(_checked, place, read), FOREVER)
        except Withdrawn:
            raise
        except Missing:
            continue
        except Unavailable as error:
            cause = error
    raise cause


def _checked(place: Request, read: Callable[[bytes], _T], data: bytes) -> _T:
    service = place.service.name
    if place.accept == _PDF and b"%PDF-" not in data[:_PDF_START]:
        raise Unavailable(f"{service} sent a login page or another web page in place of the PDF")
    end = {_PDF: b"%%EOF", _HTML: b"</html>"}.get(place.accept)
    if end and end not in data:
        raise Temporary(f"the download from {service} was cut off")
    return read(data)
