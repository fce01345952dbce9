"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any

from paperatlas.readers import limits
from paperatlas.readers.exports.columns import pick_keys
from paperatlas.readers.papers import Record
from paperatlas.readers.source import Source
from paperatlas.readers.wrapping import unwrap
from paperatlas.records import Problem

_ENTRY = re.compile(r"^[ \t]*+@[A-Za-z]++[ \t]*+[{(]", re.M)
_COMMENT_LINE = re.compile(r"^[ \t]*+%+[ \t]*+(?:@|[\w-]++[ \t]*+=|\}[ \t]*+$).*", re.M)
_STRAY_FIELD = re.compile(r'\b(?:title|abstract) {0,20}= {0,20}[{"]', re.I)
_MARK = re.compile(r'\\.|[{}"#]', re.S)
_NAME_MARK = re.compile(r"\\.|[{},]|(?<=\s)and(?=\s)", re.I)
_LATEX = re.compile(
    r"""(?P<math>\$[^$]{1,200}\$)
    |(?P<symbol>\\(?:[`'^"~=.]|[uvHtcdbkr](?![a-zA-Z]))\ ?(?:\{\\?[a-zA-Z]{1,2}\}|\\[ij]\b\ ?|[a-zA-Z])
        |\\[a-zA-Z]++(?!\{[^}])\ ?|\\[^a-zA-Z]|---?|~|``|'')
    |\\[a-zA-Z]++|[{}]""",
    re.X,
)
_FONTS = ("em", "it", "bf", "sc", "tt", "rm", "sf", "sl", "relax", "itshape", "bfseries", "scshape", "protect")
_INHERITED = ("booktitle", "year", "date")

# Without a handler of its own, the parser would print what we report as a Problem.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())


def recognises(source: Source) -> bool:
    lines = [line for line in source.head.split("\n") if line.strip() and not line.lstrip().startswith("%")]
    return any(_ENTRY.match(line) for line in lines[:3]) and not any(line.startswith("```") for line in lines[:3])


def read(source: Source) -> Iterator[Record | Problem]:
    entries = list(_entries(source))
    by_key = {entry[2]["id"].lower(): entry[2] for entry in entries if not isinstance(entry, Problem)}
    for entry in entries:
        if isinstance(entry, Problem):
            yield entry
            continue
        place, kind, fields = entry
        if kind == "proceedings" and "abstract" not in fields:
            yield source.warning(place, "a volume of proceedings is not a paper and was passed over")
            continue
        parent = by_key.get(fields.get("crossref", "").lower(), {}) if "crossref" in fields else {}
        fields = {name: parent[name] for name in _INHERITED if name in parent} | fields
        fields.pop("key", None)  # BibTeX sorts by it; it is not the citation key
        if "title" in parent:
            fields.setdefault("booktitle", parent["title"])
        yield Record(place, _cleaned(pick_keys(fields, source.options.columns)))


def _entries(source: Source) -> Iterator[tuple[str, str, dict[str, str]] | Problem]:
    """Each entry's place, type and fields, with the abbreviations of @string written out."""
    from bibtexparser import model

    strings: dict[str, str] = {}
    written = 0
    for place, block in _blocks(source):
        while isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:  # a key that came twice
            block = block.ignore_error_block
        try:
            if block is None:
                raise ValueError(limits.PAST_ROW)
            if isinstance(block, model.ParsingFailedBlock):
                raise ValueError(f"not valid BibTeX: {str(getattr(block.error, 'abort_reason', '')).strip()[:150]}")
            if isinstance(block, model.ImplicitComment) and _STRAY_FIELD.search(block.comment):
                raise ValueError("not valid BibTeX: fields stand outside an entry; an @ or a brace is missing")
            if isinstance(block, model.String):
                strings[block.key.lower()] = _value(block.value, strings)
                written += len(strings[block.key.lower()])
            elif isinstance(block, model.Entry):
                # A comment line between fields ends up before the next field's name.
                fields = {f.key.rpartition("\n")[2].strip().lower(): _value(f.value, strings) for f in block.fields}
                written += sum(map(len, fields.values()))
                yield place, block.entry_type.lower(), fields | {"id": block.key}
        except ValueError as error:
            yield source.skip(place, str(error))
        if written > limits.DOCUMENT:
            raise source.error(f"its @string texts come to more than the limit of {limits.DOCUMENT // limits.MIB} MiB")


