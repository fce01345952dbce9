"""Cut a query into tokens, and step through them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?P<space>\s+|//[^\n]*|/\*.*?\*/)
    |(?P<string>'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")
    |(?P<quoted>`(?:[^`]|``)+`)
    |(?P<number>0x[\da-fA-F]+|0o[0-7]+|(?:\d+(?:_\d+)*(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?)
    |(?P<word>[^\W\d]\w*)
    |(?P<open>['"`].*|/\*.*)
    |(?P<symbol><>|<=|>=|=~|!=|\.\.|\|\||::|.)""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPES = {"t": "\t", "b": "\b", "n": "\n", "r": "\r", "f": "\f", "'": "'", '"': '"', "\\": "\\"}


class CypherError(Exception):
    """A fault at an offset in the query."""

    def __init__(self, at: int, message: str) -> None:
        super().__init__(message)
        self.at = at


class Token(NamedTuple):
    kind: str
    text: str
    at: int


def tokens(text: str) -> Iterator[Token]:
    """A string, quoted name or comment that is never closed comes last, with the kind "open"."""
    for match in _TOKEN.finditer(text):
        if match.lastgroup != "space":
            yield Token(match.lastgroup or "", match[0], match.start())


def string_value(token: Token) -> str:
    r"""What a string literal stands for. As in Neo4j, an unknown escape such as \d keeps its backslash."""

    def unescaped(match: re.Match[str]) -> str:
        return chr(int(match[1][1:], 16)) if len(match[1]) > 1 else _ESCAPES.get(match[1], match[0])

    text = re.sub(r"\\(u[\da-fA-F]{4}|.)", unescaped, token.text[1:-1], flags=re.DOTALL)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class Cursor:
    """A place in a query. Keywords are given in upper case and match in any."""

    def __init__(self, text: str) -> None:
        self.text, self.place = text, 0
        self._tokens = [*tokens(text), Token("end", "", len(text.rstrip()))]
        if opened := next((token for token in self._tokens if token.kind == "open"), None):
            raise CypherError(opened.at, f"this {'comment' if opened.text[0] == '/' else 'quote'} is never closed")

    def peek(self, ahead: int = 0) -> Token:
        return self._tokens[min(self.place + ahead, len(self._tokens) - 1)]

    def next(self) -> Token:
        self.place += 1
        return self.peek(-1)

    def sees(self, *words: str, ahead: int = 0) -> bool:
        return all(self.peek(ahead + i).text.upper() == word for i, word in enumerate(words))

    def takes(self, *words: str) -> bool:
        if seen := self.sees(*words):
            self.place += len(words)
        return seen

    def expect(self, *words: str) -> None:
        if not self.takes(*words):
            raise self.unexpected(" ".join(words))

    def sees_name(self, ahead: int = 0) -> bool:
        return self.peek(ahead).kind in ("word", "quoted")

    def name(self) -> str:
        if not self.sees_name():
            raise self.unexpected("a name")
        token = self.next()
        return token.text[1:-1].replace("``", "`") if token.kind == "quoted" else token.text

    def since(self, at: int) -> str:
        """The query's text from this offset to the end of the last token taken."""
        return self.text[at : self.peek(-1).at + len(self.peek(-1).text)]

    def error(self, message: str) -> CypherError:
        return CypherError(self.peek().at, message)

    def unexpected(self, wanted: str) -> CypherError:
        found = "the query ends" if self.peek().kind == "end" else f"found {self.peek().text[:40]}"
        return self.error(f"expected {wanted}, but {found}")
