"""The explorer."""

import re
from hashlib import blake2b
from pathlib import Path

import click

from paperatlas.api import Atlas
from paperatlas.api.viewing import VIEWS
from paperatlas.cli.options import atlas_option, force_option, pairs
from paperatlas.cli.querying import _parameter
from paperatlas.files import refuse_overwrite
from paperatlas.text import printable
from paperatlas.viz.page import is_ours


@click.command()
@click.argument("name", required=False)
@atlas_option
@click.option("--query", metavar="CYPHER", help="Show the nodes in this query's answer.")
@click.option("--param", "given", metavar="NAME=VALUE", multiple=True, callback=pairs, help="As for `query`.")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Write the page here, not in the atlas.")
@force_option
@click.option("--open/--no-open", "launch", default=True, help="Open the page in the browser (the default).")
def view(name: str | None, atlas: Atlas, query: str | None, given: dict[str, str], out: Path | None, force: bool, launch: bool) -> None:
    """Open the explorer, or a page of one part of the atlas.

    With a NAME, the page holds that entity or paper, its neighbours and the papers behind them. Every page is one
    file that works offline. Its path is printed.
    """
    if name is not None and query is not None:
        raise click.UsageError("give a NAME or --query, not both")
    if given and query is None:
        raise click.UsageError("--param belongs to --query")
    parameters = {key.removeprefix("$"): _parameter(text) for key, text in given.items()}
    if out:
        refuse_overwrite(out, force)
        path = atlas.view(name, query=query, parameters=parameters).save(out, force=force)
    elif (subject := name if query is None else query) is not None:
        words = "-".join(re.findall(r"[a-z0-9]+", (name or "query").lower()))[:40]
        mark = blake2b(ascii((subject, parameters) if parameters else subject).encode(), digest_size=3).hexdigest()
        path = atlas.folder / VIEWS / f"{words or 'view'}-{mark}.html"
        atlas.view(name, query=query, parameters=parameters).save(path, force=force or is_ours(path))
    else:
        path = atlas._current_page(force)
    click.echo(printable(str(path)))
    if launch:
        click.launch(path.resolve().as_uri())


COMMANDS = [view]
