"""The corrections."""

from typing import Any

import click

from paperatlas.api import Atlas
from paperatlas.cli.options import atlas_option, force_option, format_option
from paperatlas.cli.output import note, print_rows
from paperatlas.records import ENTITY_TYPES
from paperatlas.text import counted, printable

_TYPE = click.Choice([label.lower() for label in ENTITY_TYPES], case_sensitive=False)


class _InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_InOrder)
def fix() -> None:
    """Correct entities, edges, results and papers, for good.

    Corrections outlast later builds and newer models, and can be undone, listed, and moved to another atlas.
    """


def _done(made: dict[str, Any]) -> None:
    new = made["new"]
    shown = f" New: {', '.join(new[:5])}{', ...' if len(new) > 5 else ''}" if new else ""
    click.echo(printable(f"Correction {made['number']}: {made['correction']}.{shown}"))


@fix.command()
@click.argument("name")
@click.argument("others", metavar="OTHER...", nargs=-1, required=True)
@atlas_option
def merge(name: str, others: tuple[str, ...], atlas: Atlas) -> None:
    """Make entities one, with the name and type of the first."""
    _done(atlas.fix.merge(name, *others))


@fix.command()
@click.argument("name")
@click.argument("aliases", metavar="[ALIAS]...", nargs=-1)
@click.option("--paper", "papers", metavar="PAPER", multiple=True, help="Split off the uses in this paper. Repeatable.")
@click.option("--name", "new_name", metavar="NAME", default="", help="What to call the new entity.")
@atlas_option
def split(name: str, aliases: tuple[str, ...], papers: tuple[str, ...], new_name: str, atlas: Atlas) -> None:
    """Make a new entity of some of an entity's aliases or papers."""
    if not (aliases or papers):
        raise click.UsageError("name the aliases to split off, or give --paper")
    _done(atlas.fix.split(name, *aliases, papers=papers, new_name=new_name))


@fix.command()
@click.argument("name")
@click.argument("new_name")
@atlas_option
def rename(name: str, new_name: str, atlas: Atlas) -> None:
    """Give an entity another name."""
    _done(atlas.fix.rename(name, new_name))


@fix.command()
@click.argument("name")
@click.argument("type", type=_TYPE)
@atlas_option
def retype(name: str, type: str, atlas: Atlas) -> None:
    """Give an entity another type."""
    _done(atlas.fix.retype(name, type))


@fix.command()
@click.argument("what", metavar="NAME | SOURCE TYPE TARGET", nargs=-1, required=True)
@click.option(
    "--paper", "papers", metavar="PAPER", multiple=True, help="Drop the edge only for this paper. Repeatable."
)
@atlas_option
def drop(what: tuple[str, ...], papers: tuple[str, ...], atlas: Atlas) -> None:
    """Drop an entity, a result (by its id), or an edge."""
    if len(what) == 3:
        _done(atlas.fix.drop_edge(*what, papers=papers))
    elif len(what) == 1 and not papers:
        _done(atlas.fix.drop(*what))
    else:
        raise click.UsageError("give one NAME, or SOURCE TYPE TARGET for an edge; --paper goes with an edge")


@fix.command()
@click.argument("source")
@click.argument("type")
@click.argument("target")
@click.option("--paper", metavar="PAPER", default="", help="The paper that the edge belongs to.")
@atlas_option
def add(source: str, type: str, target: str, paper: str, atlas: Atlas) -> None:
    """Add an edge, marked as yours."""
    _done(atlas.fix.add(source, type, target, paper=paper))


@fix.command()
@click.argument("id")
@click.option("--method", metavar="NAME", help="Whose result it is.")
@click.option("--benchmark", metavar="NAME", help="The benchmark, dataset or task that it is on.")
@click.option("--metric", metavar="NAME", help="Its metric.")
@click.option("--setting", metavar="TEXT", help="Its split, shots, resolution and the like, with commas; '' for none.")
@click.option("--model", metavar="TEXT", help="The method's size or backbone; '' for none.")
@click.option("--variant", metavar="TEXT", help="The change to the method; '' for none.")
@click.option("--value", metavar="NUMBER", help="Such as 0.912, 91.2% or 91.2±0.3.")
@atlas_option
def result(id: str, atlas: Atlas, **changes: str | None) -> None:
    """Set a result's method, benchmark, metric, setting or value.

    `results NAME --quotes 1` shows each result's ID.
    """
    _done(atlas.fix.result(id, **changes))


@fix.command()
@click.argument("paper")
@click.argument("records", metavar="[RECORD]...", nargs=-1)
@atlas_option
def part(paper: str, records: tuple[str, ...], atlas: Atlas) -> None:
    """Part two papers that were wrongly taken for one.

    If PAPER has more than two records, name those that leave it by id, title, DOI, file or number.
    """
    _done(atlas.fix.part(paper, *records))


@fix.command()
@click.argument("names", metavar="[NAME [ALIAS]...]", nargs=-1)
@click.option("--type", type=_TYPE, help="The term's type; with --file, of the terms that have none.")
@click.option("--file", metavar="CSV", help="Take terms from a file with the columns term, type and aliases.")
@atlas_option
def term(names: tuple[str, ...], type: str | None, file: str | None, atlas: Atlas) -> None:
    """Add a term of your own, to be found in every paper."""
    if file and not names:
        click.echo(f"Added {counted(len(atlas.fix.terms(file, type=type or '')), 'term')}.")
    elif names and type and not file:
        _done(atlas.fix.term(*names, type=type))
    else:
        raise click.UsageError("give a NAME and its --type, or a --file of terms")


@fix.command()
@click.argument("number", type=int, required=False)
@atlas_option
def undo(number: int | None, atlas: Atlas) -> None:
    """Take back the last correction, or the one with this NUMBER."""
    undone = atlas.fix.undo(number)
    click.echo(printable(f"Undid correction {undone['number']}: {undone['correction']}."))


@fix.command("list")
@atlas_option
@format_option
def list_corrections(atlas: Atlas, format: str) -> None:
    """List the corrections. An idle one finds nothing to correct now."""
    rows = atlas.fix.list()
    if format == "table":
        rows = [row | {"idle": "idle" if row["idle"] else ""} for row in rows]
    print_rows(rows, format, ["number", "correction", "idle"])


@fix.command()
@click.argument("file")
@force_option
@atlas_option
def export(file: str, force: bool, atlas: Atlas) -> None:
    """Write the corrections to a JSON file."""
    note(f"Wrote {counted(atlas.fix.export(file, force=force), 'correction')} to {file}.")


@fix.command()
@click.argument("file")
@atlas_option
def apply(file: str, atlas: Atlas) -> None:
    """Add the corrections of a file, but for those already here."""
    click.echo(f"Added {counted(len(atlas.fix.apply(file)), 'correction')}.")


@fix.command()
@click.option("--limit", type=click.IntRange(1), default=30, show_default=True, help="How many to list.")
@atlas_option
@format_option
def suggest(limit: int, atlas: Atlas, format: str) -> None:
    """List likely duplicates, each with its merge command."""
    print_rows(atlas.fix.suggest(limit), format, ["keep", "merge", "papers", "reason", "command"])


COMMANDS = [fix]
