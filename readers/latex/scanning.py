"""LaTeX as characters, before it is parsed. Macros must be written out first, since they may hold half a construct."""

import re

_UNREAD = "verbatim|Verbatim|lstlisting|minted|comment|filecontents|alltt|CCSXML"
_COMMENT_OR_VERBATIM = re.compile(
    rf"""\\begin\{{(?P<unread>(?:{_UNREAD})\*?)\}}.*?(?:\\end\{{(?P=unread)\}}|\Z)
    | \\(?:verb\*?|lstinline)(?P<fence>[^\w\s{{\[])(?P<verbatim>[^\n]{{0,500}}?)(?P=fence)
    | (?P<kept>\\(?:url|href)\{{[^{{}}\s]{{1,1000}}\}})
    | \\[\\%]
    | (?P<comment>%[^\n]*(?:\n[ \t]*+(?!\n))?)""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPES = {sign: f"\\{sign}" for sign in "%&#$_{}"} | {
    "\\": "\\textbackslash{}",
    "~": "\\textasciitilde{}",
    "^": "\\textasciicircum{}",
}
_BLANK_LINE = re.compile(r"\n[ \t]+(?=\n)")
_BRACE = re.compile(r"\\.|[{}\]]", re.DOTALL)
_SPACE = re.compile(r"[ \t]*\n?[ \t]*")
_TOKEN = re.compile(r"\\[A-Za-z@]+|\\.|[^}\n]", re.DOTALL)
_OPEN_COMMAND = re.compile(r"\\[A-Za-z]{1,40}\Z")
_LONGEST_NAME = 41
_LENGTH = r"[-+]?(?:[\d.]{1,12}\s?(?:pt|em|ex|mm|cm|in|bp|mu|fill?)|[\d.]{0,12}\\[a-z]{0,12}(?:width|height|skip))"
_SETTING = re.compile(
    rf"""\\(?:[a-z]{{0,20}}(?:skip|sep|indent|rulewidth)|kern|hsize|raise|lower)\ ?=?\ ?{_LENGTH}
        (?:\s(?:plus|minus)\ ?{_LENGTH})*
    | \\(?:[a-z]{{0,20}}penalty|looseness|pdfoutput)\ ?=?\ ?-?\d+
    | (?:(?<=\\hrule)|(?<=\\vrule))(?:\ (?:height|width|depth)\ ?{_LENGTH})+""",
    re.VERBOSE,
)
_LAYOUT_ARGUMENT = re.compile(
    rf"(\\cmidrule)\s*(?:\[[^\]]{{0,40}}\]\s*)?\([^()]{{0,40}}\)|(\\\\)\s+\[\s?{_LENGTH}\s?\]"
)


def without_comments(text: str) -> str:
    """Program listings go too, and what \\verb quotes is escaped."""

    def kept(match: re.Match[str]) -> str:
        if match["verbatim"] is not None:
            return match["verbatim"].translate(str.maketrans(_ESCAPES))
        if match["kept"]:
            return re.sub(r"(?<!\\)%", r"\\%", match[0])
        if match["comment"]:
            return " " if ends_in_command(text, match.start()) else ""
        return "\n" if match["unread"] else match[0]

    return _COMMENT_OR_VERBATIM.sub(kept, _BLANK_LINE.sub("\n", text))


def ends_in_command(text: str, end: int) -> bool:
    """Whether a letter put after `text[:end]` would lengthen a command's name."""
    return bool(_OPEN_COMMAND.search(text, max(end - _LONGEST_NAME, 0), end))


class Cursor:
    """A place in a text, from which arguments are taken."""

    def __init__(self, text: str, at: int = 0) -> None:
        self.text = text
        self.at = at

    def take(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.text, self.at)
        self.at = match.end() if match else self.at
        return match[0] if match else ""

    def argument(self) -> str:
        """A group without its braces, or else one command or character."""
        self.take(_SPACE)
        return self._up_to("}") if self.text.startswith("{", self.at) else self.take(_TOKEN)

    def optional(self) -> str | None:
        before = self.at
        self.take(_SPACE)
        if self.text.startswith("[", self.at):
            return self._up_to("]")
        self.at = before
        return None

    def _up_to(self, closer: str) -> str:
        start, depth = self.at + 1, 0
        self.at = len(self.text) + 1
        for mark in _BRACE.finditer(self.text, start):
            if mark[0] == closer and depth <= 0:
                self.at = mark.end()
                break
            if mark[0] in "{}":
                depth += 1 if mark[0] == "{" else -1
        return self.text[start : self.at - 1]


def arguments_of_each(command: str, text: str) -> list[str]:
    """The first needed argument of each use of the commands that this pattern names."""
    found = []
    cursor = Cursor(text)
    for use in re.finditer(rf"\\(?:{command})\*?(?=\s*[\[{{])", text):
        if use.start() >= cursor.at:
            cursor.at = use.end()
            while cursor.optional() is not None:
                pass
            found.append(cursor.argument())
    return found


def environment(name: str, text: str) -> re.Match[str] | None:
    """The first such environment; its group "content" is what it holds. One that is never closed takes the rest."""
    return re.search(rf"\\begin\s*\{{({name})\}}(?P<content>.*?)(?:\\end\s*\{{\1\}}|\Z)", text, re.DOTALL)


def without_lengths(text: str) -> str:
    """Drop the settings that TeX takes without braces, as in "\\vskip 2pt", and those of rules and line ends."""
    return _LAYOUT_ARGUMENT.sub(r"\1\2", _SETTING.sub(" ", text))
