"""Tables that word their settings differently, but show by the figures they share that they run one test."""

from collections.abc import Sequence

from paperatlas.queries.boards.conditions import USUAL_KINDS, Condition
from paperatlas.queries.boards.entries import is_same_entrant
from paperatlas.queries.boards.figure import Figure, grouped

#: So many figures must be shared, unless the one that is makes up half of the table's.
_ENOUGH = 2
#: Figures of fewer digits are too often equal by chance.
_DIGITS = 3


def join_settings(figures: Sequence[Figure]) -> None:
    """`figures` are on one benchmark and in one metric. A table moves to another board only if just one fits."""
    cells = [figure for figure in figures if figure.claim.cell and not figure.claim.corrected]
    telling = [f for f in figures if not f.doubt and sum(map(str.isdigit, f.claim.text.lstrip("0."))) >= _DIGITS]
    by_score = grouped(telling, lambda figure: figure.score)
    moves = []
    for own in grouped(cells, lambda figure: (figure.table, figure.setting_key)).values():
        shared = [
            (figure, other)
            for figure in own
            for other in by_score.get(figure.score, ())
            if other.paper != figure.paper
            and figure.method
            and (figure.method == other.method or is_same_entrant(figure, other))
        ]
        fitting = [
            pairs[0][1].conditions
            for pairs in grouped(shared, lambda pair: pair[1].setting_key).values()
            if len({figure for figure, _ in pairs}) >= min(_ENOUGH, len(own) / 2)
            and _gives_way(own[0].conditions, pairs[0][1].conditions)
        ]
        moves += [(figure, fitting[0]) for figure in own] if len(fitting) == 1 else []
    for figure, conditions in moves:
        figure.stated, figure.conditions = figure.conditions, conditions


def _gives_way(own: Sequence[Condition], other: Sequence[Condition]) -> bool:
    """Whether the other setting adds only a split, shots or a resolution, and lacks only words without a grammar."""
    added, lacking = (
        [each for each in one if all(each.key != known.key for known in two)]
        for one, two in ((other, own), (own, other))
    )
    fits = all(each.kind in USUAL_KINDS for each in added) and all(each.kind == "other" for each in lacking)
    return fits and bool(added or lacking)
