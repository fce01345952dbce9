"""Draw mention pairs for labelling. It reads the extractor's output and uses nothing of the linker.

    python -m benchmarks.draw_pairs ATLAS OUT.txt

Half of the pairs are ordinary: a mention drawn at random, and another paper's that shares a form with it. The other
half are look-alikes: near spellings, one short name in two papers, and an acronym beside a phrase with its initials.
"""

import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from rapidfuzz import fuzz, process

from paperatlas.graph.storage.store import Store, text_key
from training import corpus

_KINDS = {"ordinary": 300, "spelling": 140, "namesake": 100, "initials": 60}
#: How many characters are shown on each side of a mention.
_AROUND = 70
#: Change it for a new draw.
_SEED = 2
_plain: Callable[[str], str] = corpus.shared_script("score").key


class Mention(NamedTuple):
    paper: str
    form: str
    forms: tuple[str, ...]
    context: str


def _mentions(atlas: Path) -> Iterator[Mention]:
    with Store(atlas) as store:
        papers = {text_key(paper): paper for paper in map(store.paper, sorted(store.record_keys()))}
        for key, paper in papers.items():
            extraction = store.extraction(key)
            for entity in extraction.entities:
                start, end, *_ = entity.mentions[0]
                context = f"[{paper.title}] {extraction.text[max(0, start - _AROUND) : end + _AROUND]}"
                yield from (Mention(paper.id, form, entity.forms, context) for form in entity.forms)


class Drawing:
    def __init__(self, atlas: Path) -> None:
        self._rng, self._all = random.Random(_SEED), list(_mentions(atlas))
        self._by_form: dict[str, list[Mention]] = defaultdict(list)
        self._by_initials: dict[str, list[Mention]] = defaultdict(list)
        for mention in self._all:
            self._by_form[_plain(mention.form)].append(mention)
            self._by_initials["".join(word[0] for word in re.findall(r"[^\W_]+", mention.form)).upper()].append(mention)
        self._keys = sorted(self._by_form)
        self._short = sorted({m.form for m in self._all if re.fullmatch(r"[A-Z][\w-]{0,6}[A-Z]", m.form)})

    def ordinary(self) -> tuple[Mention, list[Mention]]:
        one = self._rng.choice(self._all)
        other = self._rng.choice(self._by_form[_plain(self._rng.choice(one.forms))])
        return one, [other._replace(form=form) for form in other.forms]

    def spelling(self) -> tuple[Mention, list[Mention]]:
        one = self._rng.choice(self._all)
        near = process.extract(_plain(one.form), self._keys, scorer=fuzz.ratio, score_cutoff=75, limit=6)[1:]
        return one, [mention for key, _, _ in near for mention in self._by_form[key]]

    def namesake(self) -> tuple[Mention, list[Mention]]:
        alike = self._by_form[_plain(self._rng.choice(self._short))]
        return self._rng.choice(alike), alike

    def initials(self) -> tuple[Mention, list[Mention]]:
        short = self._rng.choice(self._short)
        return self._rng.choice(self._by_form[_plain(short)]), self._by_initials[short]

    def pairs(self, kind: str) -> Iterator[tuple[Mention, Mention]]:
        """No name starts more than two pairs, so that a few hubs do not make up the set."""
        drawn: Counter[str] = Counter()
        while True:
            one, others = getattr(self, kind)()
            if (others := [m for m in others if m.paper != one.paper]) and drawn[_plain(one.form)] < 2:
                drawn[_plain(one.form)] += 1
                yield one, self._rng.choice(others)


def main(atlas: Path, out: Path) -> None:
    """Write the pairs in context to `out`, and beside it the rows of linking-pairs.tsv, without their labels."""
    drawing = Drawing(atlas)
    rows = [(kind, *pair) for kind, count in _KINDS.items() for pair in islice(drawing.pairs(kind), count)]
    random.Random(1).shuffle(rows)
    with out.open("w", encoding="utf-8") as texts, out.with_suffix(".tsv").open("w", encoding="utf-8") as table:
        for number, (kind, a, b) in enumerate(rows, 1):
            print(f"# {number}\nA «{a.form}» {a.context}\nB «{b.form}» {b.context}", file=texts)
            print(kind, a.paper, a.form, b.paper, b.form, sep="\t", file=table)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
