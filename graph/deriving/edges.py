"""One paper's part of the graph: its edges, its results, and where each stands in its text."""

from collections.abc import Container, Iterable, Sequence
from textwrap import shorten

from paperatlas.graph.schema import EDGE_ENDS
from paperatlas.graph.storage.database import digest
from paperatlas.records import Entity, Extraction, Result, Role

#: The confidence of a tie between a variant and its family, which the names show rather than the sentence.
_FAMILY_TIE = 0.9
_DONE_BY_METHODS = ("evaluated_on", "outperforms")


def result_id(paper: str, result: Result) -> str:
    return f"result:{digest(f'{paper} {result.mention.start} {result.text}', 8)}"


class Statements:
    """What one paper states. `ids` holds each entity's node ids: none if it was dropped, two for "CIFAR-10/100"."""

    def __init__(
        self,
        paper: str,
        extraction: Extraction,
        ids: Sequence[Sequence[str]],
        ties: Iterable[tuple[str, str]],
        dropped: Container[tuple[str, str, str, str]],
    ) -> None:
        self._paper, self._extraction, self._ids, self._dropped = paper, extraction, ids, dropped
        self._entities = [(entity, id) for entity, own in zip(extraction.entities, ids, strict=True) for id in own]
        self._mains = [(entity, id) for entity, id in self._entities if entity.main]
        #: (source, type, target) → (confidence, sentence)
        self._edges: dict[tuple[str, str, str], tuple[float, int]] = {}
        self.main = list(dict.fromkeys(id for _, id in self._mains))
        self.mentions = [(m.start, m.end, id) for entity, id in self._entities for m in entity.mentions]
        self.results: list[tuple[str, str, str, float, str, str]] = []
        self._add_roles()
        self._add_links(ties)
        self._add_results()
        self.mentions.sort()

    def links(self) -> list[tuple[str, str, str, str, int, int, float]]:
        """The rows of the table `link`."""
        sentences = self._extraction.sentences
        return [(*ends, self._paper, *sentences[at], confidence) for ends, (confidence, at) in self._edges.items()]

    def title(self) -> str:
        """A title for a paper that has none."""
        if not self._mains:
            return (
                shorten(self._extraction.text[:300], 80, placeholder="…").removeprefix("…")
                or self._extraction.text[:80]
            )
        name, *longer = sorted(self._mains[0][0].forms, key=len)
        tasks = (e for e, _ in self._entities if e.type == "Task" and any(r.name == "addresses" for r in e.roles))
        if longer and len(longer[-1]) > 2 * len(name):
            return f"{name}: {longer[-1]}"
        return next((f"{name} for {task.forms[0]}" for task in tasks if not task.main), name)

    def _is_dropped(self, source: str, kind: str, target: str) -> bool:
        return any((source, kind, target, paper) in self._dropped for paper in (self._paper, ""))

    def _add(self, source: str, kind: str, target: str, confidence: float, sentence: int) -> None:
        if source != target and not (self._dropped and self._is_dropped(source, kind, target)):
            known = self._edges.get((source, kind, target))
            if not known or confidence > known[0]:
                self._edges[source, kind, target] = confidence, sentence

    def _first_sentence(self, entity: Entity) -> int:
        return self._extraction.sentence_at(entity.mentions[0].start)

    def _add_roles(self) -> None:
        with_role = set()
        for entity, id in self._entities:
            for role in entity.roles:
                kind = role.name.upper()
                main, main_id = (None, "") if role.name == "proposes" else self._subject(entity, role)
                # The paper's edge and its main contribution's are one statement: dropping either drops both.
                if self._dropped and any(self._is_dropped(source, kind, id) for source in (self._paper, main_id)):
                    continue
                with_role.add(id)
                self._add(self._paper, kind, id, role.confidence, role.sentence)
                if main:
                    self._add(main_id, kind, id, round(role.confidence * main.main_confidence, 3), role.sentence)
        for entity, id in self._entities:
            if id not in with_role:
                self._add(self._paper, "MENTIONS", id, entity.confidence, self._first_sentence(entity))

    def _subject(self, entity: Entity, role: Role) -> tuple[Entity | None, str]:
        """The main contribution that a role's sentence is about: one that it names, or the last named before."""
        others = [(main, id) for main, id in self._mains if main is not entity]
        if len(others) < 2:
            return others[0] if others else (None, "")
        start, end = self._extraction.sentences[role.sentence]
        at = next((mention.start for mention in entity.mentions if mention.start >= start), end)

        def rank(main: Entity) -> tuple[bool, bool, int]:
            fits = main.type == "Method" or role.name not in _DONE_BY_METHODS
            before = max((m.start for m in main.mentions if m.start < at), default=-main.mentions[0].start)
            return any(start <= m.start < end for m in main.mentions), fits, before

        return max(others, key=lambda other: rank(other[0]))

    def _add_links(self, ties: Iterable[tuple[str, str]]) -> None:
        for link in self._extraction.links:
            for head in self._ids[link.head]:
                for tail in self._ids[link.tail]:
                    self._add(head, link.relation.upper(), tail, link.confidence, link.sentence)
        for variant, family in ties:
            if not any((variant, kind, family) in self._edges for kind in ("IS_A", "PART_OF")):
                entity = next(entity for entity, id in self._entities if id == variant)
                confidence = round(_FAMILY_TIE * entity.confidence, 3)
                self._add(variant, "IS_A", family, confidence, self._first_sentence(entity))

    def _add_results(self) -> None:
        for result in self._extraction.results:
            id = result_id(self._paper, result)
            if self._is_dropped(self._paper, "REPORTS", id):
                continue
            self.results.append((id, self._paper, result.text, result.value, result.unit, result.kind))
            self.mentions.append((result.mention.start, result.mention.end, id))
            self._add(self._paper, "REPORTS", id, result.confidence, result.sentence)
            for kind, index in (("RESULT_OF", result.subject), ("RESULT_ON", result.on), ("RESULT_IN", result.metric)):
                for target in () if index is None else self._ids[index]:
                    # Linking may have given the entity another label than this paper does.
                    if target.partition(":")[0].title() in EDGE_ENDS[kind][1]:
                        self._add(id, kind, target, result.confidence, result.sentence)
