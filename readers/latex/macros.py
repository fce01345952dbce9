"""The macros that a document defines."""

import re
from typing import NamedTuple

from paperatlas.readers.latex import limits
from paperatlas.readers.latex.scanning import Cursor, ends_in_command

DEFINERS = ("def", "gdef", "edef", "xdef")
COMMAND_DEFINERS = ("newcommand", "renewcommand", "providecommand", "DeclareRobustCommand", "newrobustcmd")
DOCUMENT_COMMAND_DEFINERS = ("NewDocumentCommand", "RenewDocumentCommand", "DeclareDocumentCommand")
STAR = re.compile(r"\s*\*")
_PARAMETER = re.compile(r"\\.|##|#([1-9])", re.DOTALL)
_PARAMETER_TEXT = re.compile(r"[^{}]{0,100}")
_PLAIN_PARAMETERS = re.compile(r"(?:#\d)*")
_DEFAULT = re.compile(r"^\s*(?:o|O\{([^{}]*)\})")
# What only TeX itself can follow. Such a macro is taken to print its last argument.
_PROGRAMMING = re.compile(r"\\(?!@captype)(?:[A-Za-z]*@[A-Za-z]|csname|expandafter|futurelet|catcode|pgfmath|setbox)")
_MOST_PARAMETERS = 9


class Macro(NamedTuple):
    body: str
    parameters: int = 0
    #: With a default, the first parameter is optional.
    default: str | None = None
    #: What must follow its name, as the slash of `\def\name/{...}`.
    delimiter: str = ""

    def written_out(self, cursor: Cursor) -> str:
        """The body, with the arguments that stand at the cursor put in."""
        if self.delimiter and cursor.text.startswith(self.delimiter, cursor.at):
            cursor.at += len(self.delimiter)
        arguments = []
        if self.default is not None:
            given = cursor.optional()
            arguments.append(self.default if given is None else given)
        while len(arguments) < self.parameters:
            arguments.append(cursor.argument())
        if _PROGRAMMING.search(self.body):
            is_stored = "def\\" in self.body
            return arguments[-1] if f"#{len(arguments)}" in self.body and arguments and not is_stored else ""
        if self.body.count("#") * max(map(len, arguments), default=0) > limits.EXPANDED:
            raise limits.PastLimit(limits.PAST_EXPANDED)

        def argument(match: re.Match[str]) -> str:
            if not match[1] or int(match[1]) > len(arguments):
                return "#" if match[0] == "##" else match[0]
            gap = " " if ends_in_command(self.body, match.start()) else ""
            return gap + arguments[int(match[1]) - 1]

        return _PARAMETER.sub(argument, self.body)


def command_definition(cursor: Cursor) -> Macro:
    """What follows the name in \\newcommand and \\newenvironment."""
    count = (cursor.optional() or "").strip()
    default = cursor.optional()
    return Macro(cursor.argument(), int(count) if count in tuple("123456789") else 0, default)


def tex_definition(cursor: Cursor) -> Macro:
    """What follows the name in \\def."""
    parameters = cursor.take(_PARAMETER_TEXT).strip()
    body = cursor.argument()
    if _PLAIN_PARAMETERS.fullmatch(parameters):
        return Macro(body, parameters.count("#"))
    return Macro("") if "#" in parameters else Macro(body, delimiter=parameters)


def document_command_definition(cursor: Cursor) -> Macro:
    """What follows the name in \\NewDocumentCommand."""
    signature = cursor.argument()
    optional = _DEFAULT.match(signature)
    count = _DEFAULT.sub("m", signature).count("m")
    return Macro(cursor.argument(), min(count, _MOST_PARAMETERS), (optional[1] or "") if optional else None)
