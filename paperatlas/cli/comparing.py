"""The commands that set figures side by side: `results` and `compare`."""

from functools import partial
from typing import Any

import click

from paperatlas.api import Atlas
from paperatlas.cli import boards
from paperatlas.cli.answers import answer_options, limit_option, print_answer, quote_count, variants_option
from paperatlas.cli.options import atlas_option
from paperatlas.cli.output import note

_FORMATS = ["table", "json", "csv", "markdown", "latex"]


@click.command()
@click.argument("name", required=False)
@click.option("--metric", metavar="NAME", help="Only the results in this metric.")
@click.option("--disputed", is_flag=True, help="Only the figures on which papers disagree. NAME may be left out.")
@variants_option
@limit_option(10, "rows of each table to print, in twice as many tables (JSON and CSV have every row)")
@click.option("--quotes", metavar="N", type=click.IntRange(0), help="Quote up to N sources for each row; 0 for all.")
@atlas_option
@click.option("--format", type=click.Choice(_FORMATS), default="table", show_default=True, help="How to print.")
def results(name: str | None, limit: int, quotes: int | None, atlas: Atlas, format: str, **options: Any) -> None:
    """List the numbers that the papers claim on a benchmark.

    NAME can also be a dataset, task, method, metric or paper. Each benchmark, metric and setting has its own table.
    Gains, costs and doubtful figures are listed without a rank.
    """
    if name is None and not options["disputed"]:
        raise click.UsageError("give a NAME, or --disputed")
    rows = atlas.results(name, **options)
    nothing = "No papers disagree." if options["disputed"] else f"No paper gives such a number for {name!r}."
    if format in ("markdown", "latex"):
        from paperatlas.queries.boards import typeset

        write = typeset.markdown if format == "markdown" else typeset.latex
        click.echo(write(rows, 0 if options["disputed"] else limit), nl=False)
        if not rows:
            note(nothing)
    else:
        rows = [row | {"quotes": row["quotes"][: quotes or None]} for row in rows]
        draw = boards.disputes if options["disputed"] else partial(boards.results, limit=limit)
        print_answer(rows, format, quotes, draw, nothing)
    if rows and format != "table":
        note(boards.CLAIMS)


@click.command()
@click.argument("a")
@click.argument("b")
@limit_option(5, "rows of each type in each section")
@answer_options
def compare(a: str, b: str, limit: int, quotes: int | None, atlas: Atlas, format: str) -> None:
    """Set two entities or papers side by side."""
    rows = atlas.compare(a, b, limit=limit, quotes=quote_count(quotes, format))
    print_answer(rows, format, quotes, boards.compare, "The atlas has no facts on either.")


COMMANDS = [results, compare]
