"""The command that serves assistants."""

import click

from paperatlas.api import Atlas
from paperatlas.cli.options import atlas_option


@click.command()
@atlas_option
def mcp(atlas: Atlas) -> None:
    """Serve an atlas to an assistant, read-only, by the Model Context Protocol.

    The assistant's client starts this command, and speaks with it on standard input and output. Give it an absolute
    path, since a client may start it in any folder. For example:

    \b
      claude mcp add paperatlas -- paperatlas mcp --atlas "$PWD/atlas"
    """
    from paperatlas.serving.server import serve

    serve(Atlas(atlas.folder.expanduser().absolute()))  # a client's settings pass through no shell


COMMANDS = [mcp]
