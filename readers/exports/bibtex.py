"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator, Mapping
from itertools import accumulate, pairwise
from typing import Any
from urllib.parse import quote, unquote

from paperatlas.readers import limits
from paperatlas.readers.exports.columns import pick_keys
from paperatlas.readers.exports.tagged import opens_a_record
from paperatlas.readers.metadata import split_names
from paperatlas.readers.papers import RawPaper
from paperatlas.readers.source import Source
from paperatlas.readers.wrapping import unwrap
from paperatlas.records import Problem

_ENTRY = re.compile(r"^[ \t]*+@[A-Za-z]++[ \t]*+[{(]", re.M)
_COMMENT_LINE = re.compile(r"^[ \t]*+%+[ \t]*+(?:@|[\w-]++[ \t]*+=|\}[ \t]*+$).*", re.M)
_STRAY_FIELD = re.compile(r'\b(?:title|abstract) {0,20}= {0,20}[{"]', re.I)
_MARK = re.compile(r'\\.|[{}"#]', re.S)
#: Scopus makes keys of authors' names, with their spaces and commas.
_ODD_KEY = re.compile(r"\A(\s*+@\w++\s*+\{)([^=\n{}]{1,200}),[ \t]*+$", re.M)
_FULL_ENTRY = re.compile(r"^[ \t]*+@[A-Za-z]++[ \t]*+\{[^\n{}]{0,200}?,\s*+\w++\s*+=", re.M)
_LONGEST_PREAMBLE = 600  # characters of text that a program may write before the first entry
_MARKUP = re.compile(r"[\\{}$~`]|--|''")
_UNESCAPED = re.compile(r"(?<!\\)[%&#]")
_INHERITED = ("booktitle", "year", "date")

# Without a handler of its own, the parser would print what we report as a Problem.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())


def recognises(source: Source) -> bool:
    opening = "\n".join(line for line in source.head.split("\n") if line.strip() and not line.lstrip().startswith("%"))
    entry = _ENTRY.match(opening) or _FULL_ENTRY.search(opening)
    preamble = opening[: entry.start()] if entry else ""
    return bool(entry) and len(preamble) < _LONGEST_PREAMBLE and "```" not in preamble and not opens_a_record(preamble)


def read(source: Source) -> Iterator[RawPaper | Problem]:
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
        yield RawPaper(place, _cleaned(pick_keys(fields, source.options.columns)))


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
            if isinstance(block, model.ImplicitComment) and opens_a_record(block.comment):
                raise ValueError("tagged records, such as RIS, stand among the BibTeX; put them in a file of their own")
            if isinstance(block, model.String):
                strings[block.key.lower()] = _value(block.value, strings)
                written += len(strings[block.key.lower()])
            elif isinstance(block, model.Entry):
                # A comment line between fields ends up before the next field's name.
                fields = {f.key.rpartition("\n")[2].strip().lower(): _value(f.value, strings) for f in block.fields}
                written += sum(map(len, fields.values()))
                yield place, block.entry_type.lower(), fields | {"id": unquote(block.key)}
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
            entry = _ODD_KEY.sub(lambda key: f"{key[1]}{quote(key[2].strip())},", text[start:end])
            for block in parse_string(_COMMENT_LINE.sub("", entry), parse_stack=[]).blocks:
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
            values[field] = names(text)
        elif field in ("url", "doi"):
            values[field] = re.sub(r"\\url|[\\{}]", "", text)
        else:
            values[field] = text if field == "abstract" else _plain(text)
    return values


def names(text: str) -> list[str]:
    """The names in an author field, given name first."""
    from bibtexparser.middlewares.names import split_multiple_persons_names

    found = []
    for name in split_multiple_persons_names(text):
        if name.startswith("{") and name.endswith("}") and not _runs_on(name):  # an organisation
            found.append(_plain(name))
        elif name != "others":
            found += split_names(_plain(name), one_expected=True)
    return found


def _plain(text: str) -> str:
    """Text without its braces, with accents and symbols as Unicode."""
    from paperatlas.markup import latex_text

    return latex_text(_UNESCAPED.sub(r"\\\g<0>", text)) if _MARKUP.search(text) else text
