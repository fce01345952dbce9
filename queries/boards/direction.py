"""Whether higher or lower is better on a board."""

import re
from collections import Counter
from collections.abc import Sequence

from paperatlas.queries.boards.figure import Figure, grouped
from paperatlas.queries.boards.measures import SCORES
from paperatlas.queries.boards.metrics import may_be_lower
from paperatlas.queries.boards.sentence_direction import claimed_way

#: So many of the tables that show which way is better must agree.
_CLEAR_MAJORITY = 0.75
_CALLED_A_SCORE = re.compile(r"\bscor|\bperformance\b", re.IGNORECASE)
_ARROWS = {"↑": "higher", "↓": "lower"}


def direction(figures: Sequence[Figure]) -> str | None:
    """By the tables' arrows, or else by the metric's name, or else by bold type or the sentences."""
    cells = [figure for figure in figures if figure.claim.better]
    arrows = {(f.table, f.claim.better) for f in cells if f.claim.better in map(_ARROWS.get, f.claim.cell_quote)}
    names = {(f.table, way) for f in figures if (way := (f.measured_like or f).measure.better)}
    for votes in (arrows, names, {(figure.table, figure.claim.better) for figure in cells}):
        for way, count in Counter(way for _, way in votes).items():
            if count >= _CLEAR_MAJORITY * len(votes):
                return way
    if figures[0].nature != SCORES:
        return None
    if figures[0].column:
        return _told_by_sentences(figures)
    if all(figure.claim.cell for figure in figures):
        return "higher" if _look_like_scores(figures) else None
    is_score = any(f.claim.unit == "%" or f.metric or _CALLED_A_SCORE.search(f.claim.quote.evidence) for f in figures)
    return "higher" if is_score or _are_plain_points(figures) else None


def _look_like_scores(cells: Sequence[Figure]) -> bool:
    """Whether cells that name no metric are shares or points, with no sign that they are errors or costs."""
    texts = {text for figure in cells for text in (figure.caption, figure.headers)}
    in_range = all(0 <= figure.score <= 100 and figure.claim.better != "lower" for figure in cells)
    return in_range and not any("↓" in text or may_be_lower(text) for text in texts)


def _told_by_sentences(figures: Sequence[Figure]) -> str | None:
    """Every paper with a figure to rank must tell the same way, since an attack and a defence share their metric."""
    papers = grouped(figures, lambda figure: figure.paper).values()
    ways = {claimed_way(own) for own in papers if any(not figure.doubt for figure in own)}
    return ways.pop() if len(ways) == 1 else None


def _are_plain_points(figures: Sequence[Figure]) -> bool:
    """Whether sentences that name no metric give figures from 0 to 100, with no sign that they are errors or costs."""
    in_range = all(0 <= figure.score <= 100 and not (figure.claim.cell or figure.claim.unit) for figure in figures)
    may_be_costs = any(may_be_lower(figure.claim.quote.evidence) for figure in figures)
    return in_range and not may_be_costs and claimed_way(figures) != "lower"
