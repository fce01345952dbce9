"""The relation heads' answers for one excerpt, and what they come to for whole entities."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from paperatlas.extractors.features import LINKS, SAME, SLOTS
from paperatlas.extractors.figures import Figure
from paperatlas.extractors.mentions import Candidate
from paperatlas.extractors.segmenting import Excerpt, Floats


class EntityScores(NamedTuple):
    """Probabilities, given that the entities are right."""

    roles: Floats  # [entity, roles + main]
    links: Floats  # [head, tail, relation]
    kinds: Floats  # [figure, none + kinds]
    slots: Floats  # [figure, entities + empty, (metric, on, subject)]


class Scores(NamedTuple):
    """Logits for each item: the mentions, then the figures."""

    roles: Floats  # [item, roles + main]
    kinds: Floats  # [item, none + kinds]
    empty: Floats  # [item, slot]
    pairs: Floats  # [item, mention, channel]

    def same(self) -> Floats:
        """For each two mentions, the probability that they name one thing."""
        return _probability(_odds(self.pairs[: self.pairs.shape[1], :, SAME]))

    def pooled(self, clusters: list[list[int]]) -> EntityScores:
        """Add up the odds of each entity's mentions.

        Labels do not say which mention shows a fact, so training pools in the same way. The network then puts its
        weight on the mention that shows it best, and that mention's sentence becomes the evidence.
        """
        mentions = self.pairs.shape[1]
        member = np.zeros((len(clusters), mentions), dtype=np.float32)
        for entity, cluster in enumerate(clusters):
            member[entity, cluster] = 1
        towards = member @ _odds(self.pairs)
        links = np.tensordot(member, towards[:mentions, :, LINKS], 1)
        slots = np.concatenate([towards[mentions:, :, SLOTS], _odds(self.empty[mentions:, None])], axis=1)
        kinds = _odds(self.kinds[mentions:])
        return EntityScores(
            roles=_probability(member @ _odds(self.roles[:mentions])),
            links=_probability(links),
            kinds=kinds / kinds.sum(1, keepdims=True),
            slots=slots / slots.sum(1, keepdims=True),
        )


@dataclass(frozen=True, slots=True)
class Reading:
    """An excerpt with its candidate mentions, its figures, and the network's scores for both."""

    excerpt: Excerpt
    mentions: list[Candidate]
    figures: list[Figure]
    scores: Scores


def _odds(logits: Floats) -> Floats:
    return np.exp(np.clip(logits, -30, 30))


def _probability(odds: Floats) -> Floats:
    return odds / (1 + odds)
