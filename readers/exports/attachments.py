"""The papers on this disk, as PDF or LaTeX, that a library's entries point to."""

import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePath
from urllib.parse import unquote

from paperatlas.readers import limits
from paperatlas.readers.papers import RawPaper
from paperatlas.readers.source import Source
from paperatlas.records import Problem

_NEXT_FILE = re.compile(r"(?<!\\);")
#: JabRef, Zotero and Mendeley write "description:path:type". Others write the bare path.
_DESCRIBED = re.compile(r"(?:[^:\\]|\\.)*+:(.+\.(?:pdf|tex)):[^.]*", re.I)
_ADDRESS = re.compile(r"(?:file|internal-pdf)://(?:localhost)?(?:/(?=[A-Za-z]:))?")
_ESCAPED = re.compile(r"\{\\([_&%#])\}|\\([\\:;_&%#{}$])")
_ELSEWHERE = re.compile(r"\w+://|//|/pdf/")  # a web address, a network share, or a path in OpenReview's API
_DEEPEST_MOVE = 4  # folders above a file that may have been moved along with the export


class Attachments:
    """Finds the files of one export's entries, and counts those that are not there."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._folder = source.path.parent if source.path else Path()
        self._missing = 0
        self._first_missing = ""

    def paper_of(self, record: RawPaper) -> Path | None:
        """The first of an entry's files that exists. The others are mostly supplements and older versions."""
        listed = record.values.get("files")
        if self._source.options.abstracts_only or not self._source.options.attachments or not isinstance(listed, list):
            return None
        paths = [path for text in listed if isinstance(text, str) for path in _paper_paths(text[: limits.FIELD])]
        paths.sort(key=lambda path: not path.lower().endswith(".pdf"))  # only a PDF gives pages
        for place in (place for path in paths for place in self._places(path)):
            if os.path.isfile(place):  # noqa: PTH113 - Path.is_file raises on a name that is too long
                return place
        if paths:
            self._missing += 1
            self._first_missing = self._first_missing or paths[0]
        return None

    def warnings(self) -> Iterator[Problem]:
        if self._missing:
            cause = f"attached papers not found: {self._missing:,}, such as {self._first_missing[-120:]!r}"
            yield self._source.warning("", f"{cause}; their entries are read without them")

    def _places(self, path: str) -> Iterator[Path]:
        yield self._folder / Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises on an unknown user
        yield Path("/", path)  # Mendeley drops the first slash
        yield self._folder / f"{self._source.path.stem if self._source.path else ''}.Data" / "PDF" / path  # EndNote
        parts = PurePath(path).parts
        for depth in range(_DEEPEST_MOVE, 1, -1):
            yield self._folder.joinpath(*parts[-depth:])


def _paper_paths(text: str) -> Iterator[str]:
    for link in map(str.strip, _NEXT_FILE.split(text.replace("$\\backslash$", "\\"))):
        if address := _ADDRESS.match(link):
            link = unquote(link[address.end() :])
        described = _DESCRIBED.fullmatch(link)
        path = _ESCAPED.sub(lambda escaped: escaped[1] or escaped[2], described[1] if described else link)
        path = path.replace("\\", "/").removeprefix(":")
        if path.lower().endswith((".pdf", ".tex")) and not _ELSEWHERE.match(path):
            yield path
