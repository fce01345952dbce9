"""Precision and recall of linking on the model-labelled mention pairs, beside matching lower-cased names."""

import csv
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from paperatlas import Atlas
from paperatlas.graph.linked import Graph

PAIRS = Path(__file__).with_name("linking-pairs.tsv")


class Pair(NamedTuple):
    split: str
    kind: str
    paper_a: str
    form_a: str
    paper_b: str
    form_b: str
    label: str


def judged(atlas: Atlas) -> Iterator[tuple[Pair, bool | None]]:
    """Each pair with a clear label, and whether the atlas has one node for it: None if a mention was not extracted."""
    with PAIRS.open(encoding="utf-8", newline="") as lines:
        pairs = [Pair(**row) for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)]
    with Graph(atlas.folder) as graph:
        texts = graph.texts({paper for pair in pairs for paper in (pair.paper_a, pair.paper_b)})
        node = {(text.id, text.text[start:end]): id for text in texts for start, end, id in text.mentions}
    for pair in pairs:
        a, b = node.get((pair.paper_a, pair.form_a)), node.get((pair.paper_b, pair.form_b))
        if pair.label != "unclear":
            yield pair, a == b if a and b else None


def _scores(rows: list[tuple[Pair, bool]], says_same: Callable[[Pair, bool], bool]) -> str:
    said = [pair.label == "same" for pair, linked in rows if says_same(pair, linked)]
    same = sum(pair.label == "same" for pair, _ in rows)
    return f"{100 * sum(said) / max(len(said), 1):.1f} | {100 * sum(said) / same:.1f}"


def report(atlas: Atlas, split: str = "test") -> None:
    everything = [(pair, linked) for pair, linked in judged(atlas) if pair.split == split]
    found = [(pair, linked) for pair, linked in everything if linked is not None]
    print(f"\nLinking, {split} pairs ({len(everything) - len(found)} more have a mention that was not extracted)\n")
    print("| pairs | count | same | precision | recall | baseline precision | baseline recall |\n" + "|---" * 7 + "|")
    for name in ("all", "ordinary", "look-alike"):
        rows = [row for row in found if name == "all" or (row[0].kind == "ordinary") == (name == "ordinary")]
        ours = _scores(rows, lambda _, linked: linked)
        baseline = _scores(rows, lambda pair, _: pair.form_a.lower() == pair.form_b.lower())
        print(f"| {name} | {len(rows)} | {sum(pair.label == 'same' for pair, _ in rows)} | {ours} | {baseline} |")
