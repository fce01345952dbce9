"""Titles and abstracts, which mix plain text with LaTeX, HTML and Markdown and never say which.

Each parser is called only if its marks occur, and is shown a text in which what it would misread is masked.
"""

import html.entities
import re
from collections.abc import Iterator

from paperatlas.markup import commands
from paperatlas.markup.markdown import markdown_marks
from paperatlas.markup.parsing import NestedTooDeep, is_balanced, parse, unpaired_braces
from paperatlas.markup.pieces import GAP, GAPS, CleanText, Piece, masked, spans_of
from paperatlas.markup.tags import TAG, without_tags
from paperatlas.markup.tex import Printer, inline_grammar

Span = tuple[int, int]

# Every repeat that can fail after a long run is bounded, so a scan takes linear time.
_ENTITY = re.compile(r"&(?:amp;){0,3}(?:[A-Za-z][A-Za-z\d]{1,30}|#\d{1,7}|#[xX][\da-fA-F]{1,6});")
_ADDRESS_START = r"(?:https?://|\bwww\.|\b(?:github\.com|gitlab\.com|huggingface\.co)/)"
_ADDRESS = re.compile(rf"{_ADDRESS_START}[^\s{{}}<>()\[\]\\$*`\"]*(?<![.,;:_'])")
_NAMELESS = re.compile(rf"{_ADDRESS_START}[^\s()\[\]]+|(?<![\w-])[\w-]+\.github\.io[^\s()]*|\\[A-Za-z]+")
_MARKDOWN = re.compile(r"[*`]|\]\(|(?<!\w)_")
_NOT_MARKDOWN = re.compile(r"``(?=[^`]{0,300}(?:''|\"))|`(?=[^`]{0,300}'(?!\w))|\\[`*_]|[_^](?=\{)|\^\*")
_UNPAIRED_STARS = re.compile(r"(?<![\d*])\*\*(?=[\w(])|(?<=[^\W\d]|[%)])\*\*(?![\d*])")
_LATEX = re.compile(r"[\\${}~]|``|''")
_ESCAPED_TWICE = re.compile(r"(?<!\\)\\(?=\\(?:[%&_#$]|([A-Za-z]{2,30})))")
_NOT_LATEX = re.compile(
    r"""(?<!\\)%
    | -{2,}
    | (?<![\w.}$\\])~ | (?<=\d)~(?=\d) | (?<!\\)~(?!\S)  # "about" or a range, and not a tie
    | (?<!\\)[_^](?![{\\])
    | (?<![^\s(=])\{[^{}\\$]{1,80},[^{}\\$]{1,80}\}  # a set
    | \\$""",
    re.VERBOSE,
)
_PERCENT = re.compile(r"(?<!\\)%")
_DOLLAR = re.compile(r"(?<!\\)\$")
_MOST_INNER_DOLLARS = 7
_BRACKETED_FORMULA = re.compile(r"\\\(.{1,500}?\\\)|\\\[.{1,500}?\\\]", re.DOTALL)
_AMOUNT = re.compile(r" ?\.?\d")
_PROSE = re.compile(r"(?:^|\s)[A-Za-z]{2,}[,.;]?\s")
_MATHEMATICS = re.compile(r"\\[A-Za-z]|[\^_=]")
_INVISIBLE = re.compile("[\u00ad\u200b\ufeff]+")
_ODD_SPACE = re.compile(r"\s{2,}|[^\S ]|^ | $")


def clean(raw: str) -> CleanText:
    r"""Clean a text. White space becomes single spaces, and none is left at either end.

    >>> cleaned = clean(r"We propose \textbf{FooNet}: $2\times$ faster.")
    >>> cleaned.text
    'We propose FooNet: 2× faster.'
    >>> cleaned.raw_span(11, 17)
    (19, 25)
    """
    cleaned = CleanText(raw)
    for step in (_entities, _tags, _markdown, _latex, _spaces):
        cleaned = step(cleaned)
    return cleaned


def nameless_spans(text: str) -> list[Span]:
    """The stretches of a cleaned text in which no name stands: web addresses, and macros that were never defined."""
    might_have_any = "\\" in text or "/" in text or "www." in text or ".io" in text
    return spans_of(_NAMELESS, text) if might_have_any else []


