"""A `Page` from PDFium. Calls into the library are the cost of reading, so there are few for each word."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from pypdfium2 import PdfDocument, PdfMatrix, raw

from paperatlas.readers.pdf.drawings import address, read_drawings
from paperatlas.readers.pdf.page import ASCENT, DESCENT, Page, Word, lines_of
from paperatlas.readers.pdf.spelling import glyph_table

_MOST_CHARACTERS = 30_000  # on a page
_TOKEN = re.compile(r"[^ \t\r\n\xa0\u2000-\u200b\u202f\u3000]+")
_BOLD = re.compile(r"bold|medi(?!um)|demi|black|heavy|(?:cm|sf|ec)(?:ss)?[bs]x|cmb\d|cmmib|-bd|lin\w+[to]b|\.b$", re.I)
_ITALIC = re.compile(r"ital|obli|(?:cm|sf|ec)(?:bx)?ti|lin\w+[to]b?i\b|-it\b|\.i$", re.I)
_MATH = re.compile(r"cm(?:mi|b?sy|ex)|ms[ab]m|math|[tp]x(?:mi|sy|ex)|mt(?:mi|sy|ex)|symbol|rsfs|eu[fs]m", re.I)
_SPACE = 0.14  # ems; a gap as wide is a space, though the file has none
_ROOT_HANG = 0.7  # ems by which TeX raises a root sign, which hangs from its baseline. Tables use it as a tick
_WIDE_LETTERS = 0.7  # ems for each; a word as wide may hold a gap
_LETTER_GAP = 0.4  # ems; no type is spaced out so far
_DIRECTION_SAMPLES = 15
# For each number of quarter turns by which a page's text is turned to the left, what makes it upright.
_VIEWS = (PdfMatrix(1, 0, 0, -1), PdfMatrix(0, 1, 1, 0), PdfMatrix(-1, 0, 0, 1), PdfMatrix(0, -1, -1, 0))


class _Font(NamedTuple):
    bold: bool
    italic: bool
    math: bool
    glyphs: dict[int, str | None]


class _Style(NamedTuple):
    """What all the characters of one text object share."""

    font: _Font
    size: float
    baseline: float
    turned: bool


def read_page(document: PdfDocument, index: int) -> Page:
    """A page that is printed sideways is turned upright."""
    with closing(document[index]) as page, closing(page.get_textpage()) as text:
        reader = _WordReader(text)
        drawings = read_drawings(page, reader.view)
        lines = lines_of(reader.words(drawings.own_texts), index + 1)
        return Page(index + 1, lines, drawings.rules, drawings.bars, drawings.pictures, drawings.panels)


class _WordReader:
    def __init__(self, text: Any) -> None:
        self._handle = text.raw
        self._count = max(0, min(text.count_chars(), _MOST_CHARACTERS))
        self._text = text.get_text_range(0, self._count, errors="replace") if self._count else ""
        if len(self._text) != self._count:  # PDFium has left out a character, so that places would not match
            codes = (raw.FPDFText_GetUnicode(self._handle, index) for index in range(self._count))
            self._text = "".join([chr(min(code, 0x10FFFF)) for code in codes])
        self._fonts: dict[int, _Font] = {}
        self._matrix, self._rect = raw.FS_MATRIX(), raw.FS_RECTF()
        self._tokens = [token.span() for token in _TOKEN.finditer(self._text)]
        samples = self._tokens[:: len(self._tokens) // _DIRECTION_SAMPLES + 1]
        turns = Counter(self._quarter_turns(start) for start, _ in samples)
        self._turns = next((turn for turn, count in turns.items() if count > 0.7 * len(samples)), 0)
        self.view = _VIEWS[self._turns]

    def words(self, own_texts: set[int]) -> Iterator[Word]:
        last, last_owner, style = None, 0, None
        runs = list(self._runs())[::-1]
        while runs:
            start, end, owner = runs.pop()
            if not style or owner != last_owner:
                style = self._style(start)
            font, size, baseline, turned = style
            text = self._text[start:end].translate(font.glyphs)
            left, top, right, bottom = self._box(start, end - 1)
            if not text or not size or not math.isfinite(left + top + right + bottom + size + baseline):
                continue
            if (
                not turned
                and right - left > _WIDE_LETTERS * size * (end - start)
                and (cut := self._gap(start, end, size))
            ):
                runs += [(cut, end, owner), (start, cut, owner)]
                continue
            spaced = self._text[start - 1].isspace() or owner == last_owner
            if not turned:
                if text == "√" and font.math:
                    baseline += _ROOT_HANG * size
                top, bottom = baseline - ASCENT * size, baseline + DESCENT * size
                if last and owner != last_owner:
                    gap = (left - last.right) / max(size, last.size)
                    spaced = gap > _SPACE or gap < -1.5 or (self._text[start - 1] == " " and size == last.size)
                    if text.startswith(".") and last.text.isdecimal() and 0 <= gap < _SPACE:
                        spaced = False  # PDFium puts a space after the slanted "0" of "0.39"
            pictured = owner not in own_texts
            style_flags = font.bold, font.italic, font.math, turned, pictured
            last, last_owner = Word(left, top, right, bottom, text, baseline, size, spaced, *style_flags), owner
            yield last

    def _runs(self) -> Iterator[tuple[int, int, int]]:
        """Stretches with no space in them that one text object draws, each with that object's address."""
        for start, end in self._tokens:
            owner = self._owner(start)
            if end - start == 1 or owner == self._owner(end - 1):
                yield start, end, owner
                continue
            for owner, run in groupby(range(start, end), self._owner):
                indexes = list(run)
                yield indexes[0], indexes[-1] + 1, owner

    def _gap(self, start: int, end: int, size: float) -> int | None:
        """The first character after a gap. PDFium sees no space where a row of single digits is spaced out."""
        boxes = [self._box(at, at) for at in range(start, end)]
        gaps = (box[0] - before[2] for before, box in pairwise(boxes))
        return next((at for at, gap in enumerate(gaps, start + 1) if gap > _LETTER_GAP * size), None)

    def _owner(self, index: int) -> int:
        return address(raw.FPDFText_GetTextObject(self._handle, index))

    def _box(self, first: int, last: int) -> tuple[float, float, float, float]:
        rect = self._rect
        raw.FPDFText_GetLooseCharBox(self._handle, first, rect)
        left, bottom, right, top = rect.left, rect.bottom, rect.right, rect.top
        raw.FPDFText_GetLooseCharBox(self._handle, last, rect)
        left, bottom = min(left, rect.left), min(bottom, rect.bottom)
        right, top = max(right, rect.right), max(top, rect.top)
        return self.view.on_rect(left, bottom, right, top) if self._turns else (left, -top, right, -bottom)

    def _quarter_turns(self, index: int) -> int:
        raw.FPDFText_GetMatrix(self._handle, index, self._matrix)
        angle = math.atan2(self._matrix.b, self._matrix.a)
        return round(angle / (math.pi / 2)) % 4 if math.isfinite(angle) else 0

    def _style(self, index: int) -> _Style:
        matrix, x, y = self._matrix, ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetMatrix(self._handle, index, matrix)
        raw.FPDFText_GetCharOrigin(self._handle, index, x, y)
        along, across = self.view.on_point(matrix.a, matrix.b)
        turned = abs(across) > 0.1 * abs(along)
        scale = math.hypot(matrix.c, matrix.d) if turned or self._turns else matrix.d
        size = abs(raw.FPDFText_GetFontSize(self._handle, index) * scale)
        return _Style(self._font(index), size, self.view.on_point(x.value, y.value)[1], turned)

    def _font(self, index: int) -> _Font:
        handle = raw.FPDFTextObj_GetFont(raw.FPDFText_GetTextObject(self._handle, index))
        key = address(handle)
        if key not in self._fonts:
            buffer = ctypes.create_string_buffer(256)
            raw.FPDFFont_GetBaseFontName(handle, buffer, len(buffer))
            name = buffer.value.decode("latin-1").rpartition("+")[2]
            bold, italic, is_math = (bool(pattern.search(name)) for pattern in (_BOLD, _ITALIC, _MATH))
            self._fonts[key] = _Font(bold, italic, is_math, glyph_table(name, is_math))
        return self._fonts[key]
