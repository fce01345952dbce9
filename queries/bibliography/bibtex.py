"""BibTeX, which BibLaTeX and Zotero read too."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from pylatexenc.latexencode import UnicodeToLatexEncoder

from paperatlas.queries.bibliography.entries import Entry, Kind, name_parts

#: Each kind's type of entry, and the field for its venue.
_TYPES = {
    Kind.JOURNAL: ("article", "journal"),
    Kind.CONFERENCE: ("inproceedings", "booktitle"),
    Kind.PREPRINT: ("misc", "howpublished"),
}
#: BibTeX counts a brace even after a backslash, so braces go by their names.
_SPECIAL = str.maketrans(
    {char: "\\" + char for char in "#$%&_"}
    | {char: f"{{${char}$}}" for char in "<>|"}
    | {
        char: f"{{\\text{name}}}"
        for char, name in {
            "\\": "backslash",
            "{": "braceleft",
            "}": "braceright",
            "~": "asciitilde",
            "^": "asciicircum",
        }.items()
    }
)
_BEYOND_ASCII = UnicodeToLatexEncoder(
    non_ascii_only=True, replacement_latex_protection="braces-all", unknown_char_warning=False
)
#: Zotero reads a symbol only between dollar signs.
_SYMBOL = re.compile(r"\\ensuremath\{((?:[^{}]|\{[^{}]*\})*)\}")
#: A word whose capitals a style must not lower: LoRA, 3D.
_CAPITALS = re.compile(r"(\b\w+[A-Z]\w*|\b[B-Z]\b)")
_UNSAFE_IN_LINK = re.compile(r"[{}\\ ]")


def bibtex(entries: Sequence[Entry]) -> str:
    return "\n".join(map(_entry, entries))


def _entry(entry: Entry) -> str:
    kind, venue_field = _TYPES[entry.kind]
    fields = {
        "title": _title(entry.title),
        "author": " and ".join(map(_name, entry.authors)),
        venue_field: latex_text(entry.venue),
        "year": entry.year,
        "doi": _link(entry.doi),
        "eprint": entry.arxiv,
        "archiveprefix": "arXiv" if entry.arxiv else "",
        "url": _link(entry.url),
        "keywords": latex_text(entry.row.get("family") or ""),
        "abstract": entry.abstract.translate(_SPECIAL),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{kind}{{{entry.key},\n{lines}}}\n"


def latex_text(text: str) -> str:
    return _SYMBOL.sub(r"$\1$", _BEYOND_ASCII.unicode_to_latex(text.translate(_SPECIAL)))


def _title(title: str) -> str:
    parts = map(latex_text, _CAPITALS.split(title))
    return "".join(f"{{{part}}}" if number % 2 else part for number, part in enumerate(parts))


def _name(name: str) -> str:
    family, given, suffix = map(latex_text, name_parts(name))
    return ", ".join(filter(None, (family, suffix, given))) if given else f"{{{family}}}"


def _link(address: str) -> str:
    """Styles print these fields verbatim, so nothing in them is escaped for LaTeX."""
    return _UNSAFE_IN_LINK.sub(lambda match: quote(match[0]), address)
