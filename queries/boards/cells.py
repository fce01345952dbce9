"""What a table's grid adds to its figures: the headers that tell apart what would otherwise be one entry."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from paperatlas.queries.boards.conditions import conditions_of, in_order
from paperatlas.queries.boards.figure import Figure, grouped

_BETWEEN_HEADERS = ", "
_CITATION = re.compile(r" ?[(\[][A-Z][^()\[\]]*, (?:19|20)\d\d[a-z]?[)\]]")


class _Place(NamedTuple):
    """A cell's place among the methods and among the tests, whichever way its table is turned."""

    method_line: int
    test_line: int
    method_header: str
    test_header: str


def read_table(figures: Sequence[Figure]) -> None:
    """`figures` are those of one table on one benchmark.

    Two cells that have the same method, metric and setting differ in something that was not understood. Where their
    headers differ, those become a setting or a variant as they are printed. Where they do not, neither gets a rank.
    """
    places = _places(figures)
    for alike in grouped(figures, _test_of).values():
        if any(len({places[f].test_line for f in same}) > 1 for same in _twins(alike, places)):
            words = _differing([places[figure].test_header for figure in alike])
            for figure, own in zip(alike, words, strict=True):
                if not figure.claim.corrected:
                    figure.conditions = in_order([*figure.conditions, *conditions_of(own)])
    for same in grouped(figures, lambda figure: (_test_of(figure), figure.entrant)).values():
        if len({figure.claim.value for figure in same}) > 1:
            headers = [places[figure].method_header for figure in same]
            # A citation is no variant of a method that has a name.
            wordings = [_CITATION.sub("", header) for header in headers] if same[0].method else headers
            for figure, own in zip(same, _differing(wordings), strict=True):
                if headers.count(places[figure].method_header) > 1:
                    figure.distrust("its table has several figures for this method, and what parts them was not read")
                elif own and not figure.claim.corrected:
                    figure.variant = _BETWEEN_HEADERS.join(filter(None, (figure.variant, _unbracketed(own))))


def _unbracketed(text: str) -> str:
    return text[1:-1] if re.fullmatch(r"\([^()]+\)", text) else text


def _test_of(figure: Figure) -> tuple[object, ...]:
    return figure.nature, figure.measure.key, figure.setting_key, figure.claim.unit


def _twins(figures: Sequence[Figure], places: dict[Figure, _Place]) -> list[list[Figure]]:
    return list(grouped(figures, lambda figure: (places[figure].method_line, figure.entrant)).values())


def _places(figures: Sequence[Figure]) -> dict[Figure, _Place]:
    cells = {figure: figure.claim.cell for figure in figures if figure.claim.cell}
    in_rows = len({(cell.row, figure.entrant) for figure, cell in cells.items()}) - len({c.row for c in cells.values()})
    in_columns = len({(cell.column, figure.entrant) for figure, cell in cells.items()})
    is_turned = in_rows > in_columns - len({cell.column for cell in cells.values()})
    places = {}
    for figure, cell in cells.items():
        row_header, _, column_header = figure.headers.partition(" | ")
        turned = _Place(cell.column, cell.row, column_header, row_header)
        places[figure] = turned if is_turned else _Place(cell.row, cell.column, row_header, column_header)
    return places


def _differing(headers: Sequence[str]) -> list[str]:
    """Each header without the levels and the leading words that all have.

    >>> _differing(["BirdSet, easy", "BirdSet, hard"]), _differing(["FooNet", "FooNet with a long tail"])
    (['easy', 'hard'], ['', 'with a long tail'])
    """
    levels = [header.split(_BETWEEN_HEADERS) for header in headers]
    shared = set(levels[0]).intersection(*levels)
    words = [_BETWEEN_HEADERS.join(level for level in own if level not in shared).split() for own in levels]
    leading = next(
        (at for at, same in enumerate(zip(*words, strict=False)) if len(set(same)) > 1), min(map(len, words))
    )
    return [" ".join(own[leading:]) for own in words]