def _entities(cleaned: CleanText) -> CleanText:
    def character(entity: str) -> str:
        name = entity[1:].replace("amp;", "") or "amp;"
        return html.unescape(f"&{name}") if name.startswith("#") or name in html.entities.html5 else entity

    return cleaned.replaced(Piece(character(match[0]), *match.span()) for match in _ENTITY.finditer(cleaned.text))


def _tags(cleaned: CleanText) -> CleanText:
    return cleaned.printed(without_tags(cleaned.text)) if TAG.search(cleaned.text) else cleaned


def _markdown(cleaned: CleanText) -> CleanText:
    text = cleaned.text
    if not _MARKDOWN.search(text):
        return cleaned
    formulas = [(start + 1, end - 1) for start, end in _formulas(text)]
    shown = masked(text, [*formulas, *spans_of(_ADDRESS, text), *spans_of(_NOT_MARKDOWN, text)])
    cleaned = cleaned.replaced(markdown_marks(shown))
    return _without(cleaned, spans_of(_UNPAIRED_STARS, cleaned.text))


def _latex(cleaned: CleanText) -> CleanText:
    if not _LATEX.search(cleaned.text):
        return cleaned
    doubled = _ESCAPED_TWICE.finditer(cleaned.text)
    cleaned = _without(cleaned, [match.span() for match in doubled if not match[1] or _is_command(match[1])])
    text = cleaned.text
    formulas = list(_formulas(text))
    outside = masked(text, formulas)
    literal = [*spans_of(_PERCENT, text), *spans_of(_ADDRESS, text)]
    literal += [*spans_of(_NOT_LATEX, outside), *spans_of(_DOLLAR, outside)]
    literal += [(start, end) for start, end in unpaired_braces(outside) if text[start] == "{"]
    literal += [(start, end) for start, end in formulas if not is_balanced(text[start:end])]
    try:
        printed = cleaned.printed(Printer(text).nodes(parse(masked(text, literal), inline_grammar())))
    except NestedTooDeep:
        return cleaned
    if GAP not in printed.text:
        return printed
    printed = _spaces(printed)
    return _without(printed, spans_of(GAPS, printed.text))


def _spaces(cleaned: CleanText) -> CleanText:
    if not cleaned.text.isascii():
        cleaned = _without(cleaned, spans_of(_INVISIBLE, cleaned.text))
    text = cleaned.text
    if text == " ".join(text.split()):
        return cleaned
    odd = spans_of(_ODD_SPACE, text)
    return cleaned.replaced(Piece(" " if start > 0 and end < len(text) else "", start, end) for start, end in odd)


def _without(cleaned: CleanText, spans: list[Span]) -> CleanText:
    return cleaned.replaced(Piece("", *span) for span in spans)


def _is_command(name: str) -> bool:
    return name in commands.signatures() or name in commands.symbols()


def _formulas(text: str) -> Iterator[Span]:
    """Each formula with its delimiters. The dollar sign of a price opens none."""
    yield from spans_of(_BRACKETED_FORMULA, text)
    dollars = [start for start, _ in spans_of(_DOLLAR, text)]
    done = 0
    for index, start in enumerate(dollars[:-1]):
        ahead = dollars[index + 1 : index + 1 + _MOST_INNER_DOLLARS]
        if start < done or _is_price(text, start, ahead[0]):
            continue
        if ahead[0] == start + 1:  # displayed, between two dollar signs
            closing = next((at for at in ahead[2:] if text[at - 1] == "$"), None)
        else:  # a \text{} in it may hold formulas of its own
            closing = next((at for at in ahead if is_balanced(text[start:at])), ahead[0])
        if closing:
            done = closing + 1
            yield start, done


def _is_price(text: str, dollar: int, next_dollar: int) -> bool:
    between = text[dollar + 1 : next_dollar]
    if not _AMOUNT.match(between):  # the sign may follow its amount
        return text[dollar - 1 : dollar].isdigit() and bool(_PROSE.search(between)) and not _MATHEMATICS.search(between)
    if _MATHEMATICS.search(between):
        return between[-1] in " (" and text[next_dollar + 1 : next_dollar + 2].isdigit()
    is_range = between[-1:] in tuple(" (-–/") and bool(_AMOUNT.match(text, next_dollar + 1))
    return is_range or bool(_PROSE.search(between))
