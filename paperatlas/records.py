"""The plain records that pass between the readers, the extractors and the graph."""

from bisect import bisect_right
from dataclasses import dataclass
from operator import attrgetter, itemgetter
from typing import NamedTuple

from paperatlas.document import Body, PageStart, page_at

ENTITY_TYPES = ("Method", "Task", "Benchmark", "Dataset", "Metric", "Concept")
ROLES = ("proposes", "addresses", "uses", "extends", "evaluated_on", "measured_by", "outperforms", "compares")
RELATIONS = ("is_a", "part_of")
RESULT_KINDS = ("score", "gain", "base")
#: `split` is a part or version of the benchmark (dev, En-De), and `protocol` a condition of the test (5-shot, 256×256):
#: both decide what a figure can be compared with. `model` is the method's size or backbone (7B, ResNet-50), and
#: `variant` a change to the method (w/o attention).
SETTING_KINDS = ("split", "protocol", "model", "variant")
ABSTRACT_SECTION = "Abstract"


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
    #: Without a version: "2106.09685".
    arxiv: str = ""
    body: Body | None = None

    @property
    def text(self) -> str:
        """The first passage: the abstract, or the title of a paper that has none."""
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
    """A stretch of `Extraction.text`, and where it came from in the raw abstract, or in its passage or cell."""

    start: int
    end: int
    raw_start: int
    raw_end: int


@dataclass(frozen=True, slots=True)
class CellPlace:
    """A cell of one of `Body.tables`, with its text and the headers that it stands under."""

    table: int
    row: int
    column: int
    text: str
    row_header: str
    column_header: str


@dataclass(frozen=True, slots=True)
class Setting:
    """One condition of a result, as printed. `kind` is one of `SETTING_KINDS`."""

    kind: str
    text: str


@dataclass(frozen=True, slots=True)
class Role:
    """What the paper's own work does with an entity. Here and below, `sentence` indexes `Extraction.sentences`.

    Where a `cell` is the evidence, `sentence` is its table's label and caption.
    """

    name: str
    sentence: int
    confidence: float
    cell: CellPlace | None = None
    #: A later sentence that tells the paper's own part, where `sentence` only names the entity.
    second: int | None = None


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
    #: A later sentence, where no single one names both ends.
    second: int | None = None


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
    cell: CellPlace | None = None
    settings: tuple[Setting, ...] = ()
    #: What follows the ±.
    error: float | None = None
    #: "higher" or "lower", where the table shows which is better by an arrow or by bold type.
    better: str | None = None
    #: What the table calls the method where that is no name, and so no `subject`: "Baseline", "Human".
    described_as: str | None = None

    @property
    def own(self) -> bool:
        """False for a rival's figure that the paper quotes."""
        return self.kind != "base"

    @property
    def setting(self) -> str | None:
        return ", ".join(setting.text for setting in self.settings if setting.text) or None


@dataclass(frozen=True, slots=True)
class CitedWork:
    """One citation of `Body.references[reference]`. `entity` is the name that it stands beside, as in "BERT [12]"."""

    reference: int
    sentence: int
    entity: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Part:
    """The stretch of `Extraction.text` that one passage or one table takes."""

    start: int
    end: int
    section: str | None = None
    #: Their offsets count from `start`.
    pages: tuple[PageStart, ...] = ()
    #: Its index in `Body.passages` or in `Body.tables`. The abstract has neither.
    passage: int | None = None
    table: int | None = None
    #: A table's label.
    label: str | None = None


class Evidence(NamedTuple):
    """What shows a fact, and where it stands. `table` is a table's label."""

    text: str
    section: str | None
    page: int | None
    table: str | None


@dataclass(frozen=True, slots=True)
class Extraction:
    """All that was found in one paper. `sentences` and `parts` are offsets into `text`.

    `text` is the abstract without its markup. For a whole paper, the body's passages follow, then its tables. A table
    is one sentence for its label and caption, and one for each row.
    """

    text: str
    sentences: tuple[tuple[int, int], ...]
    entities: tuple[Entity, ...]
    links: tuple[Link, ...]
    results: tuple[Result, ...]
    #: The abstract's part is the first. There are none where `text` is an abstract alone.
    parts: tuple[Part, ...] = ()
    citations: tuple[CitedWork, ...] = ()

    @property
    def abstract_end(self) -> int:
        return self.parts[0].end if self.parts else len(self.text)

    def sentence(self, index: int) -> str:
        start, end = self.sentences[index]
        return self.text[start:end]

    def sentence_at(self, offset: int) -> int:
        """The index of the sentence that holds this offset."""
        return min(bisect_right(self.sentences, offset, key=itemgetter(1)), len(self.sentences) - 1)

    def part_at(self, offset: int) -> Part:
        """The part that holds this offset."""
        if not self.parts:
            return Part(start=0, end=len(self.text), section=ABSTRACT_SECTION)
        return self.parts[bisect_right(self.parts, offset, key=attrgetter("start")) - 1]

    def evidence(self, sentence: int, cell: CellPlace | None = None, second: int | None = None) -> Evidence:
        """A sentence or two; or a cell's row header, column header and text, then its table's caption."""
        start = self.sentences[sentence][0]
        part = self.part_at(start)
        text = cell_quote(cell) + self.sentence(sentence) if cell else self.sentence(sentence)
        if second is not None:
            text += (" " if second == sentence + 1 else " … ") + self.sentence(second)
        return Evidence(text, part.section, page_at(part.pages, start - part.start), part.label)


def cell_quote(cell: CellPlace) -> str:
    """What stands before the caption in a cell's evidence."""
    headers = " | ".join(header for header in (cell.row_header, cell.column_header) if header)
    return f"{headers}: {cell.text} — " if headers else f"{cell.text} — "
