"""A document's files and macros are written out into one text."""

import posixpath
import re

from paperatlas.readers.latex import limits, macros
from paperatlas.readers.latex.conditions import Conditions
from paperatlas.readers.latex.files import ReadFile, leads_outside
from paperatlas.readers.latex.macros import Macro
from paperatlas.readers.latex.scanning import Cursor, ends_in_command, environment, without_comments
from paperatlas.readers.latex.vocabulary import ENVIRONMENTS, is_reserved

_COMMAND = re.compile(r"\\([A-Za-z]+(?:@[A-Za-z@]+)?|@[A-Za-z@]{2,}|.)", re.DOTALL)
_BARE_FILE_NAME = re.compile(r"[ \t]+[\w./-]+")
_EQUALS = re.compile(r"\s*=?")
_BEFORE_GROUP = re.compile(r"\s*\{")
_SWITCHING = re.compile(r"(\w+)(true|false)")
_INPUTS = ("input", "include", "subfile", "subfileinclude", "expandableinput")
_IMPORTS = ("import", "subimport", "inputfrom", "subinputfrom", "includefrom", "subincludefrom")
_PICTURE_SUFFIXES = (".pgf", ".tikz", ".pdf_tex", ".pdf_t", ".eps_tex")
_NUMBER_FORMATS = ("thesection", "thesubsection", "thetable", "thefigure", "theequation")
_FILES_OF_TEX = ("glyphtounicode", "epsf", "psfig")


