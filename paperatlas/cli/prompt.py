"""The interactive prompt of `query`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from paperatlas.cli.output import note
from paperatlas.errors import AtlasError
from paperatlas.queries.cypher.tokens import tokens

_HELP = "End a query with ; or an empty line. :schema lists what there is, Ctrl-C stops a query, :quit leaves."
_HISTORY = ".query-history"


def converse(run: Callable[[str], None], show_schema: Callable[[], None], folder: Path | None) -> None:
    """Run queries until the user leaves. Their history is kept in `folder`."""
    note(_HELP)
    with _history(folder):
        while True:
            try:
                text = _read()
                if (word := text.strip(" ;:\n").lower()) in ("quit", "exit", "q"):
                    return
                if word == "schema":
                    show_schema()
                elif word == "help" or text.lstrip().startswith(":"):
                    note(_HELP)
                elif word:
                    run(text)
            except AtlasError as error:
                note(f"error: {error}")
            except KeyboardInterrupt:
                click.echo(err=True)
            except EOFError:
                click.echo(err=True)
                return


def _read() -> str:
    lines = [input("cypher> ")]
    if lines[0].lstrip().startswith(":") or lines[0].strip().lower() in ("quit", "exit", "help"):
        return lines[0]
    while found := list(tokens("\n".join(lines))):
        if found[-1].text == ";" or (not lines[-1].strip() and found[-1].kind != "open"):
            return "\n".join(lines)
        lines.append(input("   ...> "))
    return ""


@contextmanager
def _history(folder: Path | None) -> Iterator[None]:
    try:
        import readline
    except ImportError:  # Windows, whose console keeps a history of its own
        yield
        return
    readline.set_history_length(1000)
    with suppress(OSError):
        if folder:
            readline.read_history_file(folder / _HISTORY)
    try:
        yield
    finally:
        with suppress(OSError):
            if folder:
                readline.write_history_file(folder / _HISTORY)
