"""The commands that set figures side by side: `results` and `compare`."""

from functools import partial
from typing import Any

import click

from paperatlas.api import Atlas
from paperatlas.cli import boards
from paperatlas.cli.answers import answer_options, limit_option, print_answer, quote_count, variants_option
from paperatlas.cli.output import note


@click.command()
@click.argument("name")
@click.option("--metric", metavar="NAME", help="Only the results in this metric.")
@variants_option
@limit_option(10, "rows of each table to print, in twice as many tables (JSON and CSV have every row)")
@answer_options
def results(name: str, limit: int, quotes: int | None, atlas: Atlas, format: str, **options: Any) -> None:
    """List the numbers that the papers claim on a benchmark.

    NAME can also be a dataset, task, method, metric or paper. Each benchmark, metric and unit has its own table, and
    gains are never ranked with scores.
    """
    rows = atlas.results(name, **options)
    print_answer(
        rows, format, quotes, partial(boards.results, limit=limit), f"No paper gives such a number for {name!r}."
    )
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
