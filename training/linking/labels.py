"""The model-labelled examples, one file for each of the linker's judgements, and one of synonyms.

They hold ids and terms, no text.
"""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from paperatlas.graph.linking.likeness import Name

FOLDER = Path(__file__).parent / "labels"


class NamePair(NamedTuple):
    """`label` is "same", "different", "unclear", or says that `b` is "narrower" or "broader" than `a`."""

    a: Name
    b: Name
    label: str


def rows(name: str) -> Iterator[dict[str, str]]:
    """The rows that have a clear label."""
    with (FOLDER / f"{name}.tsv").open(encoding="utf-8", newline="") as lines:
        table = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        yield from (row for row in table if row["label"] != "unclear")


def synonyms() -> Iterator[tuple[str, str]]:
    """Wordings of common names that the labelling model knew. They were not drawn, so no weight is fitted to them."""
    return ((row["name"], row["synonym"]) for row in rows("synonyms"))


def name_pairs() -> Iterator[NamePair]:
    """A row's `notes` say whether both are given one "short" form, and whether `b` is "coined" by its paper."""
    for row in rows("names"):
        short = "shared" if "short" in row["notes"] else ""
        a = Name(row["a"], row["type_a"], short=short)
        b = Name(row["b"], row["type_b"], "coined" in row["notes"], short)
        yield NamePair(a, b, row["label"])
