"""Score a whole paper's roles against its labels."""

import re
from collections import Counter
from collections.abc import Iterable

from paperatlas.records import Entity, Extraction
from training.body.corpus import Labels, keys

#: A rival that is known only by its citation is neither labelled nor scored.
_ONLY_A_CITATION = re.compile(r"\bet al\b|^[A-Z][a-z]+ (?:and|&) [A-Z][a-z]+\b|^[A-Z][a-z]+,? \(?(?:19|20)\d\d")


def has_role(entity: Entity, role: str) -> bool:
    """A baseline may be one that is beaten. A task on which a paper is evaluated is no benchmark."""
    names = {"compares" if held.name == "outperforms" else held.name for held in entity.roles}
    return role in names and not (role == "evaluated_on" and entity.type == "Task")


def counts(found: Extraction, labels: Labels, role: str) -> Counter[str]:
    """Several entities that are one thing, such as the sizes of a model, count once."""
    wanted = [keys(names) for names in labels[role]]
    named = (entity for entity in found.entities if has_role(entity, role))
    given = [keys(entity.forms) for entity in named if not _ONLY_A_CITATION.search(entity.forms[0])]
    right = sum(any(thing & names for names in given) for thing in wanted)
    wrong = {min(names) for names in given if not any(thing & names for thing in wanted)}
    return Counter(right=right, wrong=len(wrong), wanted=len(wanted))


def figures(papers: Iterable[tuple[Extraction, Labels]], role: str) -> dict[str, float]:
    """Micro precision, recall and F1 in percent, and the number of things labelled."""
    total = sum((counts(found, labels, role) for found, labels in papers), Counter[str]())
    right, given, wanted = total["right"], total["right"] + total["wrong"], total["wanted"]
    shares = {"precision": right / max(given, 1), "recall": right / wanted, "F1": 2 * right / (given + wanted)}
    return {**{name: round(100 * share, 1) for name, share in shares.items()}, "labelled": wanted}