class Expander:
    """After `PastLimit`, `text` holds what was written out until then."""

    def __init__(self, read: ReadFile) -> None:
        self._read = read
        self._macros: dict[str, Macro] = {}
        self._conditions = Conditions(self._macros)
        self._output: list[str] = []
        self._folders = [""]
        self._packages: set[str] = set()
        self._expansions = self._size = 0
        self.warnings: list[str] = []

    @property
    def text(self) -> str:
        return "".join(self._output)

    def add(self, text: str) -> None:
        self._expand(without_comments(text), 0, "the document")

    def _expand(self, text: str, depth: int, origin: str) -> None:
        self._expansions += 1
        self._size += len(text)
        if depth > limits.DEPTH:
            raise limits.PastLimit(f"{origin} is nested deeper than the limit of {limits.DEPTH} macros and files")
        if self._expansions > limits.EXPANSIONS:
            raise limits.PastLimit(f"macros are used more often than the limit of {limits.EXPANSIONS:,} times")
        if self._size > limits.EXPANDED:
            raise limits.PastLimit(limits.PAST_EXPANDED)
        cursor = Cursor(text)
        while command := _COMMAND.search(text, cursor.at):
            self._write(text[cursor.at : command.start()])
            cursor.at = command.end()
            if command[1] == "endinput":
                return
            if not self._obeyed(command[1], cursor, depth + 1):
                self._write(command[0])
        self._write(text[cursor.at :])

    def _write(self, text: str) -> None:
        if text[:1].isalpha() and self._output and ends_in_command(self._output[-1], len(self._output[-1])):
            self._output.append(" ")
        if text:
            self._output.append(text)

    def _obeyed(self, name: str, cursor: Cursor, depth: int) -> bool:
        """Carry out a command, if it is one that acts before the parser."""
        if name in self._macros:
            self._expand(self._macros[name].written_out(cursor), depth, f"\\{name}")
        elif name in ("begin", "end"):
            return self._environment(name, cursor, depth)
        elif name in _INPUTS:
            self._input("", cursor.take(_BARE_FILE_NAME) or cursor.argument(), depth)
        elif name in _IMPORTS:
            self._input(cursor.argument(), cursor.argument(), depth)
        elif name in ("usepackage", "RequirePackage"):
            self._use_packages(Cursor(cursor.text, cursor.at), depth)
            return False
        elif self._conditions.opens(name, bool(_BEFORE_GROUP.match(cursor.text, cursor.at))):
            self._expand(self._conditions.chosen_branch(name, cursor), depth, f"\\{name}")
        elif (switching := _SWITCHING.fullmatch(name)) and f"if{switching[1]}" in self._conditions.switches:
            self._conditions.switches[f"if{switching[1]}"] = switching[2] == "true"
        else:
            return name in ("else", "fi") or self._defined(name, cursor)
        return True

    def _defined(self, definer: str, cursor: Cursor) -> bool:
        if definer in (*macros.COMMAND_DEFINERS, "DeclareMathOperator", "newenvironment", "renewenvironment"):
            cursor.take(macros.STAR)
            name = cursor.argument().strip()
            macro = macros.command_definition(cursor)
            if definer.endswith("environment"):
                ending = Macro(cursor.argument())
                if name not in ENVIRONMENTS:
                    self._macros |= {f"begin {name}": macro, f"end {name}": ending}
            elif definer != "providecommand" or name[1:] not in self._macros:
                self._define(name, macro)
        elif definer in macros.DEFINERS:
            self._define(cursor.argument(), macros.tex_definition(cursor))
        elif definer in macros.DOCUMENT_COMMAND_DEFINERS:
            self._define(cursor.argument().strip(), macros.document_command_definition(cursor))
        elif definer == "let":
            name = cursor.argument()
            cursor.take(_EQUALS)
            self._define(name, Macro(cursor.argument()))
        elif definer == "newif":
            self._conditions.switches[cursor.argument()[1:]] = False
        else:
            return False
        return True

    def _define(self, command: str, macro: Macro) -> None:
        name = command[1:]
        if name in _NUMBER_FORMATS:
            self._write(f"\\numberformat{{{name.removeprefix('the')}}}{{{macro.body}}}")
        elif name == "@captype":
            self._write(f"\\captionsetup{{type={macro.body}}}")
        elif command.startswith("\\") and not is_reserved(name):
            if not macro.parameters and macro.body.startswith("\\"):
                macro = self._macros.get(macro.body[1:], macro)  # another name for a macro takes its arguments
            # One that calls itself, or an older name for itself, only restyles what a package defined.
            called = [self._macros.get(use[1], Macro(use[0])).body for use in _COMMAND.finditer(macro.body)]
            if command not in called:
                self._macros[name] = macro

    def _environment(self, side: str, cursor: Cursor, depth: int) -> bool:
        ahead = Cursor(cursor.text, cursor.at)
        key = f"{side} {ahead.argument()}"
        if key not in self._macros:
            return False
        cursor.at = ahead.at
        if side == "begin":
            self._write("{")
        self._expand(self._macros[key].written_out(cursor), depth, f"\\{key}")
        if side == "end":
            self._write("}")
        return True

    def _input(self, folder: str, name: str, depth: int) -> None:
        folder = posixpath.join(self._folders[-1], self._plain(folder)) if folder else self._folders[-1]
        name = self._plain(name)
        if name.endswith(_PICTURE_SUFFIXES) or name in _FILES_OF_TEX:
            return
        paths = [posixpath.join(base, name + suffix) for base in (folder, "") for suffix in (".tex", "")]
        text = next((text for path in paths if (text := self._read(path)) is not None), None)
        if text is None:
            cause = "lies outside the source's folder" if leads_outside(paths[0]) else "is not in the source"
            self.warnings.append(f"the file {posixpath.join(folder, name)[:200]} {cause}, so its text is left out")
            return
        code = without_comments(text)
        self._size += len(text) - len(code)
        if (part := environment("document", code)) and "\\begin{document}" in self.text:
            code = part["content"]  # a subfile has a preamble of its own
        self._folders.append(folder)
        self._expand(code, depth, f"the file {name}")
        self._folders.pop()

    def _plain(self, name: str) -> str:
        """A file's name, which may be put together from macros."""
        name = _COMMAND.sub(lambda command: self._macros.get(command[1], Macro(command[1])).body, name)
        return re.sub(r'[{}"]', "", name).strip()

    def _use_packages(self, cursor: Cursor, depth: int) -> None:
        """Of a style file in the source only the macros are kept."""
        cursor.optional()
        for name in map(str.strip, cursor.argument().split(",")):
            if name not in self._packages and (text := self._read(f"{name}.sty")):
                self._packages.add(name)
                written, warned = len(self._output), len(self.warnings)
                self._expand(without_comments(text), depth, f"the file {name}.sty")
                del self._output[written:], self.warnings[warned:]
