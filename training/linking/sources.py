"""The papers that the linker learns from. PMLR's are not among them, since linking is tested on those."""

from collections.abc import Iterator
from pathlib import Path

from paperatlas.graph.storage.store import Store, text_key
from paperatlas.records import Entity, Extraction, Link, Paper, Role
from training import corpus

CORPORA = ("iclr2026", "arxiv")


def plain() -> list[Paper]:
    return [_paper(record) for name in CORPORA for record in corpus.abstracts(name)]


def read(atlas: Path) -> list[tuple[Paper, Extraction]]:
    """The papers whose entities are known: the atlas's, and the labelled ones."""
    return [*_extracted(atlas), *_labelled_arxiv()]


def _extracted(atlas: Path) -> list[tuple[Paper, Extraction]]:
    with Store(atlas) as store:
        papers = sorted(map(store.paper, store.record_keys()), key=lambda paper: paper.id)
        return [(paper, store.extraction(text_key(paper))) for paper in papers]


def _labelled_arxiv() -> Iterator[tuple[Paper, Extraction]]:
    """The arXiv abstracts that the extractor was trained on, with their labels as extractions that have no mentions."""
    for record in (record for split in corpus.SPLITS for record in corpus.labelled(split)):
        if record["id"].startswith("arxiv:"):
            entities = tuple(map(_entity, record["entities"]))
            at = {form: index for index, entity in enumerate(entities) for form in entity.forms}
            links = tuple(
                Link(at[link["head"]], link["relation"], at[link["tail"]], 0, 1.0) for link in record["links"]
            )
            yield _paper(record), Extraction(record["text"], ((0, len(record["text"])),), entities, links, ())


def _paper(record: corpus.JsonObject) -> Paper:
    return Paper(id=record["id"], title=record["title"], abstract=record["abstract"], year=record["year"])


def _entity(labels: corpus.JsonObject) -> Entity:
    roles = tuple(Role(name, 0, 1.0) for name in labels["roles"])
    return Entity(labels["type"], tuple(labels["forms"]), labels["main"], roles, (), 1.0, 1.0)
