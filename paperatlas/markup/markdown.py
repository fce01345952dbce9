"""Markdown's emphasis, code and links within a line."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from paperatlas.markup.pieces import MASK, Piece

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    class WebLinksOnly(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            """Web addresses arrive masked. Anything else after a bracket, as in "f[0](x)", is text."""
            return self.normalizeLinkText(url).startswith(MASK)

    return WebLinksOnly("zero").enable(["emphasis", "link", "backticks"]).disable("normalize")


def markdown_marks(text: str) -> Iterator[Piece]:
    """An empty piece for each stretch that is only markup. Tokens have no offsets, but they spell out the text."""
    at = 0
    is_markup: list[bool] = []
    for token in _parser().parseInline(text)[0].children or ():
        end = at + len(token.content or token.markup)
        if token.type == "code_inline":
            end = text.index(token.markup, at + len(token.markup) + len(token.content)) + len(token.markup)
            yield Piece("", at, at + len(token.markup))
            yield Piece("", end - len(token.markup), end)
        elif token.type in ("link_open", "link_close"):
            end = at + 1 if token.nesting > 0 else text.index(")", at) + 1
            yield Piece("", at, end)
        elif token.nesting > 0:
            is_markup.append(not _is_arithmetic(text[at - 1 : at], token.markup))
            if is_markup[-1]:
                yield Piece("", at, end)
        elif token.nesting < 0 and is_markup.pop():
            yield Piece("", at, end)
        at = end


def _is_arithmetic(before: str, stars: str) -> bool:
    """As in "n*m*k" or "2**10 and 2**20", which CommonMark reads as emphasis."""
    return before.isdigit() or (len(stars) == 1 and (before.isalpha() or before in (")", "}")))
