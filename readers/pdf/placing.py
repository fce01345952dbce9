"""Under which headings a passage or a float stands."""

import re
from collections.abc import Sequence

from paperatlas.document import Passage
from paperatlas.readers.pdf.captions import Caption
from paperatlas.readers.pdf.headings import REFERENCES, Heading
from paperatlas.readers.pdf.joining import Joiner
from paperatlas.readers.pdf.layout import Layout
from paperatlas.readers.pdf.page import Line

Headings = tuple[str, ...]
_FLOAT_REACH = 2  # pages between a table and the text that it belongs to


class Sections:
    def __init__(self, layout: Layout) -> None:
        self._second_column = min(layout.margins, default=0) + layout.width
        self._open: list[tuple[int, str]] = []
        self._starts: list[tuple[Line, Headings]] = []

    def enter(self, heading: Heading | None, joiner: Joiner) -> Headings:
        """Go on to the next heading, and give all those that are then open."""
        if heading:
            self._open = [(level, text) for level, text in self._open if level < heading.level]
            self._open.append((heading.level, joiner.text(heading.lines)))
        headings = tuple(text for _, text in self._open)
        if heading and not REFERENCES.fullmatch(headings[-1]):
            self._starts.append((heading.lines[0], headings))
        return headings

    def leave_references(self) -> Headings:
        self._open = []
        return ()

    def at(self, line: Line) -> Headings:
        """The headings last printed before this line."""
        place = self._place(line)
        return next((headings for start, headings in reversed(self._starts) if self._place(start) <= place), ())

    def of_table(self, caption: Caption, passages: Sequence[Passage]) -> Headings:
        """A table floats away from its section, so it goes with the nearest paragraph that names it."""
        line = caption.lines[0]
        name = re.compile(rf"\bTab(?:les?|\.) ?{re.escape(caption.label.rpartition(' ')[2])}\b(?!\.\d)", re.I)
        near = [passage for passage in passages if abs(passage.pages[0].page - line.page) <= _FLOAT_REACH]
        naming = [passage for passage in near if name.search(passage.text)]
        if not naming or any(passage.headings == self.at(line) for passage in naming):
            return self.at(line)
        return min(naming, key=lambda passage: abs(passage.pages[0].page - line.page)).headings

    def _place(self, line: Line) -> tuple[int, bool, float]:
        return line.page, line.left > self._second_column, line.top
