"""TeX's conditionals: \\iffalse, the switches of \\newif, and simple comparisons."""

import operator
import re
from collections.abc import Mapping

from paperatlas.readers.latex.macros import Macro
from paperatlas.readers.latex.scanning import Cursor

_PRIMITIVES = ("iffalse", "iftrue", "if", "ifx", "ifnum", "ifdim", "ifdefined", "ifmmode", "ifcase", "ifodd")
_MARK = re.compile(r"\\newif\s*\\[A-Za-z@]+|\\([A-Za-z@]+)(?=\s*(\{)?)|\\.")
_COMPARISON = re.compile(r"\s*(\\[A-Za-z]+|-?[\d.]+[a-z]{0,2})\s*([<=>])\s*(\\[A-Za-z]+|-?[\d.]+[a-z]{0,2}) ?")
_OPERATORS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}


class Conditions:
    def __init__(self, macros: Mapping[str, Macro]) -> None:
        self._macros = macros
        #: By their names, such as "ifdraft".
        self.switches = {"iftrue": True, "iffalse": False}

    def opens(self, name: str, before_group: bool) -> bool:
        """Whether this command waits for a \\fi. Those of packages, such as \\ifthenelse, take groups instead."""
        if name in self.switches or name in _PRIMITIVES:
            return True
        return name.startswith("if") and name != "iff" and not before_group and name not in self._macros

    def chosen_branch(self, name: str, cursor: Cursor) -> str:
        """Move the cursor past the \\fi. Where the condition cannot be told, the first branch is taken."""
        holds = self._holds(name, cursor)
        start, depth = cursor.at, 0
        otherwise = None
        for mark in _MARK.finditer(cursor.text, start):
            if mark[1] == "fi" and depth == 0:
                cursor.at = mark.end()
                if holds:
                    return cursor.text[start : (otherwise or mark).start()]
                return cursor.text[otherwise.end() : mark.start()] if otherwise else ""
            if mark[1] == "fi":
                depth -= 1
            elif mark[1] == "else" and depth == 0:
                otherwise = mark
            elif mark[1] and self.opens(mark[1], bool(mark[2])):
                depth += 1
        cursor.at = len(cursor.text)
        return cursor.text[start:] if holds else ""

    def _holds(self, name: str, cursor: Cursor) -> bool:
        if name == "ifdefined":
            return cursor.argument()[1:] in self._macros
        if name == "if" and cursor.text[cursor.at : cursor.at + 2].strip().startswith("0"):
            return False  # "\if 0" is a common way to comment out
        if name in ("if", "ifx"):
            return self._meaning(cursor.argument()) == self._meaning(cursor.argument())
        if name in ("ifnum", "ifdim") and (compared := _COMPARISON.fullmatch(cursor.take(_COMPARISON))):
            left, right = self._meaning(compared[1]), self._meaning(compared[3])
            return not (left.isdecimal() and right.isdecimal()) or _OPERATORS[compared[2]](float(left), float(right))
        return self.switches.get(name, True)

    def _meaning(self, token: str) -> str:
        """All undefined commands mean the same."""
        return self._macros.get(token[1:], Macro("")).body if token.startswith("\\") else token
