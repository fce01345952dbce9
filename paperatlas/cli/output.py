"""Print rows to standard output and notes to standard error."""

import csv
import json
import shutil
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import click

from paperatlas.text import csv_cell, printable

Row = Mapping[str, Any]


def note(message: str) -> None:
    click.echo(printable(message), err=True)


def json_text(value: Any, indent: int | None = None) -> str:
    """JSON that is safe in a terminal too: the controls that JSON allows bare are escaped."""
    text = json.dumps(value, ensure_ascii=False, indent=indent, default=str)
    if text.isascii() and "\x7f" not in text:
        return text
    return "".join(c if c.isprintable() or c == "\n" else json.dumps(c)[1:-1].replace("\x7f", r"\u007f") for c in text)


def plain(value: Any) -> str:
    """A value as the text of one cell."""
    if isinstance(value, list | tuple):
        return "; ".join(map(plain, value))
    if isinstance(value, Mapping):
        return json_text(value)
    return "" if value is None else f"{value:.10g}" if isinstance(value, float) else str(value)


def print_rows(
    rows: Sequence[Row], format: str, columns: Sequence[str] | None = None, cell: Callable[[Any], str] = plain
) -> None:
    """`columns` are those of a table or CSV, by default all. JSON always has every field."""
    if format == "json":
        click.echo(json_text(list(rows), indent=2))
        return
    names = list(columns or (rows[0] if rows else ()))
    if format == "csv":
        _print_csv(rows, names, cell)
    elif rows:
        _print_table(rows, names, cell)
    else:
        note("No rows.")


def _print_csv(rows: Sequence[Row], names: list[str], cell: Callable[[Any], str]) -> None:
    shown = printable if sys.stdout.isatty() else str
    writer = csv.writer(sys.stdout)
    header = [names] if names else []
    for values in header + [[row[name] for name in names] for row in rows]:
        writer.writerow(value if isinstance(value, int | float) else csv_cell(shown(cell(value))) for value in values)


def _print_table(rows: Sequence[Row], names: list[str], cell: Callable[[Any], str]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for name in names:
        numbers = all(isinstance(row[name], int | float | None) for row in rows)
        table.add_column(Text(printable(name)), justify="right" if numbers else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell(row[name]))) for name in names))
    # Piped rows stay on one line each, for grep.
    console = Console(width=shutil.get_terminal_size().columns if sys.stdout.isatty() else 100_000)
    with console.capture() as captured:
        console.print(table)
    click.echo("\n".join(line.rstrip() for line in captured.get().splitlines()))
