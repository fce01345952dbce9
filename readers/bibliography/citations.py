"""The markers in running text, by label ("[3, 5-7]") or by author and year ("Doe et al., 2020a"), become citations."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from paperatlas.document import Body, Cell, Citation, Passage, Reference

_SQUARE_BRACKETS = re.compile(r"(?<!∈)(?<!∈ )\[(\d{1,4}\] ?[–-]+ ?\[\d{1,4}|[^\[\]]{1,200})\]")
_RANGE = re.compile(r"(\d{1,4})\]?[–—−-]+\[?(\d{1,4})")
_LONGEST_RANGE = 50
_YEAR = re.compile(r"(?P<year>(?:19|20)\d\d)(?P<letter>[a-z])?\b|\b(?P<bare_letter>[a-z])(?=[,;)\]])")
_DATED = r"(?:19|20)\d\d[a-z]?\b"
_YEARS = re.compile(
    rf"(?<=[^\W\d]|\.)(?: ?,)? ?(?P<open>[(\[])?(?P<years>{_DATED}(?:[,;] ?(?:{_DATED}|[a-z](?=[,;)\]])))*)"
)
#: A capital also starts a word, as a marker may stand hard against a name: "BERTDevlin et al. (2019)".
_WORD = re.compile(r"[^\W_](?:(?![A-Z][a-z])[^\W_]|[\u0300-\u036f])*")
_WORDS_PER_NAME = 4  # with its particles, and the "and" that follows it
_LOOK_BACK = 120  # characters
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_FILLER = re.compile(r"(?:\W|\b(?:e\.g|i\.e|cf|see|also|inter alia|and|van|von|der?)\b)*")

_Text = TypeVar("_Text", Passage, Cell)


class _Work(NamedTuple):
    """What an author-year marker can tell of a reference. `names` holds the last word of each author's name."""

    reference: int
    names: tuple[str, ...]
    letter: str
    several_authors: bool


def with_citations(body: Body) -> Body:
    """The body with the citations of its passages and cells. One that has citations already is left as it is."""
    bibliography = _Bibliography(body.references)

    def cited(part: _Text) -> _Text:
        return part if part.citations else replace(part, citations=bibliography.citations(part.text))

    tables = tuple(replace(table, cells=tuple(map(cited, table.cells))) for table in body.tables)
    return replace(body, passages=tuple(map(cited, body.passages)), tables=tables)


class _Bibliography:
    def __init__(self, references: Sequence[Reference]) -> None:
        self._by_label = {_plain_label(entry.label): index for index, entry in enumerate(references) if entry.label}
        self._by_year: defaultdict[str, list[_Work]] = defaultdict(list)
        for index, entry in enumerate(references):
            names = tuple(_folded(words[-1]) for author in entry.authors if (words := _WORD.findall(author)))
            if names and entry.year:
                letter = re.search(rf"\b{entry.year}([a-z])\b", entry.text)
                several = len(names) > 2 or " et al" in entry.text
                self._by_year[str(entry.year)].append(_Work(index, names, letter[1] if letter else "", several))

    def citations(self, text: str) -> tuple[Citation, ...]:
        return tuple(sorted({*self._labelled(text), *_with_their_brackets(list(self._by_author(text)), text)}))

    def _labelled(self, text: str) -> Iterator[Citation]:
        for marker in _SQUARE_BRACKETS.finditer(text):
            labels = [label for item in re.split("[,;]", marker[1]) for label in _labels_in(_plain_label(item))]
            # A number that labels nothing shows an interval or a vector. Words are notes, as in "[3, Lemma 2]".
            if all(label in self._by_label or label[:1].isalpha() for label in labels):
                yield from (Citation(*marker.span(), self._by_label[each]) for each in labels if each in self._by_label)

    def _by_author(self, text: str) -> Iterator[Citation]:
        for marker in _YEARS.finditer(text):
            words = list(_WORD.finditer(text, max(0, marker.start() - _LOOK_BACK), marker.start()))
            folded = [_folded(word[0]) for word in words]
            end = marker.end() + bool(marker["open"] and text.startswith((")", "]"), marker.end()))
            year = ""
            for date in _YEAR.finditer(text, marker.start("years"), marker.end() + 1):
                year = date["year"] or year
                if found := self._named(folded, year, date["letter"] or date["bare_letter"] or ""):
                    index, first_word = found
                    yield Citation(words[first_word].start(), end, index)

    def _named(self, words: list[str], year: str, letter: str) -> tuple[int, int] | None:
        """The one work of this year whose authors these words end with, and the word at which they start."""
        named = [(work, start) for work in self._by_year[year] if (start := _start_of_names(work, words)) is not None]
        earliest = min((start for _, start in named), default=0)  # "Doe and Roe" is not "Roe"
        works = [work for work, start in named if start == earliest]
        if any(work.letter for work in works):
            works = [work for work in works if work.letter == letter]
        elif letter:  # some styles print the letter in the text only
            works = works[ord(letter) - ord("a") :][:1] if len(works) > 1 else works
        return (works[0].reference, earliest) if len(works) == 1 else None


def _start_of_names(work: _Work, words: list[str]) -> int | None:
    if words[-2:] == ["et", "al"]:
        return len(words) - 3 if work.several_authors and words[-3:-2] == [work.names[0]] else None
    if words[-1:] != [work.names[-1]]:
        return None
    if len(work.names) == 1:
        return len(words) - 1
    earliest = max(0, len(words) - 1 - _WORDS_PER_NAME * (len(work.names) - 1))
    return next((at for at in reversed(range(earliest, len(words) - 1)) if words[at] == work.names[0]), None)


def _with_their_brackets(citations: list[Citation], text: str) -> list[Citation]:
    """Where brackets hold nothing but citations, they are one marker."""
    for brackets in _BRACKETS.finditer(text) if citations else ():
        inside = [each for each in citations if brackets.start() < each.start and each.end < brackets.end()]
        rest = brackets[0]
        for citation in inside:
            rest = rest.replace(text[citation.start : citation.end], " ")
        if inside and _FILLER.fullmatch(rest):
            citations = [Citation(*brackets.span(), each.reference) if each in inside else each for each in citations]
    return citations


def _labels_in(item: str) -> list[str]:
    if (ends := _RANGE.fullmatch(item)) and 0 < int(ends[2]) - int(ends[1]) <= _LONGEST_RANGE:
        return [str(number) for number in range(int(ends[1]), int(ends[2]) + 1)]
    return [item]


def _plain_label(label: str) -> str:
    """The plus of "DCL+19" is raised, and readers render that in several ways."""
    return re.sub(r"[\s^{}]", "", unicodedata.normalize("NFKC", label))


def _folded(text: str) -> str:
    """In lower case and without accents."""
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))
