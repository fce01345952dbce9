"""The fields that every point of a review has, so that all of them fit one table."""

from typing import Any

from paperatlas.graph.reading.links import Quote
from paperatlas.queries.rows import Row
from paperatlas.records import Evidence

#: For each kind of point that stands under one.
HEADINGS = {
    "closest": "Closest papers",
    "citation": "Cited by the nearest papers, and not by the draft",
    "baseline": "Baselines that the draft lacks",
    "benchmark": "Benchmarks that the draft lacks",
    "metric": "Metrics that the draft lacks",
    "better": "Better figures",
    "understated": "Rivals quoted below their own papers",
    "name": "Names that are taken",
}
_FIELDS = (
    *("id", "name", "type", "year", "score", "papers", "cited", "shared", "words", "board", "result", "draft_result"),
    *("draft_evidence", "draft_section", "draft_page", "draft_table"),
    *Quote._fields,
)


def point(kind: str, finding: str, fields: Row | None = None, in_draft: Evidence | None = None) -> Row:
    """`finding` says the point in words, and `in_draft` is the place in the draft that it is about."""
    row: dict[str, Any] = {"point": kind, "finding": finding, **dict.fromkeys(_FIELDS), "quotes": [], **(fields or {})}
    if in_draft:
        row |= {"draft_evidence": in_draft.text, "draft_section": in_draft.section}
        row |= {"draft_page": in_draft.page, "draft_table": in_draft.table}
    return row
