"""The ready-made questions."""

from typing import Any

import click

from paperatlas.api import Atlas
from paperatlas.cli import cards, rankings, showing
from paperatlas.cli.answers import answer_options, limit_option, print_answer, quote_count, variants_option
from paperatlas.queries.scope import RELATIONS
from paperatlas.records import ENTITY_TYPES


class _Type(click.Choice[str]):
    """A type's name in any letter case, or its plural."""

    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        return str(choice).lower().removesuffix("s")


_within = click.option(
    "--within", metavar="TOPIC", multiple=True, help="Count only the papers that `papers` lists. Repeat it for a union."
)


@click.command()
@click.argument("name")
@limit_option(None, "neighbours to list for each relation (by default 5, or most of a paper or a rare entity)")
@answer_options
def show(name: str, limit: int | None, quotes: int | None, atlas: Atlas, format: str) -> None:
    """Show an entity, a paper or a reference, with its links and results."""
    card = atlas.show(name, limit=limit, quotes=quote_count(quotes, format))
    rows = card["links"] if format == "csv" else [card]
    print_answer(rows, format, quotes, lambda sheet, _: showing.show(sheet, card), "It has no links.")


@click.command()
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@click.option("--type", "types", type=_Type([*ENTITY_TYPES, "Paper"]), multiple=True, help="Find only these.")
@limit_option(10, "names, and how many papers")
@answer_options
def search(words: tuple[str, ...], quotes: int | None, atlas: Atlas, format: str, **options: Any) -> None:
    """Find names like a text, and the papers that answer it best.

    Words match in any inflection, and those between double quotes only as a phrase.
    """
    rows = atlas.search(" ".join(words), quotes=quote_count(quotes, format), **options)
    print_answer(rows, format, quotes, rankings.search, "Nothing matches.")


@click.command()
@click.argument("a")
@click.argument("b")
@answer_options
def path(a: str, b: str, quotes: int | None, atlas: Atlas, format: str) -> None:
    """Find the most telling chain of facts from A to B.

    It avoids mere mentions, doubtful edges, and hubs that join everything to everything.
    """
    steps = atlas.path(a, b, quotes=quote_count(quotes, format))
    print_answer(steps, format, quotes, cards.path, f"No chain of facts joins {a!r} and {b!r}.")


@click.command()
@click.argument("types", metavar="[TYPE]...", type=_Type([*ENTITY_TYPES, "Reference"]), nargs=-1)
@_within
@variants_option
@click.option("--relation", type=click.Choice(RELATIONS, case_sensitive=False), help="Count only these edges.")
@click.option("--year", type=int, help="Count only this year's papers.")
@click.option("--venue", help="Count only this venue's papers.")
@limit_option(20, "rows")
@answer_options
def top(types: tuple[str, ...], quotes: int | None, atlas: Atlas, format: str, **options: Any) -> None:
    """List the entities that the most papers name.

    A TYPE is method, task, benchmark, dataset, metric or concept; or reference, for the most cited works that the atlas
    lacks. What do SFDA papers evaluate on?

    \b
      paperatlas top benchmark dataset --within SFDA --relation evaluated_on
    """
    rows = atlas.top(*types, quotes=quote_count(quotes, format), **options)
    nothing = "These papers cite none; only whole papers cite." if "Reference" in types else "These papers name none."
    print_answer(rows, format, quotes, rankings.top, nothing)


@click.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--type", "types", type=_Type(ENTITY_TYPES), multiple=True, help="List only these.")
@click.option("--by", type=click.Choice(["year", "venue"]), default="year", show_default=True, help="What to compare.")
@click.option("--from", "start", metavar="YEAR|VENUE", help="By default the first year, or the largest venue.")
@click.option("--to", "end", metavar="YEAR|VENUE", help="By default the last year, or the next largest venue.")
@_within
@variants_option
@click.option(
    "--min-papers", metavar="N", type=click.IntRange(1), default=3, show_default=True, help="The floor, at either end."
)
@limit_option(10, "rises, and how many falls")
@answer_options
def trends(names: tuple[str, ...], quotes: int | None, atlas: Atlas, format: str, **options: Any) -> None:
    """Show what rises and falls between years or venues.

    The clearest changes in the share of papers come first. With names, it follows just those.
    """
    rows = atlas.trends(*names, quotes=quote_count(quotes, format), **options)
    print_answer(rows, format, quotes, rankings.trends, "Nothing with enough papers changes; try a lower --min-papers.")


COMMANDS = [show, search, path, top, trends]
