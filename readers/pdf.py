"""A paper's PDF: its first pages as pieces of text with their places, from which `frontpage` takes the record."""

import ctypes
import math
import unicodedata
from collections.abc import Iterator
from typing import Any

from paperatlas.readers import frontpage
from paperatlas.readers.columns import plain
from paperatlas.readers.frontpage import Piece
from paperatlas.readers.papers import Record
from paperatlas.readers.source import Source
from paperatlas.records import Problem

_PAGES = 3
_MOST_CHARACTERS = 30_000  # on a page
# PDFium reports a hyphen at the end of a line as U+0002 or U+FFFE.
_MENDED = {0x2: "-", 0xFFFE: "-"} | {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
# TeX's bitmap fonts do not say what their characters mean, so these arrive as their places in the T1 encoding.
_MENDED |= {0x10: "“", 0x11: "”", 0x15: "–", 0x16: "—", 0x1B: "ff", 0x1C: "fi", 0x1D: "fl", 0x1E: "ffi", 0x1F: "ffl"}


def recognises(source: Source) -> bool:
    return source.start.lstrip().startswith(b"%PDF-") or (source.suffix == ".pdf" and b"%PDF-" in source.start[:1024])


def read(source: Source) -> Iterator[Record | Problem]:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(source.data()) as document:
            texts = [document[number].get_textpage() for number in range(min(len(document), _PAGES))]
            pages = [list(_pieces(text)) for text in texts]
            stamps = [line for line in texts[0].get_text_range().splitlines() if line.startswith("arXiv:")]
            stated = document.get_metadata_value("Title").strip()
    except (pypdfium2.PdfiumError, IndexError, UnicodeError) as error:
        if getattr(error, "err_code", None) in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise source.error("is an encrypted PDF; save a copy without the password") from error
        raise source.error("is a damaged PDF") from error
    if sum(char.isalpha() for page in pages for piece in page for char in piece.text) < 20:
        raise source.error("is a PDF without text, probably a scan; run OCR on it first")
    title, abstract, headed = frontpage.title_and_abstract(pages)
    # The file's own properties keep the letter case of a title that is set in capitals, but are often stale.
    title = stated if plain(stated) == plain(title) else title
    yield Record("page 1", {"title": title, "abstract": abstract, "arxiv": stamps})
    if not headed:
        outcome = "the first paragraph is taken for it" if abstract else "only the title is kept"
        yield source.warning("", f"no abstract is marked on the first {_PAGES} pages, so {outcome}")


def _pieces(text: Any) -> Iterator[Piece]:
    """Runs of upright characters on one baseline, cut at gaps as wide as that between columns."""
    from pypdfium2 import raw

    run: list[tuple[str, float, float, float, float]] = []
    matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    space = ""
    for index in range(min(text.count_chars(), _MOST_CHARACTERS)):
        char = chr(min(raw.FPDFText_GetUnicode(text, index), 0x10FFFF)).translate(_MENDED)
        if char.isspace():
            space = " "
            continue
        raw.FPDFText_GetMatrix(text, index, matrix)
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        if abs(matrix.b) > 0.1 * abs(matrix.a) or char < " ":
            continue
        size = abs(raw.FPDFText_GetFontSize(text, index) * matrix.d)
        right = text.get_charbox(index, loose=True)[2]
        if not all(map(math.isfinite, (size, right, x.value, y.value))):
            continue
        if run:
            small, em = sorted((size, run[-1][4]))
            if abs(y.value - run[-1][3]) > 0.7 * em or not -2 * em < x.value - run[-1][2] < 1.1 * small:
                yield _piece(run)
                run = []
        run.append((space + char, x.value, right, y.value, size))
        space = ""
    if run:
        yield _piece(run)


def _piece(run: list[tuple[str, float, float, float, float]]) -> Piece:
    chars, lefts, rights, baselines, sizes = zip(*run, strict=True)
    middle = len(run) // 2
    # Text from UTF-16 may hold a character as two halves.
    text = "".join(chars).strip().encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return Piece(text, min(lefts), max(rights), sorted(baselines)[middle], sorted(sizes)[middle], max(sizes))
