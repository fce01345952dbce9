"""The options that name a Neo4j server."""

import functools
import os
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click

from paperatlas.errors import AtlasError
from paperatlas.graph.neo4j.connection import Server

_Command = Callable[..., None]


def server_options(required: bool = False) -> Callable[[_Command], _Command]:
    """Add --uri, --user and --database, and hand the command `server`: a `Server`, or None without --uri.

    Only a command that requires a server takes its address from NEO4J_URI too.
    """

    def decorate(command: _Command) -> _Command:
        @click.option(
            "--uri",
            metavar="URI",
            required=required,
            envvar="NEO4J_URI" if required else None,
            show_envvar=required,
            help="The Neo4j server, such as bolt://HOST:7687. The password comes from NEO4J_PASSWORD or a prompt.",
        )
        @click.option("--user", metavar="NAME", help="The Neo4j user.  [default: NEO4J_USERNAME, or else neo4j]")
        @click.option(
            "--database", metavar="NAME", help="The Neo4j database.  [default: NEO4J_DATABASE, or else the user's own]"
        )
        @functools.wraps(command)
        def with_server(uri: str | None, user: str | None, database: str | None, **options: Any) -> None:
            if uri is None and (user or database):
                raise click.UsageError("--user and --database need --uri")
            command(server=None if uri is None else _server(uri, user, database), **options)

        return with_server

    return decorate


def _server(uri: str, user: str | None, database: str | None) -> Server:
    try:
        server = Server.of(uri, user, None, database)
    except AtlasError as error:
        raise click.BadParameter(str(error), param_hint="--uri") from error
    if "NEO4J_PASSWORD" in os.environ or not sys.stdin.isatty():
        return server
    typed = click.prompt(f"Password for {server.user}", default="", show_default=False, hide_input=True, err=True)
    return replace(server, password=typed)
