"""The tags of RIS, PubMed, Web of Science, EndNote, RefWorks and the Cochrane Library."""

import re
from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Dialect:
    """`opening` is the pattern of a record's first line, and `last` its closing tag. `fields` has tags, best first."""

    opening: str
    line: re.Pattern[str]
    fields: Mapping[str, str]
    last: str | None = None
    name_per_line: bool = False

    def reads(self, tag: str) -> bool:
        """Whether this tag holds a title, an abstract or an author."""
        return any(tag in self.fields[name].split() for name in ("title", "abstract", "authors"))


DIALECTS = {
    "ris": Dialect(
        opening=r"[ \t]{0,8}TY {1,2}[-–] ",
        line=re.compile(r"[ \t]{0,8}([A-Z][A-Z0-9])(?:  [-–]| -(?=\s|$))"),
        last="ER",
        fields={
            "id": "ID AN",
            "title": "TI T1 CT",
            "abstract": "AB N2",
            "authors": "AU A1",
            "year": "PY Y1 DA",
            "venue": "T2 JF JO BT C3 JA J2 J1",
            "url": "UR L2 LK",
            "doi": "DO DI M3 L3",
            "arxiv": "UR AN M1 N1 VL IS",
            "files": "L1",
        },
    ),
    "pubmed": Dialect(
        opening=r"PMID[-–] ",
        line=re.compile(r"(?=[A-Z ]{4}[-–])([A-Z]{2,4}) {0,2}[-–]"),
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
    ),
    "web_of_science": Dialect(
        opening=r"PT [A-Z] *$",
        line=re.compile(r"([A-Z][A-Z0-9])(?: |$)"),
        last="ER",
        name_per_line=True,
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
    ),
    "endnote": Dialect(
        opening=r"%0 [A-Z]",
        line=re.compile(r"(%\S)(?: |$)"),
        fields={
            "id": "%F %M",
            "title": "%T",
            "abstract": "%X",
            "authors": "%A",
            "year": "%D %8",
            "venue": "%J %B",
            "url": "%U",
            "doi": "%R",
            "arxiv": "%U %V %Z",
            "files": "%>",
        },
    ),
    "refworks": Dialect(
        opening=r"RT (?:Journal|Conference|Book|Dissertation|Report|Generic|Web Page|Unpublished)\b",
        line=re.compile(r"([A-Z][A-Z0-9])(?: |$)"),
        fields={
            "id": "ID",
            "title": "T1",
            "abstract": "AB",
            "authors": "A1",
            "year": "YR FD",
            "venue": "JF T2 JO",
            "url": "UL LK",
            "doi": "DO",
        },
    ),
    "cochrane": Dialect(
        opening=r"Record #\d+ of \d+ *$",
        line=re.compile(r"([A-Z]{2,3}(?=:)|Record):?"),
        fields={
            "id": "ID",
            "title": "TI",
            "abstract": "AB",
            "authors": "AU",
            "year": "YR",
            "venue": "SO",
            "url": "US",
            "doi": "DOI",
        },
    ),
}
