"""Choose the excerpts of a body that are worth the network's time.

A logistic regression on each excerpt's words and headings says how likely it is to bring in a benchmark, a baseline, a
metric or a backbone. `training/body/` fits it.
"""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, hstack

from paperatlas.extractors.body.hashing import bags, rows, stems
from paperatlas.extractors.body.layout import is_related_work, sentences_of
from paperatlas.extractors.segmenting import Excerpt, Floats, excerpts_of
from paperatlas.records import Extraction

WEIGHTS = Path(__file__).with_name("chooser.npz")
_EXCERPT_WORDS = 110
#: About 8 abstracts. More finds hardly a name that the tables do not give.
BUDGET_WORDS = 2000
#: A word with a capital that does not start a sentence, or with a capital past its first letter.
_NAME = re.compile(r"(?<=[^.] )[A-Z]\w+|\b\w+[A-Z]\w*")


def chosen_excerpts(paper: Extraction) -> list[Excerpt]:
    """In reading order."""
    excerpts = all_excerpts(paper)
    if not excerpts:
        return []
    return within_budget(excerpts, excerpt_features(paper, excerpts) @ _weights())


def all_excerpts(paper: Extraction) -> list[Excerpt]:
    """Related work gives no role, so it is never read."""
    runs = (sentences_of(paper, part) for part in paper.parts[1:] if not is_related_work(part))
    return [excerpt for run in runs for excerpt in excerpts_of(paper.text, paper.sentences, run, _EXCERPT_WORDS)]


def within_budget(excerpts: list[Excerpt], logits: Floats) -> list[Excerpt]:
    """Those that promise most for their length."""
    lengths = np.array([len(excerpt) for excerpt in excerpts])
    order = np.argsort((1 + np.exp(-logits)) * np.sqrt(lengths), kind="stable")
    return [excerpts[index] for index in sorted(order[lengths[order].cumsum() <= BUDGET_WORDS])]


def excerpt_features(paper: Extraction, excerpts: list[Excerpt]) -> csr_array:
    """A row for each excerpt: its words, its headings' words, and a few counts."""
    texts = [excerpt.words(0, -1) for excerpt in excerpts]
    sections = [paper.part_at(int(excerpt.starts[0])).section or "" for excerpt in excerpts]
    names = [set(_NAME.findall(text)) for text in texts]
    excerpts_with = Counter(name for own in names for name in own)
    counts = [
        (1, np.log(len(excerpt)), np.log1p(len(own)), np.log1p(sum(1 / excerpts_with[name] for name in own)))
        for excerpt, own in zip(excerpts, names, strict=True)
    ]
    words = bags([rows("word", stems(text)) for text in texts])
    headings = bags([rows("heading", stems(section)) for section in sections])
    return hstack([words + headings, csr_array(np.array(counts))], format="csr")


@cache
def _weights() -> Floats:
    return np.load(WEIGHTS)["weights"].astype(np.float32)
