"""The command line. A command parses, calls `Atlas` and prints."""

import io
import sys
import warnings
from typing import Any

import click

from paperatlas.cli import asking, building, comparing, fixing, getting, querying, sending, serving, surveying, viewing
from paperatlas.cli.output import note
from paperatlas.errors import AtlasError, AtlasWarning


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # piped output is UTF-8 whatever the system's code page
                stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
        with warnings.catch_warnings():
            warnings.simplefilter("always", AtlasWarning)
            warnings.showwarning = lambda message, *_, **__: note(f"warning: {message}")
            try:
                return super().invoke(ctx)
            except AtlasError as error:
                note(f"error: {error}")
            except BrokenPipeError:
                raise  # click ends quietly
            except OSError as error:
                place = f"{error.filename}: " if error.filename else ""
                note(f"error: {place}{error.strerror or error}")
        ctx.exit(1)


@click.group(
    "paperatlas",
    cls=_Commands,
    commands=[
        c
        for module in (building, getting, viewing, asking, surveying, comparing, querying, serving, sending, fixing)
        for c in module.COMMANDS
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="paperatlas")
def main() -> None:
    """Turn a pile of ML papers into a knowledge graph, offline.

    \b
    Start here:
      paperatlas build papers.bib     # or: paperatlas build --example
      paperatlas view
      paperatlas top task

    A NAME is a name, an alias or an id, in any letter case.
    """
