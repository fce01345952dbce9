"""The ready-made questions."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import click

from paperatlas.api import Atlas
from paperatlas.cli import cards, rankings, showing
from paperatlas.cli.layout import Sheet
from paperatlas.cli.options import atlas_option, format_option
from paperatlas.cli.output import Row, note, print_rows
from paperatlas.queries.compare import renamed
from paperatlas.queries.scope import RELATIONS
from paperatlas.records import ENTITY_TYPES

Command = Callable[..., None]


class _Type(click.Choice[str]):
    """A type's name in any letter case, or its plural."""

    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        return str(choice).lower().removesuffix("s")


def _limit(default: int | None, what: str) -> Callable[[Command], Command]:
    help = f"How many {what}; 0 for all."
    return click.option("--limit", metavar="N", type=click.IntRange(0), default=default, show_default=True, help=help)


def _answer_options(command: Command) -> Command:
    help = "Quote up to N sentences for each row; 0 for all. JSON has 3 unasked."
    quotes = click.option("--quotes", metavar="N", type=click.IntRange(0), help=help)
    return quotes(atlas_option(format_option(command)))


_within = click.option(
    "--within", metavar="NAME", help="Count only the papers that work with this task or other entity."
)
_variants = click.option(
    "--variants/--no-variants", default=True, help="Include the kinds and parts of NAME (the default), or not."
)


def _quotes(asked: int | None, format: str) -> int:
    return asked if asked is not None else 3 if format == "json" else 1


def _print(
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


@click.command()
@click.argument("name")
@_limit(None, "neighbours to list for each relation (by default 5, or most of a paper or a rare entity)")
@_answer_options
def show(name: str, limit: int | None, quotes: int | None, atlas: Atlas, format: str) -> None:
    """Show an entity, a paper or a reference, with its links and results."""
    card = atlas.show(name, limit=limit, quotes=_quotes(quotes, format))
    rows = card["links"] if format == "csv" else [card]
    _print(rows, format, quotes, lambda sheet, _: showing.show(sheet, card), "It has no links.")


@click.command()
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@click.option("--type", "types", type=_Type([*ENTITY_TYPES, "Paper"]), multiple=True, help="Find only these.")
@_limit(10, "names, and how many papers")
@_answer_options
def search(words: tuple[str, ...], quotes: int | None, atlas: Atlas, format: str, **options: Any) -> None:
    """Find names like a text, and papers that hold its words.

    Words match in any inflection, and those between double quotes only as a phrase.
    """
    rows = atlas.search(" ".join(words), quotes=_quotes(quotes, format), **options)
    _print(rows, format, quotes, rankings.search, "Nothing matches.")


@click.command()
@click.argument("a")
@click.argument("b")
@_answer_options
def path(a: str, b: str, quotes: int | None, atlas: Atlas, format: str) -> None:
    """Find the most telling chain of facts from A to B.

    It avoids mere mentions, doubtful edges, and hubs that join everything to everything.
    """
    steps = atlas.path(a, b, quotes=_quotes(quotes, format))
    _print(steps, format, quotes, cards.path, f"No chain of facts joins {a!r} and {b!r}.")


@click.command()
@click.argument("name")
@click.option("--metric", metavar="NAME", help="Only the results in this metric.")
@_variants
@_limit(10, "rows of each table to print, in twice as many tables (JSON and CSV have every row)")
@_answer_options
def results(name: str, limit: int, quotes: int | None, atlas: Atlas, format: str, **options: Any) -> None:
    """List the numbers that the papers claim on a benchmark.

    NAME can also be a dataset, task, method, metric or paper. Each benchmark, metric and unit has its own table, and
    gains are never ranked with scores.
    """
    rows = atlas.results(name, **options)
    _print(rows, format, quotes, partial(cards.results, limit=limit), f"No paper gives such a number for {name!r}.")
    if rows and format != "table":
        note(cards.CLAIMS)


@click.command()
@click.argument("types", metavar="[TYPE]...", type=_Type([*ENTITY_TYPES, "Reference"]), nargs=-1)
@_within
@_variants
@click.option("--relation", type=click.Choice(RELATIONS, case_sensitive=False), help="Count only these edges.")
@click.option("--year", type=int, help="Count only this year's papers.")
@click.option("--venue", help="Count only this venue's papers.")
@_limit(20, "rows")
@_answer_options
def top(types: tuple[str, ...], quotes: int | None, atlas: Atlas, format: str, **options: Any) -> None:
    """List the entities that the most papers name.

    A TYPE is method, task, benchmark, dataset, metric or concept; or reference, for the most cited works that the atlas
    lacks. What do SFDA papers evaluate on?

    \b
      paperatlas top benchmark dataset --within SFDA --relation evaluated_on
    """
    rows = atlas.top(*types, quotes=_quotes(quotes, format), **options)
    nothing = "These papers cite none; only whole papers cite." if "Reference" in types else "These papers name none."
    _print(rows, format, quotes, rankings.top, nothing)


@click.command()
@click.argument("a")
@click.argument("b")
@_limit(5, "rows of each type in each section")
@_answer_options
def compare(a: str, b: str, limit: int, quotes: int | None, atlas: Atlas, format: str) -> None:
    """Set two entities or papers side by side."""
    rows = atlas.compare(a, b, limit=limit, quotes=_quotes(quotes, format))
    _print(rows, format, quotes, cards.compare, "The atlas has no facts on either.")


@click.command()
@click.argument("paper")
@_limit(10, "papers")
@_answer_options
def similar(paper: str, limit: int, quotes: int | None, atlas: Atlas, format: str) -> None:
    """Find the papers that share a paper's rarest entities.

    PAPER is an id, a title, a DOI, or the name of the paper's main contribution.
    """
    rows = atlas.similar(paper, limit=limit, quotes=_quotes(quotes, format))
    _print(rows, format, quotes, rankings.similar, "No other paper shares an entity with it.")


@click.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--type", "types", type=_Type(ENTITY_TYPES), multiple=True, help="List only these.")
@click.option("--by", type=click.Choice(["year", "venue"]), default="year", show_default=True, help="What to compare.")
@click.option("--from", "start", metavar="YEAR|VENUE", help="By default the first year, or the largest venue.")
@click.option("--to", "end", metavar="YEAR|VENUE", help="By default the last year, or the next largest venue.")
@_within
@_variants
@click.option(
    "--min-papers", metavar="N", type=click.IntRange(1), default=3, show_default=True, help="The floor, at either end."
)
@_limit(10, "rises, and how many falls")
@_answer_options
def trends(names: tuple[str, ...], quotes: int | None, atlas: Atlas, format: str, **options: Any) -> None:
    """Show what rises and falls between years or venues.

    The clearest changes in the share of papers come first. With names, it follows just those.
    """
    rows = atlas.trends(*names, quotes=_quotes(quotes, format), **options)
    _print(rows, format, quotes, rankings.trends, "Nothing with enough papers changes; try a lower --min-papers.")


COMMANDS = [show, search, path, results, top, compare, similar, trends]
