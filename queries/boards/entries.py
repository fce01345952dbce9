"""From the figures of one board to its entries: one for each claim, with ablations folded."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from paperatlas.names import name_key
from paperatlas.queries.boards.figure import Figure, grouped
from paperatlas.queries.boards.naming import is_named_in

#: A variant that takes something away from its method.
_TAKES_AWAY = re.compile(r"(?:^|, )(?:[-−–]|(?:w/o|without|no|only|remov\w+)\b)", re.IGNORECASE)
_ABLATION = re.compile(r"\bablat", re.IGNORECASE)


@dataclass(eq=False)
class Entry:
    """One claim. `sources` are the figures that state it, that of the method's own paper first."""

    sources: list[Figure]
    #: Why it gets no rank, if it gets none.
    unranked: str | None = None
    place: int | None = None
    under: "Entry | None" = None
    disputed: list["Entry"] = field(default_factory=list)

    @property
    def lead(self) -> Figure:
        return self.sources[0]

    @property
    def papers(self) -> set[str]:
        return {source.paper for source in self.sources}


def entries_of(figures: Sequence[Figure], repeats: Sequence[Figure]) -> list[Entry]:
    """`repeats` are the figures of sentences that repeat one of the others."""
    entries: list[Entry] = []
    near: dict[int, list[Entry]] = {}
    for figure in sorted(figures, key=_precedence):
        whole = round(figure.score)
        candidates = (entry for step in (0, -1, 1) for entry in near.get(whole + step, ()))
        if entry := next((entry for entry in candidates if _states(figure, entry)), None):
            entry.sources.append(figure)
        else:
            entries.append(Entry([figure], figure.doubt))
            near.setdefault(whole, []).append(entries[-1])
    repeated = grouped(repeats, lambda figure: figure.repeats)
    for entry in entries:
        entry.sources = [each for source in entry.sources for each in (source, *repeated.get(source, ()))]
    return entries


def _precedence(figure: Figure) -> tuple[object, ...]:
    """The user's word first, then the method's own paper, then the oldest; of a paper, its first table."""
    claim = figure.claim
    standing: tuple[bool, ...] = (
        not claim.corrected,
        bool(figure.doubt),
        not (claim.own and figure.is_at_home),
        not claim.own,
    )
    standing += (bool(figure.variant) and not claim.own,)
    return *standing, claim.year or 9999, figure.paper, not claim.cell, claim.cell or claim.start, claim.id


def _names(figure: Figure) -> set[str]:
    """The keys by which papers may call its method with its size."""
    if figure.method is None:
        return {name_key(f"{figure.claim.described_as} {figure.model}")} if figure.claim.described_as else set()
    return {
        name_key(f"{name} {figure.model}") for name in (figure.method.caption, *figure.method.properties["aliases"])
    }


def is_same_entrant(one: Figure, other: Figure) -> bool:
    """Whether two papers mean one named method, of one size and variant."""
    are_named = one.method is not None and other.method is not None
    return are_named and one.entrant[2] == other.entrant[2] and not _names(one).isdisjoint(_names(other))


def _states(figure: Figure, entry: Entry) -> bool:
    """Whether a figure is the entry's claim. A paper that quotes it may round it, or leave out its size or variant."""
    lead = entry.lead
    if not figure.agrees_with(lead):
        return False
    if neighbours := [source for source in entry.sources if source.table == figure.table]:
        return neighbours[0].entrant == figure.entrant and neighbours[0].score == figure.score
    if not (figure.method or lead.method) and figure.paper != lead.paper:  # one paper's "baseline" is not another's
        return not figure.claim.own and figure.score == lead.score and figure.entrant == lead.entrant
    ours, theirs = _names(figure), _names(lead)
    if figure.score != lead.score:
        is_rounded = figure.last_digit != lead.last_digit
        return is_rounded and not ours.isdisjoint(theirs) and figure.entrant[2] == lead.entrant[2]
    return figure.entrant[0] == lead.entrant[0] or any(a.startswith(b) or b.startswith(a) for a in ours for b in theirs)


def fold(entries: Sequence[Entry]) -> None:
    """Put a method's variants under its plain entry. `entries` come with the best first.

    A variant keeps a rank if it is the best form of its method and no ablation, as an ensemble often is.
    """
    of_tables = (entry for entry in entries if entry.lead.claim.cell and not entry.unranked)
    methods = Counter(table for table, _ in {(s.table, s.entrant[0]) for entry in entries for s in entry.sources})
    for forms in grouped(of_tables, lambda entry: (entry.lead.paper, *entry.lead.entrant[:2])).values():
        head = min(forms, key=lambda entry: (*_plainness(entry), methods[entry.lead.table] == 1))
        best = next((entry for entry in forms if _may_stand_alone(entry)), head)
        for entry in forms:
            stands_alone = entry is best and forms.index(best) < forms.index(head)
            if entry is not head and not stands_alone and len(entry.papers) == 1 and not entry.lead.claim.corrected:
                entry.under = head
                entry.unranked = "a variant of its method" if entry.lead.variant else "its paper has a main figure too"


def _plainness(entry: Entry) -> tuple[bool, ...]:
    return _is_ablation(entry), bool(entry.lead.variant), len(entry.sources) == 1


def _may_stand_alone(entry: Entry) -> bool:
    """Whose variant a row is, is sure only for the paper's own method, or where the row names it."""
    lead = entry.lead
    is_sure = lead.claim.own or lead.method is None or is_named_in(lead.method, *lead.sides)
    return bool(lead.variant) and is_sure and not _is_ablation(entry)


def _is_ablation(entry: Entry) -> bool:
    def in_ablation(source: Figure) -> bool:
        quote = source.claim.quote
        return bool(_TAKES_AWAY.search(source.variant) or _ABLATION.search(f"{quote.section} {quote.evidence}"))

    return all(map(in_ablation, entry.sources))
