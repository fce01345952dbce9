"""Whether two records are one paper, and how to find the records worth comparing."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import fields
from heapq import nsmallest
from itertools import combinations
from zlib import crc32

from paperatlas.graph.storage.database import digest
from paperatlas.identifiers import arxiv_id_in
from paperatlas.markup import clean
from paperatlas.records import Paper

_MARKUP = re.compile(r"\\[A-Za-z]+|[{}$\u0300-\u036f]")
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+|\+")
_NOTICE = re.compile(
    r"\b(?:been|was|is) (?:withdrawn|retracted)\b|\bno abstract\b|\babstract (?:is )?(?:not |un)available\b", re.I
)
#: In words: up to what length an abstract says nothing, from what length it tells papers apart, and does so surely.
_EMPTY, _TELLING, _FULL = 4, 15, 60
_LOWEST = 6
#: `fullness // RANK` is a record's rank: a title alone, a title with authors or a DOI, a text alone, or with its title.
RANK = 100
#: A paper's body has this share of the long words of its own abstract, or of another version of itself.
_OWN_WORDS = 0.75


def words_of(text: str) -> list[str]:
    return _WORD.findall(_MARKUP.sub("", unicodedata.normalize("NFKD", text)).casefold())


def plain_title(title: str) -> str:
    """A title without its markup."""
    return clean(title).text or title


def author_words(authors: Iterable[str]) -> set[str]:
    """The words of these names, without initials."""
    return {word for author in authors for word in words_of(author) if len(word) > 1}


def arxiv_of(paper: Paper) -> str:
    """Its arXiv id, which a record of format 1 has only in its id or address."""
    return paper.arxiv or arxiv_id_in([paper.id, paper.url, paper.doi])


def publisher_doi(doi: str) -> str:
    """A DOI in lower case; nothing for arXiv's own, which says no more than the arXiv id."""
    return "" if "arxiv" in doi.lower() else doi.lower()


def _long_words(words: Iterable[str]) -> set[str]:
    return {word for word in words if len(word) > 4}


def _overlap(a: set[str] | set[int], b: set[str] | set[int]) -> float:
    shared = len(a & b)
    return shared / (len(a) + len(b) - shared or 1)


def _mark(text: str) -> int:
    return int(digest(text, 7), 16)


def title_mark(title: str) -> int:
    """The mark that all records with this title have."""
    return _mark("".join(words_of(plain_title(title))))


def work_keys(title: Iterable[str], doi: str, arxiv: str) -> list[str]:
    """What a bibliography may know a paper by. `title` is its words."""
    # People cite with "&" for "and" and get plurals wrong, and a line may break a word anywhere.
    letters = "".join(word for word in title if word != "and").replace("s", "")
    keys = {"title": letters, "doi": publisher_doi(doi), "arxiv": arxiv.lower()}
    return [f"{kind}:{key}" for kind, key in keys.items() if key]


class Profile:
    """What tells one paper from another. Records with one `key` are one paper."""

    def __init__(self, paper: Paper) -> None:
        self.arxiv, self.doi = arxiv_of(paper).lower(), publisher_doi(paper.doi)
        self.title = words_of(plain_title(paper.title))
        self.abstract = words_of(paper.abstract)
        length = len(self.abstract)
        if self.title and (length <= _EMPTY or (length < _FULL and _NOTICE.search(paper.abstract))):
            self.abstract = []  # a placeholder
        self.authors = author_words(paper.authors)
        self.year = paper.year
        #: The long words of the body, which stand in for a missing abstract.
        self.body: set[str] = set()
        if paper.body and not self.abstract:
            self.body = _long_words(word for passage in paper.body.passages for word in words_of(passage.text))
        triples = zip(self.abstract, self.abstract[1:], self.abstract[2:], strict=False)
        self.shingles = {crc32(" ".join(triple).encode()) for triple in triples}
        # Ids depend on the key, so it has the title as typed, whatever becomes of the cleaning.
        parts = (words_of(paper.title), self.abstract or [paper.abstract], sorted(self.authors))
        words = [" ".join(part) for part in parts]
        words += [self.arxiv, self.doi, str(self.year), "" if self.title else paper.title, *sorted(self.body)]
        self.key = digest("\n".join(words))

    def marks(self) -> set[int]:
        """Numbers of which two records of one paper share at least one, all but surely."""
        title = "".join(self.title)
        marks = [self.arxiv, self.doi, title, "".join(self.abstract)]
        if title and self.authors:  # for titles too common to go by, such as "Editorial"
            marks.append(title + max(self.authors, key=lambda word: (len(word), word)))
        if len(self.abstract) >= _TELLING:
            # Min-hashing: the lowest shingles, two at a time so that a stock phrase alone makes no candidates.
            marks += [f"{a} {b}" for a, b in combinations(nsmallest(_LOWEST, self.shingles), 2)]
        return {_mark(mark) for mark in marks if mark}

    def fullness(self, paper: Paper) -> int:
        """Orders the records of one paper: by rank, then a published one first, then the one with more."""
        rank = 2 + bool(self.title) if self.abstract or self.body else bool(self.authors or self.doi or self.arxiv)
        published = bool(paper.venue) and "arxiv" not in paper.venue.lower()
        filled = sum(bool(getattr(paper, field.name)) for field in fields(paper))
        return RANK * rank + 20 * published + filled


