"""Results with all that is known of them, in one call."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from paperatlas.graph.linked import AMONG, Graph, PaperText
from paperatlas.graph.reading.bodies import whole_text
from paperatlas.graph.reading.links import Quote
from paperatlas.graph.schema import BY_USER, RESULT_SLOTS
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
    #: What the evidence of a cell has before its table's caption: its headers and its text.
    cell_quote: str
    #: Where its sentence starts and ends in the paper's text.
    start: int
    end: int
    #: Whether the user has corrected it.
    corrected: bool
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
        SELECT id, text, value, unit, kind, own, setting, error, better, described_as, year, edge.in_abstract, settings,
            result.cell, link.cell, start, end, link.basis IS '{BY_USER}',
            edge.paper, title, evidence, edge.confidence, section, page, edge."table"
        FROM result
        CROSS JOIN link ON (link.paper, link.source, link.type) = (result.paper, result.paper, 'REPORTS')
            AND link.target = id
        CROSS JOIN edge USING (paper, source, type, target)
        WHERE id IN ({wanted}) ORDER BY result.paper, id"""
    for row in graph.sql(query, ids):
        claim = Claim._make((*row[: -len(Quote._fields)], slots[row[0]], Quote._make(row[-len(Quote._fields) :])))
        yield _decoded(claim)


def _decoded(claim: Any) -> Claim:
    """A claim whose fields are as SQLite holds them, with their proper types."""
    return Claim._replace(
        claim,
        own=bool(claim.own),
        corrected=bool(claim.corrected),
        in_abstract=bool(claim.in_abstract),
        settings=tuple(Setting(*setting) for setting in json.loads(claim.settings)),
        cell=claim.cell and CellPosition(*json.loads(claim.cell)),
    )


def measured_on(graph: Graph) -> dict[str, str]:
    """The name of each benchmark and dataset that has a result."""
    query = """
        SELECT id, name FROM entity WHERE label IN ('Benchmark', 'Dataset')
        AND EXISTS (SELECT * FROM link WHERE target = id AND type = 'RESULT_ON')"""
    return dict(graph.sql(query))


def papers_measuring(graph: Graph) -> list[tuple[str, str]]:
    """Each benchmark, dataset and task, with each paper that has a result on it."""
    return graph.sql("SELECT DISTINCT target, paper FROM link WHERE type = 'RESULT_ON'").fetchall()


def data_named(graph: Graph, key: str) -> tuple[str, str] | None:
    """The id and name of the commonest benchmark or dataset that has an alias with this `name_key`."""
    query = """
        SELECT id, name FROM alias CROSS JOIN entity ON id = entity
        WHERE key = ? AND label IN ('Benchmark', 'Dataset') ORDER BY entity.papers DESC, id"""
    found: tuple[str, str] | None = graph.sql(query, [key]).fetchone()
    return found


def proposals(graph: Graph, papers: Iterable[str]) -> set[tuple[str, str]]:
    """Each of these papers with each entity that it proposes."""
    query = (
        "SELECT paper, target FROM json_each(?) CROSS JOIN link ON paper = value AND source = value AND link.type = ?"
    )
    return set(graph.sql(query, [json.dumps(sorted(papers)), "PROPOSES"]))


def tests_named(graph: Graph, papers: Iterable[str]) -> dict[str, list[str]]:
    """The benchmarks, datasets and metrics that each of these papers names."""
    query = """
        SELECT DISTINCT paper, target FROM json_each(?) CROSS JOIN link ON paper = value AND source = value
        WHERE target GLOB 'benchmark:*' OR target GLOB 'dataset:*' OR target GLOB 'metric:*'"""
    named = defaultdict(list)
    for paper, entity in graph.sql(query, [json.dumps(sorted(papers))]):
        named[paper].append(entity)
    return named


def texts_around(graph: Graph, found: Iterable[Claim]) -> dict[str, PaperText]:
    """For each paper, as much of its text as holds the sentences of these claims."""
    reach: dict[str, int] = defaultdict(int)
    for claim in found:
        if not claim.cell:
            reach[claim.quote.paper] = max(reach[claim.quote.paper], claim.end)
    return {
        text.id: text if reach[text.id] <= len(text.text) else whole_text(graph, text.id) for text in graph.texts(reach)
    }
