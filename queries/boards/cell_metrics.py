"""A cell's metric where its header gives only a part of the name, or two names at once."""

import re
from collections.abc import Sequence

from paperatlas.graph.schema import Node
from paperatlas.queries.boards.figure import Figure
from paperatlas.queries.boards.measures import measure_of
from paperatlas.queries.boards.naming import is_named_in, sentences_of

#: The setting that a figure has where its table's reader did not see what parts it from its cell's others.
_SLOT = re.compile(r"figure (\d+) of (\d+)")
_TOP = re.compile(r"top[- ]?\d+", re.IGNORECASE)


def complete_metric(figure: Figure, named: Sequence[Node]) -> None:
    """`named` are the entities of its paper."""
    if not figure.claim.corrected:
        _read_slot(figure, named)
        _read_top(figure, named)


def _read_top(figure: Figure, named: Sequence[Node]) -> None:
    """A bare "top-5" is an accuracy, unless its headers or its caption's first sentence speak only of errors."""
    if figure.metric and _TOP.fullmatch(figure.metric.caption):
        words = f"{figure.headers} {sentences_of(figure.caption)[0]}".lower()
        if re.search(r"\berr(?:ors?)?\b", words) and not re.search(r"\bacc(?:\b|urac)", words):
            name = f"{figure.metric.caption} error"
            figure.metric, figure.measure = _metric_named(name, named) or figure.metric, measure_of(name)


def _read_slot(figure: Figure, named: Sequence[Node]) -> None:
    """Give it its own part of a metric such as "F1/EM", if that is among its paper's entities.

    Otherwise the figures are in one metric only if a header says so.
    """
    slot = next(filter(None, (_SLOT.fullmatch(condition.text) for condition in figure.conditions)), None)
    if slot is None:
        return
    parts = figure.metric.caption.split("/") if figure.metric else []
    if len(parts) == int(slot[2]) and (metric := _metric_named(parts[int(slot[1]) - 1], named)):
        figure.metric, figure.measure = metric, measure_of(metric.caption, *metric.properties["aliases"])
        figure.conditions = tuple(condition for condition in figure.conditions if condition.text != slot[0])
    elif not (figure.metric and len(parts) == 1 and is_named_in(figure.metric, figure.headers)):
        figure.distrust("its cell has several figures, and what parts them was not read")


def _metric_named(name: str, named: Sequence[Node]) -> Node | None:
    key = measure_of(name).key
    alike = (node for node in named if node.label == "Metric" and key and measure_of(node.caption).key == key)
    return min(alike, key=lambda node: node.id, default=None)
