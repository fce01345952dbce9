"""Exports and Neo4j."""

import click

from paperatlas.api import Atlas
from paperatlas.api.sending import EXPORTS
from paperatlas.cli.options import atlas_option, force_option
from paperatlas.cli.output import note
from paperatlas.cli.server import server_options
from paperatlas.graph.exports import neo4j_import
from paperatlas.graph.neo4j.connection import Server
from paperatlas.text import counted


@click.command()
@click.option("--to", type=click.Choice(list(EXPORTS)), required=True, help="The format.")
@click.option("--out", metavar="PATH", required=True, help="The file to write; for csv and neo4j-import, the folder.")
@force_option
@atlas_option
def export(to: str, out: str, force: bool, atlas: Atlas) -> None:
    """Write the graph for another program.

    \b
    html           the explorer, in one file
    graphml, gexf  for Gephi and Cytoscape
    json           networkx's node-link layout
    csv            tables for spreadsheets
    cypher         a script for cypher-shell
    neo4j-import   for neo4j-admin, whose command is printed
    """
    if out == "-":
        raise click.BadParameter("an export cannot go to standard output; name a path", param_hint="--out")
    note(f"Wrote {atlas.export(to, out, force=force, progress=True)}")
    if to == "neo4j-import":
        note("Stop Neo4j, and run this in that folder to fill a new database:")
        click.echo(neo4j_import.COMMAND)
        note("Once Neo4j has been started, the database `neo4j` exists, and the command refuses to run.")
        note("Then use `push`, or add --overwrite-destination=true, which ERASES all that the database holds.")


@click.command()
@server_options(required=True)
@atlas_option
def push(server: Server, atlas: Atlas) -> None:
    """Bring a Neo4j database into step with the atlas.

    It sends only what differs, removes what the atlas no longer has, and leaves all other data alone. A push that
    was cut off is completed by the next.
    """
    counts = atlas.push(server.uri, user=server.user, password=server.password, database=server.database, progress=True)

    def both(suffix: str) -> str:
        return f"{counted(counts[f'nodes{suffix}'], 'node')} and {counted(counts[f'edges{suffix}'], 'edge')}"

    click.echo(f"Wrote {both('_written')}; removed {both('_removed')}.")
    click.echo(f"The database has the atlas's {both('')}.")


COMMANDS = [export, push]
