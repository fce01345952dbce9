"""An input is told as LaTeX, and its documents are found."""

import io
import posixpath
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from paperatlas.readers.latex.files import (
    DOCUMENT_SUFFIXES,
    Archive,
    Files,
    Folder,
    ReadFile,
    bbl_name,
    is_archive,
    unpack,
)
from paperatlas.readers.latex.folders import documents, is_document
from paperatlas.readers.papers import RawPaper
from paperatlas.readers.source import Source
from paperatlas.records import Problem

_STARTS_AS_LATEX = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|%[^\r\n]*+)*+\\")
_DOCUMENT_CLASS = re.compile(rb"\\document(?:class|style)\b")


def recognises(source: Source) -> bool:
    if is_archive(source.start) or source.suffix in DOCUMENT_SUFFIXES:
        return True
    return bool(_STARTS_AS_LATEX.match(source.start) and _DOCUMENT_CLASS.search(source.start))


def read(source: Source) -> Iterator[RawPaper | Problem]:
    from paperatlas.readers.latex.paper import read_paper  # pylatexenc is slow to import

    name = Path(source.name).name
    if not is_archive(source.start):
        folder = source.path.absolute().parent if source.path else None
        files = Folder(folder) if folder else Archive({})
        yield from read_paper(source, "", source.text(), _reader(source, files), [name, folder.name if folder else ""])
        return
    archive = unpack(source)
    mains = _main_names(archive)
    if not mains:
        raise source.error("is an archive with no LaTeX document in it; unpack it to read its other files")
    for main in mains:
        folder_name, main_name = posixpath.split(main)
        read_file = _reader(source, archive.inside(folder_name))
        names = [main_name, posixpath.basename(folder_name), name if len(mains) == 1 else ""]
        yield from read_paper(source, main, read_file(main_name) or "", read_file, names)
    for other in sorted(archive.contents):
        if other not in mains and is_document(archive, other):
            yield source.warning(other, f"was not read: the archive is taken as the source of {mains[0]}")


def _main_names(archive: Archive) -> list[str]:
    """The outermost documents. Where some have a .bbl file, as arXiv asks for, the others are drafts or templates."""
    names = sorted(archive.contents, key=lambda name: (name.count("/"), name))
    levels = (documents(archive, level) for _, level in groupby(names, lambda name: name.count("/")))
    found = next(filter(None, levels), [])
    typeset = [name for name in found if archive.read(bbl_name(name))]
    return typeset if typeset and len({posixpath.dirname(name) for name in found}) == 1 else found


def _reader(source: Source, files: Files) -> ReadFile:
    def text_of_file(name: str) -> str | None:
        data = files.read(name)
        return None if data is None else Source(name, io.BytesIO(data), source.options).text()

    return text_of_file
