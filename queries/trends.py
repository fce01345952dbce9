"""`trends`: what rises and what falls between two years or venues, as shares of their papers."""

from collections.abc import Iterator, Sequence
from math import sqrt

from paperatlas.errors import AtlasError
from paperatlas.graph.linked import Graph
from paperatlas.graph.lookup import find
from paperatlas.graph.reading.entities import Reach, commonest, papers_naming
from paperatlas.graph.reading.links import links_to
from paperatlas.graph.reading.papers import whole_papers
from paperatlas.queries.rows import Row, first, named, nodes_by_id, quoted
from paperatlas.queries.scope import RELATIONS, entity_types, facet_value, papers_by, topic_scope
from paperatlas.records import ENTITY_TYPES

Periods = dict[str, set[str]]
#: A year with fewer papers than this part of the fullest year's is a stray, and no end of the span unless it is named.
_STRAY = 0.05


def trends(
    graph: Graph,
    names: Sequence[str],
    *,
    types: Sequence[str],
    by: str,
    start: str | int | None,
    end: str | int | None,
    within: Sequence[str],
    variants: bool,
    min_papers: int,
    limit: int,
    quotes: int,
) -> list[Row]:
    labels, periods = entity_types(types), papers_by(graph, by)
    scope, subjects = topic_scope(graph, within, variants)
    # A body names more than an abstract, so a year with more whole papers would seem to rise in everything.
    whole = whole_papers(graph)
    reach = Reach.ROLES if all(papers <= whole for papers in periods.values()) else Reach.ABSTRACT
    if scope is not None:
        periods = {period: own for period, papers in periods.items() if (own := papers & scope)}
    periods = _span(periods, by, start, end)
    before, *_, after = periods.values()
    if names:
        ids = list(dict.fromkeys(find(graph, name, ENTITY_TYPES).id for name in names))
    else:
        moves = {id: move for id, move in _moves(graph, labels, before, after, min_papers, reach) if id not in subjects}
        clearest = sorted(moves, key=lambda id: (-abs(moves[id]), id))
        ids = [id for sign in (1, -1) for id in first([id for id in clearest if sign * moves[id] > 0], limit)]
    nodes = nodes_by_id(graph, ids)
    return [named(nodes[id]) | _course(graph, id, periods, reach, quotes) for id in ids]


def _span(periods: Periods, by: str, start: str | int | None, end: str | int | None) -> Periods:
    """The periods to plot, from one of the two that are compared to the other."""
    if len(periods) < 2:
        have = f"only the {by} {next(iter(periods))}" if periods else f"no {by}"
        raise AtlasError(
            f"a trend needs two {by}s, and these papers have {have}; add others, or set it with build --{by}"
        )
    a, b = (None if typed is None else facet_value(periods, by, typed) for typed in (start, end))
    if a and a == b:
        raise AtlasError(f"a trend needs two {by}s, not {a} twice")
    fullest = sorted(periods, key=lambda period: -len(periods[period]))
    if by == "venue":
        a = a or next(venue for venue in fullest if venue != b)
        b = b or next(venue for venue in fullest if venue != a)
        return {a: periods[a], b: periods[b]}
    full = {year for year in periods if len(periods[year]) >= _STRAY * len(periods[fullest[0]])} | {*fullest[:2]}
    a = a or min(full - {b}, key=int)
    b = b or max(full - {a}, key=int)
    low, high = sorted((int(a), int(b)))
    return {
        year: periods[year] for year in sorted(periods, key=int, reverse=high == int(a)) if low <= int(year) <= high
    }


def _moves(
    graph: Graph, labels: list[str], before: set[str], after: set[str], floor: int, reach: Reach
) -> Iterator[tuple[str, float]]:
    """Each entity's change of share in standard errors, so that neither hubs nor chance fill the list."""
    for id, *_ in commonest(graph, labels, floor):
        papers = papers_naming(graph, id, RELATIONS, reach)
        was, now = len(papers & before), len(papers & after)
        pooled = (was + now) / (len(before) + len(after))
        if max(was, now) >= floor and 0 < pooled < 1:
            error = sqrt(pooled * (1 - pooled) * (1 / len(before) + 1 / len(after)))
            yield id, (now / len(after) - was / len(before)) / error


def _course(graph: Graph, id: str, periods: Periods, reach: Reach, quotes: int) -> Row:
    links = links_to(graph, id, reach=reach)
    papers = {link.paper for link in links}
    series: list[Row] = [
        {
            "period": period,
            "papers": len(papers & own),
            "total": len(own),
            "share": round(len(papers & own) / len(own), 6),
        }
        for period, own in periods.items()
    ]
    ends = {"from": series[0], "to": series[-1]}
    row = {f"{end}_{field}": value for end, point in ends.items() for field, value in point.items()}
    change = round(row["to_share"] - row["from_share"], 6)
    peak = periods[max(series, key=lambda point: point["share"])["period"]]
    return (
        row
        | {"change": change, "series": series}
        | quoted(graph, [link for link in links if link.paper in peak], quotes)
    )
