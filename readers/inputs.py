"""Files, folders and standard input: which to open, and what a failure of one of them costs."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path

from paperatlas.errors import AtlasError
from paperatlas.readers.formats import choose
from paperatlas.readers.options import ReadOptions
from paperatlas.readers.papers import Record, to_paper
from paperatlas.readers.source import Source, one_line
from paperatlas.records import Paper, Problem

_DEFAULTS = ReadOptions()
_MOST_HELD = 1000


def read(inputs: Iterable[str | os.PathLike[str]], options: ReadOptions = _DEFAULTS) -> Iterator[Paper | Problem]:
    """Yield every paper in these files and folders ("-" is standard input), and every problem met on the way.

    Raises `AtlasError` on reaching an input that cannot be read as a whole, or that holds no paper.
    """
    for given in [inputs] if isinstance(inputs, str | os.PathLike) else inputs:
        path = os.fspath(given)
        if not path:
            raise AtlasError("an input's name is empty")
        if path == "-":
            yield from _some_paper("stdin", _file("stdin", None, options))
        elif os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
            yield from _some_paper(one_line(path), _folder(Path(path), options, set()))
        else:
            yield from _some_paper(one_line(path), _file(one_line(path), Path(path), options))


def _some_paper(name: str, items: Iterator[Paper | Problem]) -> Iterator[Paper | Problem]:
    """Hold problems back until the first paper, so that an input without one fails in a single line."""
    held: list[Problem] = []
    why = None
    for item in items:
        if isinstance(item, Paper):
            yield from held
            yield item
            yield from items
            return
        if why is None or (item.skipped and not why.skipped):
            why = item
        held.append(item)
        if len(held) > _MOST_HELD:
            yield from held
            held.clear()
    reason = f" ({str(why).removeprefix(f'{name}: ')})" if why else ""
    raise AtlasError(f"{name}: no paper found{reason}")


def _folder(folder: Path, options: ReadOptions, visited: set[Path]) -> Iterator[Paper | Problem]:
    try:
        if folder.resolve() in visited or (folder / "atlas.sqlite").exists():
            return
        visited.add(folder.resolve())
        paths = sorted(folder.iterdir(), key=lambda path: path.name)
    except OSError as error:
        yield Problem(one_line(str(folder)), "", f"cannot read: {error.strerror}", skipped=True)
        return
    for path in paths:
        name = one_line(str(path))
        if path.name.startswith((".", "~$", "__MACOSX")):
            continue
        if path.is_dir():
            yield from _folder(path, options, visited)
        elif not path.is_file():
            yield Problem(name, "", "is not a regular file", skipped=True)
        else:
            try:
                yield from _some_paper(name, _file(name, path, options, named=False))
            except AtlasError as error:
                yield Problem(name, "", str(error).removeprefix(f"{name}: "), skipped=True)


def _file(name: str, path: Path | None, options: ReadOptions, named: bool = True) -> Iterator[Paper | Problem]:
    try:
        with path.open("rb") if path else nullcontext(sys.stdin.buffer) as stream:
            source = Source(name, stream, options, path)
            for item in choose(source, named).read(source):
                yield from to_paper(item, source) if isinstance(item, Record) else [item]
    except FileNotFoundError as error:
        raise AtlasError(f"{name}: no such file or folder") from error
    except OSError as error:
        raise AtlasError(f"{name}: cannot read: {error.strerror or error}") from error
    if source.guessed_encoding:
        cause = f"not valid UTF-8, so read as {source.guessed_encoding}; if letters look wrong, name the --encoding"
        yield source.warning("", cause)
