"""Which way is better for a table's numbers."""

from collections import defaultdict
from dataclasses import replace

from paperatlas.extractors.tables.claims import Claim
from paperatlas.extractors.tables.terms import Term


def with_directions(claims: list[Claim]) -> list[Claim]:
    """Say which way is better: by an arrow beside the metric, or else by which end of its column is set in bold."""
    columns: dict[tuple[int, int, Term | None], list[Claim]] = defaultdict(list)
    for claim in claims:
        columns[claim.cell.column, claim.value.slot, claim.metric].append(claim)
    directions = {key: _arrow(column[0]) or _bold_end(column) for key, column in columns.items()}
    return [replace(one, better=directions[one.cell.column, one.value.slot, one.metric]) for one in claims]


def _arrow(claim: Claim) -> str | None:
    beside = claim.metric.cell.text if claim.metric and claim.metric.cell else claim.column_header
    up, down = "↑" in beside, "↓" in beside
    if up == down:
        return None
    return "higher" if up else "lower"


def _bold_end(column: list[Claim]) -> str | None:
    """Only a column that compares methods on one benchmark tells anything."""
    values = [claim.value.value for claim in column]
    bold = {claim.value.value for claim in column if claim.cell.bold}
    if len({claim.on for claim in column}) > 1 or (max(values) in bold) == (min(values) in bold):
        return None
    return "higher" if max(values) in bold else "lower"
