"""The command that downloads papers."""

from typing import Any

import click

from paperatlas.api import Atlas
from paperatlas.api.getting import SEARCH_LIMIT
from paperatlas.cli.building import print_summary
from paperatlas.cli.options import atlas_option
from paperatlas.errors import AtlasError
from paperatlas.graph.storage.folder import PAGE
from paperatlas.sources.services import OPENREVIEW_TOKEN, SERVICES
from paperatlas.text import counted, printable

#: More new papers than this are counted, and not listed.
_LISTED = 200
_VARIABLES = "\n".join(
    [
        "\b\nEnvironment variables replace the services' addresses:",
        *(f"  {service.variables[0]:30}{service.default_address}" for service in SERVICES),
        f"{OPENREVIEW_TOKEN} may hold your access token, for when OpenReview asks for a login.",
    ]
)


@click.command(epilog=_VARIABLES)
@click.argument("papers", metavar="[ID]...", nargs=-1)
@atlas_option
@click.option("--search", metavar="TEXT", help='Get the newest arXiv papers that have all these words and "phrases".')
@click.option(
    "--category", "categories", metavar="NAME", multiple=True, help="Search an arXiv category, such as cs.CL."
)
@click.option("--since", metavar="DATE", help="Search the papers submitted from this day, month or year on.")
@click.option("--venue", metavar="VENUE", help='Get the accepted papers of an OpenReview venue, such as "ICLR 2025".')
@click.option("--cited", metavar="N", type=click.IntRange(1), help="Get the N most cited works that the atlas lacks.")
@click.option("--whole", is_flag=True, help="Get full texts: of a search or venue, or else of the atlas's abstracts.")
@click.option(
    "--within", metavar="TOPIC", multiple=True, help="Narrow --whole or --cited to the papers that `papers` lists."
)
@click.option(
    "--limit",
    metavar="N",
    type=click.IntRange(0),
    help=f"The most papers of --search ({SEARCH_LIMIT} by default), --venue or --whole; 0 for all.",
)
@click.option("--abstracts-only", is_flag=True, help="Get no full text.")
@click.option("--page/--no-page", default=True, help="Write index.html now (the default), or leave that to `view`.")
def get(papers: tuple[str, ...], atlas: Atlas, cited: int | None, **options: Any) -> None:
    """Download papers and add them to an atlas.

    An ID is an arXiv id, a DOI, an address at arXiv, OpenReview or the ACL Anthology, a file that lists such, or - for
    standard input. These papers come whole; searches and venues come as abstracts. Downloads are kept in the atlas's
    folder, and a run that was cut off goes on where it stopped.
    """
    if not (papers or cited or any(options[name] for name in ("search", "categories", "venue", "whole"))):
        raise click.UsageError("name a paper to get, or give --search, --venue, --whole or --cited")
    summary = atlas.get(*papers, cited=cited or 0, progress=True, **options)
    for id, title in list(summary.new.items())[:_LISTED]:
        click.echo(printable(f"new  {id}  {title}"))
    if summary.added > _LISTED:
        click.echo(f"and {summary.added - _LISTED:,} more")
    headline = (
        f"Got {counted(summary.read, 'paper')}: {summary.added:,} new, {summary.duplicates:,} in the atlas before."
    )
    print_summary(summary, headline if summary.read else "There was nothing to get.")
    if options["page"]:
        click.echo(printable(f"Explore it: {atlas.folder / PAGE}"))
    if summary.skipped:
        raise AtlasError(
            f"{counted(len(summary.skipped), 'download')} failed, as listed above; the rest is in the atlas"
        )


COMMANDS = [get]
