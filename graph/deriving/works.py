"""Which entries of all the bibliographies are one work, and whether a paper is that work."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Self, TypeVar

import msgspec
from networkx.utils import UnionFind

from paperatlas.document import Reference
from paperatlas.graph.papers.duplicates import author_words, words_of, work_keys
from paperatlas.graph.storage.database import digest
from paperatlas.records import Paper

#: In words: a title this short may be many works', and a title this long is one work's whoever is given as its author.
_BLAND, _TELLING = 2, 6
#: Where a title may begin or end in a printed entry.
_FIELD_END = re.compile(r"[.?!] |[“”\"]")
_T = TypeVar("_T")


class Entry(msgspec.Struct, frozen=True, array_like=True):
    """An entry of a bibliography. Entries that share one of their `keys` are one work."""

    title: str
    authors: tuple[str, ...]
    year: int | None
    doi: str
    arxiv: str
    keys: tuple[str, ...]
    #: The keys by which a paper is sought: those, and the stretches of the entry that could be its title.
    clues: tuple[str, ...]

    @classmethod
    def of(cls, reference: Reference) -> Self:
        title = words_of(reference.title)
        clues = work_keys(title, reference.doi, reference.arxiv)
        for stretch in map(words_of, _FIELD_END.split(reference.text)):
            if len(stretch) > _BLAND:
                clues += work_keys(stretch, "", "")
        if not title:
            title = words_of(reference.text)
        elif len(title) <= _BLAND:
            title.append(max(sorted(author_words(reference.authors[:1])), key=len, default=""))
        keys = work_keys(title, reference.doi, reference.arxiv)
        front = (reference.title or reference.text, reference.authors, reference.year, reference.doi, reference.arxiv)
        return cls(*front, tuple(keys), tuple(dict.fromkeys(clues)))


class Work:
    """A cited work, as most of its entries give it."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.id = f"reference:{digest(_commonest(entry.keys[0] for entry in entries) or '', 8)}"

    def properties(self) -> tuple[str, tuple[str, ...], int | None, str | None, str | None]:
        """Its title, authors, year, DOI and arXiv id."""
        entries = self.entries
        title = _commonest(entry.title for entry in entries) or ""
        authors = _commonest(entry.authors for entry in entries) or ()
        year = _commonest(entry.year for entry in entries)
        return title, authors, year, _commonest(e.doi for e in entries), _commonest(e.arxiv for e in entries)

    def is_paper(self, paper: Paper, shared: set[str]) -> bool:
        """Whether it is this paper, with which it has the clues `shared` in common."""
        ours = author_words(author for entry in self.entries for author in entry.authors)
        theirs = author_words(paper.authors)
        same_people = not ours.isdisjoint(theirs)
        other_people = bool(ours and theirs) and not same_people
        same_title = any(key.startswith("title:") for key in shared)
        if any(not key.startswith("title:") for key in shared):
            return same_title or not other_people
        length = len(words_of(paper.title))
        return same_people or length >= _TELLING or (length > _BLAND and not other_people)


def _commonest(values: Iterable[_T]) -> _T | None:
    """The commonest that is not empty; of equally common ones, the least."""
    votes = Counter(filter(None, values))
    return min(votes, key=lambda value: (-votes[value], value), default=None)


def works(entries: Iterable[Entry]) -> list[Work]:
    """An entry with neither words nor an id is no work."""
    entries = [entry for entry in entries if entry.keys]
    sets = UnionFind()
    for entry in entries:
        sets.union(*entry.keys)
    by_root = defaultdict(list)
    for entry in entries:
        by_root[sets[entry.keys[0]]].append(entry)
    return [Work(own) for own in by_root.values()]
