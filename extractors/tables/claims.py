"""Put a table's terms together: for each number, the method, benchmark, metric and settings that it is under."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from paperatlas.document import Cell
from paperatlas.extractors.tables.headers import Grid, Headers
from paperatlas.extractors.tables.inputs import has_words
from paperatlas.extractors.tables.numbers import Numbers, Value, is_mark, is_tick, numbers_in
from paperatlas.extractors.tables.slashes import for_figure
from paperatlas.extractors.tables.terms import Tagging, Term
from paperatlas.names import name_key
from paperatlas.records import SETTING_KINDS, Setting
from paperatlas.sentences import sentences

#: A row that starts so builds on the row before it.
_ADDS = re.compile(r"\W*(?:\+|w/(?!o)|with\b)", re.I)
#: "@5", "L" and "50" are the ends of a metric whose start is in the header above.
_STANDS_ALONE = re.compile(r"[^\W\d_]{2}|^[PRF]\b|^F\d|^[^\W\d_]@")
#: A method is taken for the paper's own above this chance.
OWN = 0.5
_DOUBTFUL = 0.6
#: A variant stands at most so many rows after its method.
_FARTHEST_BASE = 30


@dataclass(frozen=True, slots=True)
class Claim:
    """One result of a table, with the terms that say what it is."""

    cell: Cell
    value: Value
    confidence: float
    row_header: str
    column_header: str
    method: Term | None
    on: Term | None
    metric: Term | None
    settings: tuple[Setting, ...]
    #: Its nearest headers in which no term was found.
    unread: tuple[Cell, ...] = ()
    better: str | None = None
    #: The chance that it is a score, and that its method, benchmark and metric are all right.
    trust: float = 1.0

    @property
    def printed(self) -> str:
        return self.cell.text[self.value.start : self.value.end]

    @property
    def is_cost(self) -> bool:
        return self.metric is not None and self.metric.kind == "cost"


def claims_of(tagging: Tagging) -> list[Claim]:
    grid = Grid(tagging)
    headers = {cell: grid.headers(cell) for cell in tagging.results}
    caption, in_caption = tagging.table.caption, grid.terms_of(None)
    of_caption = _caption_terms(tagging)
    claims = []
    for cell, confidence in tagging.results.items():
        numbers = numbers_in(cell.text)
        assert numbers is not None
        for value in numbers.values:
            terms, unsorted = _for_slot(_visible(headers[cell].groups), in_caption, caption, numbers, value)
            # Where no header is a method, a header that was taken for a setting may be one after all.
            doubtful = [] if _of(terms, "method") else [term for term in terms if term.cell in headers[cell].row]
            sureness = confidence * min((term.confidence for term in doubtful), default=1.0)
            terms += _inherited(cell, terms, grid, headers)
            terms += [term for term in of_caption if term.kind in SETTING_KINDS or not _of_slot(terms, term.kind)]
            method, other_methods = _method(terms)
            settings = [*_settings(terms + other_methods, grid), *unsorted]
            if any(map(str.isalpha, numbers.note)):
                settings.append(Setting("protocol", numbers.note))
            on = next(iter(_of(terms, "data") or _of(terms, "task")), None)
            row, column = (_printed(cells) for cells in (headers[cell].row, headers[cell].column))
            unread = tuple(one for one in (*headers[cell].row, *headers[cell].column) if not grid.terms_of(one))
            distinct = tuple(dict.fromkeys(settings))
            claims.append(Claim(cell, value, sureness, row, column, method, on, _metric(terms), distinct, unread))
    return _told_apart(claims, grid)


def _of(terms: list[Term], *kinds: str) -> list[Term]:
    return [term for term in terms if term.kind in kinds]


def _of_slot(terms: list[Term], kind: str) -> list[Term]:
    return _of(terms, "metric", "cost") if kind in ("metric", "cost") else _of(terms, kind)


def _printed(cells: list[Cell]) -> str:
    return ", ".join(cell.text for cell in reversed(cells) if any(map(str.isalpha, cell.text)))


def _visible(groups: list[list[Term]]) -> list[Term]:
    terms: list[Term] = []
    for group in groups:
        terms += [term for term in group if not _of_slot(terms, term.kind)]
    return terms


def _caption_terms(tagging: Tagging) -> list[Term]:
    """The terms of the caption that hold for every number: each the only one of its kind, and not among the headers."""
    in_cells = {name_key(term.text) for term in tagging.terms if term.cell}
    by_kind: dict[str, dict[str, Term]] = defaultdict(dict)
    for term in tagging.terms:
        if term.cell is None and (name_key(term.text) not in in_cells or term.kind == "method"):
            by_kind[term.kind].setdefault(name_key(term.text), term)
    by_kind.pop("variant", None)
    chosen = []
    for kind, distinct in by_kind.items():
        first, *others = distinct.values()
        # "mean average precision (mAP)" names one thing twice.
        if len(others) == 1 and tagging.table.caption[first.end : others[0].start].strip() == "(":
            chosen.append(others[0])
        elif not others or (
            kind in ("model", "protocol") and len(others) == 1 and 0 <= others[0].start - first.end <= 1
        ):
            chosen += [first, *others]
    return [term for term in chosen if not _is_in_passing(term, tagging.table.caption)]


def _is_in_passing(term: Term, caption: str) -> bool:
    """After a caption's first sentence, a doubtful setting is as often one of a few rows as one of all."""
    return term.kind in SETTING_KINDS and term.confidence <= _DOUBTFUL and term.start >= sentences(caption)[0][1]


