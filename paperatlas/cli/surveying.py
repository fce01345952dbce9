"""The commands for related work and for reviewing: `papers`, `similar` and `review`."""

import os
import sys
from typing import Any

import click

from paperatlas.api import Atlas
from paperatlas.api.bibliographies import BIBLIOGRAPHY_FORMATS
from paperatlas.cli import rankings, surveys
from paperatlas.cli.answers import (
    answer_options,
    limit_option,
    print_answer,
    quote_count,
    quotes_option,
    variants_option,
)
from paperatlas.cli.options import atlas_option, pairs
from paperatlas.cli.output import note
from paperatlas.text import counted


@click.command()
@click.argument("topics", metavar="TOPIC...", nargs=-1, required=True)
@click.option("--year", type=int, help="List only this year's papers.")
@click.option("--venue", help="List only this venue's papers.")
@click.option("--sure", is_flag=True, help="Leave out the papers that are only likely.")
@variants_option
@limit_option(0, "papers, the surest")
@quotes_option
@atlas_option
@click.option(
    "--format",
    type=click.Choice(["table", "json", "csv", *BIBLIOGRAPHY_FORMATS]),
    default="table",
    show_default=True,
    help="How to print.",
)
def papers(topics: tuple[str, ...], quotes: int | None, atlas: Atlas, format: str, **options: Any) -> None:
    """List a topic's papers by family, or as a bibliography.

    A TOPIC is a name or free text, in quotes if it has several words. Several topics give their union.

    \b
      paperatlas papers "KV cache compression" --format bibtex > related.bib
    """
    if len(topics) > 1 and not any(" " in topic for topic in topics):
        note(f'These are {len(topics)} topics. For one, put it in quotes: "{" ".join(topics)}".')
    rows = atlas.papers(*topics, quotes=quote_count(quotes, format), **options)
    nothing = "No paper is on this topic. `search` finds the nearest names and papers."
    if format not in BIBLIOGRAPHY_FORMATS:
        return print_answer(rows, format, quotes, surveys.papers, nothing)
    click.echo(atlas.bibliography(rows, format=format), nl=False)
    likely = sum(not row["sure"] for row in rows)
    doubt = f", {likely:,} of them only likely; --sure leaves those out" if likely else ""
    note(f"{counted(len(rows), 'paper')}{doubt}." if rows else nothing)


@click.command()
@click.argument("paper")
@limit_option(10, "papers")
@answer_options
def similar(paper: str, limit: int, quotes: int | None, atlas: Atlas, format: str) -> None:
    """Find the papers that are the most like a paper or a draft.

    PAPER is an id, a title, a DOI, or the name of the paper's main contribution. Or it is a draft's file, or - for
    standard input.
    """
    given = {"draft" if _is_draft(paper) else "paper": paper}
    rows = atlas.similar(**given, limit=limit, quotes=quote_count(quotes, format))
    print_answer(rows, format, quotes, rankings.similar, "No other paper shares a word with it.")


def _is_draft(name: str) -> bool:
    """A folder needs a slash, since one that holds a paper's code often has the name of its method."""
    is_folder = os.path.isdir(name) and ("/" in name or os.sep in name or name == ".")  # noqa: PTH112 - Path raises on a long name
    return name == "-" or is_folder or (os.path.exists(name) and not os.path.isdir(name))  # noqa: PTH110, PTH112


@click.command()
@click.argument("draft", required=False)
@limit_option(10, "points of each kind")
@click.option("--column", "columns", metavar="FIELD=NAME", multiple=True, callback=pairs, help="As for `build`.")
@click.option("--encoding", help="The file's text encoding, where it is not found by itself.")
@answer_options
def review(draft: str | None, quotes: int | None, atlas: Atlas, format: str, **options: Any) -> None:
    """Check a draft against the atlas.

    It gives the closest papers and which of them are not cited, missing baselines, benchmarks and metrics, better
    figures, rivals quoted too low, and names that are taken. DRAFT is a file or LaTeX folder that `build` reads, or
    standard input. It is read offline, and nothing of it is stored.
    """
    if draft is None and sys.stdin.isatty():
        raise click.UsageError("name the draft's file, or pipe it in")
    rows = atlas.review("-" if draft is None else draft, quotes=quote_count(quotes, format), **options)
    print_answer(rows, format, quotes, surveys.review, "")


COMMANDS = [papers, similar, review]
