"""Choose the excerpts of a body that are worth the network's time."""

from paperatlas.extractors.body.layout import is_related_work, sentences_of
from paperatlas.extractors.segmenting import Excerpt, excerpts_of
from paperatlas.records import Extraction

_EXCERPT_WORDS = 150
#: About 15 abstracts.
_BUDGET_WORDS = 3400


def chosen_excerpts(paper: Extraction) -> list[Excerpt]:
    """In reading order."""
    runs = (sentences_of(paper, part) for part in paper.parts[1:] if not is_related_work(part))
    found = [one for run in runs for one in excerpts_of(paper.text, paper.sentences, run, _EXCERPT_WORDS)]
    chosen, words = [], 0
    for excerpt in found[len(found) // 3 :]:
        words += len(excerpt)
        if words <= _BUDGET_WORDS:
            chosen.append(excerpt)
    return chosen
