"""The table network's inputs, built in the same way for training and for use.

The network reads words and nodes. Node 0 is the caption, and each cell that is no gap is one more node. The caption and
the cells of words have words; a cell of numbers or a tick has only its node.
"""

import math
import re
import zlib
from collections import Counter, defaultdict
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np

from paperatlas.document import MOST_HEADERS, Cell, Table
from paperatlas.extractors.network import Network
from paperatlas.extractors.segmenting import WORD, Floats, Ints, excerpts
from paperatlas.extractors.tables.cues import MOST_CUES
from paperatlas.extractors.tables.lexicon import LEXICON_KINDS, Lexicon, longest_matches
from paperatlas.extractors.tables.numbers import is_gap, is_mark, is_tick, numbers_in
from paperatlas.extractors.tables.usage import Usage, lower_words

#: Every feature is a whole number below this.
LEVELS = 8
HASHES = 8192
_CAPTION_WORDS, _CELL_WORDS = 90, 28
_UNITS = {"": 1, "%": 2, "×": 3, "M": 4, "B": 4, "K": 4, "k": 4, "G": 5, "T": 5}


class Word(NamedTuple):
    node: int
    start: int
    end: int


class Layout(NamedTuple):
    """A table's nodes and words. `cells[n]` is node n + 1."""

    table: Table
    cells: list[Cell]
    words: list[Word]

    def text(self, node: int) -> str:
        return self.cells[node - 1].text if node else self.table.caption


def has_words(cell: Cell) -> bool:
    return numbers_in(cell.text) is None and not is_mark(cell.text)


def lay_out(table: Table) -> Layout:
    cells = [cell for cell in table.cells if not is_gap(cell.text)]
    words = [Word(0, *match.span()) for match in WORD.finditer(table.caption)][:_CAPTION_WORDS]
    of_cells = [
        [Word(node, *match.span()) for match in islice(WORD.finditer(cell.text), _CELL_WORDS)]
        for node, cell in enumerate(cells, 1)
        if has_words(cell)
    ]
    # The network compares all pairs of words, so a wordy table shows it only the start of each cell.
    fits = (
        length for length in range(_CELL_WORDS, 0, -1) if sum(len(own[:length]) for own in of_cells) <= MOST_HEADERS
    )
    length = next(fits, 1)
    return Layout(table, cells, words + [word for own in of_cells for word in own[:length]])


def network_inputs(layout: Layout, usage: Usage, lexicon: Lexicon, encoder: Network) -> dict[str, Floats | Ints]:
    """`layout` must have a word."""
    table, cells = layout.table, layout.cells
    rows = np.zeros((table.height, len(cells) + 1), dtype=np.float32)
    columns = np.zeros((table.width, len(cells) + 1), dtype=np.float32)
    for node, cell in enumerate(cells, 1):
        rows[cell.row : cell.row + cell.row_span, node] = 1
        columns[cell.column : cell.column + cell.column_span, node] = 1
    cues, cue_weights = _cues(layout, usage)
    return {
        "states": _encoder_states(layout, encoder),
        "spellings": np.array([_spelling(layout, word) for word in layout.words], dtype=np.int64),
        "cues": cues,
        "cue_weights": cue_weights,
        "word_features": np.hstack(
            [_known_names(layout, lexicon), _levels(_word_features(layout, usage)), _known_names(layout, usage.names)]
        ),
        "word_nodes": np.array([word.node for word in layout.words], dtype=np.int64),
        "node_features": _levels(_node_features(layout)),
        "rows": rows,
        "columns": columns,
    }


def _levels(rows: list[list[int]]) -> Ints:
    return np.clip(np.array(rows, dtype=np.int64), 0, LEVELS - 1)


def _encoder_states(layout: Layout, encoder: Network) -> Floats:
    """The encoder reads the caption and then each distinct cell once, as a list."""
    ends = {word.node: word.end for word in layout.words}
    text, starts, last_row = "", {}, None
    for node, end in ends.items():
        piece = layout.text(node)[:end]
        row = layout.cells[node - 1].row if node else -1
        if piece not in starts:
            if text:
                text += ", " if row == last_row else " ; "
            starts[piece], last_row = len(text), row
            text += piece
    runs = excerpts(text)
    states = np.concatenate([encoder.encode(encoder.tokenize(run)) for run in runs])
    offsets = [starts[layout.text(word.node)[: ends[word.node]]] + word.start for word in layout.words]
    return states[np.concatenate([run.starts for run in runs]).searchsorted(offsets)]


def _spelling(layout: Layout, word: Word) -> list[int]:
    """Hashes of the word, its start, its shape and its whole cell."""
    text = layout.text(word.node)
    printed = text[word.start : word.end]
    shape = re.sub(r"(.)\1\1+", r"\1\1", re.sub(r"\d", "0", re.sub("[a-z]", "a", re.sub("[A-Z]", "A", printed))))
    whole = "".join(filter(str.isalnum, text.lower())) if word.node else ""
    keys = (printed.lower(), f"start {printed[:3].lower()}", f"shape {shape[:6]}", f"cell {whole}")
    return list(map(_hash, keys))


def _hash(key: str) -> int:
    return zlib.crc32(key.encode()) % HASHES


def _cues(layout: Layout, usage: Usage) -> tuple[Ints, Floats]:
    """For each word, the hashes of its commonest cues, and their weights as a vector of length 1 or 0."""
    hashes = np.zeros((len(layout.words), MOST_CUES), dtype=np.int64)
    counts = np.zeros(hashes.shape, dtype=np.float32)
    for index, (node, start, end) in enumerate(layout.words):
        if commonest := usage.cues.commonest(layout.text(node)[start:end]):
            hashes[index, : len(commonest)] = [_hash(cue) for cue, _ in commonest]
            counts[index, : len(commonest)] = [count for _, count in commonest]
    return hashes, np.sqrt(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))


