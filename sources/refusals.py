"""What it means when a service answers with anything but 200."""

import re
from http import HTTPStatus

from paperatlas.sources.services import Missing, Rejected, Service, Temporary, Unavailable, Withdrawn

#: Where OpenReview and the arXiv API explain an error.
_EXPLANATION = re.compile(rb'"message":\s*"([^"]{1,200})|<summary[^>]*>([^<]{1,200})')
_WITHDRAWN = re.compile(rb"\b(?:been|was|is) withdrawn\b", re.I)


def refusal(service: Service, status: int, answer: bytes) -> Unavailable:
    found = _EXPLANATION.search(answer)
    detail = f"HTTP {status}: {(found[1] or found[2]).decode(errors='replace').strip()}" if found else f"HTTP {status}"
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        if _WITHDRAWN.search(answer):
            return Withdrawn(f"was withdrawn from {service.name}")
        return Missing(f"not found at {service.name}")
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        hint = f"; if it needs a login, set {service.token_variable}" if service.token_variable else ""
        return Unavailable(f"{service.name} refuses access ({detail}){hint}")
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return Temporary(f"{service.name} has had too many requests ({detail}); try later")
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return Temporary(f"{service.name} is out of order ({detail}); try later")
    return Rejected(f"{service.name} does not answer this request ({detail})")
