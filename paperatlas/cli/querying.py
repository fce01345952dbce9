"""The commands for Cypher."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from paperatlas.api import Atlas
from paperatlas.cli.cells import readable
from paperatlas.cli.options import atlas_option, format_option, pairs
from paperatlas.cli.output import json_text, print_rows
from paperatlas.cli.server import server_options
from paperatlas.errors import AtlasError
from paperatlas.files import decode
from paperatlas.graph.neo4j.connection import Server
from paperatlas.records import ENTITY_TYPES

#: A table's header is repeated after this many rows.
_TABLE_ROWS = 50_000


@click.command()
@click.argument("cypher", required=False)
@click.option("--file", "-f", type=click.Path(path_type=Path), help="Read the query from this file.")
@click.option(
    "--param",
    "parameters",
    metavar="NAME=VALUE",
    multiple=True,
    callback=pairs,
    help="The value of $NAME: JSON if it is valid as such, otherwise text.",
)
@click.option("--timeout", type=click.FloatRange(0, min_open=True), metavar="SECONDS", help="Stop after this long.")
@atlas_option
@format_option
@server_options()
def query(
    cypher: str | None,
    file: Path | None,
    parameters: dict[str, str],
    timeout: float | None,
    atlas: Atlas,
    format: str,
    server: Server | None,
) -> None:
    """Run read-only Cypher, on the embedded engine or with --uri on Neo4j.

    Without CYPHER or --file, the query comes from standard input; in a terminal that opens a prompt.

    \b
    paperatlas query 'MATCH (t:Task) RETURN t.name, t.papers ORDER BY t.papers DESC LIMIT $n' --param n=5
    """
    if cypher is not None and file:
        raise click.UsageError("give the query or --file, not both")
    values = {name.removeprefix("$"): _parameter(text) for name, text in parameters.items()}

    def run(text: str) -> None:
        rows = atlas.query(text, values, timeout=timeout, **(vars(server) if server else {}))
        _print_answer(rows, format)

    if file:
        run(_text(file.read_bytes(), str(file)))
    elif cypher is None and sys.stdin.isatty():
        from paperatlas.cli.prompt import converse

        if not server:
            atlas.query("RETURN 1")  # a missing atlas is said now, not after the first query is typed
        converse(run, lambda: _print_schema(atlas, format), None if server else atlas.folder)
    else:
        run(_text(sys.stdin.buffer.read(), "standard input") if cypher in (None, "-") else cypher or "")


def _print_answer(rows: list[dict[str, Any]], format: str) -> None:
    """A long answer is printed in parts, since its whole text would take several times its own memory."""
    if format == "csv" or not rows:
        print_rows(rows, format, cell=lambda value: readable(value, ids=True))
    elif format == "json":
        for place, row in enumerate(rows):
            sys.stdout.write((",\n" if place else "[\n") + "  " + json_text(row, indent=2).replace("\n", "\n  "))
        sys.stdout.write("\n]\n")
    else:
        for start in range(0, len(rows), _TABLE_ROWS):
            print_rows(rows[start : start + _TABLE_ROWS], format, cell=readable)


def _parameter(text: str) -> Any:
    try:
        return json.loads(text, parse_constant=str)
    except (ValueError, RecursionError):
        return text


def _text(data: bytes, place: str) -> str:
    try:
        text = decode(data)
    except UnicodeError as error:
        raise AtlasError(f"{place}: is not text") from error
    if not text.strip():
        raise AtlasError(f"{place}: holds no query")
    return text


@click.command()
@atlas_option
@format_option
def schema(atlas: Atlas, format: str) -> None:
    """List the labels, relationship types and properties that a query can use."""
    _print_schema(atlas, format)


def _print_schema(atlas: Atlas, format: str) -> None:
    rows = atlas.schema()
    if format != "table":
        print_rows(rows, format)
        return

    def short(labels: list[str]) -> str:
        return ", ".join(labels).replace(", ".join(ENTITY_TYPES), "any entity")

    nodes, edges = ([row for row in rows if row["kind"] == kind] for kind in ("node", "relationship"))
    print_rows(
        [{"label": r["name"], "count": r["count"], "properties": ", ".join(r["properties"])} for r in nodes], format
    )
    click.echo()
    print_rows(
        [{"type": r["name"], "count": r["count"], "from": short(r["from"]), "to": short(r["to"])} for r in edges],
        format,
    )
    click.echo(f"\nEvery relationship has {', '.join(edges[0]['properties'])}.")


COMMANDS = [query, schema]
