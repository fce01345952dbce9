"""The options and the printing that the ready-made questions share."""

from collections.abc import Callable, Sequence

import click

from paperatlas.cli.layout import Sheet
from paperatlas.cli.options import atlas_option, format_option
from paperatlas.cli.output import Row, note, print_rows
from paperatlas.queries.compare import renamed

Command = Callable[..., None]


def limit_option(default: int | None, what: str) -> Callable[[Command], Command]:
    help = f"How many {what}; 0 for all."
    return click.option("--limit", metavar="N", type=click.IntRange(0), default=default, show_default=True, help=help)


quotes_option = click.option(
    "--quotes",
    metavar="N",
    type=click.IntRange(0),
    help="Quote up to N sentences for each row; 0 for all. JSON has 3 unasked.",
)


def answer_options(command: Command) -> Command:
    return quotes_option(atlas_option(format_option(command)))


variants_option = click.option(
    "--variants/--no-variants", default=True, help="Include the kinds and parts of NAME (the default), or not."
)


def quote_count(asked: int | None, format: str) -> int:
    return asked if asked is not None else 3 if format == "json" else 1


def print_answer(
    rows: Sequence[Row], format: str, quotes: int | None, draw: Callable[[Sheet, Sequence[Row]], None], nothing: str
) -> None:
    if format != "table":
        print_rows(rows if format == "json" else _flat(rows, quotes is not None), format)
    elif rows:
        draw(Sheet(quotes is not None), rows)
    if not rows:
        note(nothing)


def _flat(rows: Sequence[Row], each_quote: bool) -> list[Row]:
    """For CSV: a column for each period of a series, and if the quotes were asked for, a line for each."""
    lines: list[Row] = []
    for row in rows:
        line = {key: value for key, value in row.items() if key not in ("quotes", "series")}
        line |= {f"share_{point['period']}": point["share"] for point in row.get("series", ())}
        for quote in (each_quote and row.get("quotes")) or [{}]:
            lines.append(line | (renamed(quote) if "evidence_section" in line else quote))
    return lines
