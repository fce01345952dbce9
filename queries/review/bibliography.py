"""Which works a draft cites."""

from rapidfuzz import fuzz, process

from paperatlas.graph.deriving.works import Entry
from paperatlas.graph.papers.duplicates import words_of, work_keys
from paperatlas.graph.schema import Node
from paperatlas.queries.drafts import Draft

#: A title of this many letters is also sought within the printed entries, where it must be this alike, out of 100.
_LONG_TITLE, _ALIKE = 25, 92


class Bibliography:
    """A draft's references. It is false if the draft has none."""

    def __init__(self, draft: Draft) -> None:
        references = draft.paper.body.references if draft.paper.body else ()
        self._clues = {clue for reference in references for clue in Entry.of(reference).clues}
        self._printed = [_letters(reference.text or reference.title) for reference in references]

    def __bool__(self) -> bool:
        return bool(self._printed)

    def has(self, work: Node) -> bool:
        """Whether an entry has the DOI, the arXiv id or nearly the title of this paper or reference."""
        known = work.properties
        if self._clues.intersection(work_keys(words_of(work.caption), known["doi"] or "", known["arxiv"] or "")):
            return True
        title = _letters(work.caption)
        entries = [entry for entry in self._printed if len(entry) >= len(title) >= _LONG_TITLE]
        return process.extractOne(title, entries, scorer=fuzz.partial_ratio, score_cutoff=_ALIKE) is not None


def _letters(text: str) -> str:
    return "".join(words_of(text))
