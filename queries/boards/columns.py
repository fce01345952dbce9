"""Which of the figures on one benchmark are in one metric, and on which scale each is printed."""

from collections.abc import Sequence
from itertools import combinations
from math import log
from statistics import median

from paperatlas.queries.boards.figure import Figure, grouped
from paperatlas.queries.boards.measures import SCORES
from paperatlas.queries.boards.naming import is_named_in

#: The units in which a share may be printed. "dB" is often left out, too.
PLAIN_UNITS = ("", "%", "points", "dB")
#: A figure without a metric is in the one that has at least this share of the papers whose figures are of its size.
_USUAL = 0.75
#: Two figures are of one size if neither is more than so many times the other.
_SAME_SIZE = 3


def note_repeats(figures: Sequence[Figure]) -> None:
    """A sentence that repeats a cell of its paper is one more source of that cell's claim."""
    cells = grouped((f for f in figures if f.claim.cell and f.nature == SCORES), lambda f: (f.paper, f.claim.value))
    for figure in figures:
        if not figure.claim.cell and not figure.claim.corrected and figure.nature == SCORES:
            fitting = [cell for cell in cells.get((figure.paper, figure.claim.value), ()) if _may_repeat(figure, cell)]
            figure.repeats = min(fitting, key=lambda cell: _unlikeness(figure, cell), default=None)


def _may_repeat(figure: Figure, cell: Figure) -> bool:
    families = {figure.measure.family, cell.measure.family} - {""}
    return len(families) < 2 and (figure.claim.own == cell.claim.own or figure.entrant[0] == cell.entrant[0])


def _unlikeness(figure: Figure, cell: Figure) -> tuple[object, ...]:
    unmet = len(set(figure.setting_key) - set(cell.setting_key))
    return unmet, figure.entrant[0] != cell.entrant[0], bool(cell.doubt), bool(cell.variant), cell.claim.cell


def choose_columns(figures: Sequence[Figure]) -> None:
    """Metrics of one family are one, unless a paper gives a method different figures in two of them."""
    for family, kin in grouped(figures, lambda figure: figure.measure.family).items():
        apart = _told_apart(kin)
        by_key = grouped(kin, lambda figure: figure.measure.key)
        joined: list[str] = []
        for key in sorted(by_key, key=lambda key: (-_papers(by_key[key]), key)):
            if not any(frozenset((key, other)) in apart for other in joined):
                joined.append(key)
        for figure in kin:
            figure.column = family if figure.measure.key in joined else f"only {figure.measure.key}"


def borrow_columns(figures: Sequence[Figure]) -> None:
    """A score whose metric is not named is in the benchmark's usual one, if there is such."""
    named = [figure for figure in figures if figure.column and figure.nature == SCORES and not figure.doubt]
    named = list(filter(_is_a_ground, named))
    unnamed = (figure for figure in figures if not figure.column and figure.nature == SCORES)
    for own in grouped(unnamed, lambda figure: (figure.table, figure.setting_key, figure.claim.unit)).values():
        if column := _usual_column(own, named):
            like = next(figure for figure in named if figure.column == column)
            for figure in own:
                figure.column, figure.measured_like = column, like


def _is_a_ground(figure: Figure) -> bool:
    """No metric is inferred from one that was itself inferred or read unsurely, or from a sentence's baseline."""
    if not figure.claim.cell:
        return figure.claim.kind != "base"
    return figure.is_sure and figure.metric is not None and is_named_in(figure.metric, *figure.labels)


def _papers(figures: Sequence[Figure]) -> int:
    return len({figure.paper for figure in figures})


def _told_apart(kin: Sequence[Figure]) -> set[frozenset[str]]:
    scores = (figure for figure in kin if figure.nature == SCORES and figure.claim.cell)
    alike = grouped(scores, lambda figure: (figure.table, figure.entrant, figure.setting_key))
    keys = ({figure.measure.key for figure in same} for same in alike.values())
    return {frozenset(pair) for own in keys for pair in combinations(own, 2)}


def _usual_column(own: Sequence[Figure], named: Sequence[Figure]) -> str:
    """The metric of figures that name none: the one in which the benchmark's figures of that size usually are."""
    unit, size = own[0].claim.unit, median(figure.claim.value for figure in own)
    ways = {figure.claim.better for figure in own} - {None}
    fitting = {}
    for column, theirs in grouped(named, lambda figure: figure.column).items():
        is_share = any(figure.measure.is_share or figure.claim.unit == "%" for figure in theirs)
        sizes = (size, size * 100, size / 100) if is_share and unit != "%" else (size,)
        is_near = any(_is_near(each, figure.claim.value) for each in sizes for figure in theirs)
        is_near = is_near or (unit == "%" and theirs[0].measure.better == "higher")  # these span the whole scale
        if unit in PLAIN_UNITS and is_near and (is_share or unit != "%") and ways <= {theirs[0].measure.better}:
            fitting[column] = _papers(theirs)
    usual = max(fitting, key=fitting.__getitem__, default="")
    return usual if usual and fitting[usual] >= _USUAL * sum(fitting.values()) else ""


def _is_near(a: float, b: float) -> bool:
    return a > 0 and b > 0 and abs(log(a / b)) <= log(_SAME_SIZE)


def choose_scales(figures: Sequence[Figure]) -> None:
    """Where a share is printed out of 100 in some tables, put those that print it out of 1 on that scale."""
    if not any(figure.measure.is_share or figure.claim.unit == "%" for figure in figures):
        return
    tables = grouped(figures, lambda figure: (figure.table, figure.claim.unit == "%")).values()
    small = [own for own in tables if all(abs(f.claim.value) <= 1 and f.claim.unit != "%" for f in own)]
    large = [figure.claim.value for own in tables if own not in small for figure in own]
    for own in small if large else ():
        size = max(figure.claim.value for figure in own)
        as_share, as_printed = (any(_is_near(size * scale, value) for value in large) for scale in (100, 1))
        for figure in own:
            figure.scale = 100 if as_share and not (as_printed and _is_near(size, median(large))) else 1
            figure.distrust(None if as_share or as_printed else "its scale is unclear")