def _blocks(source: Source) -> Iterator[tuple[str, Any]]:
    """Each of the parser's blocks with its place, parsed an entry at a time. None stands for one that is too long."""
    from bibtexparser import parse_string

    text = source.text()
    source.count(text, "@", limits.ENTRIES, "entries")
    source.count(text, "={", limits.VALUES, "fields and braces")
    line = 1
    for start, end in pairwise([0, *(entry.start() for entry in _ENTRY.finditer(text)), len(text)]):
        if end - start > limits.ROW:
            yield f"line {line}", None
        else:
            for block in parse_string(_COMMENT_LINE.sub("", text[start:end]), parse_stack=[]).blocks:
                yield f"line {line + (block.start_line or 0)}", block
        line += text.count("\n", start, end)


def _value(raw: str, strings: Mapping[str, str]) -> str:
    """A field's text: its pieces between the # signs, out of their braces or quotes."""
    cuts, depth, quoted = [-1], 0, False
    for mark in _MARK.finditer(raw):
        depth += (mark[0] == "{") - (mark[0] == "}")
        quoted ^= mark[0] == '"' and not depth
        if depth > limits.NESTING:
            raise ValueError(f"is nested deeper than the limit of {limits.NESTING} levels")
        if mark[0] == "#" and not depth and not quoted:
            cuts.append(mark.start())
    pieces = [raw[start + 1 : end].strip() for start, end in zip(cuts, [*cuts[1:], len(raw)], strict=True)]
    if any(piece.startswith(("{", '"')) and _runs_on(piece) for piece in pieces):
        raise ValueError("not valid BibTeX: a comma is missing between two fields")
    texts = [piece[1:-1] if piece.startswith(("{", '"')) else strings.get(piece.lower(), piece) for piece in pieces]
    if sum(map(len, texts)) > limits.ROW:
        raise ValueError(limits.PAST_ROW)
    return "".join(texts)


def _runs_on(piece: str) -> bool:
    """Whether more follows the brace that closes this value."""
    steps = ((mark[0] == "{") - (mark[0] == "}") for mark in _MARK.finditer(piece[:-1]))
    return piece[0] == "{" and 0 in accumulate(steps)


def _cleaned(values: dict[str, object]) -> dict[str, object]:
    for field, value in values.items():
        if not isinstance(value, str) or field == "id":
            continue
        text = unwrap(value.split("\n"))
        if field == "authors":
            values[field] = [name for name in _names(text) if name != "others"]
        elif field in ("url", "doi"):
            values[field] = re.sub(r"\\url|[\\{}]", "", text)
        else:
            values[field] = text if field == "abstract" else _plain(text)
    return values


def _names(text: str) -> Iterator[str]:
    """Each name, given name first. Braces protect an "and" or a comma."""
    parts, depth, start = [], 0, 0
    text += " and "
    for mark in _NAME_MARK.finditer(text):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if depth <= 0 and mark[0].lower() in (",", "and"):
            parts.append(text[start : mark.start()])
            start = mark.end()
            if mark[0] != ",":
                yield _plain(" ".join([parts[-1], *parts[:-1]]))
                parts = []


def _plain(text: str) -> str:
    """Text without its braces, with accents and symbols as Unicode. Mathematics stays as it is."""
    return " ".join(_LATEX.sub(lambda m: m["math"] or (_symbol(m[0]) if m["symbol"] else ""), text).split())


@lru_cache(maxsize=1024)
def _symbol(latex: str) -> str:
    from pylatexenc.latex2text import LatexNodes2Text

    try:
        text = LatexNodes2Text().latex_to_text(latex)
    except Exception:  # pylatexenc fails in many ways on a command that lacks its arguments
        return latex
    name = latex.strip("\\ ")
    # A command that the author defined, such as \ours, is best shown by its name.
    return text or (latex[1:] if name.isalpha() and name not in _FONTS else "")
