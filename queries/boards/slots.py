"""Cells with several figures, as "88.1/81.4" is under "F1/EM"."""

import re
from collections.abc import Sequence

from paperatlas.graph.schema import Node
from paperatlas.queries.boards.figure import Figure
from paperatlas.queries.boards.measures import measure_of
from paperatlas.queries.boards.naming import is_named_in

#: The setting that a figure has where its table's reader did not see what parts it from its cell's others.
_SLOT = re.compile(r"figure (\d+) of (\d+)")


def read_slot(figure: Figure, named: Sequence[Node]) -> None:
    """Give it its own part of a metric such as "F1/EM", if that is among the entities `named` in its paper.

    Otherwise the figures are in one metric only if a header says so.
    """
    slot = next(filter(None, (_SLOT.fullmatch(condition.text) for condition in figure.conditions)), None)
    if slot is None or figure.claim.corrected:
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
