"""What LaTeX's commands take and what they print.

A signature lists arguments as pylatexenc does: `*` is an optional star, `[` an optional argument, `{` a needed one.
"""

import re
from functools import cache


def words(text: str) -> list[str]:
    return text.split()


def by_name(names_by_value: dict[str, str]) -> dict[str, str]:
    return {name: value for value, names in names_by_value.items() for name in names.split()}


#: These print their last argument.
WRAPPERS = by_name(
    {
        "{": """text textbf textit texttt textsc textsf textrm textup textsl textmd textnormal emph underline uline ul
            uuline dashuline uwave hl mbox hbox vbox fbox boxed centerline ensuremath mathrm mathbf mathit mathsf mathtt
            mathcal mathscr mathfrak mathbb mathbbm mathds mathnormal mathop mathord mathbin mathrel bm pmb boldsymbol
            underbrace overbrace substack rlap llap clap mathclap uppercase lowercase MakeUppercase
            MakeLowercase lefteqn overrightarrow IEEEauthorblockN fnm sur""",
        "*{": "operatorname",
        "[{": "smash shortstack makecell thead Centerstack num tablenum hyperref",
        "{{": "href hyperlink hypertarget foreignlanguage adjustbox",
        "[{{": "Block textcolor colorbox rotatebox",
        "{[{": "scalebox multirowcell",
        "[[{": "makebox framebox",
        "{[[{": "raisebox",
        "*{{{": "resizebox",
        "{{{": "fcolorbox multicolumn ifthenelse",
        "[[[{{": "parbox",
        "[{[{[{": "multirow",
    }
)

#: These print nothing.
SILENT = by_name(
    {
        "": """bf bfseries boldmath npboldmath it itshape em sc scshape tt ttfamily rm rmfamily sf sffamily sl slshape
            upshape cal mdseries normalfont unboldmath tiny scriptsize footnotesize small normalsize large Large LARGE
            huge Huge selectfont centering raggedright raggedleft arraybackslash noindent indent relax protect xspace
            unskip ignorespaces leavevmode left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl
            Biggr displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag allowbreak nobreak
            nobreakdash strut null sloppy begingroup endgroup bgroup egroup global long makeatletter makeatother
            maketitle newpage clearpage cleardoublepage smallskip medskip bigskip vfill onecolumn twocolumn
            tableofcontents listoffigures listoftables FloatBarrier balance qed qedhere hrule vrule vline hrulefill
            phantomsection allowdisplaybreaks frenchspacing IEEEpeerreviewmaketitle ContinuedFloat - / !""",
        "[": "footnotemark pagebreak nopagebreak printbibliography",
        "{": """label index phantom hphantom vphantom thanks Thanks tag nocite bibliography bibliographystyle pagestyle
            thispagestyle pagenumbering linespread fontfamily fontseries fontshape urlstyle noalign sout hypersetup
            stepcounter refstepcounter graphicspath lstset tcbset sisetup setstretch Description inst orcid orcidID
            orcidlink IEEEauthorrefmark IEEEmembership IEEEauthorblockA keywords icmlkeywords printAffiliationsAndNotice
            icmltitlerunning titlerunning authorrunning institute date pgfplotsset tikzset footref""",
        "*{": "vspace",
        "[{": """color arrayrulecolor captionsetup todo marginpar usepackage setlist affiliation
            affil address email ccsdesc lstinputlisting""",
        "[{[[": "cellcolor rowcolor columncolor SetCell SetRow",
        "*[{": "includegraphics",
        "{{": """setlength addtolength setcounter addtocounter fontsize icmlaffiliation icmlcorrespondingauthor
            icmlsetsymbol markboth colorlet addtocontents numberwithin counterwithin""",
        "[{{": "rule",
        "{{{": "definecolor addcontentsline crefname Crefname",
        "[{{{": "rowcolors",
    }
)

