"""Print tables for labelling, and check the labels that were typed.

python -m training.tables.sheets show COLLECTION...
python -m training.tables.sheets check FILE...
"""

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from paperatlas.document import Table
from paperatlas.extractors.tables.context import context_of
from paperatlas.extractors.tables.numbers import numbers_in
from paperatlas.records import Paper
from paperatlas.sentences import sentences
from training.tables.corpus import Sample, paper_names, samples_of
from training.tables.labels import Label, cells_headed_by, places, read_labels

_ABSTRACT_LENGTH = 1300
_SETUP_LENGTH = 1100
_SETUP_HEADING = re.compile(r"experiment|evaluation|result|setup|setting|metric", re.I)
_SETUP_SENTENCE = re.compile(
    r"\bmetrics?\b|\b[Ww]e (?:\w+ )?(?:report|evaluate|measure|conduct)"
    r"|\bexperiments on\b|\b(?:evaluated|measured) (?:on|by|with|using|in)\b"
)
_CELL_LENGTH = 70
#: After this many rows of numbers, a row shows only its first few.
_FULL_ROWS, _FIRST_NUMBERS = 3, 4


def sheet(samples: Iterable[Sample]) -> str:
    """The tables as the guide shows them. A paper's title, abstract and setup are printed with its first table."""
    lines, last = [], None
    for id, paper, table in samples:
        context = context_of(table, paper)
        front = (
            {}
            if paper is last
            else {"title": paper.title, "abstract": paper.abstract[:_ABSTRACT_LENGTH], "setup": setup_of(paper)}
        )
        shown = {**front, "section": context.section, "text": context.text, "caption": table.caption}
        lines += [f"## {id}", *(f"{name}: {text}" for name, text in shown.items() if text), *_rows(table), ""]
        last = paper
    return "\n".join(lines)


def setup_of(paper: Paper) -> str:
    """A few sentences in which the paper may say what it is evaluated on, and by which metric."""
    passages = [
        one.text for one in (paper.body.passages if paper.body else ()) if _SETUP_HEADING.search(" ".join(one.headings))
    ]
    found = (text[start:end] for text in passages for start, end in sentences(text))
    return " ".join(sentence for sentence in found if _SETUP_SENTENCE.search(sentence))[:_SETUP_LENGTH]


def _rows(table: Table) -> Iterator[str]:
    grid: list[list[str | None]] = [[""] * table.width for _ in range(table.height)]
    for cell in table.cells:
        for row in range(cell.row, cell.row + cell.row_span):
            grid[row][cell.column : cell.column + cell.column_span] = ["^", *[None] * (cell.column_span - 1)]
        span = f" {{{cell.column_span}}}" if cell.column_span > 1 else ""
        grid[cell.row][cell.column] = cell.text[:_CELL_LENGTH] + span
    number_rows = 0
    for number, places_of_row in enumerate(grid, 1):
        texts = [text for text in places_of_row if text is not None]
        figures = [index for index, text in enumerate(texts) if numbers_in(text)]
        number_rows += bool(figures)
        if number_rows > _FULL_ROWS and len(figures) > _FIRST_NUMBERS + 1:
            rest = [text for text in texts[figures[_FIRST_NUMBERS] :] if len(text) > 1 and not numbers_in(text)]
            texts = [*texts[: figures[_FIRST_NUMBERS]], "…", *rest]
        yield f"{number} {' | '.join(texts)}"


def faults(label: Label) -> Iterator[str]:
    """What is wrong with the form of a label. Whether it is true, only reading can tell."""
    sample = samples_of(label.id.split()[0]).get(label.id)
    if sample is None:
        yield "no such table"
        return
    _, paper, table = sample
    texts = [*context_of(table, paper), paper.abstract, setup_of(paper)]
    for one in paper.body.tables if paper.body else ():
        texts += [one.caption, *(cell.text for cell in one.cells)]
    for field, terms in label.terms.items():
        for term in terms:
            if field == "not" or term.startswith("@"):
                if not cells_headed_by(term.removeprefix("@"), table):
                    yield f"{field}: no numbers or ticks stand under or beside {term!r}"
            elif not any(places(term, text) for text in texts):
                yield f"{field}: {term!r} is not on the sheet as whole words"


def main(command: str, *arguments: str) -> None:
    if command == "show":
        names = (name for collection in arguments for name in paper_names(collection))
        print(sheet(sample for name in names for sample in samples_of(name).values()))
        return
    labels = [label for path in arguments for label in read_labels(Path(path))]
    for label in labels:
        for fault in faults(label):
            print(f"{label.id}: {fault}")
    print(f"{len(labels)} tables checked")


if __name__ == "__main__":
    main(*sys.argv[1:])
