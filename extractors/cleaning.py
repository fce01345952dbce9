"""Strip LaTeX, Markdown and inline HTML styles from a text, and keep the way back to its raw offsets."""

import html
import re
from bisect import bisect_right
from dataclasses import dataclass

from paperatlas.extractors import latex

# Every repeat that can fail after a long run is bounded, so a scan takes linear time.
_MARKUP = re.compile(
    r"""(?=[^A-Za-z0-9])(?:
      (?P<space>\s{2,}|[^\S ]|\\[,;:! ]|\\\\(?![%&])|(?<=[A-Za-z.}])~(?=[\\(\dA-Z]))
    | (?P<drop>\\(?:href|hyperlink|textcolor|color|label|cite[pt]?)\{[^{}]{0,300}\}|\\[-()\[\]/]|\*\*|[{}]
        |</?(?:i|b|em|strong|sub|sup|sc|tex-math|url|fixed-case|u)>|\]\(https?://[^()\s]{1,300}\)
        |\[(?=[^\[\]]{1,200}\]\(https?://[^()\s]{1,300}\))|[\u00ad\u200b\ufeff])
    | \\(?P<accent>['`"^~])(?:\{(?P<braced>[A-Za-z])\}|(?P<letter>[A-Za-z]))
    | \\(?P<command>[A-Za-z]+)
    | \\{1,2}(?P<escaped>[%&_\#${}|])
    | (?P<entity>&(?:amp|lt|gt|quot|apos|nbsp|[mn]dash|times|\#\d{2,5});)
    | (?P<quote>``|'')
    | (?P<mark>[$*_])
    )""",
    re.VERBOSE,
)
_EMPHASIS = re.compile(r"(?<![\w*\\^])([*_])\w[^*_]{0,80}?(?<![\s^])\1(?![\w*{])")
_DOLLAR = re.compile(r"(?<!\\)\$")


@dataclass(frozen=True, slots=True)
class CleanText:
    """A cleaned text, as pieces that each start at `starts[i]` and stand for the raw stretch `sources[i]`."""

    text: str
    starts: tuple[int, ...]
    sources: tuple[tuple[int, int], ...]

    def raw_span(self, start: int, end: int) -> tuple[int, int]:
        """The raw stretch that a non-empty stretch of the cleaned text came from."""
        return self._raw_char(start)[0], self._raw_char(end - 1)[1]

    def _raw_char(self, offset: int) -> tuple[int, int]:
        piece = bisect_right(self.starts, offset) - 1
        piece_end = self.starts[piece + 1] if piece + 1 < len(self.starts) else len(self.text)
        raw_start, raw_end = self.sources[piece]
        if raw_end - raw_start != piece_end - self.starts[piece]:
            return raw_start, raw_end
        at = raw_start + offset - self.starts[piece]
        return at, at + 1


def clean(raw: str) -> CleanText:
    r"""Clean a text. White space becomes single spaces, and none is left at either end.

    >>> cleaned = clean(r"We propose \textbf{FooNet}: $2\times$ faster.")
    >>> cleaned.text
    'We propose FooNet: 2× faster.'
    >>> cleaned.raw_span(11, 17)
    (19, 25)
    """
    delimiters = _delimiters(raw)
    pieces: list[tuple[str, int, int]] = []
    done = 0
    for match in _MARKUP.finditer(raw):
        if match.lastgroup == "mark" and match.start() not in delimiters:
            continue
        pieces.append((raw[done : match.start()], done, match.start()))
        pieces.append((_printed(match), *match.span()))
        done = match.end()
    pieces.append((raw[done:], done, len(raw)))
    return _joined(pieces)


def _printed(match: re.Match[str]) -> str:
    match match.lastgroup:
        case "space":
            return " "
        case "braced" | "letter":
            return latex.accented(match["accent"], match["braced"] or match["letter"])
        case "command":
            return latex.command(match["command"])
        case "escaped":
            return match["escaped"]
        case "entity":
            character = html.unescape(match[0])
            return " " if character.isspace() else character
        case "quote":
            return '"'
    return ""


def _delimiters(raw: str) -> set[int]:
    """The offsets of each `*`, `_` and `$` that opens or closes markup. A price's `$` is no delimiter."""
    found = {at for match in _EMPHASIS.finditer(raw) for at in (match.start(), match.end() - 1)}
    dollars = [match.start() for match in _DOLLAR.finditer(raw)]
    i = 0
    while i < len(dollars):
        opens, closes = dollars[i], dollars[i + 1] if i + 1 < len(dollars) else None
        if raw[opens + 1 : opens + 2].isdigit() and (closes is None or _starts_price(raw, closes)):
            i += 1
            continue
        found.update(dollars[i : i + 2])
        i += 2
    return found


def _starts_price(raw: str, dollar: int) -> bool:
    return raw[dollar - 1] in " \n(-–" and raw[dollar + 1 : dollar + 2].isdigit()


def _joined(pieces: list[tuple[str, int, int]]) -> CleanText:
    parts: list[str] = []
    starts: list[int] = []
    sources: list[tuple[int, int]] = []
    length = 0
    for text, raw_start, raw_end in pieces:
        if text.startswith(" ") and (not parts or parts[-1].endswith(" ")):
            text, raw_start = text[1:], raw_start + 1
        if text:
            parts.append(text)
            starts.append(length)
            sources.append((raw_start, raw_end))
            length += len(text)
    if parts and parts[-1].endswith(" "):
        parts[-1] = parts[-1][:-1]
        sources[-1] = (sources[-1][0], sources[-1][1] - 1)
    return CleanText("".join(parts), tuple(starts), tuple(sources))
