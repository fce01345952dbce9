"""One paper's part of the graph: its edges, its results, and where each stands in its text."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from itertools import product
from operator import attrgetter, itemgetter
from textwrap import shorten
from typing import NamedTuple

from paperatlas.graph.linking.families import Tie
from paperatlas.graph.schema import EDGE_ENDS
from paperatlas.graph.storage.database import digest
from paperatlas.records import CellPlace, Entity, Extraction, Result, Role, cell_quote

#: A body tells of much besides its main contribution, which so shares only the roles that are at least this sure.
_CARRIED_FROM_BODY = 0.75
_DONE_BY_METHODS = ("evaluated_on", "outperforms")


def result_id(paper: str, result: Result) -> str:
    place = f"{result.cell.table} {result.cell.row} {result.cell.column}" if result.cell else result.mention.start
    return f"result:{digest(f'{paper} {place} {result.text}', 8)}"


def cells_alike(extraction: Extraction) -> dict[str, list[Result]]:
    """The results of tables, by the headers and text of their cells."""
    alike = defaultdict(list)
    for result in extraction.results:
        if result.cell:
            alike[cell_quote(result.cell)].append(result)
    return alike


class Support(NamedTuple):
    """How sure an edge is, and what shows it."""

    confidence: float
    #: None for an edge that the user has added.
    sentence: int | None
    cell: CellPlace | None = None
    second: int | None = None
    basis: str | None = None


class Statements:
    """What one paper states. `ids` holds each entity's nodes: none if it was dropped, two for "CIFAR-10/100".

    Entities go by the linker's tags until `identify` is called.
    """

    def __init__(
        self,
        paper: str,
        extraction: Extraction,
        ids: Sequence[Sequence[str]],
        ties: Iterable[Tie],
        dropped: Container[tuple[str, str, str, str]],
    ) -> None:
        self.paper, self.extraction, self.ids, self._dropped = paper, extraction, ids, dropped
        self._entities = [(entity, id) for entity, own in zip(extraction.entities, ids, strict=True) for id in own]
        self._mains = [(entity, id) for entity, id in self._entities if entity.main]
        #: By source, type and target.
        self.edges: dict[tuple[str, str, str], Support] = {}
        self.main = list(dict.fromkeys(id for _, id in self._mains))
        self.mentions = [(m.start, m.end, id) for entity, id in self._entities for m in entity.mentions]
        self.results: dict[str, Result] = {}
        self._add_roles()
        self._add_links(ties)
        self._add_results()
        self.mentions.sort(key=itemgetter(0, 1))

    def identify(self, id_of: Callable[[str], str]) -> None:
        """Put each entity's id in the place of its tag."""
        self.ids = [list(map(id_of, own)) for own in self.ids]
        self.main = list(map(id_of, self.main))
        self.mentions = [(start, end, id_of(node)) for start, end, node in self.mentions]
        self.edges = {(id_of(source), kind, id_of(target)): own for (source, kind, target), own in self.edges.items()}

    def summary(self) -> list[object]:
        """What linking and corrections can change of its edges and results."""
        edges = sorted((ends, support.confidence, support.basis) for ends, support in self.edges.items())
        corrected = (id for id in self.results if self.edges[self.paper, "REPORTS", id].basis)
        return [*edges, *(repr(self.results[id]) for id in corrected)]

    def title(self) -> str:
        """A title for a paper that has none."""
        if not self._mains:
            opening = self.extraction.text.lstrip()[:300]
            return shorten(opening, 80, placeholder="…").removeprefix("…") or opening[:80]
        name, *longer = sorted(self._mains[0][0].forms, key=len)
        tasks = (e for e, _ in self._entities if e.type == "Task" and any(r.name == "addresses" for r in e.roles))
        if longer and len(longer[-1]) > 2 * len(name):
            return f"{name}: {longer[-1]}"
        return next((f"{name} for {task.forms[0]}" for task in tasks if not task.main), name)

    def is_dropped(self, source: str, kind: str, target: str) -> bool:
        return any((source, kind, target, paper) in self._dropped for paper in (self.paper, ""))

    def _add(self, source: str, kind: str, target: str, support: Support) -> None:
        if source != target and not (self._dropped and self.is_dropped(source, kind, target)):
            known = self.edges.get((source, kind, target))
            if not known or self._worth(support) > self._worth(known):
                self.edges[source, kind, target] = support

    def _worth(self, support: Support) -> tuple[bool, float]:
        """Of two grounds for one edge, the abstract's is kept, or else the surer."""
        return self._in_abstract(support.sentence), support.confidence

    def _in_abstract(self, sentence: int | None) -> bool:
        return sentence is None or self.extraction.sentences[sentence][0] < self.extraction.abstract_end

    def _first_sentence(self, entity: Entity) -> int:
        return self.extraction.sentence_at(entity.mentions[0].start)

    def _add_roles(self) -> None:
        with_role = set()
        for entity, id in self._entities:
            for role in entity.roles:
                kind = role.name.upper()
                main, main_id = (None, "") if role.name == "proposes" else self._subject(entity, role)
                # The paper's edge and its main contribution's are one statement: dropping either drops both.
                if self._dropped and any(self.is_dropped(source, kind, id) for source in (self.paper, main_id)):
                    continue
                with_role.add(id)
                support = Support(role.confidence, role.sentence, role.cell, role.second)
                self._add(self.paper, kind, id, support)
                if main and (self._in_abstract(role.sentence) or role.confidence >= _CARRIED_FROM_BODY):
                    confidence = round(role.confidence * main.main_confidence, 3)
                    self._add(main_id, kind, id, support._replace(confidence=confidence))
        for entity, id in self._entities:
            if id not in with_role:
                self._add(self.paper, "MENTIONS", id, Support(entity.confidence, self._first_sentence(entity)))

    def _subject(self, entity: Entity, role: Role) -> tuple[Entity | None, str]:
        """The main contribution that a role's sentence is about: one that it names, or the last named before."""
        others = [(main, id) for main, id in self._mains if main is not entity]
        if len(others) < 2:
            return others[0] if others else (None, "")
        start, end = self.extraction.sentences[role.sentence]
        at = next((mention.start for mention in entity.mentions if mention.start >= start), end)

        def rank(main: Entity) -> tuple[bool, bool, int]:
            fits = main.type == "Method" or role.name not in _DONE_BY_METHODS
            before = max((m.start for m in main.mentions if m.start < at), default=-main.mentions[0].start)
            return any(start <= m.start < end for m in main.mentions), fits, before

        return max(others, key=lambda other: rank(other[0]))

    def _add_links(self, ties: Iterable[Tie]) -> None:
        """The linker says which IS_A edges hold: some that the paper states, and some that it is only cited for."""
        held = {(tie.variant, tie.family): tie for tie in ties}
        for link in sorted(self.extraction.links, key=lambda link: -link.confidence):
            for head, tail in product(self.ids[link.head], self.ids[link.tail]):
                if link.relation != "is_a":
                    self._add(
                        head, link.relation.upper(), tail, Support(link.confidence, link.sentence, second=link.second)
                    )
                elif tie := held.pop((head, tail), None):
                    self._add(
                        head, "IS_A", tail, Support(tie.confidence, link.sentence, second=link.second, basis=tie.basis)
                    )
        for tie in held.values():
            if (tie.variant, "PART_OF", tie.family) not in self.edges:
                sentence = self._first_sentence(next(entity for entity, id in self._entities if id == tie.variant))
                self._add(tie.variant, "IS_A", tie.family, Support(tie.confidence, sentence, basis=tie.basis))

    def _add_results(self) -> None:
        for result in self.extraction.results:
            id = result_id(self.paper, result)
            if self.is_dropped(self.paper, "REPORTS", id):
                continue
            self.results[id] = result
            support = Support(result.confidence, result.sentence, result.cell)
            self.mentions.append((result.mention.start, result.mention.end, id))
            self._add(self.paper, "REPORTS", id, support)
            for kind, slot in (("RESULT_OF", "subject"), ("RESULT_ON", "on"), ("RESULT_IN", "metric")):
                for target in self._targets(result, slot):
                    # Linking may have given the entity another label than this paper does.
                    if target.partition(":")[0].title() in EDGE_ENDS[kind][1]:
                        self._add(id, kind, target, support)

    def _targets(self, result: Result, slot: str) -> Sequence[str]:
        """Of "91.2% and 70.4% on CIFAR-10/100", each figure is on the dataset that has its place in the name."""
        index = getattr(result, slot)
        ids = () if index is None else self.ids[index]
        if len(ids) < 2:
            return ids
        shared = attrgetter("sentence", "cell", "kind", "on", "metric", "subject")
        listed = [other for other in self.extraction.results if shared(other) == shared(result)]
        return [ids[listed.index(result)]] if len(listed) == len(ids) else ids
