"""From the graph's claims to figures, each with all that its own sentence or table tells."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paperatlas.graph.linked import Graph, PaperText
from paperatlas.graph.reading.results import Claim, proposals, tests_named, texts_around
from paperatlas.graph.schema import Node
from paperatlas.names import name_key
from paperatlas.queries.boards.benchmarks import Benchmark, Benchmarks
from paperatlas.queries.boards.cells import read_table
from paperatlas.queries.boards.conditions import conditions_of, in_order
from paperatlas.queries.boards.figure import Figure, grouped
from paperatlas.queries.boards.headers import read_headers
from paperatlas.queries.boards.measures import COSTS, GAINS, RELATIVE, SCORES, UNNAMED, measure_of, measure_of_metric
from paperatlas.queries.boards.naming import keys_in
from paperatlas.queries.boards.sentence_doubts import SentenceDoubts
from paperatlas.queries.boards.sentence_settings import SentenceSettings
from paperatlas.queries.rows import nodes_by_id
from paperatlas.records import Setting

#: The units that show a figure to be no score, whatever its metric.
_NATURE_OF_UNIT = dict.fromkeys(
    ("ms", "s", "min", "h", "FPS", "Hz", "tokens/s", "KB", "MB", "GB", "K", "M", "B"), COSTS
)
_NATURE_OF_UNIT |= dict.fromkeys(("×", "orders of magnitude"), RELATIVE)
#: These say only that a method is the plain one.
_PLAIN = re.compile(r"\W*(?:(?:single|individual|full)(?: models?)?|ours|original|default|baselines?)\W*", re.I)
_SIZE = re.compile(r"\b(?:\d+(?:\.\d+)? ?[MB]|tiny|small|base|medium|big|(?:x+-?)?large|huge|xx?l)\b", re.IGNORECASE)
_CITED = re.compile(r"\(?(?:19|20)\d\d[a-z]?\)?|.*\bet al\b.*")
_WHY_NO_SCORE = {COSTS: "a cost, not a score", RELATIVE: "a ratio or difference", GAINS: "a gain over its own baseline"}


class Material(NamedTuple):
    """Claims, with all of the graph that is needed to read them."""

    claims: list[Claim]
    nodes: dict[str, Node]
    #: Each of their papers with each entity that it proposes.
    proposed: set[tuple[str, str]]
    texts: dict[str, PaperText]
    #: The benchmarks, datasets and metrics of each paper that has tables.
    named: dict[str, list[str]]


def material_of(graph: Graph, claims: list[Claim]) -> Material:
    named = tests_named(graph, {claim.quote.paper for claim in claims if claim.cell})
    nodes = nodes_by_id(graph, set().union(*named.values(), *(ids for c in claims for ids in c.slots.values())))
    proposed = proposals(graph, {claim.quote.paper for claim in claims})
    return Material(claims, nodes, proposed, texts_around(graph, claims), named)


def figures_of(material: Material, benchmarks: Benchmarks) -> list[Figure]:
    """A claim on several benchmarks gives a figure on each."""
    figures = [figure for claim in material.claims for figure in _figures(claim, material, benchmarks)]
    for figure in figures:
        figure.doubt = _why_never_ranked(figure, benchmarks)
        if not figure.claim.cell:
            SentenceSettings(figure, material.texts[figure.paper]).read()
            SentenceDoubts(figure, material.texts[figure.paper]).read()
        figure.distrust(_why_unclear(figure))
    cells = (figure for figure in figures if figure.claim.cell)
    for own in grouped(cells, lambda figure: (figure.table, figure.benchmark and figure.benchmark.id)).values():
        read_headers(own, [material.nodes[id] for id in material.named.get(own[0].paper, ())])
        read_table(own)
    return figures


def _figures(claim: Claim, material: Material, benchmarks: Benchmarks) -> Iterator[Figure]:
    nodes = material.nodes
    metric, method = (nodes[min(claim.slots[slot])] if claim.slots[slot] else None for slot in ("metric", "method"))
    measure = measure_of_metric(metric) if metric else UNNAMED
    name = method.caption if method else claim.described_as or ""
    is_sized = any(map(_SIZE.search, (name, *(each.text for each in claim.settings if each.kind == "model"))))
    settings = grouped(claim.settings, lambda setting: _kind_of(setting, is_sized))
    tests = [*settings.get("split", ()), *settings.get("protocol", ())]
    conditions = [condition for test in tests for condition in conditions_of(test.text)]
    conditions = [each for each in conditions if not (measure.key and measure_of(each.text).key == measure.key)]
    model = _details(name, settings.get("model", ()))
    variant = _details(f"{name} {model}", settings.get("variant", ()))
    nature = GAINS if claim.kind == "gain" else _NATURE_OF_UNIT.get(claim.unit, measure.nature)
    is_at_home = method is not None and (claim.quote.paper, method.id) in material.proposed
    for on in map(nodes.get, claim.slots["on"] or [""]):
        benchmark = benchmarks.of.get(on.id, Benchmark(on.id, on.caption)) if on else None
        named = [*measure.conditions, *(benchmark.conditions if benchmark else ())]
        stated = in_order(conditions if claim.corrected and tests else conditions + named)
        stated = tuple(each for each in stated if not (on and each.key == name_key(on.caption)))
        yield Figure(claim, on, metric, method, benchmark, measure, nature, stated, model, variant, is_at_home)


def _details(method: str, settings: Sequence[Setting]) -> str:
    """What these add to a method's name, each once."""
    texts = {name_key(setting.text): setting.text.strip() for setting in settings if not _CITED.fullmatch(setting.text)}
    return ", ".join(text for key, text in texts.items() if key not in keys_in(method))


def _kind_of(setting: Setting, is_sized: bool) -> str | None:
    """A method's first size is no variant. An ensemble is one, also where a table gives ensembles their own block."""
    if _PLAIN.fullmatch(setting.text) and setting.kind != "split":
        return None
    if setting.kind == "variant" and not is_sized and _SIZE.fullmatch(setting.text):
        return "model"
    return "variant" if setting.text.lower().startswith("ensem") else setting.kind


def _why_never_ranked(figure: Figure, benchmarks: Benchmarks) -> str | None:
    if figure.nature != SCORES:
        return _WHY_NO_SCORE[figure.nature]
    if figure.on is None:
        return "its benchmark is not named"
    return None if figure.on.id in benchmarks.of else "on a task, not on one benchmark"


def _why_unclear(figure: Figure) -> str | None:
    if any(len(ids) > 1 for ids in figure.claim.slots.values()):
        return "one figure for several benchmarks, metrics or methods"
    return None
