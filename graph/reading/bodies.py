"""What the graph holds of a whole paper."""

import json
from typing import NamedTuple

from paperatlas.codec import load_body
from paperatlas.document import Body, page_at
from paperatlas.graph.linked import Graph, PaperText


class Heading(NamedTuple):
    """`level` is 1 for a section, 2 for a subsection and so on."""

    text: str
    level: int
    page: int | None


def body_of(graph: Graph, paper: str) -> Body | None:
    """Its passages, tables and references, as they were read. None if its body was not."""
    row = graph.sql("SELECT document FROM body WHERE paper = ?", [paper]).fetchone()
    return load_body(row[0]) if row else None


def outline(body: Body) -> list[Heading]:
    """Its headings in reading order, each with the page of its first paragraph."""
    pages: dict[tuple[str, ...], int | None] = {}
    for passage in body.passages:
        for depth in range(1, len(passage.headings) + 1):
            pages.setdefault(passage.headings[:depth], page_at(passage.pages, 0))
    return [Heading(headings[-1], len(headings), page) for headings, page in pages.items()]


def whole_text(graph: Graph, paper: str) -> PaperText:
    """Its abstract, followed by its passages and tables if it has a body."""
    abstract = next(graph.texts([paper]))
    if row := graph.sql("SELECT text, mentions FROM body WHERE paper = ?", [paper]).fetchone():
        return abstract._replace(text=row[0], mentions=[tuple(mention) for mention in json.loads(row[1])])
    return abstract
