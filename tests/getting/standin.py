"""A stand-in on loopback for arXiv, OpenReview's two APIs, the ACL Anthology and doi.org, written from their docs."""

import json
import re
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit
from xml.sax.saxutils import escape

#: Each service stands under a path of its own.
PREFIXES = {"ARXIV": "arxiv", "OPENREVIEW": "api2", "OPENREVIEW_V1": "api1", "ACL": "acl", "DOI": "doi"}
_NAMESPACES = (
    'xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/" '
    'xmlns:arxiv="http://arxiv.org/schemas/atom"'
)


class Answer(NamedTuple):
    """`fault` is "stall", "cut" (half of what Content-Length promises), or "unsized" (no Content-Length)."""

    body: bytes | str = b""
    status: int = 200
    headers: tuple = ()
    fault: str = ""


class Seen(NamedTuple):
    path: str
    query: dict
    headers: dict
    time: float


def feed(entries, total):
    head = f'<?xml version="1.0" encoding="UTF-8"?>\n<feed {_NAMESPACES}>'
    return f"{head}<opensearch:totalResults>{total}</opensearch:totalResults>{''.join(entries)}</feed>"


def _entry(paper, version=2):
    address = f"http://arxiv.org/abs/{paper.id}v{version}"
    authors = "".join(f"<author><name>{name}</name></author>" for name in paper.authors)
    return f"""<entry><id>{address}</id><published>20{paper.id[:2]}-{paper.id[2:4]}-15T10:00:00Z</published>
        <title>{escape(paper.title)}</title><summary>  {escape(paper.abstract)}\n</summary>{authors}
        <arxiv:comment>{paper.comment}</arxiv:comment><link href="{address}" rel="alternate"/></entry>"""


class StandIn(ThreadingHTTPServer):
    """`files` are answers by path, and `faults` answers that are given once each before the usual one."""

    def __init__(self, clock):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.clock, self.stopped = clock, threading.Event()
        self.preprints, self.notes = [], {"api1": [], "api2": []}
        self.files, self.faults, self.seen = {}, defaultdict(list), []

    def handle_error(self, request, client_address):
        """A client may hang up."""

    def paths(self):
        return [request.path for request in self.seen]

    def answer(self, path, query):
        if self.faults[path] and (fault := self.faults[path].pop(0)):
            return fault
        if path == "/arxiv/api/query":
            return self._look_up(query["id_list"].split(",")) if "id_list" in query else self._search(query)
        if path.endswith("/notes"):
            return self._notes(self.notes[path.split("/")[1]], query)
        found = self.files.get(f"{path}?id={query['id']}" if "id" in query else path, Answer("Not found", 404))
        return found if isinstance(found, Answer) else Answer(found)

    def _look_up(self, ids):
        entries = []
        for id in ids:
            if re.match(r"(1[5-9]|2\d)\d\d\.\d{4}(?!\d)", id):
                error = f"<id>http://arxiv.org/api/errors#</id><summary>incorrect id format for {id}</summary>"
                return Answer(feed([f"<entry><title>Error</title>{error}</entry>"], 1), 400)
            bare, _, version = id.partition("v")
            entries += [_entry(paper, version or 2) for paper in self.preprints if paper.id == bare]
        return Answer(feed(entries, len(entries)))

    def _search(self, query):
        found = sorted(self.preprints, reverse=True)
        for field, phrase, word in re.findall(r'(all|ti):(?:"([^"]+)"|(\w+))', query["search_query"]):
            texts = (paper.title if field == "ti" else f"{paper.title} {paper.abstract}" for paper in found)
            words = (" ".join(re.findall(r"\w+", text)).lower() for text in texts)
            found = [paper for paper, text in zip(found, words, strict=True) if (phrase or word).lower() in text]
        start = int(query.get("start", 0))
        return Answer(feed(map(_entry, found[start : start + int(query["max_results"])]), len(found)))

    def _notes(self, notes, query):
        def value(note, key):
            found = note["content"].get("venueid") if key == "content.venueid" else note.get(key)
            return found["value"] if isinstance(found, dict) else found

        for key in query.keys() & {"id", "invitation", "content.venueid"}:
            notes = [note for note in notes if value(note, key) == query[key]]
        if "id" in query and not notes:
            return Answer(json.dumps({"name": "NotFoundError", "message": "The Note was not found"}), 404)
        start = int(query.get("offset", 0))
        page = {"notes": notes[start : start + min(int(query.get("limit", 1000)), 1000)]}
        return Answer(json.dumps(page | ({"count": len(notes)} if "count" in query else {})))


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        path, query = unquote(url.path), dict(parse_qsl(url.query))
        self.server.seen.append(Seen(path, query, dict(self.headers), self.server.clock.monotonic()))
        answer = self.server.answer(path, query)
        body = answer.body.encode() if isinstance(answer.body, str) else answer.body
        if answer.fault == "stall":
            self.server.stopped.wait()
            return
        self.send_response(answer.status)
        for name, value in answer.headers:
            self.send_header(name, value)
        if answer.fault != "unsized":
            self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if answer.fault == "cut" else body)

    def log_message(self, *arguments):
        pass
