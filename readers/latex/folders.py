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
    used = _used_stems(_code(files, main.name)) | {main.stem}
    others = [path for path in paths if path != main]
    if not any(path.stem in used for path in others):
        return None
    pdfs = islice(folder.rglob("*.pdf"), limits.FILES)
    unused = (pdf for pdf in pdfs if PurePosixPath(pdf.relative_to(folder).parts[0]).stem not in used)
    return None if any(map(_is_pdf_paper, unused)) else main


def other_documents(main: Path) -> list[Path]:
    """The documents in a source folder that are not its paper, such as old drafts and letters."""
    paths = islice(main.parent.rglob("*.tex"), limits.FILES)
    names = sorted(path.relative_to(main.parent).as_posix() for path in paths if path != main)
    files = Folder(main.parent)
    return [main.parent / name for name in names if not is_hidden(name) and is_document(files, name)]


def is_document(files: Files, name: str) -> bool:
    return name.lower().endswith(DOCUMENT_SUFFIXES) and _stands_alone(_code(files, name))


def is_part(path: Path) -> bool:
    """Whether a file only serves a LaTeX document, and is no paper by itself."""
    if path.suffix.lower() in DOCUMENT_SUFFIXES:
        code = _code(Folder(path.resolve().parent), path.resolve().name)
        return not _stands_alone(code) and "\\title" not in code
    if path.suffix.lower() == ".bib":
        files = Folder(path.parent)
        codes = (_code(files, document.name) for document in path.parent.glob("*.tex"))
        return any(path.stem in _used_stems(code) for code in codes)
    return path.suffix.lower() in _SUPPORT_SUFFIXES


def documents(files: Files, names: Iterable[str]) -> list[str]:
    """The papers among these files. A main.tex leaves the others aside, and so does one that has an abstract."""
    found = [name for name in names if is_document(files, name)]
    named_main = [name for name in found if PurePosixPath(name).stem.lower() == "main"]
    with_abstract = [name for name in found if _ABSTRACT.search(_code(files, name))]
    return named_main or with_abstract or found


def _used_stems(code: str) -> set[str]:
    """The files and folders that a document names, without their suffixes."""
    names = [name.strip() for listed in _USED.findall(code) for name in listed.split(",")]
    return {PurePosixPath(part).stem for name in names for part in PurePosixPath(name).parts}


def _code(files: Files, name: str) -> str:
    """Enough of a decoding to find commands, which are ASCII in every encoding."""
    return _COMMENT.sub("", (files.read(name) or b"").replace(b"\0", b"").decode("latin-1").replace("\r", "\n"))


def _stands_alone(code: str) -> bool:
    if named := _CLASS.search(code):
        return named[1] not in _CLASSES_OF_PARTS and ("\\begin{document}" in code or "\\input" in code)
    return "\\begin{document}" in code


def _is_pdf_paper(path: Path) -> bool:
    """A figure has one page."""
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(path) as document:
            return len(document) > 1
    except (pypdfium2.PdfiumError, OSError):
        return False
