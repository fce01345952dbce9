"""Decide an excerpt's entities, roles, links and results from the network's scores."""

from collections.abc import Callable, Iterator

import numpy as np

from paperatlas.extractors.coreference import clusters
from paperatlas.extractors.features import LINKS
from paperatlas.extractors.lists import SLOT_TYPES
from paperatlas.extractors.mentions import Candidate
from paperatlas.extractors.roles import RoleFinder
from paperatlas.extractors.scores import Reading
from paperatlas.extractors.settings import Settings
from paperatlas.records import ENTITY_TYPES, RELATIONS, RESULT_KINDS, ROLES, Entity, Link, Mention, Result

#: From a stretch of the text that was read to the stretch of the input that it came from.
RawSpan = Callable[[int, int], tuple[int, int]]

_MAIN = len(ROLES)
#: The logit from which a role or a link is plain: a probability of 0.9.
_PLAIN = 2.2


class Findings:
    """The facts of one reading. Links and results index `entities`."""

    def __init__(self, raw_span: RawSpan, reading: Reading, settings: Settings) -> None:
        self._raw_span, self._reading, self._settings = raw_span, reading, settings
        self._sentence = reading.excerpt.sentence[[mention.first for mention in reading.mentions]]
        found = clusters(reading.excerpt, reading.mentions, reading.scores.same())
        self._clusters = [cluster for cluster in found if self._is_entity(cluster)]
        self._present = np.array([self._presence(cluster) for cluster in self._clusters], dtype=np.float32)
        self._pooled = reading.scores.pooled(self._clusters)
        self._main = self._present * self._pooled.roles[:, _MAIN]
        mains = np.flatnonzero(self._main >= settings.thresholds["main"])
        self._roles = RoleFinder(reading, settings, [mention for main in mains for mention in self._clusters[main]])
        self.entities = [self._entity(index) for index in range(len(self._clusters))]
        self.links = list(self._links())
        self.results = list(self._results())

    def _is_entity(self, cluster: list[int]) -> bool:
        """A phrase in lower case may be a mere description, so it must be surer than a name, unless a fact needs it."""
        present, thresholds = self._presence(cluster), self._settings.thresholds
        if present < thresholds["entity"]:
            return False
        if present >= thresholds["phrase"]:
            return True
        mention = self._reading.mentions[cluster[0]]
        form = self._reading.excerpt.words(mention.first, mention.last)
        scores = self._reading.scores
        plainest = max(scores.roles[cluster].max(), scores.pairs[: len(self._sentence), cluster, LINKS].max())
        return form[1:] != form[1:].lower() or plainest >= _PLAIN

    def _presence(self, cluster: list[int]) -> float:
        """How likely a cluster is an entity: its best mention counts most; the others can lower it a little."""
        each = [self._reading.mentions[i].probability for i in cluster]
        return 0.75 * max(each) + 0.25 * sum(each) / len(each)

    def _mention(self, start: int, end: int) -> Mention:
        return Mention(start, end, *self._raw_span(start, end))

    def _entity(self, index: int) -> Entity:
        cluster, present = self._clusters[index], float(self._present[index])
        candidates = [self._reading.mentions[i] for i in cluster]
        excerpt, thresholds = self._reading.excerpt, self._settings.thresholds
        forms: dict[str, str] = {}
        for candidate in sorted(candidates, key=lambda candidate: candidate.probability < 0.6 * present):
            form = excerpt.words(candidate.first, candidate.last)
            forms.setdefault(form.casefold(), form)
        main = bool(self._main[index] >= thresholds["main"])
        return Entity(
            type=_type_of(candidates),
            forms=tuple(forms.values()),
            main=main,
            roles=self._roles.roles(cluster, self._pooled.roles[index], present, main),
            mentions=tuple(self._mention(*excerpt.offsets(c.first, c.last)) for c in candidates),
            confidence=self._settings.confidence("entity", present),
            main_confidence=self._settings.confidence("main", float(self._main[index])),
        )

    def _links(self) -> Iterator[Link]:
        scores = self._pooled.links * np.sqrt(np.outer(self._present, self._present))[:, :, None]
        for head, tail, relation in np.argwhere(scores >= self._settings.thresholds["link"]).tolist():
            score = float(scores[head, tail, relation])
            if head == tail or score < max(scores[head, tail].max(), scores[tail, head].max()):
                continue
            heads, tails = self._clusters[head], self._clusters[tail]
            together = self._sentence[heads][:, None] == self._sentence[tails]
            logits = self._reading.scores.pairs[np.ix_(heads, tails)][:, :, LINKS][:, :, relation]
            shown_by = heads[int((logits + 100 * together).max(1).argmax())]
            # Where no sentence names both, the one that brings in the tail is quoted too.
            first, *second = sorted(self._sentence[[shown_by] if together.any() else [shown_by, tails[0]]].tolist())
            yield Link(head, RELATIONS[relation], tail, first, self._settings.confidence("link", score), *second)

    def _results(self) -> Iterator[Result]:
        excerpt = self._reading.excerpt
        for figure, kinds, slots in zip(self._reading.figures, self._pooled.kinds, self._pooled.slots, strict=True):
            if 1 - kinds[0] < self._settings.thresholds["result"]:
                continue
            filled, score = [], float(kinds[1:].max())
            for slot, types in enumerate(SLOT_TYPES.values()):
                choices = {i: slots[i, slot] for i, entity in enumerate(self.entities) if entity.type in types}
                options: dict[int | None, float] = {None: 1 - sum(choices.values()), **choices}  # type: ignore[dict-item]
                filled.append(max(options, key=options.__getitem__))
                score *= float(options[filled[-1]])
            word, kind = excerpt.covering(figure.start, figure.end)[0], RESULT_KINDS[int(kinds[1:].argmax())]
            yield Result(
                text=excerpt.text[figure.start : figure.end],
                value=figure.value,
                unit=figure.unit,
                kind="base" if kind == "score" and self._roles.is_prior_work(word) else kind,
                metric=filled[0],
                on=filled[1],
                subject=filled[2],
                mention=self._mention(figure.start, figure.end),
                sentence=int(excerpt.sentence[word]),
                confidence=self._settings.confidence("result", score),
            )


def _type_of(candidates: list[Candidate]) -> str:
    """The likeliest type. Benchmark and Dataset pool their votes against the other types."""
    votes = dict(zip(ENTITY_TYPES, np.sum([c.types for c in candidates], axis=0).tolist(), strict=True))
    lesser, greater = sorted(("Benchmark", "Dataset"), key=votes.__getitem__)
    votes[greater] += votes.pop(lesser)
    return max(votes, key=votes.__getitem__)
