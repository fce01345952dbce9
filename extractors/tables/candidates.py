"""The names that a paper offers for the benchmark or the metric of a table that gives none."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from paperatlas.document import section_name
from paperatlas.extractors.mentions import candidates as likely_spans
from paperatlas.extractors.network import Network
from paperatlas.extractors.segmenting import WORD, Floats, excerpts
from paperatlas.extractors.tables.claims import Claim
from paperatlas.extractors.tables.context import Context, context_of, reference_to
from paperatlas.extractors.tables.lexicon import (
    KIND_OF_TYPE,
    LEXICON_KINDS,
    Lexicon,
    key_of,
    longest_matches,
    usual_kind,
)
from paperatlas.extractors.tables.terms import Tagging
from paperatlas.names import name_key
from paperatlas.records import ENTITY_TYPES, Extraction, Paper
from paperatlas.sentences import sentences

_ROLES = ("evaluated_on", "measured_by")
_CAPTION_LENGTH = 400
_QUOTE_REACH = 80
#: A figure with enough digits to be known again.
_TELLING_FIGURE = re.compile(r"\d\d+\.\d+|\d\.\d\d+")


@dataclass(slots=True)
class Candidate:
    """A name that may fill a gap, with what the extractors made of it."""

    forms: list[str]
    near_table: float = 0.0
    as_entity: float = 0.0
    role: float = 0.0
    in_results: int = 0
    #: For each other table that names it, how many tables away that is.
    table_distances: list[int] = field(default_factory=list)
    #: How many of the table's figures stand under it in other tables too, as the full model's do in an ablation.
    shared_figures: int = 0


class Candidates:
    """For the tables of one paper. `kind` is "data" or "metric", and `index` that of a table."""

    def __init__(
        self,
        paper: Paper,
        found: Extraction,
        taggings: list[Tagging],
        claims: list[list[Claim]],
        lexicon: Lexicon,
        encoder: Network,
    ) -> None:
        self._paper, self._found, self._taggings, self._claims = paper, found, taggings, claims
        self._lexicon, self._encoder = lexicon, encoder
        self._passages = paper.body.passages if paper.body else ()
        self._text = " ".join(one.text for one in self._passages)
        self._near: dict[int, list[tuple[str, str, float]]] = {}

    def usual_form(self, one: Candidate) -> str:
        return max(one.forms, key=self._text.count)

    def with_features(self, kind: str, index: int) -> tuple[list[Candidate], Floats]:
        """A row for each candidate: what is known of it, then the most that is known of any other."""
        context = context_of(self._taggings[index].table, self._paper)
        choices = self._gather(kind, index, context)
        if not choices:
            return [], np.zeros((0, 0), dtype=np.float32)
        places = [text.lower() for text in self._places(index, context)]
        own = np.array([self._features(one, kind, places) for one in choices], dtype=np.float32)
        rivals = np.where(np.eye(len(own), dtype=bool)[:, :, None], 0, own[None]).max(axis=1)
        benchmarks = {term.text for term in self._taggings[index].terms if term.kind == "data" and term.cell}
        of_table = np.tile([math.log(len(own)), math.log1p(len(benchmarks))], (len(own), 1))
        return choices, np.hstack([own, rivals, of_table]).astype(np.float32)

    def _gather(self, kind: str, index: int, context: Context) -> list[Candidate]:
        by_key: dict[str, Candidate] = {}

        def candidate(*forms: str) -> Candidate:
            known = next((by_key[key] for key in map(name_key, forms) if key in by_key), Candidate([]))
            known.forms += [form for form in forms if form not in known.forms]
            by_key.update(dict.fromkeys(map(name_key, forms), known))
            return known

        uses = Counter(slot for result in self._found.results for slot in (result.on, result.metric))
        for number, entity in enumerate(self._found.entities):
            if KIND_OF_TYPE.get(entity.type) == kind:
                one = candidate(*entity.forms)
                one.as_entity, one.in_results = entity.confidence, uses[number]
                one.role = max((role.confidence for role in entity.roles if role.name in _ROLES), default=0.0)
        for other, tagging in enumerate(self._taggings):
            names = dict.fromkeys(term.text for term in tagging.terms if term.kind == kind)
            for name in names if other != index else ():
                candidate(name).table_distances.append(abs(other - index))
        figures = self._figures(index)
        for other, claims in enumerate(self._claims):
            for claim in claims if other != index else ():
                term = claim.on if kind == "data" else claim.metric
                if term and term.kind == kind and claim.printed in figures:
                    candidate(term.text).shared_figures += 1
        if index not in self._near:
            text = f"{self._taggings[index].table.caption[:_CAPTION_LENGTH]} {context.text}".strip()
            self._near[index] = list(self._names_in(text))
        for name, its_kind, chance in self._near[index]:
            if its_kind == kind:
                one = candidate(name)
                one.near_table = max(one.near_table, chance)
        return list({id(one): one for one in by_key.values()}.values())

    def _figures(self, index: int) -> set[str]:
        return {claim.printed for claim in self._claims[index] if _TELLING_FIGURE.match(claim.printed)}

    def _names_in(self, text: str) -> Iterator[tuple[str, str, float]]:
        """What the network finds, with its chance, and what the lexicon knows."""
        encoder = self._encoder
        for excerpt in excerpts(text):
            for span in likely_spans(excerpt, encoder.span_scores(encoder.encode(encoder.tokenize(excerpt)))):
                kind = KIND_OF_TYPE.get(ENTITY_TYPES[int(span.types.argmax())], "")
                yield excerpt.words(span.first, span.last), kind, span.probability
        words = list(WORD.finditer(text))
        for first, last, _ in longest_matches([word[0] for word in words], self._lexicon):
            name = text[words[first].start() : words[last].end()]
            yield name, usual_kind(name, self._lexicon) or "", 0.0

    def _places(self, index: int, context: Context) -> tuple[str, ...]:
        """The texts in which a candidate's mentions are counted."""
        table, near = self._taggings[index].table, context.text
        refers = reference_to(table)
        figures = {figure.rstrip(" %") for figure in self._figures(index)}
        quoting = [one.text for one in self._passages if not figures.isdisjoint(_TELLING_FIGURE.findall(one.text))]
        return (
            near,
            " ".join(near[start:end] for start, end in sentences(near) if refers.search(near, start, end)),
            context.section,
            table.caption,
            table.caption.partition(". ")[0],
            " ; ".join(cell.text for cell in table.cells),
            f"{self._paper.title} {self._paper.abstract}",
            " ".join(one.text for one in self._passages if section_name(one.headings) == context.section),
            self._text,
            " ".join(quoting),
            " ".join(
                self._paper.abstract[max(0, at - _QUOTE_REACH) : at + _QUOTE_REACH]
                for at in map(self._paper.abstract.find, figures)
                if at >= 0
            ),
            " ".join(tagging.table.caption for tagging in self._taggings),
        )

    def _features(self, one: Candidate, kind: str, places: list[str]) -> list[float]:
        counts = max((self._lexicon.get(key_of(form), [0] * len(LEXICON_KINDS)) for form in one.forms), key=sum)
        as_this_kind = counts[LEXICON_KINDS.index(kind)]
        mentions = [sum(_times_in(text, form.lower()) for form in one.forms) for text in places]
        return [
            *map(math.log1p, mentions),
            mentions[0] > 0,
            one.near_table,
            one.as_entity,
            one.role,
            math.log1p(one.in_results),
            math.log1p(one.shared_figures),
            math.log1p(len(one.table_distances)),
            1 / min(one.table_distances, default=math.inf),
            math.log1p(as_this_kind),
            as_this_kind / (1 + sum(counts)),
            math.log1p(counts[LEXICON_KINDS.index("not")]),
            one.forms[0].islower(),
            math.log(min(map(len, one.forms))),
        ]


def _times_in(text: str, name: str) -> int:
    """How often a name stands in a text as whole words."""
    times, at = 0, text.find(name)
    while at >= 0:
        end = at + len(name)
        times += not (text[at - 1 : at].isalnum() or text[end : end + 1].isalnum())
        at = text.find(name, end)
    return times
