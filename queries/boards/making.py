"""Put figures on boards, and rank them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf

from paperatlas.queries.boards.benchmarks import Benchmarks
from paperatlas.queries.boards.board import Board
from paperatlas.queries.boards.columns import PLAIN_UNITS, borrow_columns, choose_columns, choose_scales, note_repeats
from paperatlas.queries.boards.conditions import USUAL_KINDS, taken_from, worded
from paperatlas.queries.boards.direction import direction
from paperatlas.queries.boards.disputes import mark_disputes
from paperatlas.queries.boards.entries import entries_of, fold
from paperatlas.queries.boards.figure import Figure, grouped
from paperatlas.queries.boards.joining import join_settings
from paperatlas.queries.boards.measures import COSTS, GAINS, RELATIVE, SCORES
from paperatlas.queries.boards.reading import Material, figures_of
from paperatlas.queries.boards.sentence_doubts import IN_PASSING

_NATURES = [SCORES, COSTS, RELATIVE, GAINS]


class Standings:
    """The entries of one board, in order: the ranked ones, each followed by its variants, and then the others."""

    def __init__(self, figures: Sequence[Figure], repeats: Sequence[Figure], kinds: Sequence[str] = ()) -> None:
        """`kinds` are those of the conditions that any board of this benchmark and metric has."""
        self.figures, self.nature = figures, figures[0].nature
        self.sources = [*figures, *repeats]
        self.benchmark, self.conditions = figures[0].benchmark, figures[0].conditions
        self.not_given = tuple(kind for kind in kinds if all(kind != own.kind for own in self.conditions))
        self.better = direction(figures)
        for figure in figures:
            measure = (figure.measured_like or figure).measure
            if measure.is_share and measure.key and figure.score > 100:
                figure.distrust("more than 100, which this metric cannot be")
            figure.doubt = figure.doubt or (None if self.better else self._why_no_direction())
        _doubt_unexplained(figures)
        _doubt_untabled(figures, self.better)
        _doubt_lone_baselines(figures)
        sign = 1 if self.better == "lower" and self.nature != GAINS else -1
        entries = entries_of(figures, repeats)
        entries.sort(key=lambda entry: (sign * entry.lead.score, entry.lead.paper, entry.lead.claim.id))
        fold(entries)
        mark_disputes(entries, self.not_given)
        ranked = [entry for entry in entries if not entry.unranked]
        places: dict[float, int] = {}
        for place, entry in enumerate(ranked, 1):
            entry.place = places.setdefault(entry.lead.score, place)
        under = grouped(entries, lambda entry: entry.under)
        self.entries = [each for entry in ranked for each in (entry, *under.get(entry, ()))]
        self.entries += [entry for entry in under.get(None, ()) if entry.unranked]
        self.ranked_papers = len({paper for entry in ranked for paper in entry.papers})

    def _why_no_direction(self) -> str:
        return "whether higher or lower is better is not known" if self.figures[0].column else "its metric is not named"

    def prominence(self) -> tuple[object, ...]:
        """Of a benchmark's boards, the main one is that of scores on which the most papers meet."""
        first, papers = self.figures[0], len({figure.paper for figure in self.figures})
        size = -self.ranked_papers, not first.column, -papers, len(self.conditions), -len(self.entries)
        return _NATURES.index(self.nature), *size, first.column, first.setting_key, first.claim.unit

    def board(self) -> Board:
        """It has no rows yet."""
        metric, metric_id = _commonest_metric(self.figures)
        units = {figure.claim.unit for figure in self.figures}
        on, on_id = (self.benchmark.name, self.benchmark.id) if self.benchmark else (None, None)
        setting = worded(self.conditions)
        unit = "%" if "%" in units else max(units)
        return Board(on, on_id, metric, metric_id, setting, unit, self.better, self.nature, [], self.not_given)


