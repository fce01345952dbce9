"""A cell's metric where its header gives a part of the name, two names at once, or none."""

import re
from collections.abc import Sequence

from paperatlas.graph.schema import Node
from paperatlas.names import name_key
from paperatlas.queries.boards.figure import Figure
from paperatlas.queries.boards.measures import UNNAMED, measure_of
from paperatlas.queries.boards.naming import is_named_in, keys_in, levels_of, sentences_of

#: The setting that a figure has where its table's reader did not see what parts it from its cell's others.
_SLOT = re.compile(r"figure \d+ of \d+")
#: A shorter header, such as "R" or "em", too often means something else.
_SHORTEST_METRIC = 3
_TOP = re.compile(r"top[- ]?\d+", re.IGNORECASE)


def complete_metric(figure: Figure, named: Sequence[Node]) -> None:
    """`named` are the entities of its paper."""
    if not figure.claim.corrected:
        _read_header(figure, named)
        _doubt_slot(figure)
        _read_top(figure, named)


def _read_header(figure: Figure, named: Sequence[Node]) -> None:
    """A cell without a metric is not ranked as such if a header other than its method's is a well-known one."""
    if figure.metric or not figure.method_name:
        return
    others = [side for side in figure.sides if name_key(figure.method_name) not in keys_in(side)]
    others = [side for side in others if not (figure.method and is_named_in(figure.method, side))]
    for level in levels_of(" | ".join(others)):
        if _is_a_metric(level, figure):
            figure.metric = _metric_named(level, named)
            figure.measure = measure_of(level) if figure.metric else UNNAMED
            figure.distrust(None if figure.metric else "its headers name a metric that was not read")
            return


def _is_a_metric(header: str, figure: Figure) -> bool:
    measure = measure_of(header)
    is_benchmark = figure.on and is_named_in(figure.on, header)
    is_short = " " not in header and len(header) >= _SHORTEST_METRIC
    return is_short and measure.is_share and measure.better is not None and not is_benchmark


def _read_top(figure: Figure, named: Sequence[Node]) -> None:
    """A bare "top-5" is an accuracy, unless its headers or its caption's first sentence speak only of errors."""
    if figure.metric and _TOP.fullmatch(figure.metric.caption):
        words = f"{figure.headers} {sentences_of(figure.caption)[0]}".lower()
        if re.search(r"\berr(?:ors?)?\b", words) and not re.search(r"\bacc(?:\b|urac)", words):
            name = f"{figure.metric.caption} error"
            figure.metric, figure.measure = _metric_named(name, named) or figure.metric, measure_of(name)


def _doubt_slot(figure: Figure) -> None:
    """A cell's several figures, which nothing was seen to part, are in one metric only if a header says so."""
    if any(_SLOT.fullmatch(condition.text) for condition in figure.conditions):
        is_stated = figure.metric and "/" not in figure.metric.caption and is_named_in(figure.metric, figure.headers)
        figure.distrust(None if is_stated else "its cell has several figures, and what parts them was not read")


def _metric_named(name: str, named: Sequence[Node]) -> Node | None:
    key = measure_of(name).key
    alike = (node for node in named if node.label == "Metric" and key and measure_of(node.caption).key == key)
    return min(alike, key=lambda node: node.id, default=None)
