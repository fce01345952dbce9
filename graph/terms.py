"""Find the user's own terms in a text, wherever the extractor has not."""

import re
from collections.abc import Iterable
from dataclasses import replace

from paperatlas.graph.corrections import Correction
from paperatlas.graph.database import digest
from paperatlas.records import Entity, Extraction, Mention


class Terms:
    def __init__(self, corrections: Iterable[Correction]) -> None:
        terms = [correction for correction in corrections if correction.action == "term"]
        self._terms = [
            (term.things[0].label, form.casefold()[:3], _pattern(form))
            for term in terms
            for form in sorted((term.things[0].name, *term.aliases), key=len, reverse=True)
        ]
        #: Changes when the terms do.
        self.version = digest(repr(terms), 4) if terms else ""

    def added_to(self, extraction: Extraction) -> Extraction:
        """The extraction with an entity for each term that stands in its text, outside the mentions that it has."""
        if not self._terms:
            return extraction
        entities, folded = list(extraction.entities), extraction.text.casefold()
        for label, start, pattern in self._terms:
            if start.isalnum() and start not in folded:
                continue
            taken = [mention for entity in entities for mention in entity.mentions]
            found = [
                match
                for match in pattern.finditer(extraction.text)
                if not any(mention.start < match.end() and match.start() < mention.end for mention in taken)
            ]
            if found:
                mentions = tuple(Mention(*match.span(), *match.span()) for match in found)
                entities.append(Entity(label, (found[0][0],), False, (), mentions, 1.0, 0.0))
        return replace(extraction, entities=tuple(entities))


def _pattern(form: str) -> re.Pattern[str]:
    """Hyphens and a plural are free, and so is letter case, but for an acronym's."""
    words = "[- ]?".join(map(re.escape, re.split(r"[-\s]+", form.strip())))
    return re.compile(rf"(?<![^\W_]){words}(?:e?s)?(?![^\W_])", 0 if form.isupper() else re.IGNORECASE)
