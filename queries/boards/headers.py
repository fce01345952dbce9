"""What a cell's own headers and caption add to it: its table's setting, its method's size, and any doubt."""

import re
from collections.abc import Sequence

from paperatlas.graph.schema import Node
from paperatlas.names import name_key
from paperatlas.queries.boards.cell_doubts import why_doubted
from paperatlas.queries.boards.cell_metrics import complete_metric
from paperatlas.queries.boards.conditions import USUAL_KINDS, in_order, stated_in
from paperatlas.queries.boards.figure import Figure, grouped
from paperatlas.queries.boards.measures import measure_of
from paperatlas.queries.boards.naming import is_named_in, keys_in, sentences_of

_SIZE = re.compile(r"(?:^|, |\| )(\d+(?:\.\d+)?B)(?:$|,| \|)")


def read_headers(figures: Sequence[Figure], named: Sequence[Node]) -> None:
    """`figures` are cells of one table, and `named` the benchmarks, datasets and metrics of its paper."""
    caption = figures[0].caption
    in_caption = [node for node in named if is_named_in(node, caption) and measure_of(node.caption).key]
    for figure in figures:
        complete_metric(figure, named)
        figure.distrust(why_doubted(figure, named, in_caption))
        _settle_conditions(figure)
        _add_size(figure)
    _add_setting_of_caption(figures, caption)


def _add_size(figure: Figure) -> None:
    """A header that is nothing but a count of parameters gives the size of a method that has none."""
    if not (figure.model or figure.variant or figure.claim.corrected) and (size := _SIZE.search(figure.headers)):
        figure.model = "" if name_key(size[1]) in keys_in(figure.method_name or "") else size[1]


def _settle_conditions(figure: Figure) -> None:
    """A figure is not on the test and the validation split at once. Its headers count before its caption."""
    for kind, alike in grouped(figure.conditions, lambda condition: condition.kind).items():
        if kind in USUAL_KINDS and len(alike) > 1:
            in_headers = {each.condition for each in stated_in(figure.headers)}.intersection(alike)
            if len(in_headers) == 1:
                figure.conditions = tuple(own for own in figure.conditions if own.kind != kind or own in in_headers)
            else:
                figure.distrust("its table gives it several settings")


def _add_setting_of_caption(figures: Sequence[Figure], caption: str) -> None:
    """What a caption's first sentence states holds for all cells, if it states one of its kind and they have none."""
    stated = grouped(stated_in(sentences_of(caption)[0]), lambda each: each.condition.kind)
    for kind, alike in stated.items():
        is_clear = len({each.condition for each in alike}) == 1 and any(each.is_plain for each in alike)
        if is_clear and not any(each.condition.kind == kind for f in figures for each in stated_in(f.headers)):
            for figure in figures:
                if not figure.claim.corrected and all(own.kind != kind for own in figure.conditions):
                    figure.conditions = in_order([*figure.conditions, alike[0].condition])
