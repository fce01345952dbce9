"""Lay out an answer for reading: headings, aligned rows and quoted sentences."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import click

from paperatlas.records import ABSTRACT_SECTION
from paperatlas.text import printable


def place(quote: Mapping[str, Any]) -> str:
    """Where evidence stands, such as "Table 2, p. 7". An abstract goes without saying."""
    part = quote.get("table") or quote.get("section")
    if part == ABSTRACT_SECTION:
        return ""
    return ", ".join(filter(None, (part, quote.get("page") and f"p. {quote['page']}")))


class Sheet:
    """Prints as it goes. Piped lines are not wrapped, for grep, unless COLUMNS asks for a width."""

    def __init__(self, quotes: bool) -> None:
        wraps = sys.stdout.isatty() or "COLUMNS" in os.environ
        self._width = min(max(shutil.get_terminal_size().columns, 40), 120) if wraps else 100_000
        self._blank = True
        self._quoted: set[str] = set()
        #: The paper that the sheet is about, which a quote need not name.
        self.home = ""
        #: Whether the user has asked for every row's sentences.
        self.quotes = quotes

    def text(self, text: str, indent: int = 0, **style: Any) -> None:
        for line in self._wrapped(text, self._width - indent):
            click.echo(" " * indent + (click.style(line, **style) if style else line))
        self._blank = False

    def gap(self) -> None:
        if not self._blank:
            click.echo()
        self._blank = True

    def heading(self, text: str) -> None:
        self.gap()
        self.text(text, bold=True)

    def footnote(self, text: str) -> None:
        self.gap()
        self.text(text, dim=True)

    def quote(self, quote: Mapping[str, Any], indent: int, cite: bool = True, again: bool = False) -> None:
        """A long sentence is given whole only the first time, unless it is wanted `again`."""
        sentence = quote["evidence"]
        if sentence in self._quoted and len(sentence) > 80 and not again:
            self.text(f"“{textwrap.shorten(sentence, 50, placeholder='…')}” (above)", indent, fg="cyan")
            return
        self._quoted.add(sentence)
        self.text(f"“{sentence}”", indent, fg="cyan")
        paper = f"{quote['title']} [{quote['paper']}]" if cite and quote["paper"] != self.home else ""
        if source := " · ".join(filter(None, (paper, place(quote)))):
            self.text(source, indent, dim=True)

    def table(
        self,
        cells: Sequence[Sequence[str]],
        align: str,
        header: Sequence[str] = (),
        quotes: Iterable[Sequence[Mapping[str, Any]]] = (),
        cite: bool = True,
        clip: bool = False,
    ) -> None:
        """`align` has < or > for each column. Under each row go its `quotes`, unless the next row has the same.

        Cells that are too wide are wrapped, or with `clip` cut short.
        """
        from rich.cells import cell_len, set_cell_size

        rows = [[printable(cell) for cell in row] for row in ([header, *cells] if header else cells)]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        while sum(widths) + 2 * len(widths) > self._width and max(widths) > 12:
            widths[widths.index(max(widths))] -= 1
        if clip:
            rows = [
                [c if cell_len(c) <= w else set_cell_size(c, w - 1) + "…" for c, w in zip(row, widths, strict=True)]
                for row in rows
            ]
        under: list[Sequence[Mapping[str, Any]]] = [()] if header else []
        under += [*quotes, *[()] * (len(rows) + 1)]
        for number, row in enumerate(rows):
            parts = [self._wrapped(cell, width) for cell, width in zip(row, widths, strict=True)]
            if len(parts) == 1 and len(parts[0]) > 1:
                lead, *rest = self._wrapped(row[0], widths[0] - 2)
                parts = [[lead, *(f"  {line}" for line in rest)]]
            for line in range(max(map(len, parts))):
                text = ""
                for part, width, side in zip(parts, widths, align, strict=True):
                    cell = part[line] if line < len(part) else ""
                    padding = " " * (width - cell_len(cell))
                    gap = "  " if width else ""
                    text += gap + (cell + padding if side == "<" else padding + cell)
                click.secho(text.rstrip(), dim=True if header and not number else None)
            said = [[(quote["paper"], quote["evidence"]) for quote in own] for own in under[number : number + 2]]
            for quote in under[number] if said[0] != said[1] else ():
                self.quote(quote, 6, cite)
        self._blank = False

    @staticmethod
    def _wrapped(text: str, width: int) -> list[str]:
        from rich.cells import cell_len, chop_cells

        text = printable(text)
        if cell_len(text) <= width:
            return [text]
        return [part for line in textwrap.wrap(text, width, break_on_hyphens=False) for part in chop_cells(line, width)]
