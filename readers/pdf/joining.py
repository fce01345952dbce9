"""Lines joined into one text, without the hyphens that typesetting added."""

import re
from collections.abc import Sequence

from paperatlas.document import PageStart
from paperatlas.readers.pdf.page import Line, Page
from paperatlas.readers.wrapping import unwrap

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_OPEN_ADDRESS = re.compile(r"(?:https?:|www\.|doi\.org|\b10\.\d{4}/)(?:\S*[/._=-])?$")
_ADDRESS_PART = re.compile(r"[a-z\d/]|\S*[/_]\S")


class Joiner:
    """Knows how one paper spells its words, which tells "fine-tuned" from "fine" and "tuned" at a line's end."""

    def __init__(self, pages: Sequence[Page]) -> None:
        tokens = {token for page in pages for line in page.lines for token in line.text.lower().split()}
        self._known = set(_WORD.findall(" ".join(tokens)))

    def text(self, lines: Sequence[Line]) -> str:
        return self.text_and_pages(lines)[0]

    def text_and_pages(self, lines: Sequence[Line]) -> tuple[str, tuple[PageStart, ...]]:
        parts: list[str] = []
        pages: list[PageStart] = []
        for line, following in zip(lines, [*(line.text for line in lines[1:]), ""], strict=True):
            if not pages or pages[-1].page != line.page:
                pages.append(PageStart(sum(map(len, parts)), line.page))
            parts.append(self._leading_to(line.text, following) if following else line.text)
        return "".join(parts), tuple(pages)

    def _leading_to(self, text: str, following: str) -> str:
        """A line as it stands before the next: with a space after it, or with or without its hyphen."""
        if _OPEN_ADDRESS.search(text.rpartition(" ")[2]) and _ADDRESS_PART.match(following):
            return text
        if not text.endswith(("-", "\u2010", "\u00ad")):
            return text if text.endswith(("–", "—")) and text[-2:-1].isalnum() else f"{text} "
        before, after = _WORD.findall(text[-60:].lower()), _WORD.match(following.lower())
        spellings = []
        if before and after:
            first, last = before[-1].rpartition("-")[2], after[0].partition("-")[0]
            spellings = [f"{before[-1]}-{after[0]}", f"{first}-{last}", first + last]
        context = " ".join(self._known.intersection(spellings))
        return unwrap([text, following], typeset=True, context=context)[: -len(following)]
