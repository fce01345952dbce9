"""Where a draft's text has a name, whether or not the extractor has found it."""

import re
from collections.abc import Iterable

from paperatlas.queries.drafts import Draft
from paperatlas.records import Evidence, Part

#: The sections that tell of others' work, where a name is no sign of an experiment.
_BACKGROUND = re.compile(r"introduction|background|related|(prior|previous) (work|research)|literature", re.IGNORECASE)
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]|\d+|[+@#]")


class Wording:
    def __init__(self, draft: Draft) -> None:
        self._extraction = draft.extraction
        tables = draft.paper.body.tables if draft.paper.body else ()
        self._tables = "\n".join(text for t in tables for text in (t.caption, *(cell.text for cell in t.cells)))

    def places(self, names: Iterable[str]) -> tuple[bool, Evidence | None]:
        """Whether one of the names stands outside the background sections, and else the first sentence that has one."""
        pattern = pattern_of(names)
        starts = [match.start() for match in pattern.finditer(self._extraction.text)]
        if pattern.search(self._tables) or not all(_is_background(self._extraction.part_at(at)) for at in starts):
            return True, None
        return False, self._extraction.evidence(self._extraction.sentence_at(starts[0])) if starts else None


def _is_background(part: Part) -> bool:
    return bool(part.section and _BACKGROUND.search(part.section))


def pattern_of(names: Iterable[str]) -> re.Pattern[str]:
    """What finds any of these names, the longest first."""
    return re.compile("|".join(filter(None, map(_pattern, sorted(set(names), key=len, reverse=True)))) or "(?!)")


def _pattern(name: str) -> str:
    """Spaces, hyphens and a plural are free. So is letter case, but for a short name, which may be a common word.

    >>> [bool(re.search(_pattern("CIFAR-10"), text)) for text in ("on Cifar10,", "on CIFAR-100")]
    [True, False]
    >>> [bool(re.search(_pattern("DROP"), text)) for text in ("on DROP", "we drop")]
    [True, False]
    """
    pieces = _PIECE.findall(name)
    if not pieces:
        return ""
    body = r"[\W_]{0,3}".join(map(re.escape, pieces))
    if len(pieces) > 1 or len(name) > 4 or name.islower():
        body = f"(?i:{body})"
    end = r"(?!\d)" if name[-1].isdigit() else r"s?(?![a-z])"
    return rf"(?<![^\W_]){body}{end}"
