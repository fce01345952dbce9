"""Which entries of all the bibliographies are one work, and whether a paper is that work."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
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
    """An entry of a bibliography."""

    title: str
    authors: tuple[str, ...]
    year: int | None
    doi: str
    arxiv: str
    #: Made of its title; failing that, of an id or of its text.
    key: str
    #: The keys by which a paper is sought: its ids, its title, and the stretches of the entry that could be its title.
    clues: tuple[str, ...]

    @classmethod
    def of(cls, reference: Reference) -> Self:
        title = words_of(reference.title)
        clues = work_keys(title, reference.doi, reference.arxiv)
        for stretch in map(words_of, _FIELD_END.split(reference.text)):
            if len(stretch) > _BLAND:
                clues += work_keys(stretch, "", "")
        if 0 < len(title) <= _BLAND:
            title.append(max(sorted(author_words(reference.authors[:1])), key=len, default=""))
        keys = work_keys(title, reference.doi, reference.arxiv) or work_keys(words_of(reference.text), "", "")
        front = (reference.title or reference.text, reference.authors, reference.year, reference.doi, reference.arxiv)
        return cls(*front, keys[0] if keys else "", tuple(dict.fromkeys(clues)))


class Work:
    """A cited work, as most of its entries give it."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.id = f"reference:{digest(_commonest(entry.key for entry in entries) or '', 8)}"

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
        other_people = _other_people(ours, theirs)
        same_title = any(key.startswith("title:") for key in shared)
        if any(not key.startswith("title:") for key in shared):
            return same_title or not other_people
        if ours and not any(entry.key in shared for entry in self.entries):
            return same_people  # the stretch may be the name of a book or of proceedings
        length = len(words_of(paper.title))
        return same_people or length >= _TELLING or (length > _BLAND and not other_people)


def _other_people(ours: set[str], theirs: set[str]) -> bool:
    """Whether two lists of authors are both known and share no word. A mistyped id shows itself so."""
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _commonest(values: Iterable[_T]) -> _T | None:
    """The commonest that is not empty; of equally common ones, the least."""
    votes = Counter(filter(None, values))
    return min(votes, key=lambda value: (-votes[value], value), default=None)


def works(entries: Iterable[Entry]) -> list[Work]:
    """Entries are one work if they share a title, or an id and an author. One with no word or id is no work."""
    entries = [entry for entry in entries if entry.key]
    sets = UnionFind()
    by_id: dict[str, set[tuple[str, tuple[str, ...]]]] = defaultdict(set)
    for entry in entries:
        for id in work_keys((), entry.doi, entry.arxiv):
            by_id[id].add((entry.key, entry.authors))
    for alike in by_id.values():
        for (key, authors), (other_key, others) in combinations(alike, 2):
            if key != other_key and not _other_people(author_words(authors), author_words(others)):
                sets.union(key, other_key)
    by_root = defaultdict(list)
    for entry in entries:
        by_root[sets[entry.key]].append(entry)
    return [Work(own) for own in by_root.values()]