def standings_of(material: Material, benchmarks: Benchmarks) -> list[Standings]:
    """`material` has all the claims on its benchmarks. A benchmark's boards stand together, the main one first."""
    figures = figures_of(material, benchmarks)
    by_benchmark = grouped(figures, lambda figure: figure.benchmark.id if figure.benchmark else "")
    order = sorted(by_benchmark, key=lambda id: (not id, -len({f.paper for f in by_benchmark[id]}), id))
    return [each for id in order for each in sorted(_on_one_benchmark(by_benchmark[id]), key=Standings.prominence)]


def _on_one_benchmark(figures: Sequence[Figure]) -> Iterator[Standings]:
    is_named = figures[0].benchmark is not None
    if is_named:
        note_repeats(figures)
    repeats = grouped(figures, lambda figure: figure.repeats)
    originals = repeats.pop(None)
    choose_columns(originals)
    if is_named:
        borrow_columns(originals)
    for alike in grouped(originals, _quantity).values():
        if alike[0].nature == SCORES and is_named:
            choose_scales(alike)
            join_settings(alike)
        kinds = [kind for kind in USUAL_KINDS if any(own.kind == kind for figure in alike for own in figure.conditions)]
        if not is_named:
            kinds = []
        for own in grouped(alike, lambda figure: figure.setting_key).values():
            yield Standings(own, [repeat for figure in own for repeat in repeats.get(figure, ())], kinds)


def _quantity(figure: Figure) -> tuple[str, str, str]:
    is_plain = figure.nature == SCORES and figure.claim.unit in PLAIN_UNITS
    return figure.nature, figure.column, "" if is_plain else figure.claim.unit


def _doubt_unexplained(figures: Sequence[Figure]) -> None:
    """A paper's own method may have several forms. Several figures for another's are of tests that were not read."""
    quoted = (f for f in figures if f.method and not (f.claim.cell or f.is_at_home or f.doubt))
    for same in grouped(quoted, lambda figure: (figure.paper, figure.entrant)).values():
        for figure in same if len({figure.score for figure in same}) > 1 else ():
            figure.distrust("its paper has several figures for this method, and what parts them was not read")


def _doubt_untabled(figures: Sequence[Figure], better: str | None) -> None:
    """A figure of a sentence alone is often of another test, if a table should have it or all fall short of it."""
    cells = [figure for figure in figures if figure.claim.cell and not figure.doubt]
    tabled = {(cell.paper, cell.entrant[0]) for cell in cells if cell.method}
    sign = 1 if better == "higher" else -1
    best = max((sign * cell.score for cell in cells), default=inf)
    for figure in figures:
        if not figure.claim.cell and (figure.paper, figure.entrant[0]) in tabled:
            figure.distrust("its paper's table gives this method another figure")
        if not (figure.claim.cell or figure.claim.in_abstract) and sign * figure.score > best:
            figure.distrust("it beats every table, but is in no table or abstract")


def _doubt_lone_baselines(figures: Sequence[Figure]) -> None:
    """A sentence gives a baseline to be beaten. Without the figure that beats it, it would pass for the winner."""
    sure = [figure for figure in figures if not figure.doubt]
    with_own = {figure.paper for figure in sure if figure.claim.kind != "base" or figure.claim.cell}
    for figure in sure:
        figure.distrust(None if figure.paper in with_own else IN_PASSING)


def _commonest_metric(figures: Sequence[Figure]) -> tuple[str | None, str | None]:
    """The name and id under which the most papers give them. The name is without the conditions in it."""
    named = (figure.measured_like or figure for figure in figures)
    uses = {(_is_terse(f), f.metric.caption, f.metric.id, f.paper) for f in named if f.metric}
    papers = Counter(use[:3] for use in uses)
    if not papers:
        return None, None
    _, name, id = min(papers, key=lambda use: (use[0], -papers[use], use))
    return taken_from(name)[0] or name, id


def _is_terse(figure: Figure) -> bool:
    """Whether its metric's name is shorter than its key, as "Acc." is, or says no more than "score"."""
    return not (figure.metric and figure.measure.key) or len(figure.metric.caption) < len(figure.measure.key)
