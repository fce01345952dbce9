"""Records as the JSON that the store holds. Removing or renaming a field changes the store's format."""

import json

import msgspec

from paperatlas.document import Body
from paperatlas.records import Extraction, Paper

compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def dump_paper(paper: Paper) -> str:
    return msgspec.json.encode(paper).decode()


def load_paper(data: str) -> Paper:
    return msgspec.json.decode(data, type=Paper)


def dump_body(body: Body) -> str:
    return msgspec.json.encode(body).decode()


def load_body(data: str) -> Body:
    return msgspec.json.decode(data, type=Body)


def dump_extraction(extraction: Extraction) -> str:
    return msgspec.json.encode(extraction).decode()


def load_extraction(data: str) -> Extraction:
    return msgspec.json.decode(data, type=Extraction)
