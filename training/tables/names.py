"""Count what each name is used as, for the table network's lexicon."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from paperatlas.extractors.output import as_record
from paperatlas.extractors.pipeline import extract, load_for_extraction
from paperatlas.extractors.tables.lexicon import FILE, KIND_OF_TYPE, LEXICON_KINDS, Lexicon, key_of
from training import corpus
from training.tables.corpus import PAPERS, WORK, paper_of
from training.tables.labels import Label

#: A paper's names, each as its key and its kind.
Uses = set[tuple[str, str]]

_SCIREX_KINDS = {"Method": "method", "Material": "data", "Task": "task", "Metric": "metric"}
_FIELD_KINDS = {"own": "method", "rival": "method", "cost": "metric"}
_LONGEST_KEY = 40


def table_uses(labels: Iterable[Label]) -> dict[str, Uses]:
    """For each paper. A header over settings is itself no setting, but tells that its numbers are no results."""
    uses: dict[str, Uses] = defaultdict(set)
    for label in labels:
        for field, terms in label.terms.items():
            kind = _FIELD_KINDS.get(field, field)
            uses[paper_of(label.id)] |= {(key_of(term), "not" if term.startswith("@") else kind) for term in terms}
    return uses


def text_uses() -> Iterator[Uses]:
    """Of the labelled abstracts, the extractor's reading of one conference, and SciREX's whole papers."""
    for record in [*corpus.labelled("train"), *corpus.labelled("figures"), *_conference()]:
        typed = (entity for entity in record["entities"] if entity["type"] in KIND_OF_TYPE)
        yield {(key_of(form), KIND_OF_TYPE[entity["type"]]) for entity in typed for form in entity["forms"]}
    for paper in corpus.read_lines(PAPERS / "gold" / "scirex" / "train.jsonl.gz"):
        yield {(key_of("".join(paper["words"][start:end])), _SCIREX_KINDS[kind]) for start, end, kind in paper["ner"]}


def _conference() -> Iterator[corpus.JsonObject]:
    saved = WORK / "iclr2026.jsonl"
    if not saved.exists():
        texts = (record["abstract"] for record in corpus.abstracts("iclr2026"))
        corpus.write_lines(saved, map(as_record, extract(load_for_extraction(), texts)))
    return corpus.read_lines(saved)


def count_uses(papers: Iterable[Uses]) -> dict[str, list[int]]:
    counts: dict[str, list[int]] = defaultdict(lambda: [0] * len(LEXICON_KINDS))
    for uses in papers:
        for key, kind in uses:
            if any(map(str.isalpha, key)) and len(key) <= _LONGEST_KEY:
                counts[key][LEXICON_KINDS.index(kind)] += 1
    return {key: counts[key] for key in sorted(counts) if _is_worth_keeping(key, counts[key])}


def _is_worth_keeping(key: str, counts: list[int]) -> bool:
    """A long name that one paper uses will hardly be met again."""
    return sum(counts) > 1 or (len(key) <= 16 and sum(counts) == 1)


def without(lexicon: Lexicon, uses: Uses) -> Lexicon:
    """The lexicon as it would be had it not seen this paper, which is how the network will meet new papers."""
    less = dict(lexicon)
    for key, kind in uses:
        if key in less:
            less[key] = [count - (name == kind) for name, count in zip(LEXICON_KINDS, less[key], strict=True)]
    for key, _ in uses:
        if key in less and not _is_worth_keeping(key, list(less[key])):
            del less[key]
    return less


def write_lexicon(lexicon: Lexicon, folder: Path) -> None:
    (folder / FILE).write_bytes(gzip.compress(json.dumps(lexicon, separators=(",", ":")).encode(), mtime=0))
