"""From the graph's claims to figures, each with all that its own sentence or table tells."""

from collections.abc import Iterator
from typing import NamedTuple

from paperatlas.graph.linked import Graph, PaperText
from paperatlas.graph.reading.results import Claim, proposals, texts_around
from paperatlas.graph.schema import Node
from paperatlas.queries.boards.benchmarks import Benchmark, Benchmarks
from paperatlas.queries.boards.cells import read_table
from paperatlas.queries.boards.conditions import conditions_of, in_order
from paperatlas.queries.boards.figure import Figure, grouped
from paperatlas.queries.boards.measures import COSTS, GAINS, RELATIVE, SCORES, UNNAMED, measure_of
from paperatlas.queries.boards.sentences import Sentence
from paperatlas.queries.rows import nodes_by_id

#: The units that show a figure to be no score, whatever its metric.
_NATURE_OF_UNIT = dict.fromkeys(
    ("ms", "s", "min", "h", "FPS", "Hz", "tokens/s", "KB", "MB", "GB", "K", "M", "B"), COSTS
)
_NATURE_OF_UNIT |= dict.fromkeys(("×", "orders of magnitude"), RELATIVE)
_WHY_NO_SCORE = {COSTS: "a cost, not a score", RELATIVE: "a ratio or difference", GAINS: "a gain over its own baseline"}


class Material(NamedTuple):
    """Claims, with all of the graph that is needed to read them."""

    claims: list[Claim]
    nodes: dict[str, Node]
    #: Each of their papers with each entity that it proposes.
    proposed: set[tuple[str, str]]
    texts: dict[str, PaperText]


def material_of(graph: Graph, claims: list[Claim]) -> Material:
    nodes = nodes_by_id(graph, {id for claim in claims for ids in claim.slots.values() for id in ids})
    proposed = proposals(graph, {claim.quote.paper for claim in claims})
    return Material(claims, nodes, proposed, texts_around(graph, claims))


def figures_of(material: Material, benchmarks: Benchmarks) -> list[Figure]:
    """A claim on several benchmarks gives a figure on each."""
    figures = [figure for claim in material.claims for figure in _figures(claim, material, benchmarks)]
    for figure in figures:
        figure.doubt = _why_never_ranked(figure, benchmarks)
        if not figure.claim.cell:
            Sentence(figure, material.texts[figure.paper]).read()
        figure.distrust(_why_unclear(figure))
    cells = (figure for figure in figures if figure.claim.cell)
    for own in grouped(cells, lambda figure: (figure.table, figure.benchmark and figure.benchmark.id)).values():
        read_table(own)
    return figures


def _figures(claim: Claim, material: Material, benchmarks: Benchmarks) -> Iterator[Figure]:
    nodes = material.nodes
    metric, method = (nodes[min(claim.slots[slot])] if claim.slots[slot] else None for slot in ("metric", "method"))
    measure = measure_of(metric.caption, *metric.properties["aliases"]) if metric else UNNAMED
    settings = grouped(claim.settings, lambda setting: setting.kind)
    tests = [*settings.get("split", ()), *settings.get("protocol", ())]
    conditions = [condition for test in tests for condition in conditions_of(test.text)]
    model, variant = (", ".join(setting.text for setting in settings.get(kind, ())) for kind in ("model", "variant"))
    nature = GAINS if claim.kind == "gain" else _NATURE_OF_UNIT.get(claim.unit, measure.nature)
    is_at_home = method is not None and (claim.quote.paper, method.id) in material.proposed
    for on in map(nodes.get, claim.slots["on"] or [""]):
        benchmark = benchmarks.of.get(on.id, Benchmark(on.id, on.caption)) if on else None
        named = [*measure.conditions, *(benchmark.conditions if benchmark else ())]
        stated = in_order(conditions if claim.corrected and tests else conditions + named)
        yield Figure(claim, on, metric, method, benchmark, measure, nature, stated, model, variant, is_at_home)


def _why_never_ranked(figure: Figure, benchmarks: Benchmarks) -> str | None:
    if figure.nature != SCORES:
        return _WHY_NO_SCORE[figure.nature]
    if figure.on is None:
        return "its benchmark is not named"
    return None if figure.on.id in benchmarks.of else "on a task, not on one benchmark"


def _why_unclear(figure: Figure) -> str | None:
    claim = figure.claim
    if claim.kind == "base" and not claim.cell:
        return "a baseline's level, given in passing"
    if any(len(ids) > 1 for ids in claim.slots.values()):
        return "one figure for several benchmarks, metrics or methods"
    if claim.cell and not figure.method_name:
        return "its method is not named"
    return None
