"""OpenReview, after https://docs.openreview.net. API 2 has the venues since about 2024, and API 1 the older ones."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from paperatlas.errors import AtlasError
from paperatlas.sources.services import OPENREVIEW, OPENREVIEW_1, Entry, Missing, Page, Request, Service, Unavailable
from paperatlas.sources.web import Web

PAGE_SIZE = 1000
_VENUE_IDS = {"iclr": "ICLR.cc", "neurips": "NeurIPS.cc", "icml": "ICML.cc", "colm": "colmweb.org/COLM"}
_NOT_ACCEPTED = re.compile(r"submitted|submission|rejected|withdrawn", re.I)

Note = dict[str, Any]


def venue_id(typed: str) -> str:
    """
    >>> venue_id("iclr 2024"), venue_id("https://openreview.net/group?id=TMLR#tab-accepted")
    ('ICLR.cc/2024/Conference', 'TMLR')
    """
    if address := re.search(r"openreview\.net/group\?id=([^&#]+)", typed):
        return unquote(address[1])
    short = re.fullmatch(r"([a-z]+)[ /_-]?(\d{4})", typed.strip().lower())
    if short and short[1] in _VENUE_IDS:
        return f"{_VENUE_IDS[short[1]]}/{short[2]}/Conference"
    if not re.fullmatch(r"[\w./-]+", typed.strip()):
        raise AtlasError(
            f"{typed!r} is no OpenReview venue; give its page's address, or an id: ICLR.cc/2025/Conference"
        )
    return typed.strip().strip("/")


def look_up(web: Web, id: str) -> Entry:
    for service in (OPENREVIEW, OPENREVIEW_1):
        with suppress(Missing):
            return _entry(web.fetch(Request(service, "/notes", {"id": id}), _first_note))
    raise Missing("not found at OpenReview")


def accepted(web: Web, venue: str) -> Iterator[Page]:
    """A venue's accepted papers, by the first of these ways that finds any."""
    ways: list[tuple[Service, dict[str, str], Callable[[Note], bool]]] = [
        (OPENREVIEW, {"content.venueid": venue}, _labelled_accepted),
        (OPENREVIEW_1, {"content.venueid": venue}, _labelled_accepted),
        (OPENREVIEW_1, {"invitation": f"{venue}/-/Blind_Submission", "details": "directReplies"}, _decided_accepted),
        (OPENREVIEW_1, {"invitation": f"{venue}/-/Submission", "details": "directReplies"}, _decided_accepted),
    ]
    for service, query, is_accepted in ways:
        found = False
        with suppress(Missing):
            for notes, total in _pages(web, service, query):
                if entries := [_entry(note) for note in notes if is_accepted(note)]:
                    found = True
                    yield Page(entries, total)
        if found:
            return
    raise Missing("OpenReview lists no accepted papers; check the id in the address of the venue's page")


def _pages(web: Web, service: Service, query: dict[str, str]) -> Iterator[tuple[list[Note], int]]:
    """Pages stay in the cache only until the last has come, so new papers are seen."""
    requests: list[Request] = []
    seen: set[str] = set()
    total = None
    while total is None or len(seen) < total:
        place: dict[str, str | int] = {"offset": len(seen)} if seen else {"count": "true"}
        requests.append(Request(service, "/notes", {**query, "sort": "id", "limit": PAGE_SIZE, **place}))
        notes, count = web.fetch(requests[-1], _notes)
        total = count if total is None else total
        if not (new := [note for note in notes if note["id"] not in seen]):
            break
        seen.update(note["id"] for note in new)
        yield new, total or len(seen)
    web.cache.forget(requests)
    if total and len(seen) < total:
        raise Unavailable(f"OpenReview sent only {len(seen):,} of its {total:,} papers")


def _notes(data: bytes) -> tuple[list[Note], int | None]:
    """An answer's notes, and how many there are on all pages if it says so."""
    with suppress(ValueError, TypeError, KeyError):
        answer = json.loads(data)
        if all(isinstance(note["id"], str) and isinstance(note["content"], dict) for note in answer["notes"]):
            return answer["notes"], int(answer["count"]) if "count" in answer else None
    raise Unavailable("OpenReview sent something else than a list of papers, perhaps a login page")


def _first_note(data: bytes) -> Note:
    notes, _ = _notes(data)
    if not notes:
        raise Missing
    return notes[0]


def _value(note: Note, key: str) -> str:
    """API 2 wraps each value in {"value": ...}; API 1 does not."""
    value = note.get("content", {}).get(key, "")
    return str(value.get("value", "") if isinstance(value, dict) else value)


def _labelled_accepted(note: Note) -> bool:
    """In API 1 rejected papers have the venue's id too, under a label such as "Submitted to ICLR 2023"."""
    return not _NOT_ACCEPTED.search(_value(note, "venue"))


def _decided_accepted(note: Note) -> bool:
    replies = note.get("details", {}).get("directReplies", [])
    verdicts = (reply for reply in replies if reply.get("invitation", "").endswith(("Decision", "Meta_Review")))
    return any("Accept" in (_value(reply, "decision") or _value(reply, "recommendation")) for reply in verdicts)


def _entry(note: Note) -> Entry:
    withdrawn = "Withdrawn" in _value(note, "venueid") + str(note.get("invitation"))
    return Entry(OPENREVIEW, note["id"], json.dumps(note | {"details": None}).encode(), withdrawn)