def _for_slot(
    terms: list[Term], in_caption: list[Term], caption: str, numbers: Numbers, value: Value
) -> tuple[list[Term], list[Setting]]:
    """Keep the terms that are this value's. Where nothing parts a cell's values, a setting keeps them apart."""
    if numbers.slots == 1:
        return terms, []
    if own := for_figure(terms, in_caption, caption, value.slot, numbers.slots):
        return own, []
    return terms, [Setting("split", f"figure {value.slot + 1} of {numbers.slots}")]


def _inherited(cell: Cell, terms: list[Term], grid: Grid, headers: dict[Cell, Headers]) -> list[Term]:
    """A variant takes the method of the row before it. A method that is added to that row takes it as its model."""
    methods, variants = _of(terms, "method"), _of(terms, "variant", "model", "protocol")
    label = next((term.cell for term in methods or variants if term.cell), None)
    if label is None or (methods and not _ADDS.match(label.text)) or not has_words(label):
        return []
    for earlier in islice(grid.earlier_results(cell, along_row=label in headers[cell].column), _FARTHEST_BASE):
        theirs = _visible(headers[earlier].groups)
        base = next((term for term in _of(theirs, "method") if term.cell), None)
        if base and base.cell and not (methods and _ADDS.match(base.cell.text)):
            sizes = [] if _of(terms, "model") else [term for term in _of(theirs, "model") if term.cell == base.cell]
            return [base._replace(kind="model") if methods else base, *sizes]
    return []


def _method(terms: list[Term]) -> tuple[Term | None, list[Term]]:
    """The method, and any others as its models. The paper's own comes first, then one that is cited, then the surest.

    Methods that share a cell are one: "BERT + CRF".
    """
    by_cell: dict[Cell | None, list[Term]] = defaultdict(list)
    for term in _of(terms, "method"):
        by_cell[term.cell].append(term)
    joined = [_joined(same_cell) for same_cell in by_cell.values()]
    if not joined:
        return None, []
    own = next((term for term in joined if term.own > OWN), None)
    method = own or max(joined, key=lambda term: (bool(term.cell and term.cell.citations), term.confidence))
    return method, [term._replace(kind="model") for term in joined if term is not method]


def _joined(terms: list[Term]) -> Term:
    first, last = min(terms, key=lambda term: term.start), max(terms, key=lambda term: term.end)
    if first.cell is None or first is last:
        return first
    text = first.cell.text[first.start : last.end]
    if text.count("(") != text.count(")"):
        return first._replace(own=max(term.own for term in terms))
    return first._replace(text=text, end=last.end, own=max(term.own for term in terms))


def _metric(terms: list[Term]) -> Term | None:
    metrics = _of(terms, "metric", "cost")
    if len(metrics) < 2 or _STANDS_ALONE.search(metrics[0].text):
        return next(iter(metrics), None)
    end, start = metrics[:2]
    separator = "" if end.text.startswith("@") or start.text.endswith("@") else "-"
    return end._replace(text=start.text + separator + end.text)


def _settings(terms: list[Term], grid: Grid) -> Iterator[Setting]:
    """By kind, and then as they stand in the table. A tick is named by its column, and a bare number with it."""
    for kind in SETTING_KINDS:
        for term in sorted(_of(terms, kind), key=_position):
            if term.cell is None or has_words(term.cell) or term.text[-1].isalpha():
                yield Setting(kind, term.text)
            elif is_tick(term.text) and (title := grid.column_title(term.cell)):
                yield Setting(kind, title)
            elif not is_mark(term.text):
                yield Setting(kind, f"{grid.column_title(term.cell)} {term.text}".strip())


def _position(term: Term) -> tuple[int, int, int]:
    return (term.cell.row, term.cell.column, term.start) if term.cell else (-1, -1, term.start)


def _told_apart(claims: list[Claim], grid: Grid) -> list[Claim]:
    """Where two results would say the same, the unread header in which they differ is a setting: "7B" and "13B"."""

    def meaning(claim: Claim) -> tuple[object, ...]:
        return (*(term and term.text for term in (claim.method, claim.on, claim.metric)), claim.settings)

    twins: dict[tuple[object, ...], list[set[str]]] = defaultdict(list)
    for claim in claims:
        twins[meaning(claim)].append({cell.text for cell in claim.unread})
    shared = {key: set.intersection(*texts) for key, texts in twins.items()}

    def told_apart(claim: Claim) -> Claim:
        differing = [cell for cell in claim.unread if cell.text not in shared[meaning(claim)] and claim.method]
        terms = [Term("variant", cell.text, cell, 0, len(cell.text)) for cell in differing]
        return replace(claim, settings=(*claim.settings, *_settings(terms, grid)))

    return list(map(told_apart, claims))
