"""Decide an entity's roles in one excerpt, and the sentences that show them."""

from collections.abc import Iterator

from paperatlas.extractors.scores import Reading
from paperatlas.extractors.segmenting import Floats
from paperatlas.extractors.settings import Settings
from paperatlas.extractors.voice import denies_win, speaks_of_own_work, speaks_of_prior_work
from paperatlas.records import ROLES, Role

#: What a sentence gains as evidence, in logits, by speaking of the authors or of their main contribution.
_ABOUT_THE_PAPER = 3
#: The roles that no sentence shows unless it speaks of the paper.
_NEED_THE_PAPER = ("addresses", "proposes")


class RoleFinder:
    """An abstract opens with background, then turns to the paper's own work. Only that second part shows a role,
    and only where it does not turn back to prior work.

    The exception is the problem that a paper addresses, which the background alone may name. Where the sentence
    of a problem or a proposal does not speak of the paper, the evidence also has the one with that turn.

    `main` lists the main contribution's mentions.
    """

    def __init__(self, reading: Reading, settings: Settings, main: list[int]) -> None:
        self._reading, self._settings = reading, settings
        excerpt = reading.excerpt
        self._sentence = excerpt.sentence[[mention.first for mention in reading.mentions]].tolist()
        self._about_the_paper = {index for index, sentence in excerpt.sentences() if speaks_of_own_work(sentence)}
        self._naming_main = {self._sentence[mention] for mention in main}
        self._about_the_paper |= self._naming_main
        self._turn = min(self._about_the_paper, default=0)

    def roles(self, cluster: list[int], given: Floats, present: float, main: bool) -> tuple[Role, ...]:
        """`given` holds each role's probability if the entity is one, and `present` the probability that it is.

        A role is decided as if the entity were sure, or a doubtful one would be called a mere mention even where its
        role is plain. The doubt goes into the role's confidence.
        """
        found: dict[str, Role] = {}
        for index, name in enumerate(ROLES):
            if given[index] >= self._settings.thresholds["role"] or (main and name == "proposes"):
                confidence = self._settings.confidence("role", float(given[index]), present)
                for role in self._shown(name, cluster, confidence):
                    found.setdefault(role.name, role)
        return tuple(found.values())

    def _shown(self, name: str, cluster: list[int], confidence: float) -> Iterator[Role]:
        """The role with its evidence, or nothing where only prior work has it."""
        logits = self._reading.scores.roles[:, ROLES.index(name)]

        def is_own(mention: int) -> bool:
            word = self._reading.mentions[mention].first
            return self._sentence[mention] >= self._turn and not self.is_prior_work(word)

        def merit(mention: int) -> tuple[bool, float]:
            bonus = _ABOUT_THE_PAPER if self._sentence[mention] in self._about_the_paper else 0
            return is_own(mention), logits[mention] + bonus

        best = max(cluster, key=merit)
        sentence = self._sentence[best]
        if name != "addresses" and not is_own(best):
            return
        if name in _NEED_THE_PAPER and self._about_the_paper and sentence not in self._about_the_paper:
            first, second = sorted((sentence, self._turn))
            yield Role(name, first, confidence, second=second)
        else:
            before = self._reading.excerpt.words_before(self._reading.mentions[best].first)
            denied = name == "outperforms" and denies_win(before)
            yield Role("compares" if denied else name, sentence, confidence)

    def is_prior_work(self, word: int) -> bool:
        """Whether a word stands in a clause about what others did."""
        excerpt = self._reading.excerpt
        return excerpt.sentence[word] not in self._naming_main and speaks_of_prior_work(excerpt.words_before(word))
