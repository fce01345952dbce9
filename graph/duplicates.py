"""Whether two records are one paper, and how to find the records worth comparing."""

import re
import unicodedata
from dataclasses import fields, replace
from zlib import crc32

from paperatlas.graph.database import digest
from paperatlas.records import Paper

_ARXIV = re.compile(r"arxiv(?:\.org/(?:abs|pdf|html)/|[:.] ?)(\d{4}\.\d{4,5}|[a-z-]{2,12}(?:\.[a-z]{2})?/\d{7})")
_COMMAND = re.compile(r"\\[A-Za-z]+")
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")
#: An abstract with fewer words may be a placeholder that many papers share.
_TELLING = 15
_BANDS = 5
#: The least `fullness` of a record that has an abstract.
HAS_ABSTRACT = 100


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", _COMMAND.sub("", text)).casefold())


def _overlap(a: set[str] | set[int], b: set[str] | set[int]) -> float:
    shared = len(a & b)
    return shared / (len(a) + len(b) - shared or 1)


class Profile:
    """What tells one paper from another."""

    def __init__(self, paper: Paper) -> None:
        arxiv = _ARXIV.search(f"{paper.id} {paper.url} {paper.doi}".lower())
        self.arxiv = arxiv[1] if arxiv else ""
        self.doi = "" if "arxiv" in paper.doi.lower() else paper.doi.lower()
        self.title = _words(paper.title)
        self.abstract = _words(paper.abstract)
        self.authors = {word for author in paper.authors for word in _words(author) if len(word) > 1}
        self.year = paper.year
        triples = zip(self.abstract, self.abstract[1:], self.abstract[2:], strict=False)
        self.shingles = {crc32(" ".join(triple).encode()) for triple in triples}

    def marks(self) -> set[int]:
        """Numbers of which two records of one paper share at least one, all but surely."""
        marks = [self.arxiv, self.doi, "".join(self.title), "".join(self.abstract)]
        if len(self.abstract) >= _TELLING:
            # Min-hashing: the lowest shingles, two at a time so that a stock phrase alone makes no candidates.
            lowest = sorted(self.shingles)[: _BANDS + 1]
            marks += [f"{a} {b}" for i, a in enumerate(lowest) for b in lowest[i + 1 :]]
        return {int(digest(mark, 7), 16) for mark in marks if mark}

    def same_paper(self, other: "Profile") -> bool:
        """Symmetric. An id or a title that two records share counts only if the rest does not contradict it."""
        same_title = "".join(self.title) == "".join(other.title)
        both_titled, both_abstracts = bool(self.title and other.title), bool(self.abstract and other.abstract)
        titles = _overlap(set(self.title), set(other.title))
        phrases = _overlap(self.shingles, other.shingles)
        if self.abstract == other.abstract and both_abstracts:
            return len(self.abstract) >= _TELLING or same_title or not both_titled
        if phrases >= 0.8 or (phrases >= 0.6 and both_titled and titles >= 0.8):
            return True
        topics = _overlap(*({word for word in one.abstract if len(word) > 4} for one in (self, other)))
        if (self.doi and self.doi == other.doi) or (self.arxiv and self.arxiv == other.arxiv):
            return (
                not (both_titled or both_abstracts)
                or (both_titled and titles >= 0.5)
                or topics >= 0.2
                or (not both_abstracts and bool(self.authors & other.authors))
            )
        if not (same_title and both_titled) or self._contradicts(other):
            return False
        return (
            not both_abstracts
            or (topics >= 0.25 and phrases >= 0.05)
            or (len(self.title) >= 4 and _overlap(self.authors, other.authors) >= 0.5)
        )

    def _contradicts(self, other: "Profile") -> bool:
        ids_differ = any(a and b and a != b for a, b in ((self.doi, other.doi), (self.arxiv, other.arxiv)))
        other_people = bool(self.authors and other.authors) and self.authors.isdisjoint(other.authors)
        return ids_differ or other_people or abs((self.year or other.year or 0) - (other.year or self.year or 0)) > 3


def fullness(paper: Paper) -> int:
    """Orders the records of one paper: one with an abstract first, then a published one, then the one with more."""
    filled = sum(bool(getattr(paper, field.name)) for field in fields(paper))
    published = bool(paper.venue) and "arxiv" not in paper.venue.lower()
    return HAS_ABSTRACT * bool(paper.abstract) + 20 * published + filled


def combined(records: list[Paper]) -> Paper:
    """The first record, with what it lacks taken from the others, and the longest list of authors."""
    filled = {
        field.name: next((value for record in records if (value := getattr(record, field.name))), field.default)
        for field in fields(Paper)
    }
    return replace(Paper(**filled), authors=max((record.authors for record in records), key=len))  # type: ignore[arg-type]
