"""Formats with one tagged value to a line. One file may hold records of several."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from paperatlas.readers import limits
from paperatlas.readers.exports.dialects import DIALECTS, Dialect
from paperatlas.readers.metadata import split_names
from paperatlas.readers.papers import RawPaper
from paperatlas.readers.source import Source
from paperatlas.readers.wrapping import unwrap
from paperatlas.records import Problem

_OPENING_WITHIN = 4000  # characters
_OPENING = re.compile("|".join(f"^(?P<{name}>{dialect.opening})" for name, dialect in DIALECTS.items()), re.M)
_BIBTEX_ENTRY = re.compile(r"@[A-Za-z]+\{")


@dataclass
class _Group:
    """The lines of one record. `tags` has each tag's values, each value as its lines."""

    dialect: Dialect
    line: int
    tags: dict[str, list[list[str]]] = field(default_factory=dict)
    size: int = 0
    closed: bool = False


def recognises(source: Source) -> bool:
    return opens_a_record(source.head[:_OPENING_WITHIN])


def opens_a_record(text: str) -> bool:
    return bool(_OPENING.search(text))


def read(source: Source) -> Iterator[RawPaper | Problem]:
    for group in _groups(source):
        if isinstance(group, Problem):
            yield group
            continue
        place, last = f"line {group.line}", group.dialect.last
        if group.size > limits.ROW:
            yield source.skip(place, limits.PAST_ROW)
            continue
        yield RawPaper(place, _values(group, source.options.columns))
        if last and not group.closed:
            yield source.warning(place, f"the record has no closing {last} line and may be cut short")


def _groups(source: Source) -> Iterator[_Group | Problem]:
    dialect, group = DIALECTS["ris"], None
    value: list[str] = []
    for number, line in enumerate(source.lines(), 1):
        line = line.replace("\xa0", " ")
        opening = _OPENING.match(line)
        dialect = DIALECTS[str(opening.lastgroup)] if opening else dialect
        match = dialect.line.match(line)
        tag = match[1] if match else None
        foreign = _BIBTEX_ENTRY.match(line)
        if group and (opening or foreign or (tag and tag == dialect.last)):
            group.closed = not opening and not foreign
            yield group
            group = None
        if foreign:
            yield source.skip(f"line {number}", "is BibTeX among tagged records; put it in a file of its own")
        # Some databases write notes between records, so a record that lacks its opening starts at a tag that is read.
        if not group and (opening or (tag and dialect.reads(tag))):
            group = _Group(dialect, number)
        if not group:
            continue
        group.size += len(line)
        if group.size > limits.ROW:
            continue
        if match:
            value = [line[match.end() :]]
            group.tags.setdefault(match[1], []).append(value)
        else:
            value.append(line)
    if group:
        yield group


def _values(group: _Group, columns: Mapping[str, str]) -> dict[str, object]:
    values: dict[str, object] = {}
    for name, usual in group.dialect.fields.items():
        order = [columns.get(name, "").upper(), *usual.split()]
        found = [[lines for lines in group.tags.get(tag, []) if "".join(lines).strip()] for tag in order]
        best = next(filter(None, found), [])
        every = [unwrap(lines) for each in found for lines in each]
        if name == "authors":
            listed = [line for lines in best for line in lines] if group.dialect.name_per_line else map(unwrap, best)
            values[name] = [author for text in listed for author in split_names(text, one_expected=True)]
        elif name == "abstract":
            values[name] = " ".join(map(unwrap, best))
        elif name == "doi":  # other ids and links stand under the same tags
            values[name] = [text for text in every if re.search(r"\b10\.\d{4}", text) and not text.endswith("[pii]")]
        else:
            values[name] = every
    return values
