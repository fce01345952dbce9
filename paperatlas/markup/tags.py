"""The tags of HTML, JATS and MathML in a title or an abstract. Other words in angle brackets, as <think>, are text."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from paperatlas.markup import notation
from paperatlas.markup.commands import words
from paperatlas.markup.pieces import MASK, Piece, text_of

_STYLES = """a b i u em strong span font small big tt code mark sub sup inf sc scp italic bold underline monospace roman
    url uri ext-link xref email fixed-case named-content styled-content inline-formula disp-formula alternatives
    tex-math formula tex inline-graphic math semantics annotation mrow mi mn mo mtext mstyle mspace msub msup msubsup
    mfrac msqrt mover"""
_BLOCKS = words(
    "p br hr div ul ol li blockquote h1 h2 h3 h4 h5 h6 abstract abstracttext sec title list list-item break"
)
_EMPTY = ("br", "hr")
_NAME = rf"(?:(?:jats|mml|ns\d|ce|xhtml):[\w-]{{1,30}}|{'|'.join([*_STYLES.split(), *_BLOCKS])})"
_ATTRIBUTE = r"""\s{1,20}[\w:-]{1,40}=(?:"[^"<>]{0,500}"|'[^'<>]{0,500}'|[^\s"'<>]{1,500})"""
TAG = re.compile(rf"</?{_NAME}(?:{_ATTRIBUTE}){{0,20}}\s?/?>", re.IGNORECASE)
_SCRIPTS = {"sup": "^", "sub": "_", "inf": "_"}
_MATH_SCRIPTS = {"msup": "^", "msub": "_", "msubsup": "_^"}
# Publishers wrap each formula in a whole LaTeX document.
_TEX_FORMULA = re.compile(
    r"(?:.*\\begin\{document\}|<!\[CDATA\[)?[\s$]*(.*?)[\s$]*(?:\\end\{document\}.*|\]\]>)?", re.S
)
_MOST_NESTING = 50
_LONGEST_FORMULA = 2000


@dataclass
class _Element:
    name: str
    start: int
    children: "list[_Element | Piece]" = field(default_factory=list)


def without_tags(text: str) -> list[Piece]:
    """The text between the tags. A formula in TeX is left between dollar signs."""
    return _printed(_Tree(text).root)


class _Tree(HTMLParser):
    """The parser sees the tags alone, on one line, so that its columns are offsets into the text."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text
        self.root = _Element("", 0)
        self._open = [self.root]
        shown = list(MASK * len(text))
        for tag in TAG.finditer(text):
            shown[tag.start() : tag.end()] = tag[0].replace("\n", " ")
        self.feed("".join(shown))
        self.close()

    def set_cdata_mode(self, *args: object, **options: object) -> None:
        """JATS has tags inside a <title>, where HTML has none."""

    def handle_starttag(self, tag: str, attrs: object) -> None:
        element = _Element(tag.rpartition(":")[2], self.getpos()[1])
        self._open[-1].children.append(element)
        if element.name not in _EMPTY and len(self._open) < _MOST_NESTING:
            self._open.append(element)

    def handle_endtag(self, tag: str) -> None:
        name = tag.rpartition(":")[2]
        if any(element.name == name for element in self._open):
            while self._open.pop().name != name:
                pass

    def handle_data(self, data: str) -> None:
        start = self.getpos()[1]
        self._open[-1].children.append(Piece(self._text[start : start + len(data)], start, start + len(data)))


def _printed(element: _Element | Piece) -> list[Piece]:
    if isinstance(element, Piece):
        return [element]
    name = element.name
    parts = [_printed(child) for child in element.children]
    filled = [part for part in parts if text_of(part)]
    content = [piece for part in parts for piece in part]
    space = Piece(" ", element.start, element.start + 1)
    if name == "annotation" or (name == "title" and text_of(content).lower() == "abstract"):
        return []
    if name == "title" and text_of(content)[-1:].isalnum():
        return [space, *content, Piece(": ")]
    if name in _BLOCKS:
        return [space, *content, Piece(" ")]
    if name in _SCRIPTS:
        return notation.script(space._replace(text=_SCRIPTS[name]), content)
    if name in ("tex-math", "tex") and 0 < len(text_of(content)) < _LONGEST_FORMULA:
        return [_tex_formula(content)]
    if name == "alternatives" and filled:
        return filled[0]
    if name in _MATH_SCRIPTS and len(filled) == 1 + len(_MATH_SCRIPTS[name]):
        scripts = map(notation.script, map(Piece, _MATH_SCRIPTS[name]), filled[1:])
        return [*filled[0], *(piece for script in scripts for piece in script)]
    if name == "mfrac" and len(filled) == 2:
        return notation.fraction(*filled)
    if name == "msqrt":
        return [space._replace(text="√"), *notation.factor(content)]
    if name in ("math", "mrow"):
        return [piece for part in filled for piece in part]
    return content


def _tex_formula(content: list[Piece]) -> Piece:
    formula = _TEX_FORMULA.fullmatch(text_of(content))
    sourced = [piece for piece in content if piece.start < piece.end]
    return Piece(f"${formula[1]}$" if formula and formula[1] else "", sourced[0].start, sourced[-1].end)
