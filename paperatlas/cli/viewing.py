"""The explorer."""

import re
from hashlib import blake2b
from pathlib import Path

import click

from paperatlas.api import Atlas
from paperatlas.api.viewing import VIEWS, current_page
from paperatlas.cli.options import atlas_option, force_option, pairs
from paperatlas.cli.querying import _parameter
from paperatlas.files import refuse_overwrite
from paperatlas.text import printable
from paperatlas.viz.page import is_ours


@click.command()
@click.argument("name", required=False)
@atlas_option
@click.option("--query", metavar="CYPHER", help="Show the nodes in this query's answer.")
@click.option("--param", "parameters", metavar="NAME=VALUE", multiple=True, callback=pairs, help="As for `query`.")
@click.option("--topic", help="Show this topic's papers, as `papers` lists them.")
@click.option("--draft", metavar="FILE", help="Show the `review` of this draft. It needs --out.")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Write the page here, not in the atlas.")
@force_option
@click.option("--open/--no-open", "launch", default=True, help="Open the page in the browser (the default).")
def view(
    atlas: Atlas, parameters: dict[str, str], out: Path | None, force: bool, launch: bool, **subjects: str | None
) -> None:
    """Open the explorer, or a page of one part of the atlas.

    With a NAME, the page holds that entity or paper, its neighbours and the papers behind them. Every page is one
    file that works offline. Its path is printed.
    """
    given = {kind: subject for kind, subject in subjects.items() if subject is not None}
    if len(given) > 1:
        first, second, *_ = ("a NAME" if kind == "name" else f"--{kind}" for kind in given)
        raise click.UsageError(f"give {first} or {second}, not both")
    if parameters and "query" not in given:
        raise click.UsageError("--param belongs to --query")
    if "draft" in given and not out:
        raise click.UsageError("--draft needs --out: its page quotes the draft, and so is not kept in the atlas")
    values = {key.removeprefix("$"): _parameter(text) for key, text in parameters.items()}
    if out:
        refuse_overwrite(out, force)
        path = atlas.view(**given, parameters=values).save(out, force=force)
    elif given:
        path = atlas.folder / VIEWS / _file_name(given, parameters)
        atlas.view(**given, parameters=values).save(path, force=force or is_ours(path))
    else:
        path = current_page(atlas.folder, force)
    click.echo(printable(str(path)))
    if launch:
        click.launch(path.resolve().as_uri())


def _file_name(given: dict[str, str], parameters: dict[str, str]) -> str:
    """Some words of the page's one subject, and a mark that tells it from others with the same words."""
    ((kind, subject),) = given.items()
    text = {"query": "query", "topic": f"topic {subject}"}.get(kind, subject)
    words = "-".join(re.findall(r"[a-z0-9]+", text.lower()))[:40]
    mark = blake2b(ascii((subject, parameters) if parameters else subject).encode(), digest_size=3).hexdigest()
    return f"{words or 'view'}-{mark}.html"


COMMANDS = [view]