class Pair:
    """Two records, in either order. What they share counts only if the rest does not contradict it."""

    def __init__(self, a: Profile, b: Profile) -> None:
        self._a, self._b = a, b
        self._titled, self._abstracts = bool(a.title and b.title), bool(a.abstract and b.abstract)
        self._same_title = self._titled and "".join(a.title) == "".join(b.title)
        renumbered = {*filter(str.isdigit, a.title)} != {*filter(str.isdigit, b.title)}
        #: The shares of title words, of three-word phrases and of authors that the two have in common.
        self._titles = 1 if self._same_title else 0 if renumbered else _overlap(set(a.title), set(b.title))
        self._phrases = 1 if self._abstracts and a.abstract == b.abstract else _overlap(a.shingles, b.shingles)
        self._authors = _overlap(a.authors, b.authors)
        self._other_people = bool(a.authors and b.authors) and not self._authors
        ids = [one == other for one, other in ((a.doi, b.doi), (a.arxiv, b.arxiv)) if one and other]
        self._same_id = any(ids)
        self._at_odds = not all(ids) or self._other_people or bool(a.year and b.year and abs(a.year - b.year) > 3)

    def is_one_paper(self) -> bool:
        return self._by_abstract() or self._by_id() or self._by_title()

    def _topics(self) -> float:
        return _overlap(*(_long_words(one.abstract) for one in (self._a, self._b)))

    def _by_abstract(self) -> bool:
        ours, theirs = (set(re.findall(r"\d+", " ".join(one.title))) for one in (self._a, self._b))
        if ours - theirs and theirs - ours and self._phrases < 1:  # next year's report, or the next size of a model
            return False
        length = min(len(self._a.abstract), len(self._b.abstract))
        if self._phrases >= 0.8 and length >= _FULL:
            return not (self._other_people and self._titled and self._titles < 0.5)
        if self._at_odds:
            return False
        if self._phrases >= 0.8:
            return length >= _TELLING or self._same_title or not self._titled
        if bool(self._a.arxiv) != bool(self._b.arxiv):  # a preprint is revised for print
            return self._phrases >= 0.7 or (self._phrases >= 0.4 and self._titles >= 0.45)
        return self._phrases >= 0.6 and self._titles >= 0.8

    def _by_id(self) -> bool:
        if not self._same_id:
            return False
        if self._same_title:
            return True
        if self._other_people:
            return False
        if self._abstracts:
            return self._topics() >= (0.1 if max(self._titles, self._authors) >= 0.5 else 0.2)
        return not self._titled or self._titles >= 0.5 or (self._authors >= 0.5 and self._titles >= 0.2)

    def _body_differs(self) -> bool:
        """Whether the body of a paper without an abstract is about other things than the other's abstract or body."""
        if not (self._a.body or self._b.body):
            return False
        fewer, more = sorted((one.body or _long_words(one.abstract) for one in (self._a, self._b)), key=len)
        return len(fewer & more) < _OWN_WORDS * len(fewer)

    def _by_title(self) -> bool:
        if not self._same_title or self._at_odds or self._body_differs():
            return False
        length = min(len(self._a.title), len(self._b.title))
        if not self._abstracts or (length >= 4 and self._authors >= 0.5):
            return True
        # An abstract may be written anew. The longer the title, the less likely that two papers chose it.
        return self._topics() >= (0.16 if length >= 6 else 0.22 if length >= 4 or self._phrases >= 0.05 else 0.4)