def _known_names(layout: Layout, lexicon: Lexicon) -> Ints:
    """For each word, the counts of the known name that it is in, its likeliest kind, and where in it the word is."""
    features = [[0] * (len(LEXICON_KINDS) + 2) for _ in layout.words]
    offset = 0
    for node, group in groupby(layout.words, lambda word: word.node):
        words = [layout.text(node)[start:end] for _, start, end in group]
        for first, last, counts in longest_matches(words, lexicon):
            likeliest = 1 + max(range(len(counts)), key=counts.__getitem__)
            for index in range(first, last + 1):
                place = 1 + (index == first) + 2 * (index == last)
                features[offset + index] = [*(count.bit_length() for count in counts), likeliest, place]
        offset += len(words)
    return _levels(features)


def _word_features(layout: Layout, usage: Usage) -> list[list[int]]:
    in_caption = lower_words(layout.table.caption)
    in_cells = Counter(word for cell in layout.cells if has_words(cell) for word in lower_words(cell.text))
    lengths = Counter(word.node for word in layout.words)
    seen: Counter[int] = Counter()
    features = []
    for node, start, end in layout.words:
        text = layout.text(node)
        printed, lower = text[start:end], text[start:end].lower()
        citations = layout.cells[node - 1].citations if node else ()
        features.append(
            [
                seen[node].bit_length(),
                (lengths[node] - seen[node] - 1).bit_length(),
                start > 0 and text[start - 1] != " ",
                end < len(text) and text[end] != " ",
                text.count("(", 0, start) + text.count("[", 0, start)
                > text.count(")", 0, start) + text.count("]", 0, start),
                any(citation.start <= start < citation.end for citation in citations),
                text.count(". ", 0, start),
                node > 0 and lower in in_caption,
                in_cells[lower].bit_length(),
                lower in usage.title,
                lower in usage.abstract,
                lower in usage.main,
                usage.count[printed].bit_length(),
                usage.claimed[printed].bit_length(),
                usage.cited[printed].bit_length(),
            ]
        )
        seen[node] += 1
    return features


def _node_features(layout: Layout) -> list[list[int]]:
    table, cells = layout.table, layout.cells
    height, width = table.height, table.width
    values = {cell: numbers.values[0].value for cell in cells if (numbers := numbers_in(cell.text))}
    in_row: dict[int, list[Cell]] = defaultdict(list)
    in_column: dict[int, list[Cell]] = defaultdict(list)
    for cell in values:
        in_row[cell.row].append(cell)
        in_column[cell.column].append(cell)
    of_row = defaultdict(lambda: _series([]), {n: _series([values[c] for c in line]) for n, line in in_row.items()})
    of_column = defaultdict(
        lambda: _series([]), {n: _series([values[c] for c in line]) for n, line in in_column.items()}
    )
    row_sizes = Counter(cell.row for cell in table.cells)
    repeats = Counter(cell.text for cell in cells)
    bold_in_row = Counter(cell.row for cell in values if cell.bold)
    bold_in_column = Counter(cell.column for cell in values if cell.bold)
    features = [
        [
            1 + (cell in values) + 2 * is_mark(cell.text) + is_tick(cell.text),
            cell.row,
            height - cell.row - cell.row_span,
            cell.column,
            width - cell.column - cell.column_span,
            cell.row_span.bit_length(),
            LEVELS - 1 if cell.column_span == width else min(cell.column_span, LEVELS - 2),
            cell.bold,
            bool(cell.citations),
            (cell.row in table.rules) + 2 * (cell.row + cell.row_span in table.rules),
            sum(cell.row < rule < height for rule in table.rules),
            row_sizes[cell.row].bit_length(),
            repeats[cell.text].bit_length(),
            sum(other.column < cell.column for other in in_row.get(cell.row, ())).bit_length(),
            sum(other.row < cell.row for other in in_column.get(cell.column, ())).bit_length(),
            bold_in_row[cell.row].bit_length(),
            bold_in_column[cell.column].bit_length(),
            *of_row[cell.row],
            *of_column[cell.column],
            *_number_features(cell.text),
        ]
        for cell in cells
    ]
    return [[0] * len(features[0]), *features]


def _series(values: list[float]) -> list[int]:
    """Of a row's or a column's numbers: how many, how varied, whether whole, and whether in order."""
    if not values:
        return [0, 0, 0, 0]
    in_order = len(values) > 2 and values in (sorted(values), sorted(values, reverse=True))
    whole = sum(value.is_integer() for value in values)
    return [len(values).bit_length(), 1 + 5 * len(set(values)) // len(values), 1 + 3 * whole // len(values), in_order]


def _number_features(text: str) -> list[int]:
    numbers = numbers_in(text)
    if numbers is None:
        return [0] * 8
    first = numbers.values[0]
    printed = text[first.start : first.end]
    decimals = re.search(r"\.(\d+)", printed)
    return [
        max(1, 3 + math.floor(math.log10(abs(first.value)))) if first.value else 0,
        1 + (len(decimals[1]) if decimals else 0),
        1 + printed.startswith("+") + 2 * (first.value < 0),
        _UNITS.get(first.unit, 6),
        first.error is not None,
        numbers.slots,
        bool(numbers.note) + 2 * ("(" in text) + 4 * any(arrow in text for arrow in "↑↓"),
        first.value.is_integer() + (first.value % 5 == 0) + (first.value % 10 == 0),
    ]
