"""Find each citation's sentence, and the name that it stands beside."""

import re
from collections.abc import Iterator
from dataclasses import replace

from paperatlas.document import Body
from paperatlas.extractors.assembly import entities_by_key
from paperatlas.names import name_key
from paperatlas.records import CitedWork, Extraction

#: How far back from a marker a name may start, in characters.
_REACH = 100
#: What may stand between a name and its marker: "BERT (", "the SQuAD dataset [", "Low-Rank Adaptation (LoRA; ".
_BEFORE_MARKER = re.compile(
    r"(?:\)? (?:data ?sets?|corpus|benchmarks?|models?|optimi[sz]er|algorithm))?[)\"”’;,]? ?[(\[]?$", re.IGNORECASE
)
#: What stands between two markers of one group: "[3], [4]", "Doe, 2020; Roe, 2021".
_BETWEEN_MARKERS = re.compile(r"[\[\],;–\- ]*")
_NAME_START = re.compile(r"(?<![^\s(\"“‘/])[^\s(\"“‘]")


def with_citations(paper: Extraction, body: Body) -> Extraction:
    """The passages' citations, before those that the tables gave."""
    return replace(paper, citations=(*_cited_works(paper, body), *paper.citations))


def _cited_works(paper: Extraction, body: Body) -> Iterator[CitedWork]:
    """One for each citation in a passage. Of a group of markers, each is taken to stand beside the group's name."""
    known = entities_by_key(paper.entities)
    for part in paper.parts:
        if part.passage is None:
            continue
        passage, entity, group_end = body.passages[part.passage], None, None
        for start, end, reference in sorted(passage.citations):
            if group_end is None or not _BETWEEN_MARKERS.fullmatch(passage.text[group_end:start]):
                entity = _named_last(passage.text[max(0, start - _REACH) : start], known)
            group_end = end
            yield CitedWork(reference, paper.sentence_at(part.start + start), entity)


def _named_last(before: str, known: dict[str, int]) -> int | None:
    """The entity with the longest name that ends this text.

    A citation after a term in lower case, "word embeddings [3]", is as often an example as its source.
    """
    for text in (before.rstrip("([ "), _BEFORE_MARKER.sub("", before, count=1)):
        if (text[-1:].isalnum() or text.endswith(("+", "*"))) and not text.rpartition(" ")[2].islower():
            for start in _NAME_START.finditer(text):
                if (entity := known.get(name_key(text[start.start() :]))) is not None:
                    return entity
    return None
