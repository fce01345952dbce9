"""The rules and pictures of a page, from PDFium's page objects."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pypdfium2 import PdfMatrix, PdfPage, raw

from paperatlas.readers.pdf.page import Box

_THICKEST_RULE = 3.2  # points; PDFium's bounds make a stroke twice as thick as it is
_SHORTEST_RULE = 4.0
_LEAST_PANEL_WIDTH, _LEAST_PANEL_HEIGHT = 100, 25
# A page with fewer texts of its own may be a stamp over the real page, which is then a form. The ACL Anthology's are.
_STAMP_TEXTS = 12
_PAGE_SHARE = 0.65  # of the width and the height; a form as large may be the real page under a longer stamp
_DEEPEST_PAGE = 3  # forms within forms
_MOST_OBJECTS = 20_000  # on a page; any more are the points of a plot
_MOST_IN_PICTURE = 1_500  # a picture of more objects is no table, so its rules are not sought


@dataclass
class Drawings:
    rules: list[Box] = field(default_factory=list)
    bars: list[Box] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)
    panels: list[Box] = field(default_factory=list)
    #: The addresses of the text objects that are not part of a picture.
    own_texts: set[int] = field(default_factory=set)


def address(handle: Any) -> int:
    return ctypes.addressof(handle.contents) if handle else 0


def read_drawings(page: PdfPage, view: PdfMatrix) -> Drawings:
    """`view` takes the page's coordinates to those of `Box`."""
    found = Drawings()
    count = min(raw.FPDFPage_CountObjects(page), _MOST_OBJECTS)
    objects = [raw.FPDFPage_GetObject(page, index) for index in range(count)]
    for _ in range(_DEEPEST_PAGE):
        texts, forms = _of_type(objects, raw.FPDF_PAGEOBJ_TEXT), _of_type(objects, raw.FPDF_PAGEOBJ_FORM)
        found.own_texts.update(map(address, texts))
        _add_shapes(found, objects, view)
        wrapper = max(forms, key=raw.FPDFFormObj_CountObjects, default=None)
        if wrapper and len(texts) >= _STAMP_TEXTS and not _fills(page, _bounds(wrapper, view)):
            wrapper = None
        for form in forms:
            if form is not wrapper:
                _add_picture(found, form, view)
        if not wrapper:
            break
        objects, view = _children(wrapper), _matrix(wrapper).multiply(view)
    found.rules = sorted(_joined(found.rules), key=lambda rule: rule.y)
    return found


def _fills(page: PdfPage, box: Box) -> bool:
    return box.width > _PAGE_SHARE * page.get_width() and box.height > _PAGE_SHARE * page.get_height()


def _of_type(objects: list[Any], kind: int) -> list[Any]:
    return [item for item in objects if raw.FPDFPageObj_GetType(item) == kind]


def _children(form: Any) -> list[Any]:
    count = min(raw.FPDFFormObj_CountObjects(form), _MOST_OBJECTS)
    return [raw.FPDFFormObj_GetObject(form, index) for index in range(count)]


def _matrix(item: Any) -> PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(item, matrix)
    return PdfMatrix.from_raw(matrix)


def _bounds(item: Any, view: PdfMatrix) -> Box:
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    raw.FPDFPageObj_GetBounds(item, left, bottom, right, top)
    return Box(*view.on_rect(left.value, bottom.value, right.value, top.value))


def _add_picture(found: Drawings, form: Any, view: PdfMatrix) -> None:
    found.pictures.append(_bounds(form, view))
    if raw.FPDFFormObj_CountObjects(form) < _MOST_IN_PICTURE:
        _add_shapes(found, _children(form), _matrix(form).multiply(view))


def _add_shapes(found: Drawings, objects: list[Any], view: PdfMatrix) -> None:
    for item in objects:
        kind = raw.FPDFPageObj_GetType(item)
        if kind not in (raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE):  # dvips draws its rules as images
            continue
        box = _bounds(item, view)
        if box.height < _THICKEST_RULE and box.width > _SHORTEST_RULE:
            found.rules.append(box)
        elif box.width < _THICKEST_RULE and box.height > _SHORTEST_RULE:
            found.bars.append(box)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE and box.width > _SHORTEST_RULE:
            found.pictures.append(box)
        elif box.width > _LEAST_PANEL_WIDTH and box.height > _LEAST_PANEL_HEIGHT:
            found.panels.append(box)


def _joined(rules: list[Box]) -> Iterator[Box]:
    """Word processors draw a rule cell by cell."""
    last = None
    for rule in sorted(rules, key=lambda rule: (round(rule.y), rule.left)):
        if last and abs(last.y - rule.y) < 0.6 and rule.x_overlap(last) > -0.8:
            last.right = max(last.right, rule.right)
        else:
            last = rule
            yield rule
