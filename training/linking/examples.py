"""Turn the labels into examples for the three judgements, with the features that the linker would see."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence

from paperatlas.graph.linking import kinship, likeness
from paperatlas.graph.linking.families import Families
from paperatlas.graph.linking.meanings import Context
from paperatlas.graph.linking.naming import Uses
from paperatlas.graph.linking.papers import Named
from paperatlas.graph.linking.prior import prior
from paperatlas.graph.linking.senses import Senses
from paperatlas.graph.linking.spelling import usual_name
from paperatlas.names import name_key
from paperatlas.records import Extraction, Paper
from training.linking import labels
from training.linking.fitting import Example


def of_names() -> list[Example]:
    return [Example(likeness.features(a, b), label == "same", a.text) for a, b, label in labels.name_pairs()]


def of_senses(papers: Sequence[tuple[Paper, Extraction]]) -> Iterator[Example]:
    """A label is left out if its meaning is no longer among those that the name may have."""
    contexts = {paper.id: Context(paper.title, paper.year, prior().topic(found.text)) for paper, found in papers}
    uses: dict[str, Uses] = defaultdict(lambda: defaultdict(list))
    slots = {}
    for paper, extraction in papers:
        for named in Named.of(extraction).slots:
            uses[named.handle][named.naming].append(paper.id)
            slots[paper.id, named.naming.name] = named
    for row in labels.rows("senses"):
        if slot := slots.get((row["paper"], row["name"])):
            senses = Senses(dict(sorted(uses[slot.handle].items())), contexts.__getitem__)
            for meaning in senses.options(slot.naming):
                if (name_key(meaning.name), meaning.owner) == (name_key(usual_name(row["meaning"])), row["owner"]):
                    features = senses.weighing.features(slot.naming, row["paper"], meaning)
                    yield Example(features, row["label"] == "same", slot.handle)


def of_families(db: sqlite3.Connection) -> Iterator[Example]:
    """`db` is the graph that the labels' ids are from. A label is left out if the graph no longer has its pair."""
    families = Families(db)
    tags = dict(db.execute("SELECT id, tag FROM entity"))
    for row in labels.rows("families"):
        variant, family = (families.members.get(tags.get(row[end], "")) for end in ("variant", "family"))
        if variant and family and (grounds := families.grounds(variant.kin)[0].get(family.kin.tag)):
            yield Example(kinship.features(variant.kin, family.kin, grounds), row["label"] == "kind", row["family"])
