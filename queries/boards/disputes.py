"""Where different papers give one named method different figures in one test."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from paperatlas.names import name_key
from paperatlas.queries.boards.entries import Entry
from paperatlas.queries.boards.figure import TINY, Figure, grouped

#: Figures for one method that differ by more than this share of the larger are taken to be of different tests.
_WIDEST_DISPUTE = 0.25
#: Where these are known to vary on a benchmark, two papers that leave them out may well differ in them.
_DECISIVE_KINDS = frozenset(("shots", "resolution"))

_Tables = frozenset[tuple[str, int | None]]


def mark_disputes(entries: Sequence[Entry], not_given: Sequence[str]) -> None:
    """`not_given` are the kinds of condition that the board lacks and others of its benchmark have."""
    if not _DECISIVE_KINDS.isdisjoint(not_given):
        return
    sure = [entry for entry in entries if not entry.unranked]
    agreeing = Counter(frozenset(two) for entry in sure for two in combinations({s.table for s in entry.sources}, 2))
    pairs = list(_differing(entries))
    differing = Counter(tables for one, other in pairs for tables in _tables(one, other))
    for one, other in pairs:
        a, b = one.lead, other.lead
        are_stated = bool(a.conditions) and a.stated is None and b.stated is None
        are_alike = any(agreeing[tables] >= differing[tables] for tables in _tables(one, other))
        if (are_stated or are_alike) and abs(a.score - b.score) <= _WIDEST_DISPUTE * max(abs(a.score), abs(b.score)):
            one.disputed.append(other)
            other.disputed.append(one)


def _differing(entries: Sequence[Entry]) -> Iterator[tuple[Entry, Entry]]:
    """Ranked entries of one method, size and variant, of which neither's papers also give the other's figure."""
    named = [entry for entry in entries if entry.lead.method]
    of_method = grouped(named, lambda entry: entry.lead.entrant[0])
    for alike in grouped((entry for entry in named if not entry.unranked), _full_name).values():
        for one, other in combinations(alike, 2):
            if not (_also_gives(one, other, of_method) or _also_gives(other, one, of_method)):
                yield one, other


def _full_name(entry: Entry) -> tuple[str, str]:
    return name_key(f"{entry.lead.method_name} {entry.lead.model}"), entry.lead.entrant[2]


def _also_gives(one: Entry, other: Entry, of_method: dict[str, list[Entry]]) -> bool:
    """Whether a paper of the one has the other's figure, for any form of the method."""
    forms = (entry for entry in of_method[one.lead.entrant[0]] if entry.papers & one.papers)
    return bool(one.papers & other.papers) or any(_are_close(entry.lead, other.lead) for entry in forms)


def _are_close(a: Figure, b: Figure) -> bool:
    """Within a stated error, or within one last digit, since papers also cut digits off or round twice."""
    errors = ((figure.claim.error or 0) * figure.scale for figure in (a, b))
    return abs(a.score - b.score) <= max(a.last_digit, b.last_digit, *errors) + TINY


def _tables(one: Entry, other: Entry) -> set[_Tables]:
    return {frozenset((ours.table, theirs.table)) for ours in one.sources for theirs in other.sources}
