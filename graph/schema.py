"""The graph's labels, edge types and properties: the one description that every engine and export follows."""

from typing import Any, NamedTuple

from paperatlas.records import ENTITY_TYPES, RELATIONS, ROLES

ROLE_EDGES = tuple(role.upper() for role in ROLES)
LINK_EDGES = tuple(relation.upper() for relation in RELATIONS)
#: The roles that a paper's main contribution shares with the paper.
CARRIED_EDGES = tuple(edge for edge in ROLE_EDGES if edge != "PROPOSES")

#: The properties of each label. `list` is a list of strings. An id, a caption and an entity's are never null.
NODE_PROPERTIES: dict[str, dict[str, type]] = {
    "Paper": {
        "id": str,
        "title": str,
        "abstract": str,
        "authors": list,
        "year": int,
        "venue": str,
        "url": str,
        "doi": str,
        "source": str,
        "arxiv": str,
        "whole": bool,
    },
    **{label: {"id": str, "name": str, "aliases": list, "papers": int} for label in ENTITY_TYPES},
    "Result": {
        "id": str,
        "text": str,
        "value": float,
        "unit": str,
        "kind": str,
        "table": str,
        "own": bool,
        "setting": str,
        "error": float,
    },
    "Reference": {"id": str, "title": str, "authors": list, "year": int, "doi": str, "arxiv": str, "papers": int},
}
EDGE_PROPERTIES: dict[str, type] = {
    "paper": str,
    "evidence": str,
    "confidence": float,
    "section": str,
    "page": int,
    "basis": str,
}

#: The `basis` of an edge that the user has added, and of those of a result that the user has corrected.
BY_USER = "user"

#: The edge from a result to what fills each of its slots.
RESULT_SLOTS = {"RESULT_OF": "method", "RESULT_ON": "on", "RESULT_IN": "metric"}

#: For each edge type, the labels that it may start from and the labels that it may end at.
EDGE_ENDS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "PROPOSES": (("Paper",), ENTITY_TYPES),
    **dict.fromkeys(CARRIED_EDGES, (("Paper", *ENTITY_TYPES), ENTITY_TYPES)),
    "MENTIONS": (("Paper",), ENTITY_TYPES),
    **dict.fromkeys(LINK_EDGES, (ENTITY_TYPES, ENTITY_TYPES)),
    "REPORTS": (("Paper",), ("Result",)),
    "RESULT_OF": (("Result",), ("Method",)),
    "RESULT_ON": (("Result",), ("Benchmark", "Dataset", "Task")),
    "RESULT_IN": (("Result",), ("Metric",)),
    "CITES": (("Paper",), ("Paper", "Reference")),
}
_LABEL_OF_PREFIX = {f"{label.lower()}:": label for label in NODE_PROPERTIES}


def label_of(id: str) -> str:
    """A paper may have its source's id, which never starts as the id of another label does.

    >>> label_of("benchmark:swe-bench"), label_of("arxiv:2401.00001"), label_of("method")
    ('Benchmark', 'Paper', 'Paper')
    """
    return _LABEL_OF_PREFIX.get(id[: id.find(":") + 1], "Paper")


class Node(NamedTuple):
    """A node. Ids are unique across labels, and `properties` holds `id` too."""

    id: str
    label: str
    properties: dict[str, Any]

    @property
    def caption(self) -> str:
        """What a person calls it: an entity's name, a paper's title, a result as printed."""
        return str(self.properties[{"Paper": "title", "Reference": "title", "Result": "text"}.get(self.label, "name")])


class Edge(NamedTuple):
    """An edge. Source, type, target and paper identify it: two papers that state one fact give two edges."""

    source: str
    type: str
    target: str
    paper: str
    evidence: str
    confidence: float
    section: str | None
    page: int | None
    #: What an IS_A edge rests on: a "statement", or the variant's "name". Any edge may rest on the "user".
    basis: str | None
