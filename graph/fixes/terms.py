"""Find the user's own terms in a text, wherever the extractor has not."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Self

from paperatlas.graph.fixes.corrections import Correction
from paperatlas.names import name_key
from paperatlas.records import Entity, Extraction, Mention

#: How a word begins. Only the terms that begin so are tried there, so thousands of terms cost little more than one.
_START = re.compile(r"(?<![^\W_])(?:[^\W_]{1,3}|\S)")
#: Where more forms than this have changed, it is quicker to read every paper again than to look for each.
_FEW = 100


class Terms:
    def __init__(self, labels: dict[str, str]) -> None:
        #: The type of each form.
        self.labels = labels
        self._by_start: dict[str, list[tuple[str, str, re.Pattern[str]]]] = defaultdict(list)
        for form, label in labels.items():
            self._by_start[_START.findall(_singular(form))[0].casefold()].append((form, label, _pattern(form)))

    @classmethod
    def of(cls, corrections: Iterable[Correction]) -> Self:
        terms = [correction for correction in corrections if correction.action == "term"]
        return cls({form: term.things[0].label for term in terms for form in (term.things[0].name, *term.aliases)})

    def papers_changed(self, db: sqlite3.Connection, before: dict[str, str]) -> set[str]:
        """At least those of the graph's papers in which these terms find something else than the earlier ones did."""
        forms = {form for form, _ in before.items() ^ self.labels.items()}
        if not forms:
            return set()
        patterns = list(map(_pattern, forms))
        texts = db.execute("SELECT id, coalesce(body.text, paper.text) FROM paper LEFT JOIN body ON paper = id")
        return {id for id, text in texts if len(forms) > _FEW or any(pattern.search(text) for pattern in patterns)}

    def added_to(self, extraction: Extraction) -> Extraction:
        """The extraction with an entity for each term that stands in its text, unless a mention covers it already."""
        if not self._by_start:
            return extraction
        taken = [mention for entity in extraction.entities for mention in entity.mentions]
        found: dict[tuple[str, str], list[Mention]] = defaultdict(list)
        for start, end, form, label in self._matches(extraction.text):
            if not any(mention.start <= start and end <= mention.end for mention in taken):
                found[form, label].append(Mention(start, end, start, end))
        added = (Entity(label, (form,), False, (), tuple(at), 1.0, 0.0) for (form, label), at in found.items())
        return replace(extraction, entities=(*extraction.entities, *added))

    def _matches(self, text: str) -> Iterator[tuple[int, int, str, str]]:
        """The longest term at each place, none overlapping."""
        end = 0
        for word in _START.finditer(text):
            at, start = word.start(), word[0].casefold()
            here = [
                (match.end(), form, label)
                for length in range(1, len(start) + 1)
                for form, label, pattern in self._by_start.get(start[:length], ())
                if at >= end and (match := pattern.match(text, at))
            ]
            if here:
                end, form, label = max(here)
                yield at, end, form, label


def _singular(form: str) -> str:
    return form[:-1] if form.endswith("s") and name_key(form[:-1]) == name_key(form) else form


def _pattern(form: str) -> re.Pattern[str]:
    """Hyphens and a plural are free, and so is letter case, but for an acronym's."""
    form = _singular(form.strip())
    words = "[- ]?".join(map(re.escape, re.split(r"(?<=\w)[-\s]+(?=\w)", form)))
    return re.compile(rf"{words}(?:e?s)?(?![^\W_]|\+)", 0 if form.isupper() else re.IGNORECASE)