CITATIONS = dict.fromkeys(
    words("""cite citep citet Citep Citet citealp citealt citeauthor Citeauthor citeyear citeyearpar citenum newcite
    shortcite citeA citeN citeNP parencite Parencite textcite Textcite autocite Autocite footcite supercite"""),
    "*[[{",
)
FOOTNOTES = {"footnote": "[{", "footnotetext": "[{", "tablefootnote": "[{"}
CROSS_REFERENCES = dict.fromkeys(words("ref eqref autoref Autoref cref Cref vref subref pageref nameref"), "*{")
FRACTIONS = dict.fromkeys(words("frac dfrac tfrac cfrac nicefrac sfrac"), "{{")
SCRIPTS = {"textsuperscript": "^", "tnote": "^", "textsubscript": "_"}
#: These print their arguments, as a format string lays them out.
TEMPLATES = {
    "binom": ("{{", "C({0}, {1})"),
    "enquote": ("{", '"{0}"'),
    "texorpdfstring": ("{{", "{0}"),
    "IEEEPARstart": ("{{", "{0}{1}"),
    "SI": ("[{{", "{1} {2}"),
    "diagbox": ("[{{", "{1} / {2}"),
    "backslashbox": ("{{", "{0} / {1}"),
    "overset": ("{{", "{1}^({0})"),
    "stackrel": ("{{", "{1}^({0})"),
    "underset": ("{{", "{1}_({0})"),
    "xrightarrow": ("[{", "→^({1})"),
    "pmod": ("{", "(mod {0})"),
}
#: These print a space.
SPACES = by_name(
    {
        "": "quad qquad enspace enskip thinspace space hfill hfil hss newline par newblock break and And AND , ; :",
        "[": "item linebreak",
        "*[": "\\ tabularnewline",
        "*{": "hspace",
    }
) | dict.fromkeys(" \n\t\r", "")
BOLD = frozenset(words("textbf mathbf bm pmb boldsymbol"))
BOLD_SWITCHES = frozenset(words("bf bfseries boldmath npboldmath"))
#: After these a space only ends the command's name, as in "Gau\ss ian".
LETTERS = frozenset(words("ss o O l L i j aa AA ae AE oe OE"))
#: The signs of the pifont package that mark cells, by their numbers.
DINGBATS = by_name({"✓": "51 52", "✗": "53 54 55 56", "★": "72"})

_OPERATORS = "arg deg det dim gcd ker hom lg sec csc cot Pr mod argmax argmin LaTeX TeX BibTeX"
# What pylatexenc lacks, or prints with a rarer character than people type.
_SYMBOLS = {name: name for name in _OPERATORS.split()} | by_name(
    {
        "ε": "epsilon",
        "φ": "phi",
        "~": "sim thicksim texttildelow",
        "*": "ast star textasteriskcentered",
        "<": "textless lt",
        ">": "textgreater gt",
        "^": "textasciicircum",
        "|": "textbar",
        "‖": "|",
        "_": "textunderscore",
        "†": "textdagger",
        "‡": "ddag ddagger textdaggerdbl",
        "§": "S",
        "¶": "P",
        "°": "degree",
        "≠": "ne",
        "¬": "neg",
        "∧": "land",
        "∨": "lor",
        "←": "gets",
        "⇒": "implies",
        "⇔": "iff",
        ":=": "coloneqq",
        ":": "colon",
        "…": "cdots hdots dotsc dotsb",
        "✓": "checkmark Checkmark CheckmarkBold cmark",
        "✗": "XSolidBrush xmark",
        " mod ": "bmod",
        "%": "percent",
        "/": "slash",
        "⟦": "llbracket",
        "⟧": "rrbracket",
        "∖": "backslash",
        "⊤": "intercal",
        "△": "triangle",
        "≜": "triangleq",
        "≈": "textapprox",
        ".": "onedot",
        "e.g.": "eg",
        "i.e.": "ie",
        "et al.": "etal",
        "etc.": "etc",
        "vs.": "vs",
    }
)
_WIDE_ACCENTS = {"widetilde": "tilde", "Tilde": "tilde", "widehat": "hat", "Hat": "hat", "overline": "bar"}
#: A length or a number that only sets the layout.
LENGTH = re.compile(r"[-+]?(?:[\d.]+ ?(?:pt|em|ex|mm|cm|in|bp|mu|px)\b|[\d.]* ?\\[a-z]*(?:width|height|skip)\b)")


@cache
def symbols() -> dict[str, str]:
    from pylatexenc.latex2text import get_default_latex_context_db

    printed = {spec.macroname: spec.simplify_repl for spec in get_default_latex_context_db().iter_macro_specs()}
    known = {name: text for name, text in printed.items() if isinstance(text, str) and text and "%" not in text}
    return known | _SYMBOLS | {sign: sign for sign in "%&#$_{}*<>@+"}


@cache
def accents() -> dict[str, str]:
    """The combining character of each accent."""
    from pylatexenc.latex2text._defaultspecs import unicode_accents_list

    marks = dict(unicode_accents_list) | {"bar": "\u0304"}
    return marks | {wide: marks[narrow] for wide, narrow in _WIDE_ACCENTS.items()}


@cache
def signatures() -> dict[str, str]:
    """Every command that takes arguments or prints no symbol."""
    return (
        dict.fromkeys([*accents(), *SCRIPTS, "url", "nolinkurl", "path", "ding", "unicode"], "{")
        | {name: signature for name, (signature, _) in TEMPLATES.items()}
        | {"sqrt": "[{"}
        | WRAPPERS
        | SILENT
        | CITATIONS
        | FOOTNOTES
        | CROSS_REFERENCES
        | FRACTIONS
        | SPACES
    )
