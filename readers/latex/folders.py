"""Which of a source's files is the paper, and whether a folder is one paper's source."""

import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path, PurePosixPath

from paperatlas.readers.latex import limits
from paperatlas.readers.latex.files import DOCUMENT_SUFFIXES, Files, Folder, is_hidden

_SUPPORT_SUFFIXES = (".sty", ".cls", ".bst", ".bbl", ".aux", ".blg", ".toc", ".fls", ".fdb_latexmk", ".synctex")
_COMMENT = re.compile(r"(?<!\\)%.*")
_CLASS = re.compile(r"\\document(?:class|style)\s*(?:\[[^\]]{0,500}\])?\s*\{\s*([^{}\s]{1,100})")
_CLASSES_OF_PARTS = ("standalone", "subfiles")
_ABSTRACT = re.compile(r"\\(?:begin|input|include|section\*?) ?\{[^{}]{0,80}abs|\\abstract\b", re.IGNORECASE)
_USED = re.compile(
    r"\\(?:input|include|subfile|import|subimport|includegraphics|usepackage|documentclass|bibliography|addbibresource)"
    r"\s*(?:\[[^\]]{0,500}\])?\s*\{([^{}]{1,500})\}"
)


def main_file(folder: Path) -> Path | None:
    """The main file of a folder that is one paper's source: a document that uses other files there.

    None for a folder of several papers, be they LaTeX or PDF, whose files are to be read one by one.
    """
    files = Folder(folder)
    paths = [path for path in folder.iterdir() if not is_hidden(path.name)]
    found = documents(files, sorted(path.name for path in paths))
    if len(found) != 1:
        return None
    main = folder / found[0]
    names = [name.strip() for names in _USED.findall(_code(files, main.name)) for name in names.split(",")]
    used = {PurePosixPath(part).stem for name in names for part in PurePosixPath(name).parts} | {main.stem}
    others = [path for path in paths if path != main]
    if not any(path.stem in used for path in others):
        return None
    return None if any(_is_pdf_paper(path) for path in others if path.stem not in used) else main


def other_documents(main: Path) -> list[Path]:
    """The documents in a source folder that are not its paper, such as old drafts and letters."""
    paths = islice(main.parent.rglob("*.tex"), limits.FILES)
    names = sorted(path.relative_to(main.parent).as_posix() for path in paths if path != main)
    files = Folder(main.parent)
    return [main.parent / name for name in names if not is_hidden(name) and _is_document(_code(files, name))]


def is_part(path: Path) -> bool:
    """Whether a file only serves a LaTeX document, and is no paper by itself."""
    if path.suffix.lower() in DOCUMENT_SUFFIXES:
        code = _code(Folder(path.resolve().parent), path.resolve().name)
        return not _is_document(code) and "\\title" not in code
    return path.suffix.lower() in _SUPPORT_SUFFIXES


def documents(files: Files, names: Iterable[str]) -> list[str]:
    """The papers among these files. One with an abstract comes before those without, such as a supplement."""
    codes = {name: _code(files, name) for name in names if name.lower().endswith(DOCUMENT_SUFFIXES)}
    found = [name for name, code in codes.items() if _is_document(code)]
    with_abstract = [name for name in found if _ABSTRACT.search(codes[name])]
    return with_abstract or found


def _code(files: Files, name: str) -> str:
    """Enough of a decoding to find commands, which are ASCII in every encoding."""
    return _COMMENT.sub("", (files.read(name) or b"").replace(b"\0", b"").decode("latin-1").replace("\r", "\n"))


def _is_document(code: str) -> bool:
    if named := _CLASS.search(code):
        return named[1] not in _CLASSES_OF_PARTS and ("\\begin{document}" in code or "\\input" in code)
    return "\\begin{document}" in code


def _is_pdf_paper(path: Path) -> bool:
    """A figure has one page."""
    if path.suffix.lower() != ".pdf":
        return False
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(path) as document:
            return len(document) > 1
    except (pypdfium2.PdfiumError, OSError):
        return False
