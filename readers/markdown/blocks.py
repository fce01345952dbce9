"""Markdown becomes a flat list of headings, paragraphs, list items and tables."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from html import escape
from typing import Any

from lxml import html
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from paperatlas.document import Cell, Table
from paperatlas.readers.html.grids import read_grid
from paperatlas.readers.html.text import classes, text_of
from paperatlas.readers.latex.paper import tables_in

#: OCR may break a table off, so a blank line ends it too.
LATEX_TABLE = re.compile(r"^\\begin\{tab(?:le|ular)\*?\}.*?(?:\\end\{table\*?\}|(?=\n\n)|\Z)", re.M | re.S)
#: OCR leaves fences open, so one that runs over a numbered heading or the references is none.
_CODE = re.compile(r"^(```|~~~)(?:.*\1 *$|.*\n(?:(?!\1|#{2,} (?:\d|References|Appendix)).*\n)*+\1 *$)", re.M)
_DISPLAY_MATH = re.compile(r"(?<!\\)\\\[(?=[^\]\n]*[\\=^_](?!\]))(?:[^\n]|\n(?!\n)){1,5000}?\\\]")
_INLINE_MATH = re.compile(r"\\\((.{1,2000}?)\\\)")
#: Any other tag is text, such as the token <eos>.
_KNOWN_TAG = re.compile(
    r"\s*<(?:!--|/?(?:a|b|i|u|em|strong|su[bp]|br|span|img|math|p|div|center|fig\w+|caption|h\d|[uo]l|li|pre"
    r"|t(?:able|head|body|[rhd]))[\s/>])",
    re.I,
)
_EMPHASIS = re.compile(r"\*\*|(?<![^\s(])_(?=\S.*_(?!\w))|(?<=\S)_(?!\w)")


@dataclass(frozen=True, slots=True)
class Block:
    """`kind` is "heading", "paragraph", "item", "footnote" or "table". `number` is a heading's level, or an item's."""

    kind: str
    text: str = ""
    number: int = 0
    tables: tuple[Table, ...] = ()


def blocks_in(markdown: str) -> list[Block]:
    markdown = LATEX_TABLE.sub(
        lambda table: f'\n\n<pre class="latex">{escape(table[0])}</pre>\n\n', _CODE.sub("", markdown)
    )
    parts = re.split(r'(<pre class="latex">[^<]*</pre>)', markdown)
    parts[::2] = [_INLINE_MATH.sub(lambda math: _math(math[1]), _DISPLAY_MATH.sub("", part)) for part in parts[::2]]
    page = html.fragment_fromstring(_parser().render("".join(parts)), create_parent=True)
    html.etree.strip_tags(page, html.etree.Comment)
    for mark in page.xpath(".//*[@class='footnote-ref' or @class='footnote-backref']"):
        mark.drop_tree()
    return [block for block in _blocks(page) if block.text or block.tables]


def _math(latex: str) -> str:
    return f'<math alttext="{escape(latex).replace("|", "&#124;")}"></math>'


@cache
def _parser() -> MarkdownIt:
    def markup(renderer: Any, tokens: Sequence[Token], at: int, *_: Any) -> str:
        content = tokens[at].content
        if _KNOWN_TAG.match(content):
            return content
        return f"<p>{escape(content)}</p>" if tokens[at].block else escape(content)

    parser = MarkdownIt("commonmark").enable("table").disable("fence").use(footnote_plugin).use(front_matter_plugin)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    parser.add_render_rule("math_inline", lambda renderer, tokens, at, *_: _math(tokens[at].content))
    parser.add_render_rule("html_inline", markup)
    parser.add_render_rule("html_block", markup)
    return parser


def _blocks(parent: html.HtmlElement) -> Iterator[Block]:
    for at, element in enumerate(parent):
        if re.fullmatch(r"h\d", element.tag):
            yield Block("heading", text_of(element), int(element.tag[1]))
        elif element.tag in ("p", "figcaption"):
            yield Block("paragraph", text_of(element))
        elif element.tag == "li":
            start = parent.get("start", "1")
            number = int(start) + at if parent.tag == "ol" and start.isdecimal() else 0
            yield Block("footnote" if "footnote-item" in classes(element) else "item", text_of(element), number)
        elif element.tag == "table":
            yield from (Block("paragraph", text_of(caption)) for caption in element.findall("caption"))
            grid = read_grid(element, {})
            yield Block("table", tables=(replace(grid, rules=(1,)) if element.find("thead") is not None else grid,))
        elif "latex" in classes(element):
            tables = tables_in(element.text_content())
            yield Block("table", tables=tuple(replace(each, cells=tuple(map(_plain, each.cells))) for each in tables))
        else:
            yield from _blocks(element)


def _plain(cell: Cell) -> Cell:
    """OCR writes Markdown's emphasis inside a LaTeX table."""
    return replace(cell, text=_EMPHASIS.sub("", cell.text), bold=cell.bold or cell.text.startswith("**"), citations=())
