"""The tool `read`."""

import textwrap

from paperatlas.api import Atlas
from paperatlas.document import Body
from paperatlas.errors import AtlasError
from paperatlas.graph.lookup import find
from paperatlas.graph.reading.bodies import body_of
from paperatlas.queries import read
from paperatlas.queries.rows import Row
from paperatlas.records import ABSTRACT_SECTION
from paperatlas.serving.answers import compact, grouped
from paperatlas.serving.paging import Answer

_ABSTRACT_ONLY = "the atlas has only this paper's abstract; its user can add the full text with `paperatlas get`"
#: How much of each caption an outline gives.
_CAPTION_CHARACTERS = 160


class Reader:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas

    def read(
        self, paper: str, section: str | None = None, table: str | None = None, words: str | None = None
    ) -> Answer:
        if len([part for part in (section, table, words) if part]) > 1:
            raise AtlasError("give only one of `section`, `table` and `words`, or none for the outline")
        with self._atlas._graph() as graph:
            node = find(graph, paper, ["Paper"])
            abstract, body = next(graph.texts([node.id])).text, body_of(graph, node.id)
        head = {"paper": node.id, "title": node.caption}
        if (section or "").strip().lower() == ABSTRACT_SECTION.lower():
            return Answer([({"section": ABSTRACT_SECTION}, {"text": abstract})], head)
        if not (section or table or words):
            head |= {"abstract": abstract} | ({} if body else {"outline": _ABSTRACT_ONLY})
            return Answer(_outline(body) if body else [], head)
        if body is None:
            raise AtlasError(f"{_ABSTRACT_ONLY}. Call `read` with `paper` alone for the abstract")
        if table:
            grids = read.tables_called(body, table)
            rows = [(compact(read.about_table(each)), row) for each in grids for row in read.grid(each)]
            return Answer(rows, head, cites=False)
        passages = read.section_text(body, section) if section else read.passages_with(body, words or "")
        if not passages:
            raise AtlasError(f"no passage or table has all of {words!r}; try fewer words, or just their beginnings")
        return Answer(grouped(passages, ["section"]), head)


def _outline(body: Body) -> list[tuple[Row, Row]]:
    """Grids that share a label are listed once."""
    tables: dict[str, Row] = {}
    for table in body.tables:
        caption = textwrap.shorten(table.caption, _CAPTION_CHARACTERS, placeholder=" …")
        tables.setdefault(table.label, {"table": table.label, "caption": caption, "page": table.page})
    sections = [({"part": "sections"}, compact(row)) for row in read.sections(body)]
    return sections + [({"part": "tables"}, compact(row)) for row in tables.values()]
