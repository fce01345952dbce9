"""Results with all that is known of them, in one call."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from paperatlas.graph.linked import AMONG, Graph
from paperatlas.graph.reading.links import Quote
from paperatlas.graph.schema import RESULT_SLOTS
from paperatlas.records import Setting


class CellPosition(NamedTuple):
    """`table` indexes the tables of the paper's body."""

    table: int
    row: int
    column: int


class Claim(NamedTuple):
    """A result as one paper reports it."""

    id: str
    text: str
    value: float
    unit: str
    kind: str
    own: bool
    #: The texts of `settings` in one.
    setting: str | None
    error: float | None
    #: "higher" or "lower", where its table shows which is better.
    better: str | None
    #: The words of its row, where those name no method: "Baseline", "Human".
    described_as: str | None
    year: int | None
    in_abstract: bool
    settings: tuple[Setting, ...]
    cell: CellPosition | None
    #: The ids of the entities under "method", "on" and "metric". A result on "CIFAR-10/100" has two under "on".
    slots: dict[str, list[str]]
    quote: Quote


def claims(
    graph: Graph, *, papers: Iterable[str] | None = None, entities: Iterable[str] | None = None
) -> Iterator[Claim]:
    """The results of these papers; or those that have one of these entities in a slot; or all. By paper, then by id."""
    wanted, ids = "SELECT id FROM result", []
    if papers is not None:
        wanted, ids = f"{wanted} WHERE paper {AMONG}", [json.dumps(list(papers))]
    elif entities is not None:
        wanted = f"SELECT source FROM link WHERE target {AMONG} AND type IN {tuple(RESULT_SLOTS)}"
        ids = [json.dumps(list(entities))]
    slots: dict[str, dict[str, list[str]]] = defaultdict(lambda: {slot: [] for slot in RESULT_SLOTS.values()})
    for id, relation, target in graph.sql(f"SELECT source, type, target FROM link WHERE source IN ({wanted})", ids):
        slots[id][RESULT_SLOTS[relation]].append(target)
    query = f"""
        SELECT id, text, value, unit, kind, own, setting, error, better, described_as, year, in_abstract, settings,
            result.cell, edge.paper, title, evidence, confidence, section, page, edge."table"
        FROM result CROSS JOIN edge
            ON edge.paper = result.paper AND source = result.paper AND type = 'REPORTS' AND target = id
        WHERE id IN ({wanted}) ORDER BY result.paper, id"""
    for row in graph.sql(query, ids):
        claim = Claim._make((*row[: -len(Quote._fields)], slots[row[0]], Quote._make(row[-len(Quote._fields) :])))
        yield _decoded(claim)


def _decoded(claim: Any) -> Claim:
    """A claim whose fields are as SQLite holds them, with their proper types."""
    return Claim._replace(
        claim,
        own=bool(claim.own),
        in_abstract=bool(claim.in_abstract),
        settings=tuple(Setting(*setting) for setting in json.loads(claim.settings)),
        cell=claim.cell and CellPosition(*json.loads(claim.cell)),
    )
