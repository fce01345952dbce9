"""The commands and environments that give a document its structure. `paperatlas.markup` knows those of running text."""

from functools import cache
from typing import Any

from paperatlas.markup import commands
from paperatlas.markup.commands import by_name
from paperatlas.markup.parsing import grammar

SECTIONS = ("chapter", "section", "subsection", "subsubsection")
RUN_IN_HEADINGS = ("paragraph", "subparagraph")
FRONT_MATTER = by_name(
    {
        "[{": "title author icmltitle subtitle contribution",
        "{": "abstract acmYear copyrightyear acmDOI",
        "{{": "icmlauthor",
        "{{{": "addauthor",
        "[{{": "metadata",
    }
)
RULES = by_name(
    {
        "": "hline",
        "[": "toprule midrule bottomrule hdashline",
        "{": "cline cdashline hhline Xhline",
        "{{": "Xcline",
        "[{": "cmidrule",
        "{{{": "specialrule",
    }
)
LONGTABLE_PARTS = ("endfirsthead", "endhead", "endfoot", "endlastfoot")
SUBFLOAT_COMMANDS = ("subfloat", "subfigure", "subtable")
COMMANDS = (
    dict.fromkeys([*SECTIONS, *RUN_IN_HEADINGS, "caption", "subcaption"], "*[{")
    | dict.fromkeys(SUBFLOAT_COMMANDS, "[[{")
    | dict.fromkeys([*LONGTABLE_PARTS, "appendix", "appendices", "beginappendix", "morecmidrules"], "")
    | {"captionof": "*{[{", "subcaptionbox": "{[[{", "numberformat": "{{", "newtheorem": "*{[{[", "addlinespace": "["}
    | {"newcolumntype": "{[{", "tikz": "[{", "documentclass": "[{"}
    | FRONT_MATTER
    | RULES
)

GRIDS = by_name(
    {
        "[{": "tabular longtable longtable* supertabular xtabular tblr longtblr",
        "{[{": "tabular* tabularx tabulary xltabular",
        "[{[": "NiceTabular",
        "{{[": "NiceTabular* NiceTabularX",
        "{": "tabu",
    }
)
#: The counter of each float.
FLOATS = by_name(
    {
        "table": "table table* wraptable sidewaystable sidewaystable* SCtable margintable",
        "figure": "figure figure* wrapfigure sidewaysfigure sidewaysfigure* SCfigure marginfigure teaserfigure",
        "algorithm": "algorithm algorithm* algorithm2e",
    }
)
SUBFLOATS = ("subtable", "subfigure")
EQUATIONS = ("equation", "align", "gather", "multline", "eqnarray", "flalign", "alignat", "displaymath")
#: Lists and the like, whose items stand in paragraphs of their own.
BLOCKS = ("itemize", "enumerate", "description", "quote", "center", "proof", "minipage", "tcolorbox", "tablenotes")
#: Not running text.
UNREAD = ("tikzpicture", "picture", "forest", "algorithmic", "thebibliography", "icmlauthorlist", "IEEEkeywords")
ENVIRONMENTS = (
    dict.fromkeys([*FLOATS, *BLOCKS, *UNREAD, "abstract", "keywords", "keyword", "appendices", "document"], "[")
    | dict.fromkeys(EQUATIONS, "")
    | dict.fromkeys([*SUBFLOATS, "minipage"], "[[[{")
    | {"wraptable": "[{[{", "wrapfigure": "[{[{", "restatable": "[{{", "adjustwidth": "{{", "list": "{{"}
    | dict.fromkeys(["adjustbox", "multicols", "spacing", "varwidth"], "{")
    | {"CJK": "{{", "CJK*": "{{"}
    | GRIDS
)

# Style files define these anew, to change how they look.
_RESERVED = frozenset(
    [*COMMANDS, *commands.CITATIONS, *commands.CROSS_REFERENCES, *commands.FOOTNOTES, *commands.SPACES]
).union(
    commands.words(
        """begin end input include label maketitle thanks url href doi bibitem bibliography date email affiliation
        multicolumn multirow makecell textbf emph normalsize small footnotesize scriptsize tiny large Large
        IEEEauthorblockN IEEEauthorblockA printAffiliationsAndNotice icmlaffiliation icmlcorrespondingauthor
        icmlkeywords icmlsetsymbol icmltitlerunning keywords twocolumn bibinfo bibfield""",
    )
)


def is_reserved(name: str) -> bool:
    """Whether a command keeps its usual meaning, whatever the document defines."""
    return name in _RESERVED


@cache
def document_grammar() -> Any:
    from pylatexenc.macrospec import EnvironmentSpec, MacroStandardArgsParser

    known = grammar(commands.signatures() | COMMANDS, ENVIRONMENTS)
    known.set_unknown_environment_spec(EnvironmentSpec("", MacroStandardArgsParser("[", optional_arg_no_space=True)))
    return known
