"""The services that papers come from, and what passes to and from them."""

import os
from typing import NamedTuple
from urllib.parse import urlencode

from paperatlas.errors import AtlasError

OPENREVIEW_TOKEN = "PAPERATLAS_OPENREVIEW_TOKEN"


class Service(NamedTuple):
    """Services of one `name` share their `pause`, the seconds between two requests."""

    name: str
    pause: float
    default_address: str
    #: The first of these environment variables that is set replaces the default address.
    variables: tuple[str, ...]
    #: The variable that may hold the user's access token.
    token_variable: str | None = None

    @property
    def address(self) -> str:
        for variable in self.variables:
            if address := os.environ.get(variable, "").strip():
                if not address.startswith(("http://", "https://")):
                    raise AtlasError(f"{variable}: {address!r} does not begin with http:// or https://")
                return address.rstrip("/")
        return self.default_address


ARXIV = Service("arXiv", 3, "https://export.arxiv.org", ("PAPERATLAS_ARXIV_URL",))
ARXIV_PAGES = ARXIV._replace(default_address="https://arxiv.org")
OPENREVIEW = Service("OpenReview", 1, "https://api2.openreview.net", ("PAPERATLAS_OPENREVIEW_URL",), OPENREVIEW_TOKEN)
OPENREVIEW_1 = OPENREVIEW._replace(
    default_address="https://api.openreview.net", variables=("PAPERATLAS_OPENREVIEW_V1_URL", *OPENREVIEW.variables)
)
ANTHOLOGY = Service("ACL Anthology", 1, "https://aclanthology.org", ("PAPERATLAS_ACL_URL",))
DOI = Service("doi.org", 1, "https://doi.org", ("PAPERATLAS_DOI_URL",))
SERVICES = (ARXIV, OPENREVIEW, OPENREVIEW_1, ANTHOLOGY, DOI)


class Request(NamedTuple):
    service: Service
    path: str
    query: dict[str, str | int] | None = None
    accept: str = "*/*"

    @property
    def url(self) -> str:
        query = f"?{urlencode(self.query)}" if self.query else ""
        return f"{self.service.address}{self.path}{query}"


class Entry(NamedTuple):
    """What a service says of one paper. `data` is UTF-8, in a format that the readers know."""

    service: Service
    id: str
    data: bytes
    withdrawn: bool = False


class Page(NamedTuple):
    """A part of a long list, and how many entries all its parts have."""

    entries: list[Entry]
    total: int


class Unavailable(Exception):
    """Something cannot be had from a service. The message gives the cause, and the caller adds the paper."""


class Missing(Unavailable):
    """The service does not have it."""


class Rejected(Unavailable):
    """The service finds fault with the request."""


class Withdrawn(Unavailable):
    """The paper was taken back."""


class Temporary(Unavailable):
    """Another try may go better."""
