"""What a paper's tables tell the judge of roles about a name, beyond how often it stands in them."""

from collections import defaultdict

import numpy as np
from scipy.sparse import csr_array

from paperatlas.document import Body, Cell
from paperatlas.extractors.body.hashing import bags, rows, stems
from paperatlas.extractors.body.occurrences import NameFinder, Occurrence
from paperatlas.extractors.segmenting import Floats
from paperatlas.names import name_words
from paperatlas.records import Extraction

#: The start of a caption says whether its table is a comparison, an ablation or a list of data.
_CAPTION_CHARACTERS = 200

#: For each table, the names in its cells.
InCells = list[list[tuple[Cell, Occurrence]]]


def names_in_cells(body: Body, finder: NameFinder) -> InCells:
    return [[(cell, found) for cell in table.cells for found in finder.find(cell.text)] for table in body.tables]


def words_in_tables(body: Body, in_cells: InCells, entities: int) -> csr_array:
    """[entity, hashed word]: the words of its tables' captions, of its columns' first cells, and of its own cells."""
    captions, above, beside = ([set[str]() for _ in range(entities)] for _ in range(3))
    for table, names in zip(body.tables, in_cells, strict=True):
        caption = stems(table.caption[:_CAPTION_CHARACTERS])
        tops = {cell.column: cell for cell in reversed(table.cells)}
        for cell, (entity, start, end) in names:
            captions[entity].update(caption)
            beside[entity].update(stems(f"{cell.text[:start]} {cell.text[end:]}"))
            if tops[cell.column] is not cell:
                above[entity].update(stems(tops[cell.column].text))

    def hashed(kind: str, words: list[set[str]]) -> csr_array:
        return bags([rows(kind, sorted(own)) for own in words])

    return hashed("table", captions) + hashed("above", above) + hashed("cell", beside)


def of_results(paper: Extraction) -> Floats:
    """[entity, trait]: which parts in results its longer and shorter names have, and its own surest result.

    A table gives figures for "Foo-7B" or "Bar 2014", where the text speaks of Foo and Bar.
    """
    results = [result for result in paper.results if result.cell]
    parts = (
        {result.subject for result in results if not result.own},
        {result.subject for result in results if result.own},
        {result.on for result in results},
    )
    has_part = np.array([[index in part for part in parts] for index in range(len(paper.entities))], dtype=np.float32)
    surest = np.zeros((len(paper.entities), 1))
    for result in results:
        for index in {result.subject, result.on, result.metric}:
            if index is not None:
                surest[index] = max(surest[index, 0], result.confidence)
    within = _within(paper)
    sizes = np.broadcast_to(np.log1p(has_part.sum(0)) / 2, has_part.shape)
    return np.hstack([np.log1p(within @ has_part), np.log1p(within.T @ has_part), sizes, surest])


def _within(paper: Extraction) -> Floats:
    """[entity, other]: 1 where a name of the other has all the words of one of the entity's, and more."""
    names = [(index, set(name_words(form))) for index, entity in enumerate(paper.entities) for form in entity.forms]
    with_word = defaultdict(list)
    for index, words in names:
        for word in words:
            with_word[word].append((index, words))
    within = np.zeros((len(paper.entities), len(paper.entities)), dtype=np.float32)
    for index, words in names:
        for other, longer in with_word[min(words, default="")]:
            if other != index and words < longer:
                within[index, other] = 1
    return within
