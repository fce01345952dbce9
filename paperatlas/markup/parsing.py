"""pylatexenc's parser, made quick on plain words and kept from losing its way after a missing brace."""

import re
from collections.abc import Mapping
from typing import Any

from pylatexenc import latexwalker, macrospec

from paperatlas.markup.pieces import Piece

#: One of pylatexenc's nodes, which have no type annotations.
Node = Any

MOST_NESTING = 50
_PLAIN = re.compile(r"(?:[^\\{}\[\]$%&~^_`'\s-]|[ \t]|\n(?!\n)|(['`-])(?!\1)|(?<=\{)\$(?=\}))++")
_BRACE = re.compile(r"\\.|[{}]")
_SPECIALS = ("&", "~", "^", "_", "``", "''", "--", "---")
_PARAGRAPH_BREAK = "\n\n"


class NestedTooDeep(ValueError):
    def __init__(self) -> None:
        super().__init__(f"groups are nested deeper than the limit of {MOST_NESTING} levels")


def grammar(commands: Mapping[str, str], environments: Mapping[str, str]) -> macrospec.LatexContextDb:
    """What the parser needs to know: the signatures of commands and of environments."""

    def arguments(signature: str) -> macrospec.MacroStandardArgsParser:
        # Where nothing else must follow, a bracket after a space is text, as in a row that starts with "[CLS]".
        return macrospec.MacroStandardArgsParser(signature, optional_arg_no_space=signature.endswith("["))

    known = macrospec.LatexContextDb()
    known.add_context_category(
        "paperatlas",
        macros=[macrospec.MacroSpec(name, arguments(signature)) for name, signature in commands.items()],
        environments=[macrospec.EnvironmentSpec(name, arguments(given)) for name, given in environments.items()],
        specials=[macrospec.SpecialsSpec(characters) for characters in _SPECIALS],
    )
    return known


def parse(source: str, known: macrospec.LatexContextDb) -> list[Node]:
    return list(_Walker(source, known).get_latex_nodes()[0])


def is_balanced(source: str) -> bool:
    return not unpaired_braces(source)


def unpaired_braces(source: str) -> list[tuple[int, int]]:
    opening, closing = [], []
    for brace in _BRACE.finditer(source):
        if brace[0] == "{":
            opening.append(brace.span())
        elif brace[0] == "}" and opening:
            opening.pop()
        elif brace[0] == "}":
            closing.append(brace.span())
    return closing + opening


def arguments_of(node: Node) -> list[Node]:
    """One node for each place in the signature, None where it is left out. Empty if the text ends too soon."""
    return list(node.nodeargd.argnlist) if node.nodeargd else []


def end_of(node: Node) -> int:
    return int(node.pos + node.len)


def piece_for(node: Node, text: str) -> Piece:
    return Piece(text, node.pos, end_of(node))


def is_group(node: Node) -> bool:
    return isinstance(node, latexwalker.LatexGroupNode)


def command_name(node: Node) -> str:
    return str(getattr(node, "macroname", ""))


def special(node: Node) -> str:
    return str(getattr(node, "specials_chars", ""))


class _Walker(latexwalker.LatexWalker):
    def __init__(self, source: str, known: macrospec.LatexContextDb) -> None:
        super().__init__(source, latex_context=known)
        #: What would close each open group, formula or environment, outermost first.
        self._closers: list[str] = []

    def get_latex_nodes(self, pos: int = 0, **options: Any) -> Any:
        if len(self._closers) > MOST_NESTING:
            raise NestedTooDeep
        brace = options.get("stop_upon_closing_brace")
        closer = brace[1] if brace else options.get("stop_upon_end_environment")
        self._closers.append(closer or ("$" if options.get("stop_upon_closing_mathmode") else ""))
        try:
            return super().get_latex_nodes(pos, **options)
        finally:
            self._closers.pop()

    def get_token(self, pos: int, include_brace_chars: Any = None, environments: bool = True, **options: Any) -> Any:
        # pylatexenc reads a character at a time. It turns `environments` off where it needs just one.
        if environments and (plain := _PLAIN.match(self.s, pos)) and not plain[0].isspace():
            return latexwalker.LatexToken("char", plain[0], pos, len(plain[0]), pre_space="")
        options["parsing_state"] = options.get("parsing_state") or self.default_parsing_state
        token = super().get_token(pos, include_brace_chars, environments, **options)
        if environments and self._ends_something_outside(token):
            raise latexwalker.LatexWalkerEndOfStream
        return token

    def get_latex_expression(self, pos: int, *args: Any, **options: Any) -> Any:
        """A command that lacks its argument must not take the end of its formula or cell instead."""
        if self.s.startswith(("$", "&", "\\\\", "\\)"), pos):
            raise latexwalker.LatexWalkerEndOfStream
        return super().get_latex_expression(pos, *args, **options)

    def _ends_something_outside(self, token: Any) -> bool:
        """Whether the innermost group was left open. It then ends here, rather than take the rest of the text."""
        innermost = self._closers[-1]
        if token.tok == "end_environment":
            return bool(token.arg != innermost and token.arg in self._closers)
        if innermost not in ("$", "]"):
            return False
        if token.tok == "brace_close":
            return token.arg == "}" and "}" in self._closers
        return bool(token.tok == "char" and token.arg == _PARAGRAPH_BREAK)
