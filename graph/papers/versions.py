"""What a paper takes from each of its records: its metadata, its abstract and its body."""

from dataclasses import fields, replace
from pathlib import PurePath
from typing import Any, NamedTuple, Self

from paperatlas.document import Body
from paperatlas.graph.papers.duplicates import RANK, Profile, arxiv_of
from paperatlas.graph.storage.database import digest
from paperatlas.records import Paper

_FORMATS = 3
#: From the least to the most trusted. Markdown is mostly made from a PDF by OCR, and only markup gives a table's grid.
_MARKDOWN, _PDF, _MARKUP = range(_FORMATS)
_MARKDOWN_SUFFIXES = {".md", ".mmd", ".markdown"}
#: A body with less than this share of the longest one's text is cut short.
_COMPLETE = 0.5
#: The `fullness` from which a record has an abstract or a body.
_HAS_TEXT = 2 * RANK


def default_id(paper: Paper) -> str:
    """The id of a paper whose source gives none. Its body has no part in it."""
    return f"paper:{digest(paper.text)[:12]}"


class Record(NamedTuple):
    """What is kept at hand of a stored record."""

    key: str
    own_id: str
    default_id: str
    text_key: str
    fullness: int
    year: int | None
    profile: str
    #: How good its body is, and how many characters that has; None without one.
    body_rank: int | None
    body_size: int | None
    #: The version of the extractor that read its text.
    version: str
    #: The id of its paper at the last update.
    paper: str | None = None

    @classmethod
    def of(cls, key: str, text_key: str, version: str, paper: Paper, profile: Profile) -> Self:
        rank = size = None
        if body := paper.body:
            rank, size = _body_rank(paper, body), sum(len(passage.text) for passage in body.passages)
        fullness = profile.fullness(paper)
        return cls(key, paper.id, default_id(paper), text_key, fullness, paper.year, profile.key, rank, size, version)

    @property
    def whole(self) -> bool:
        return self.body_rank is not None

    def precedence(self) -> tuple[Any, ...]:
        """Sorts a paper's records: a catalogue's before what a first page shows, and then the fuller first."""
        return self.whole, -(self.body_rank or 0), -self.fullness, self.profile, self.own_id, self.key


def _body_rank(paper: Paper, body: Body) -> int:
    """First, how many of an abstract, tables, references and citations it has. Then, how far its format is trusted."""
    cites = any(passage.citations for passage in body.passages)
    parts = sum(map(bool, (paper.abstract, body.tables, body.references, cites)))
    if any(passage.pages for passage in body.passages):
        trust = _PDF
    else:
        trust = _MARKUP if _MARKDOWN_SUFFIXES.isdisjoint(PurePath(paper.source.lower()).suffixes) else _MARKDOWN
    return parts * _FORMATS + trust


def naming_records(records: list[Record]) -> list[Record]:
    """Those of a paper's sorted records that settle its id: the kind that people tend to have first.

    So the id stays when a file is added to a catalogue's record, or a better body to a PDF.
    """
    catalogued = [record for record in records if not record.whole]
    pdfs = [record for record in records if record.body_rank is not None and record.body_rank % _FORMATS == _PDF]
    return catalogued or pdfs or records


def texts_to_read(records: list[Record]) -> list[Record]:
    """Of a paper's sorted records: the best with a body, after the best without one if that has another abstract."""
    best, wholes = records[0], [record for record in records if record.whole]
    if not wholes:
        return [best]
    enough = _COMPLETE * max(record.body_size or 0 for record in wholes)
    whole = next(record for record in wholes if (record.body_size or 0) >= enough)
    if not best.whole and best.fullness >= _HAS_TEXT and best.default_id != whole.default_id:
        return [best, whole]
    return [whole]


def combined(records: list[Paper], catalogued: int) -> Paper:
    """The first record, filled in from the others, with a publisher's DOI.

    The first `catalogued` of them came without a body. The authors are the longest list among those, if they have any.
    """
    if len(records) == 1:
        return replace(records[0], arxiv=arxiv_of(records[0]))
    filled: dict[str, Any] = {
        field.name: next((value for record in records if (value := getattr(record, field.name))), field.default)
        for field in fields(Paper)
    }
    filled["doi"] = min((r.doi for r in records if r.doi), key=lambda doi: "arxiv" in doi.lower(), default="")
    filled["arxiv"] = next(filter(None, map(arxiv_of, records)), "")
    filled["authors"] = max((r.authors for r in records[:catalogued]), key=len, default=()) or filled["authors"]
    return Paper(**filled)
