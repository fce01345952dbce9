"""The body of a paper, as every reader gives it: passages, tables and references, all in plain text."""

from dataclasses import dataclass
from typing import NamedTuple

PASSAGE_KINDS = ("paragraph", "caption", "footnote")
_HEADING_SEPARATOR = " > "
#: The results of a larger table are not read. The last counts the cells that hold a letter.
MOST_ROWS, MOST_CELLS, MOST_HEADERS = 300, 10_000, 2000


class Citation(NamedTuple):
    """A marker such as "[12]" or "Doe et al., 2020" in a passage or a cell. `reference` indexes `Body.references`.

    A marker that names several works gives one citation for each.
    """

    start: int
    end: int
    reference: int


class PageStart(NamedTuple):
    """From this offset on, a text stands on this page. Pages count from 1, as a PDF viewer counts them."""

    offset: int
    page: int


def page_at(pages: tuple[PageStart, ...], offset: int) -> int | None:
    """The page on which this offset stands, or None for a text that has no pages."""
    return next((start.page for start in reversed(pages) if start.offset <= offset), None)


def section_name(headings: tuple[str, ...]) -> str | None:
    """Such as "4 Experiments > 4.1 Setup"."""
    return _HEADING_SEPARATOR.join(headings) or None


@dataclass(frozen=True, slots=True, kw_only=True)
class Passage:
    """A paragraph, a figure's caption or a footnote, on one line and without markup."""

    text: str
    kind: str = "paragraph"
    #: The headings that it stands under, outermost first, each with its number where one is printed.
    headings: tuple[str, ...] = ()
    pages: tuple[PageStart, ...] = ()
    citations: tuple[Citation, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Cell:
    """A cell that is not empty. `row` and `column` count from 0, and are those of its top left corner."""

    row: int
    column: int
    text: str
    row_span: int = 1
    column_span: int = 1
    bold: bool = False
    citations: tuple[Citation, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    """One grid. Grids that share a caption are several tables with one label."""

    #: "Table 2", as the running text calls it.
    label: str
    #: Without the label.
    caption: str = ""
    #: Row by row, and from left to right.
    cells: tuple[Cell, ...] = ()
    #: The rows that have a horizontal rule above them.
    rules: tuple[int, ...] = ()
    headings: tuple[str, ...] = ()
    page: int | None = None

    @property
    def height(self) -> int:
        return max((cell.row + cell.row_span for cell in self.cells), default=0)

    @property
    def width(self) -> int:
        return max((cell.column + cell.column_span for cell in self.cells), default=0)

    @property
    def is_too_large(self) -> bool:
        if max(self.height, self.width) > MOST_ROWS or len(self.cells) > MOST_CELLS:
            return True
        return sum(any(map(str.isalpha, cell.text)) for cell in self.cells) > MOST_HEADERS


@dataclass(frozen=True, slots=True, kw_only=True)
class Reference:
    """An entry of a bibliography. A field that cannot be told from the entry is empty."""

    #: The entry as printed.
    text: str = ""
    #: What the running text calls it by, without brackets: "12", "DCL+19". Empty where that is author and year.
    label: str = ""
    title: str = ""
    authors: tuple[str, ...] = ()
    year: int | None = None
    doi: str = ""
    arxiv: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Body:
    """All of a paper that follows its abstract, each part in reading order."""

    passages: tuple[Passage, ...] = ()
    tables: tuple[Table, ...] = ()
    references: tuple[Reference, ...] = ()
    abstract_page: int | None = None
