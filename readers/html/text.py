"""An element's text on one line, with the citations and footnotes in it."""

import re
from collections.abc import Mapping
from functools import lru_cache

from lxml.html import HtmlElement

from paperatlas.document import Citation
from paperatlas.markup import formula_text, script_text

#: Controls of the page, pictures, and what LaTeXML shows of a command that it does not know.
_UNREAD_TAGS = {"button", "script", "style", "svg", "nav", "annotation", "annotation-xml"}
_UNREAD_CLASSES = {
    "ltx_ERROR",
    "ltx_note_mark",
    "ltx_note_type",
    "ltx_tag_note",
    "ltx_phantom",
    "ltx_bib_cited",
    "ltx_missing_citation",
}
_BLOCK_TAGS = {"br", "p", "div", "li", "td", "th"}
_BLOCK_CLASSES = {"ltx_p", "ltx_td", "ltx_bibblock"}
_SCRIPT_MARKS = {"sup": "^", "sub": "_"}
_BOLD_MATH = re.compile(r"\\(?:mathbf|textbf|boldsymbol|bm|bf)(?![a-zA-Z])")
_INVISIBLE = re.compile("[\u200b\u2060-\u2064\u00ad\ufeff]")
_MARKER = re.compile(r"[\[(]|\b\d+[a-z]?\b| et al")
_SPACES = re.compile(r"\s+")
_formula = lru_cache(maxsize=4096)(formula_text)


def classes(element: HtmlElement) -> set[str]:
    return set(element.get("class", "").split())


def having_class(root: HtmlElement, name: str) -> list[HtmlElement]:
    """The elements of this class, in the order of the page."""
    return [
        element for element in root.iter() if name in (found := element.get("class") or "") and name in found.split()
    ]


def is_unread(element: HtmlElement) -> bool:
    return element.tag in _UNREAD_TAGS or not _UNREAD_CLASSES.isdisjoint(classes(element))


def text_of(element: HtmlElement) -> str:
    return Line(element, {}).text


class Line:
    """`references` gives the index of each entry of the bibliography by its element's id."""

    def __init__(self, element: HtmlElement, references: Mapping[str, int]) -> None:
        self.text = ""
        self.citations: list[Citation] = []
        self.footnotes: list[HtmlElement] = []
        self._references = references
        self._bold_stretches: list[range] = []
        self._add_content(element)
        self.text = self.text.rstrip()

    @property
    def bold(self) -> bool:
        """Whether the first letter or digit is bold, as the mean is in "**85.3** ± 0.2"."""
        first = next((at for at, char in enumerate(self.text) if char.isalnum()), None)
        return any(first in stretch for stretch in self._bold_stretches if first is not None)

    def _write(self, text: str | None) -> None:
        text = _SPACES.sub(" ", _INVISIBLE.sub("", text or ""))
        self.text += text.lstrip() if self.text[-1:] in ("", " ") else text

    def _add_content(self, element: HtmlElement) -> None:
        start = len(self.text)
        if element.tag == "math" and (latex := element.get("alttext")):
            self._write(_formula(latex))
        else:
            self._write(element.text)
            for child in element:
                self._add(child)
                self._write(child.tail)
        if _is_bold(element):
            self._bold_stretches.append(range(start, len(self.text)))

    def _add(self, element: HtmlElement) -> None:
        kinds = classes(element)
        if is_unread(element) or self._is_note_mark(element):
            return
        if "ltx_note" in kinds:
            self.footnotes.append(element)
        elif element.tag in _BLOCK_TAGS or kinds & _BLOCK_CLASSES:
            self._write(" ")
            self._add_content(element)
            self._write(" ")
        elif element.tag == "cite":
            self._add_citation(element)
        elif element.tag in _SCRIPT_MARKS and element.find(".//cite") is None:
            self._write(script_text(_SCRIPT_MARKS[element.tag], text_of(element)))
        else:
            self._add_content(element)

    def _is_note_mark(self, element: HtmlElement) -> bool:
        """Whether it repeats a footnote's mark on a word. After a space, as in "see footnote 5", a link is text."""
        return "#footnote" in element.get("href", "") and self.text[-1:] not in ("", " ")

    def _add_citation(self, cite: HtmlElement) -> None:
        if having_class(cite, "ltx_missing_citation") and cite.find(".//a") is None:
            return  # it shows only the author's keys
        targets = dict.fromkeys(link.get("href", "").rpartition("#")[2] for link in cite.iter("a"))
        cited = [self._references[target] for target in targets if target in self._references]
        start = len(self.text)
        if "ltx_citemacro_cite" in classes(cite) and cited and not _MARKER.search(cite.text_content()):
            self._write(f" [{', '.join(str(index + 1) for index in cited)}]")  # in place of the author's keys
        else:
            self._add_content(cite)
        marker = self.text[start:]
        if marker.strip():
            start, end = len(self.text) - len(marker.lstrip()), start + len(marker.rstrip())
            self.citations += [Citation(start, end, index) for index in cited]


def _is_bold(element: HtmlElement) -> bool:
    if element.tag == "math":
        return bool(_BOLD_MATH.search(element.get("alttext", "")) or having_class(element, "ltx_mathvariant_bold"))
    return element.tag in ("b", "strong") or "ltx_font_bold" in classes(element)
