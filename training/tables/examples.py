"""A labelled table as the network's inputs and right answers."""

from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from paperatlas.document import Cell, Table
from paperatlas.extractors.network import shared_network
from paperatlas.extractors.tables.claims import claims_of
from paperatlas.extractors.tables.inputs import Layout, has_words, lay_out, network_inputs
from paperatlas.extractors.tables.lexicon import Lexicon
from paperatlas.extractors.tables.numbers import numbers_in
from paperatlas.extractors.tables.tagger import is_readable
from paperatlas.extractors.tables.terms import KINDS, RESULT, Tagging, Term
from paperatlas.extractors.tables.usage import Usage, usage_of
from training.tables import forms
from training.tables.corpus import Sample, samples_of, split_of
from training.tables.facts import running_text_facts
from training.tables.labels import Label, all_labels, cells_headed_by, places

#: The answer for what is not labelled.
IGNORED = -100
#: The names that a result has, and where each can stand.
SLOTS = ("method", "on", "metric")
PLACES = ("nowhere", "caption", "row", "column", "elsewhere")
#: A table with more columns than this is not shown on its side.
_WIDEST_TURNED = 12


class Example(NamedTuple):
    inputs: dict[str, Any]
    answers: dict[str, Any]


def labelled(*splits: str) -> list[tuple[Label, Sample]]:
    """The labelled tables of these splits that the network would be shown."""
    labels = (label for label in all_labels() if label.verdict != "broken" and split_of(label.id) in splits)
    pairs = ((label, samples_of(label.id.split()[0]).get(label.id)) for label in labels)
    return [(label, sample) for label, sample in pairs if sample and is_readable(sample.table)]


def by_paper(pairs: list[tuple[Label, Sample]]) -> list[tuple[str, list[tuple[Label, Sample]]]]:
    grouped = groupby(sorted(pairs, key=lambda pair: pair[0].id), lambda pair: pair[0].id.split()[0])
    return [(name, list(group)) for name, group in grouped]


def examples_of(label: Label, sample: Sample, lexicon: Lexicon) -> list[Example]:
    """A table in each of its forms. The form as printed is there three times, so that it is drawn more often."""
    usage = _usage(sample.id.split()[0])
    printed = labelled_tagging(label, sample.table)
    others = []
    if sample.id.startswith("scigen/"):
        printed = labelled_tagging(label, forms.with_levels(printed))
    else:
        others.append(labelled_tagging(label, forms.plain(sample.table)))
    if printed.results and printed.table.height <= _WIDEST_TURNED:
        others.append(forms.transposed(printed))
    return [_example(printed, usage, lexicon)] * 3 + [_example(tagging, usage, lexicon) for tagging in others]


@cache
def _usage(name: str) -> Usage:
    return usage_of(next(iter(samples_of(name).values())).paper, running_text_facts(name))


def _example(tagging: Tagging, usage: Usage, lexicon: Lexicon) -> Example:
    layout = lay_out(tagging.table)
    inputs = network_inputs(layout, usage, lexicon, shared_network())
    return Example({**inputs, "states": inputs["states"].astype(np.float16)}, answers(layout, tagging))


def labelled_tagging(label: Label, table: Table) -> Tagging:
    """The terms and results that a label stands for."""
    if label.verdict:
        return Tagging(table, [], {})
    listed = [(field, term) for field, terms in label.terms.items() for term in terms]
    plain = sorted(
        (pair for pair in listed if pair[0] != "not" and not pair[1].startswith("@")), key=lambda pair: -len(pair[1])
    )
    terms = list(_found(plain, table.caption, None))
    ruled_out = set()
    for cell in table.cells:
        if has_words(cell):
            terms += _found(plain, cell.text, cell)
        else:
            terms += [
                _whole(field, cell) for field, term in plain if term.replace(" ", "") == cell.text.replace(" ", "")
            ][:1]
    for field, term in listed:
        if field == "not":
            ruled_out.update(cells_headed_by(term, table))
        elif term.startswith("@") and not any(places(term, cell.text) for cell in table.cells):
            terms += [_whole(field, cell) for cell in cells_headed_by(term[1:], table)]
        elif term.startswith("@"):  # the end of a metric, such as "@10"
            terms += [
                found
                for cell in table.cells
                if cell.text.startswith("@")
                for found in _found([(field, term)], cell.text, cell)
            ]
    ruled_out.update(term.cell for term in terms if term.cell)
    results = {cell: 1.0 for cell in table.cells if numbers_in(cell.text) and cell not in ruled_out}
    return Tagging(table, list(dict.fromkeys(terms)), results)


def _kind(field: str) -> str:
    return "method" if field in ("own", "rival") else field


def _whole(field: str, cell: Cell) -> Term:
    return Term(_kind(field), cell.text, cell, 0, len(cell.text), own=float(field == "own"))


def _found(longest_first: list[tuple[str, str]], text: str, cell: Cell | None) -> list[Term]:
    found: list[Term] = []
    for field, term in longest_first:
        for start, end in places(term, text):
            if all(end <= other.start or other.end <= start for other in found):
                found.append(Term(_kind(field), text[start:end], cell, start, end, own=float(field == "own")))
    return sorted(found, key=lambda term: term.start)


def answers(layout: Layout, tagging: Tagging) -> dict[str, Any]:
    """The words of a table without results are not labelled."""
    kinds = np.full(len(layout.words), 0 if tagging.results else IGNORED)
    starts, own = np.full_like(kinds, IGNORED), np.full_like(kinds, IGNORED)
    nodes = np.array(
        [IGNORED] + [IGNORED if has_words(cell) else RESULT * (cell in tagging.results) for cell in layout.cells]
    )
    node_of = {cell: node for node, cell in enumerate([None, *layout.cells])}
    for term in tagging.terms:
        node = node_of.get(term.cell)
        if term.cell and node and not has_words(term.cell):
            nodes[node] = KINDS.index(term.kind)
        inside = [i for i, word in enumerate(layout.words) if word.node == node and term.start <= word.start < term.end]
        kinds[inside], starts[inside], starts[inside[:1]] = KINDS.index(term.kind), 0, 1
        if term.kind == "method":
            own[inside] = term.own
    slots = np.full((len(node_of), len(SLOTS)), IGNORED)
    for claim in claims_of(tagging):
        slots[node_of[claim.cell]] = [PLACES.index(_place(getattr(claim, slot), claim.cell)) for slot in SLOTS]
    return {"kinds": kinds, "starts": starts, "own": own, "nodes": nodes, "places": slots.ravel()}


def _place(term: Term | None, result: Cell) -> str:
    if term is None:
        return "nowhere"
    if term.cell is None:
        return "caption"
    if term.cell.row <= result.row < term.cell.row + term.cell.row_span:
        return "row"
    return "column" if term.cell.column <= result.column < term.cell.column + term.cell.column_span else "elsewhere"
