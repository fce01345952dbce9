"""Captions are given to the grids that they stand with."""

from dataclasses import replace

from paperatlas.document import Table
from paperatlas.markup.pieces import Piece, text_of
from paperatlas.readers.latex.notes import BREAK, UNNUMBERED, Caption, Grid, finished, noted, passage


def has_caption_and_grid(pieces: list[Piece]) -> bool:
    kinds = {type(piece.note) for piece in pieces}
    return Caption in kinds and Grid in kinds


def is_table(grid: Grid) -> bool:
    """False for a tabular that only stacks lines, or sets things side by side."""
    cells = grid.table.cells
    return len({cell.row for cell in cells}) > 1 and len({cell.column for cell in cells}) > 1


def float_notes(pieces: list[Piece], counter: str) -> list[Piece]:
    """A float's finished tables and captions. Its other text, such as the notes under a table, is a footnote."""
    notes = [piece.note for piece in pieces if isinstance(piece.note, Caption | Grid)]
    captions = [note for note in notes if isinstance(note, Caption)]
    # A figure's caption beside a table says nothing of the table.
    of_tables = [caption for caption in captions if caption.counter == "table"] or captions
    notes = [note for note in notes if isinstance(note, Grid) or note in of_tables]
    captions_follow = bool(notes) and isinstance(notes[0], Grid)
    pairs = _after_captions(notes[::-1])[::-1] if captions_follow else _after_captions(notes)
    pairs = [(caption, grid) for caption, grid in pairs if _is_kept(grid, caption.counter if caption else counter)]
    used = [caption for caption, _ in pairs if caption and caption.counter == "table"]
    result = finished(pieces) + [noted(_table(caption, grid)) for caption, grid in pairs]
    result += [noted(passage(_labelled(caption), "caption")) for caption in captions if caption not in used]
    if counter == "table":
        result.append(noted(passage(pieces, "footnote")))
    return result


def with_subcaption(pieces: list[Piece], subcaption: str) -> list[Piece]:
    """The grids of a subtable, each with its part of the caption."""
    return [
        noted(Grid(replace(piece.note.table, caption=subcaption), piece.note.pieces))
        if isinstance(piece.note, Grid)
        else piece
        for piece in pieces
    ]


def outside_floats(pieces: list[Piece]) -> list[Piece]:
    """Grids and captions that stand in the running text."""
    result: list[Piece] = []
    for piece in pieces:
        if isinstance(piece.note, Grid) and not is_table(piece.note):
            result += [BREAK, *piece.note.pieces, BREAK]
        elif isinstance(piece.note, Grid | Caption):
            result += float_notes([piece], "")
        else:
            result.append(piece)
    return result


def _after_captions(notes: list[Caption | Grid]) -> list[tuple[Caption | None, Grid]]:
    """Each grid with the last caption before it, or with the first where none is."""
    caption = next((note for note in notes if isinstance(note, Caption)), None)
    pairs = []
    for note in notes:
        if isinstance(note, Caption):
            caption = note
        else:
            pairs.append((caption, note))
    return pairs


def _is_kept(grid: Grid, counter: str) -> bool:
    """In a figure, a tabular with no numbers only lays out pictures."""
    if counter == "table":
        return bool(grid.table.cells)
    return is_table(grid) and (not counter or any(cell.text[0].isdigit() for cell in grid.table.cells))


def _table(caption: Caption | None, grid: Grid) -> Table:
    if caption is None:
        return replace(grid.table, label=UNNUMBERED)
    text = f"{text_of(caption.pieces)} {grid.table.caption}".strip()
    return replace(grid.table, label=str(caption.target) if caption.target.number else UNNUMBERED, caption=text)


def _labelled(caption: Caption) -> list[Piece]:
    return [Piece(f"{caption.target}: "), *caption.pieces] if caption.target.number else caption.pieces
