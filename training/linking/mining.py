"""Count names, definitions and topics in plain abstracts, without the extractor."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate

from rapidfuzz.distance import LCSseq

from paperatlas.graph.linking.clusters import usual_spelling
from paperatlas.graph.linking.naming import STYLED, cased_key, style_of
from paperatlas.graph.linking.prior import Known, Prior, stems
from paperatlas.names import name_key, stands_for
from paperatlas.records import Extraction, Paper

#: The least number of abstracts that a stem, a name and an acronym's meaning must stand in to be kept.
LEAST_FOR_STEM = 4
LEAST_FOR_NAME = 3
LEAST_FOR_MEANING = 2
#: A name's topic is so many stems, taken from so many of its abstracts at most.
TOPIC_STEMS = 40
TOPIC_PAPERS = 200
#: The most words that a name has.
LONGEST = 9

_TOKEN = re.compile(r"[^\W_]+(?:\.\d+[^\W_]*)*\+*|[,.;:()@]")
_PROPER = re.compile(r"(?<![\w\\{/.-])[A-Z][A-Za-z\d]*(?:\.\d[A-Za-z\d]*|-[A-Z\d][A-Za-z\d]*)*\+*(?![\w-])")
_BRACKETED = re.compile(r" \(([A-Za-z][A-Za-z\d-]{1,11})\)")
_CLAUSE_END = re.compile(r"[,.;:()\n] ?|[{}$*\\\"]")


def definitions(text: str) -> Iterator[tuple[str, str]]:
    """Each abbreviation in brackets with its long form (after Schwartz and Hearst, 2003).

    >>> list(definitions("We study offline reinforcement learning (RL) here (too)."))
    [('RL', 'reinforcement learning')]
    """
    for match in _BRACKETED.finditer(text):
        short = match[1]
        clause = _CLAUSE_END.split(text[max(0, match.start() - 120) : match.start()])[-1]
        long = _long_form(short, " ".join(clause.split()[-min(len(short) + 5, 2 * len(short)) :]))
        if long and style_of(short) == STYLED and stands_for(short, long):
            yield short, long


def _long_form(short: str, before: str) -> str:
    """An end of `before` that has the letters of `short` in order: the shortest with most of them as its initials."""
    letters = "".join(re.findall(r"[a-z\d]", short.removesuffix("s").lower()))
    starts = [word.start() for word in re.finditer(r"[^\W_]+", before)]
    best, most = "", 0
    for number, start in reversed(list(enumerate(starts))):
        long, initials = before[start:], "".join(before[at] for at in starts[number:]).lower()
        fits = initials[0] == letters[0] and LCSseq.similarity(letters, long.lower()) == len(letters)
        if fits and (count := LCSseq.similarity(letters, initials)) > most:
            best, most = long, count
    return best


class Mining:
    """`extractions` give the vocabulary and its types. `papers` give the counts."""

    def __init__(self, papers: Sequence[Paper], extractions: Iterable[Extraction]) -> None:
        self._papers = papers
        self._spellings: dict[str, Counter[str]] = defaultdict(Counter)
        self._types: dict[str, Counter[str]] = defaultdict(Counter)
        self._meanings: dict[str, Counter[str]] = defaultdict(Counter)
        self._coined: Counter[str] = Counter()
        for extraction in extractions:
            for entity in extraction.entities:
                for form in entity.forms:
                    self._types[self._note(form)][entity.type] += 1
        for paper in papers:
            self._read(paper)

    def _note(self, form: str) -> str:
        key = cased_key(form)
        self._spellings[key][form] += 1
        return key

    def _read(self, paper: Paper) -> None:
        for short, long in set(definitions(paper.abstract)):
            self._meanings[self._note(short)][self._note(long)] += 1
        for form in set(_PROPER.findall(paper.abstract)):
            if style_of(form) == STYLED:
                self._note(form)
        name, colon, _ = paper.title.partition(":")
        if colon:
            self._coined[cased_key(name)] += 1

    def prior(self) -> Prior:
        counts = Counter(stem for paper in self._papers for stem in set(stems(paper.abstract)))
        frequent = {stem: count for stem, count in sorted(counts.items()) if count >= LEAST_FOR_STEM}
        prior = Prior(len(self._papers), {}, frequent)
        topics = [prior.topic(paper.abstract) for paper in self._papers]
        places = self._places()
        meant = {long for longs in self._meanings.values() for long, n in longs.items() if n >= LEAST_FOR_MEANING}
        for key, numbers in sorted(places.items()):
            if len(numbers) >= (LEAST_FOR_MEANING if key in meant else LEAST_FOR_NAME):
                known = prior.names[key] = self._known(key, len(numbers))
                known.topic = _shared_topic(prior, [topics[number] for number in _spread(numbers)])
        return prior

    def _known(self, key: str, papers: int) -> Known:
        longs = self._meanings.get(key, Counter())
        ranked = sorted(longs.items(), key=lambda item: (-item[1], item[0]))
        meanings = {self._spelling(long): count for long, count in ranked if count >= LEAST_FOR_MEANING}
        types = dict(sorted(self._types.get(key, Counter()).items()))
        rare = longs.total() - sum(meanings.values())
        return Known(self._spelling(key), papers, types, self._coined[key], meanings, rare)

    def _spelling(self, key: str) -> str:
        return usual_spelling(self._spellings[key])

    def _places(self) -> dict[str, list[int]]:
        """For each name, the numbers of the papers whose abstract holds it."""
        keys = {key.lower() for key in self._spellings}
        beginnings = {beginning for key in keys for beginning in accumulate(key)}
        places = defaultdict(list)
        for number, paper in enumerate(self._papers):
            for key in set(_names_in(paper.abstract, keys, beginnings)):
                if key in self._spellings:
                    places[key].append(number)
        return places


def _names_in(text: str, keys: Container[str], beginnings: Container[str]) -> Iterator[str]:
    tokens = _TOKEN.findall(text.replace("'s ", " "))
    parts = list(map(_token_key, tokens))
    for start, (key, cased) in enumerate(parts):
        if key in keys:
            yield cased
        for following, _ in parts[start + 1 : start + LONGEST]:
            key += "-" + following if key[-1].isdigit() and following[0].isdigit() else following
            if key not in beginnings:
                break
            if key in keys:
                yield key


@cache
def _token_key(token: str) -> tuple[str, str]:
    return name_key(token), cased_key(token)


def _spread(numbers: list[int]) -> list[int]:
    return numbers[:: 1 + len(numbers) // TOPIC_PAPERS]


def _shared_topic(prior: Prior, topics: list[str]) -> str:
    """The most telling of the stems that several of these topics have."""
    counts = Counter(" ".join(topics).split())
    weights = {stem: count * prior.rarity(stem) for stem, count in counts.items() if count > 1}
    return " ".join(sorted(weights, key=weights.__getitem__, reverse=True)[:TOPIC_STEMS])
