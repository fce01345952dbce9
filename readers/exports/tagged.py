"""Formats with one tagged value to a line: RIS, PubMed's .nbib and Web of Science's plain text."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from paperatlas.readers import limits
from paperatlas.readers.metadata import given_first
from paperatlas.readers.papers import Record
from paperatlas.readers.source import Source
from paperatlas.readers.wrapping import unwrap
from paperatlas.records import Problem

_Tags = dict[str, list[list[str]]]  # each tag's values, each value as its lines


@dataclass(frozen=True)
class Dialect:
    """`fields` gives each field's tags, best first. `first` is the tag that opens a record, `last` closes it."""

    sign: re.Pattern[str]
    line: re.Pattern[str]
    first: str
    last: str | None
    fields: Mapping[str, str]
    name_per_line: bool = False

    def recognises(self, source: Source) -> bool:
        return bool(self.sign.search(source.head[:4000]))

    def read(self, source: Source) -> Iterator[Record | Problem]:
        for number, tags, size, closed in self._groups(source):
            place = f"line {number}"
            if size > limits.ROW:
                yield source.skip(place, limits.PAST_ROW)
                continue
            yield Record(place, self._values(tags, source))
            if self.last and not closed:
                yield source.warning(place, f"the record has no closing {self.last} line and may be cut short")

    def _groups(self, source: Source) -> Iterator[tuple[int, _Tags, int, bool]]:
        """Each record's first line, tags and size, and whether it was closed."""
        start = size = 0
        tags: _Tags = {}
        value: list[str] = []
        for number, line in enumerate(source.lines(), 1):
            line = line.replace("\xa0", " ")
            match = self.line.match(line)
            tag = match[1] if match else None
            if tags and tag and tag in (self.first, self.last):
                yield start, tags, size, tag == self.last
                tags, value = {}, []
            if not tags:
                if not tag or tag in (self.last, "FN", "VR", "EF"):  # the last three frame a Web of Science file
                    continue
                start, size = number, 0
            size += len(line)
            if tags and size > limits.ROW:
                continue
            if match:
                value = [line[match.end() :]]
                tags.setdefault(match[1], []).append(value)
            else:
                value.append(line)
        if tags:
            yield start, tags, size, False

    def _values(self, tags: _Tags, source: Source) -> dict[str, object]:
        values: dict[str, object] = {}
        for field, usual in self.fields.items():
            order = [source.options.columns.get(field, "").upper(), *usual.split()]
            found = [[lines for lines in tags.get(tag, []) if "".join(lines).strip()] for tag in order]
            best = next(filter(None, found), [])
            every = [unwrap(lines) for each in found for lines in each]
            if field == "authors":
                names = [line for lines in best for line in lines] if self.name_per_line else map(unwrap, best)
                values[field] = [given_first(name) for name in names]
            elif field == "abstract":
                values[field] = " ".join(map(unwrap, best))
            elif field == "doi":  # PubMed lists other ids under the same tags
                values[field] = [text for text in every if "10." in text and not text.endswith("[pii]")]
            else:
                values[field] = every
        return values


RIS = Dialect(
    sign=re.compile(r"^[ \t]{0,8}TY {1,2}- ", re.M),
    line=re.compile(r"[ \t]{0,8}([A-Z][A-Z0-9])(?:  [-–]| -(?=\s|$))"),
    first="TY",
    last="ER",
    fields={
        "id": "ID AN",
        "title": "TI T1 CT",
        "abstract": "AB N2",
        "authors": "AU A1",
        "year": "PY Y1 DA",
        "venue": "T2 JF JO BT C3 JA J2",
        "url": "UR L2",
        "doi": "DO M3",
        "arxiv": "UR AN M1 N1 VL IS",
    },
)
NBIB = Dialect(
    sign=re.compile(r"^PMID- ", re.M),
    line=re.compile(r"(?=[A-Z ]{4}[-–])([A-Z]{2,4}) {0,2}[-–]"),
    first="PMID",
    last=None,
    fields={
        "id": "PMID",
        "title": "TI BTI TT",
        "abstract": "AB OAB",
        "authors": "FAU AU CN",
        "year": "DP DEP",
        "venue": "JT TA",
        "doi": "LID AID",
        "arxiv": "LID AID",
    },
)
WEB_OF_SCIENCE = Dialect(
    sign=re.compile(r"\A\s*+(?:FN .*+\s*+VR |PT [A-Z] *+\n)"),
    line=re.compile(r"([A-Z][A-Z0-9])(?: |$)"),
    first="PT",
    last="ER",
    fields={
        "id": "UT",
        "title": "TI",
        "abstract": "AB",
        "authors": "AF AU",
        "year": "PY EA PD",
        "venue": "SO CT",
        "doi": "DI",
        "arxiv": "DI AR",
    },
    name_per_line=True,
)
