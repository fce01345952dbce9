"""Which term belongs to which figure, where a cell has several: "80.1/88.5" under "EM/F1"."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from paperatlas.document import Cell
from paperatlas.extractors.tables.terms import Term

#: Terms of these kinds part a cell's figures even with no slash between them, as in "dev (test)".
_OF_THE_TEST = ("metric", "cost", "data", "split", "protocol")


def for_figure(terms: list[Term], in_caption: list[Term], caption: str, place: int, count: int) -> list[Term] | None:
    """A cell's terms as they hold for its figure at `place`, of `count`. None if nothing parts its figures."""
    terms, in_caption = ([part for term in own for part in _metrics_in(term, count)] for own in (terms, in_caption))
    in_headers = {term.kind for term in terms}
    alike: dict[tuple[Cell | None, str], list[Term]] = defaultdict(list)
    for term in terms + in_caption:
        if term.cell or term.kind not in in_headers or term.kind in ("split", "protocol"):
            alike[term.cell, term.kind].append(term)
    fitting = [choices for choices in alike.values() if len(choices) == count]
    slashed = [choices for choices in fitting if _are_slashed(choices, caption)]
    choices = next(iter(slashed or [own for own in fitting if own[0].kind in _OF_THE_TEST]), None)
    return choices and [choices[place], *(term for term in terms if term not in choices)]


def _metrics_in(term: Term, count: int) -> Iterator[Term]:
    """A metric such as "EM/F1" is one for each figure."""
    parts = term.text.split("/")
    if term.kind != "metric" or len(parts) != count or not all(part.strip()[:1].isalpha() for part in parts):
        yield term
        return
    at = 0
    for part in map(str.strip, parts):
        at = term.text.index(part, at)
        yield term._replace(text=part, start=term.start + at, end=term.start + at + len(part))
        at += len(part)


def _are_slashed(terms: list[Term], caption: str) -> bool:
    text = terms[0].cell.text if terms[0].cell else caption
    return all("/" in text[first.end : second.start] for first, second in pairwise(terms))
