"""The commands that read papers."""

import sys
from collections.abc import Callable
from typing import Any

import click

from paperatlas.api import Atlas
from paperatlas.api.building import BuildSummary
from paperatlas.api.extracting import extract_records
from paperatlas.api.viewing import current_page
from paperatlas.cli.options import atlas_option, format_option, pairs
from paperatlas.cli.output import json_text, note, print_rows
from paperatlas.examples import PAPERS
from paperatlas.graph.storage.folder import PAGE
from paperatlas.text import counted, printable


def _reading_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--abstracts-only", is_flag=True, help="Leave the bodies of whole papers unread."),
        click.option("--strict", is_flag=True, help="Fail at the first record that cannot be read."),
        click.option("--encoding", help="The files' text encoding, where it is not found by itself."),
        click.option(
            "--column",
            "columns",
            metavar="FIELD=NAME",
            multiple=True,
            callback=pairs,
            help="Take a field (id, title, abstract, authors, year, venue, url, doi) from this column or key.",
        ),
    ):
        command = option(command)
    return command


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1)
@atlas_option
@click.option("--example", is_flag=True, help="Add the bundled, invented papers.")
@click.option("--venue", default="", help="The venue of the papers that name none.")
@click.option("--year", type=click.IntRange(1000, 9999), help="The year of the papers that name none.")
@_reading_options
@click.option("--reextract", is_flag=True, help="Read again the papers that another version of the model has read.")
@click.option("--cluster", metavar="ADDRESS", help="Work on the Dask cluster whose scheduler is at this address.")
@click.option("--page/--no-page", default=True, help="Write index.html now (the default), or leave that to `view`.")
@click.option("--view", is_flag=True, help="Open the explorer when done.")
def build(inputs: tuple[str, ...], atlas: Atlas, example: bool, view: bool, **options: Any) -> None:
    """Add papers to an atlas, link them, and write its page.

    An INPUT is a file, a folder, or - for standard input: text, Markdown, BibTeX, RIS, CSL-JSON, PubMed, Web of
    Science, CSV, xlsx, JSON, JSON Lines, a saved API answer, or a whole paper as PDF, LaTeX, HTML or Markdown; gzipped
    or not. Only new papers are extracted, and a build that was cut off goes on where it stopped.
    """
    if not (inputs or example or options["reextract"]):
        raise click.UsageError("name a file or folder to read, or try --example")
    bundled = [PAPERS] if example else []
    summary = atlas.build(*inputs, *bundled, progress=True, **options)
    headline = f"Read {counted(summary.read, 'paper')}: added {summary.added:,}"
    headline += f", skipped {counted(summary.duplicates, 'duplicate')}."
    if summary.skipped:
        headline += f" Skipped {counted(len(summary.skipped), 'record')} that could not be read."
    print_summary(summary, headline)
    if options["page"]:
        click.echo(printable(f"Explore it: {atlas.folder / PAGE}"))
    if view:
        click.launch(current_page(atlas.folder, force=False).resolve().as_uri())
    if len(summary.skipped) > summary.read:
        total = counted(len(summary.skipped) + summary.read, "record")
        note(f"WARNING: most of the input was not read: {len(summary.skipped):,} of {total}. The causes are above.")


def print_summary(summary: BuildSummary, headline: str) -> None:
    """What went wrong, the headline, and what the atlas now has."""
    for warning in summary.warnings:
        note(f"warning: {warning}")
    for skip in summary.skipped:
        note(f"skipped {skip}")
    if summary.outdated:
        note(f"Another version of the model read {counted(summary.outdated, 'paper')}; --reextract reads them again.")
    if summary.whole:
        headline += f" {counted(summary.whole, 'paper')} {'was' if summary.whole == 1 else 'were'} read whole."
    if summary.without_abstract:
        headline += f" {counted(summary.without_abstract, 'paper')} had a title but no abstract."
    click.echo(headline)
    shown = {label: number for label, number in summary.counts.items() if number or label != "Reference"}
    counts = (counted(number, label.lower().removesuffix("s")) for label, number in shown.items())
    click.echo(f"The atlas has {', '.join(counts)}.")


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@_reading_options
def extract(inputs: tuple[str, ...], **options: Any) -> None:
    """Print each paper's facts as a line of JSON, with no atlas."""
    for record in extract_records(inputs, progress=not sys.stdout.isatty(), **options):
        click.echo(json_text(record))


@click.command()
@click.argument("papers", metavar="PAPER...", nargs=-1, required=True)
@atlas_option
@format_option
def remove(papers: tuple[str, ...], atlas: Atlas, format: str) -> None:
    """Take papers out of an atlas.

    A PAPER is an id, a title, a DOI, or the name of the paper's main contribution.
    """
    removed = atlas.remove(*papers)
    print_rows(removed, format)
    note(f"Removed {counted(len(removed), 'paper')}.")


COMMANDS = [build, extract, remove]
