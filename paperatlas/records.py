"""The plain records that pass between the readers, the extractors and the graph."""

from dataclasses import dataclass
from typing import NamedTuple

ENTITY_TYPES = ("Method", "Task", "Benchmark", "Dataset", "Metric", "Concept")
ROLES = ("proposes", "addresses", "uses", "extends", "evaluated_on", "measured_by", "outperforms", "compares")
RELATIONS = ("is_a", "part_of")
RESULT_KINDS = ("score", "gain", "base")


@dataclass(frozen=True, slots=True, kw_only=True)
class Paper:
    """A paper as its source gives it. `id` is the source's own, and may be empty or not unique."""

    id: str = ""
    title: str = ""
    abstract: str = ""
    authors: tuple[str, ...] = ()
    year: int | None = None
    venue: str = ""
    url: str = ""
    doi: str = ""
    source: str = ""

    @property
    def text(self) -> str:
        """What the extractor reads: the abstract, or the title of a paper that has none."""
        return self.abstract or self.title


@dataclass(frozen=True, slots=True)
class Problem:
    """Something wrong at one place of an input. `skipped` tells a lost record from a mere warning."""

    file: str
    place: str
    cause: str
    skipped: bool

    def __str__(self) -> str:
        return ": ".join(part for part in (self.file, self.place, self.cause) if part)


class Mention(NamedTuple):
    """A stretch of the cleaned text, and the stretch of the raw text that it came from."""

    start: int
    end: int
    raw_start: int
    raw_end: int


@dataclass(frozen=True, slots=True)
class Role:
    """What the paper's own work does with an entity. Here and below, `sentence` indexes `Extraction.sentences`."""

    name: str
    sentence: int
    confidence: float


@dataclass(frozen=True, slots=True)
class Entity:
    """One thing that a paper names, with all the forms that it takes there."""

    type: str
    forms: tuple[str, ...]
    main: bool
    roles: tuple[Role, ...]
    mentions: tuple[Mention, ...]
    confidence: float
    main_confidence: float


@dataclass(frozen=True, slots=True)
class Link:
    """A stated relation. `head` and `tail` index `Extraction.entities`."""

    head: int
    relation: str
    tail: int
    sentence: int
    confidence: float


@dataclass(frozen=True, slots=True)
class Result:
    """A measured figure. `metric`, `on` and `subject` index `Extraction.entities`."""

    text: str
    value: float
    unit: str
    kind: str
    metric: int | None
    on: int | None
    subject: int | None
    mention: Mention
    sentence: int
    confidence: float


@dataclass(frozen=True, slots=True)
class Extraction:
    """All that was found in one text. `text` is that text without its markup; `sentences` are offsets into it."""

    text: str
    sentences: tuple[tuple[int, int], ...]
    entities: tuple[Entity, ...]
    links: tuple[Link, ...]
    results: tuple[Result, ...]

    def sentence(self, index: int) -> str:
        start, end = self.sentences[index]
        return self.text[start:end]

    def sentence_at(self, offset: int) -> int:
        """The index of the sentence that holds this offset."""
        return next((i for i, (_, end) in enumerate(self.sentences) if offset < end), len(self.sentences) - 1)
