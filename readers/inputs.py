"""Files, folders and standard input: which to open, and what a failure of one of them costs."""

import os
from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from paperatlas.errors import AtlasError
from paperatlas.readers import latex
from paperatlas.readers.exports.attachments import Attachments
from paperatlas.readers.formats import Format, choose
from paperatlas.readers.options import ReadOptions
from paperatlas.readers.papers import RawPaper, to_paper
from paperatlas.readers.source import Source, encoding_warning, one_line, opened
from paperatlas.readers.whole.jobs import Job, parse_here
from paperatlas.readers.whole.workers import Workers, local_workers, parse_in_order
from paperatlas.records import Paper, Problem

_DEFAULTS = ReadOptions()
_MOST_HELD = 1000

_Item = TypeVar("_Item")


def read(
    inputs: Iterable[str | os.PathLike[str]], options: ReadOptions = _DEFAULTS, workers: Workers | None = None
) -> Generator[Paper | Problem, None, None]:
    """Yield every paper in these files and folders ("-" is standard input), and every problem met on the way.

    Raises `AtlasError` on reaching an input that cannot be read as a whole, or that holds no paper. A whole paper that
    cannot be read is only skipped, unless there is no other. Whole papers are parsed by `workers`, or on all cores.
    """
    paths = [os.fspath(given) for given in ([inputs] if isinstance(inputs, str | os.PathLike) else inputs)]
    if not paths:
        return
    walk = _Walk(options, alone=len(paths) == 1)
    found = (item for path in paths for item in walk.input(path))
    name = _name(paths[0]) if len(paths) == 1 else "the inputs"
    with local_workers() as local:
        yield from _some_paper(name, parse_in_order(found, workers or local))


def _name(path: str | Path) -> str:
    return "stdin" if path == "-" else one_line(str(path))


def _some_paper(name: str, items: Iterator[_Item | Problem]) -> Iterator[_Item | Problem]:
    """Hold problems back until the first paper, so that an input without one fails in a single line."""
    held: list[Problem] = []
    why = None
    for item in items:
        if not isinstance(item, Problem):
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


class _Walk:
    """Reads lists of records as it meets them, and makes a `Job` of each whole paper."""

    def __init__(self, options: ReadOptions, alone: bool) -> None:
        self._options, self._alone = options, alone
        #: The folders and the attached files that have been met, so that none is read twice.
        self._visited: set[Path] = set()

    def input(self, path: str) -> Iterator[Paper | Job | Problem]:
        if not path:
            raise AtlasError("an input's name is empty")
        if path != "-" and os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
            self._visited = {each for each in self._visited if not each.is_dir()}
            yield from _some_paper(_name(path), self._folder(Path(path)))
        else:
            yield from _some_paper(
                _name(path), self._file(_name(path), None if path == "-" else Path(path), named=True)
            )

    def _folder(self, folder: Path) -> Iterator[Paper | Job | Problem]:
        try:
            if folder.resolve() in self._visited or (folder / "atlas.sqlite").exists():
                return
            self._visited.add(folder.resolve())
            paths, main = sorted(folder.iterdir(), key=lambda path: path.name), latex.main_file(folder)
        except OSError as error:
            yield Problem(_name(folder), "", f"cannot read: {error.strerror}", skipped=True)
            return
        if main:
            yield from self._member(main)
            cause = f"was not read: the folder is taken as the source of {_name(main.name)}; name this file to read it"
            yield from (Problem(_name(other), "", cause, skipped=False) for other in latex.other_documents(main))
            return
        for path in paths:
            if path.name.startswith((".", "~$", "__MACOSX")) or _serves_a_saved_page(path):
                continue
            if path.is_dir():
                yield from self._folder(path)
            elif not path.is_file():
                yield Problem(_name(path), "", "is not a regular file", skipped=True)
            elif path.resolve() not in self._visited and not latex.is_part(path):
                yield from self._member(path)

    def _member(self, path: Path) -> Iterator[Paper | Job | Problem]:
        name = _name(path)
        try:
            yield from _some_paper(name, self._file(name, path, named=False))
        except AtlasError as error:
            yield Problem(name, "", str(error).removeprefix(f"{name}: "), skipped=True)

    def _file(self, name: str, path: Path | None, named: bool) -> Iterator[Paper | Job | Problem]:
        with opened(name, path, self._options) as source:
            form = choose(source, named)
            if form.whole:
                job = Job(name, path, self._options)
                job = job if path and path.is_file() else replace(job, data=source.data())  # a pipe is read once
                # A worker would only cost time where there is no other paper to read or to protect.
                yield from parse_here(job) if named and self._alone else [job]
                return
            yield from self._records(form, source)
            yield from encoding_warning(source)

    def _records(self, form: Format, source: Source) -> Iterator[Paper | Job | Problem]:
        attachments = Attachments(source)
        papers = skips = 0
        for found in form.read(source):
            for item in to_paper(found, source) if isinstance(found, RawPaper) else [found]:
                papers += isinstance(item, Paper)
                skips += isinstance(item, Problem) and item.skipped
                if isinstance(item, Paper) and isinstance(found, RawPaper) and (file := attachments.paper_of(found)):
                    self._visited.add(file.resolve())
                    yield Job(_name(file), file, self._options, record=item)
                else:
                    yield item
        yield from attachments.warnings()
        if skips > papers:
            yield source.warning("", f"MOST OF THE FILE WAS NOT READ: {skips:,} of {skips + papers:,} records skipped")


def _serves_a_saved_page(path: Path) -> bool:
    """A browser puts the pictures and scripts of "paper.html" in "paper_files"."""
    page = path.name.removesuffix("_files")
    return page != path.name and any((path.parent / f"{page}{suffix}").is_file() for suffix in (".html", ".htm"))
