"""What the network says of a table: the terms in its headers and its caption, and which cells are results."""

import re
from collections.abc import Mapping
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from paperatlas.document import Cell, Table
from paperatlas.extractors.segmenting import Floats
from paperatlas.extractors.tables.inputs import Layout, has_words
from paperatlas.extractors.tables.numbers import numbers_in
from paperatlas.names import name_key, name_words
from paperatlas.records import SETTING_KINDS

#: The classes of a word. training/tables/GUIDE.md says what they mean.
KINDS = ("", "method", "data", "task", "metric", "cost", "split", "protocol", "model", "variant")
#: A cell of numbers has one class more.
RESULT = len(KINDS)
_MORE_LIKELY_THAN_NOT, _BEYOND_DOUBT = 0.5, 0.95
#: A word with all that is joined to it: "AP^m_75", "v1.2", "CIFAR-100", "mAP@[.5, .95]".
_JOINED = re.compile(r"[^\W_]+(?:(?:[-_^@]|@?\.(?=\d))[^\W_]+|@\[[^\[\]]*\])*")
_SEPARATORS = " .,;:|/"
_BRACKETS = {"(": ")", "[": "]", "{": "}"}


class Term(NamedTuple):
    """A stretch of a cell, or of the caption if `cell` is None. `own` is the chance that it is the paper's method."""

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
    #: For each cell of words and the caption: each kind's highest chance among the words that were not taken for it.
    overruled: Mapping[Cell | None, Floats] = {}


class Probabilities(NamedTuple):
    """Of each word: its kinds, whether it starts a term, whether it is the paper's own. Of each node: its classes."""

    kinds: Floats
    starts: Floats
    own: Floats
    nodes: Floats


def is_same_name(a: str, b: str) -> bool:
    """Whether the words of one are all in the other, and their numbers do not differ: AP is not AP50."""
    first, second = set(name_words(a)), set(name_words(b))
    if name_key(a) == name_key(b):
        return True
    is_part = bool(first and second) and (first <= second or second <= first)
    return is_part and not any(word[0].isdigit() for word in first ^ second)


def tagging_of(layout: Layout, scores: Probabilities) -> Tagging:
    terms = _whole_words([_term(layout, scores, run) for run in _runs(layout, scores)], layout)
    results = {}
    for cell, classes in zip(layout.cells, scores.nodes[1:], strict=True):
        if has_words(cell):
            continue
        if classes[RESULT] > _MORE_LIKELY_THAN_NOT and numbers_in(cell.text):
            results[cell] = float(classes[RESULT])
        elif kind := int(classes[:RESULT].argmax()):
            terms.append(Term(KINDS[kind], cell.text, cell, 0, len(cell.text), float(classes[kind])))
    terms = _with_listed_methods(list(filter(_is_a_term, terms)), results)
    return Tagging(layout.table, terms, results, _overruled(layout, scores))


def _overruled(layout: Layout, scores: Probabilities) -> dict[Cell | None, Floats]:
    losers = np.where(scores.kinds < scores.kinds.max(axis=1, keepdims=True), scores.kinds, 0)
    highest = np.zeros((len(layout.cells) + 1, len(KINDS)), dtype=np.float32)
    np.maximum.at(highest, [word.node for word in layout.words], losers)
    return {cell: own for cell, own in zip([None, *layout.cells], highest, strict=True) if own.any()}


def _with_listed_methods(terms: list[Term], results: dict[Cell, float]) -> list[Term]:
    """In a column of methods, a name that heads a row without one is a method too, and not a form of the one above."""
    result_rows = {cell.row for cell in results}
    methods = [(term.cell, term.start) for term in terms if term.cell and term.kind == "method"]
    columns = {cell.column for cell, start in methods if start == 0 and cell.row in result_rows}
    open_rows = result_rows - {row for cell, _ in methods for row in range(cell.row, cell.row + cell.row_span)}

    def is_listed(term: Term) -> bool:
        heads_a_row = term.cell is not None and term.cell.column in columns and term.cell.row in open_rows
        is_doubtful = term.kind in ("model", "variant") and term.confidence < _BEYOND_DOUBT
        return heads_a_row and is_doubtful and term.start == 0 and term.text[0].isupper()

    return [term._replace(kind="method") if is_listed(term) else term for term in terms]


def _is_a_term(term: Term) -> bool:
    """A stray sign or number is none, unless it opens its cell: a tick, or the "50" under "AP"."""
    opens_cell = term.cell is not None and term.start == 0
    return opens_cell or any(map(str.isalnum if term.kind in SETTING_KINDS else str.isalpha, term.text))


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
    start = end - len(text[start:end].lstrip(_SEPARATORS) or text[start:end])
    end = start + len(text[start:end].rstrip(_SEPARATORS.replace(".", "")) or text[start:end])
    start, end = _balanced(text, start, end)
    kinds = scores.kinds[run].mean(axis=0)
    kind = 1 + int(kinds[1:].argmax())
    cell = layout.cells[node - 1] if node else None
    return Term(KINDS[kind], text[start:end], cell, start, end, float(kinds[kind]), float(scores.own[run].mean()))


def _whole_words(terms: list[Term], layout: Layout) -> list[Term]:
    """A term that starts or stops inside a word takes the rest of it, as far as the next term or citation."""
    whole: list[Term] = []
    for term, following in zip_longest(terms, terms[1:]):
        taken = whole[-1].end if whole and whole[-1].cell == term.cell else 0
        if taken > term.start:
            continue
        text = term.cell.text if term.cell else layout.table.caption
        stops = [citation.start for citation in term.cell.citations] if term.cell else []
        if following and following.cell == term.cell and not _is_part_of_name(following, term, text):
            stops.append(following.start)
        limit = min((stop for stop in stops if stop >= term.end), default=len(text))
        words = [
            word for word in _JOINED.finditer(text, taken, limit) if word.start() < term.end and term.start < word.end()
        ]
        start, end = (
            min([term.start, *(word.start() for word in words)]),
            max([term.end, *(word.end() for word in words)]),
        )
        whole.append(term._replace(text=text[start:end], start=start, end=end))
    return whole


def _is_part_of_name(following: Term, term: Term, text: str) -> bool:
    """An index is, as in "AP^m_75", and so is a joined word of the same kind."""
    joint = text[term.end - 1 : following.start + 1]
    return " " not in joint and ("_" in joint or "^" in joint or ("-" in joint and following.kind == term.kind))


def _balanced(text: str, start: int, end: int) -> tuple[int, int]:
    """A term closes the bracket that it opens, or else stops before it."""
    for opening, closing in _BRACKETS.items():
        if text.count(opening, start, end) > text.count(closing, start, end):
            if text[end : end + 1] == closing:
                end += 1
            elif (cut := text.rindex(opening, start, end)) > start:
                end = start + len(text[start:cut].rstrip())
    return start, end
