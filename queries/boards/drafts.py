"""Where the figures of a draft, which is not in the atlas, would stand on the atlas's boards."""

from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from paperatlas.graph.linked import Graph, PaperText
from paperatlas.graph.reading.links import Quote
from paperatlas.graph.reading.results import CellPosition, Claim, claims
from paperatlas.graph.schema import Node
from paperatlas.queries.boards.benchmarks import Benchmarks
from paperatlas.queries.boards.board import Board
from paperatlas.queries.boards.entries import is_same_entrant
from paperatlas.queries.boards.making import Standings, standings_of
from paperatlas.queries.boards.reading import Material, material_of
from paperatlas.queries.boards.writing import written
from paperatlas.queries.rows import Row, nodes_by_id
from paperatlas.queries.scope import DATA
from paperatlas.records import Extraction, Result, cell_quote

#: No paper has this id.
_DRAFT = "paper:"


class Placed(NamedTuple):
    """One claim of a draft, and the board of the atlas's own figures that it can be compared with."""

    board: Board
    #: The draft's row, with the fields of the board's. Its `place` is the one that it would take.
    row: Row
    #: The board's ranked rows for the same method, size and variant.
    same_method: list[Row]


def placed(graph: Graph, draft: Extraction, known: Mapping[int, str], without: Container[str] = ()) -> list[Placed]:
    """`known` has the atlas's id for those of `draft.entities` that it has. Figures without a board are left out.

    The figures of the papers `without`, such as the draft's earlier version, are no part of the boards.
    """
    own = _material(graph, draft, known)
    benchmarks = Benchmarks(graph)
    measured = [node for node in own.nodes.values() if node.label in DATA]
    benchmarks.of |= {node.id: benchmarks.named(node.id, node.caption) for node in measured}
    rivals = claims(graph, entities=benchmarks.with_others(node.id for node in measured))
    theirs = material_of(graph, [claim for claim in rivals if claim.quote.paper not in without])
    both = Material(
        theirs.claims + own.claims,
        theirs.nodes | own.nodes,
        theirs.proposed | own.proposed,
        theirs.texts | own.texts,
        theirs.named | own.named,
    )
    return [each for standings in standings_of(both, benchmarks) for each in _placed(standings)]


def _placed(standings: Standings) -> Iterator[Placed]:
    figures = [figure for figure in standings.figures if figure.paper != _DRAFT]
    if len(figures) in (0, len(standings.figures)):
        return
    others = Standings(
        figures, [figure for figure in standings.sources if figure.repeats in figures], standings.not_given
    )
    board = written(others, 1)
    drafted = {figure.claim.id: figure.repeats or figure for figure in standings.sources}
    for row in written(standings, 1, lambda figure: figure.paper == _DRAFT).rows:
        rivals = zip(others.entries, board.rows, strict=True)
        same = [rival for entry, rival in rivals if entry.place and is_same_entrant(entry.lead, drafted[row["id"]])]
        yield Placed(board, row, same)


def _material(graph: Graph, draft: Extraction, known: Mapping[int, str]) -> Material:
    """The draft as the graph would hold it."""
    ids = [known.get(index, f"{entity.type.lower()}:{_DRAFT}{index}") for index, entity in enumerate(draft.entities)]
    entities = list(zip(ids, draft.entities, strict=True))
    nodes = {id: Node(id, entity.type, {"name": entity.forms[0], "aliases": entity.forms}) for id, entity in entities}
    proposed = {(_DRAFT, id) for id, entity in entities if any(role.name == "proposes" for role in entity.roles)}
    results = {f"result:{_DRAFT}{index}": result for index, result in enumerate(draft.results)}
    mentions = [(mention.start, mention.end, id) for id, entity in entities for mention in entity.mentions]
    mentions += [(result.mention.start, result.mention.end, id) for id, result in results.items()]
    text = PaperText(_DRAFT, draft.text, sorted(mentions), [id for id, entity in entities if entity.main])
    found = [_claim(id, result, draft, ids) for id, result in results.items()]
    return Material(found, nodes | nodes_by_id(graph, known.values()), proposed, {_DRAFT: text}, {_DRAFT: ids})


def _claim(id: str, result: Result, draft: Extraction, ids: list[str]) -> Claim:
    evidence, cell = draft.evidence(result.sentence, result.cell), result.cell
    start, end = draft.sentences[result.sentence]
    slots = {"method": result.subject, "on": result.on, "metric": result.metric}
    shared = ("text", "value", "unit", "kind", "own", "setting", "error", "better", "described_as", "settings")
    return Claim(
        id=id,
        **{name: getattr(result, name) for name in shared},
        year=None,
        in_abstract=start < draft.abstract_end,
        cell=CellPosition(cell.table, cell.row, cell.column) if cell else None,
        cell_quote=cell_quote(cell) if cell else "",
        start=start,
        end=end,
        corrected=False,
        slots={slot: [] if index is None else [ids[index]] for slot, index in slots.items()},
        quote=Quote(_DRAFT, "", evidence.text, result.confidence, evidence.section, evidence.page, evidence.table),
    )
