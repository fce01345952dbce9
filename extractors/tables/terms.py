"""What the network says of a table: the terms in its headers and its caption, and which cells are results."""

from typing import NamedTuple

import numpy as np

from paperatlas.document import Cell, Table
from paperatlas.extractors.segmenting import Floats
from paperatlas.extractors.tables.inputs import Layout, has_words
from paperatlas.extractors.tables.numbers import numbers_in

#: The classes of a word. training/tables/GUIDE.md says what they mean.
KINDS = ("", "method", "data", "task", "metric", "cost", "split", "protocol", "model", "variant")
#: A cell of numbers has one class more.
RESULT = len(KINDS)
_MORE_LIKELY_THAN_NOT = 0.5
_BRACKETS = {"(": ")", "[": "]", "{": "}"}


class Term(NamedTuple):
    """A stretch of a cell, or of the caption where `cell` is None. `own` is the chance that it is the paper's method."""

    kind: str
    text: str
    cell: Cell | None
    start: int
    end: int
    confidence: float = 1.0
    own: float = 0.0


class Tagging(NamedTuple):
    """A table with its terms, and with the chance of being a result for each cell that is taken for one."""

    table: Table
    terms: list[Term]
    results: dict[Cell, float]


class Probabilities(NamedTuple):
    """For each word its kinds, whether it starts a term and whether it is the paper's own; for each node its classes."""

    kinds: Floats
    starts: Floats
    own: Floats
    nodes: Floats


def tagging_of(layout: Layout, scores: Probabilities) -> Tagging:
    terms = [_term(layout, scores, run) for run in _runs(layout, scores)]
    results = {}
    for cell, classes in zip(layout.cells, scores.nodes[1:], strict=True):
        if has_words(cell):
            continue
        if classes[RESULT] > _MORE_LIKELY_THAN_NOT and numbers_in(cell.text):
            results[cell] = float(classes[RESULT])
        elif kind := int(classes[:RESULT].argmax()):
            terms.append(Term(KINDS[kind], cell.text, cell, 0, len(cell.text), float(classes[kind])))
    return Tagging(
        layout.table, [term for term in terms if any(map(str.isalnum, term.text)) or term.start == 0], results
    )


def _runs(layout: Layout, scores: Probabilities) -> list[list[int]]:
    """The words of each term."""
    runs: list[list[int]] = []
    for index in np.flatnonzero(scores.kinds[:, 0] < _MORE_LIKELY_THAN_NOT).tolist():
        follows = bool(runs) and runs[-1][-1] == index - 1 and layout.words[index - 1].node == layout.words[index].node
        if follows and scores.starts[index] < _MORE_LIKELY_THAN_NOT:
            runs[-1].append(index)
        else:
            runs.append([index])
    return runs


def _term(layout: Layout, scores: Probabilities, run: list[int]) -> Term:
    node, start, end = layout.words[run[0]].node, layout.words[run[0]].start, layout.words[run[-1]].end
    text = layout.text(node)
    start, end = _balanced(text, start, end)
    kinds = scores.kinds[run].mean(axis=0)
    kind = 1 + int(kinds[1:].argmax())
    cell = layout.cells[node - 1] if node else None
    return Term(KINDS[kind], text[start:end], cell, start, end, float(kinds[kind]), float(scores.own[run].mean()))


def _balanced(text: str, start: int, end: int) -> tuple[int, int]:
    """A term closes the bracket that it opens, or else stops before it."""
    for opening, closing in _BRACKETS.items():
        if text.count(opening, start, end) > text.count(closing, start, end):
            if text[end : end + 1] == closing:
                end += 1
            elif (cut := text.rindex(opening, start, end)) > start:
                end = start + len(text[start:cut].rstrip())
    return start, end
