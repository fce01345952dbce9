"""What a question is about: an entity's family, and the papers that count."""

from collections.abc import Iterable, Sequence

from paperatlas.errors import AtlasError
from paperatlas.graph.linked import Graph
from paperatlas.graph.lookup import find
from paperatlas.graph.reading.entities import papers_naming, variants
from paperatlas.graph.reading.papers import papers_by_facet
from paperatlas.graph.schema import ROLE_EDGES, Node
from paperatlas.names import name_key
from paperatlas.records import ENTITY_TYPES

DATA = ("Benchmark", "Dataset")
#: The edges from a paper to an entity.
RELATIONS = (*ROLE_EDGES, "MENTIONS")
#: The edges by which a paper works with a thing, as against naming it or trying it as a rival.
WORKS_WITH = tuple(edge for edge in ROLE_EDGES if edge not in ("OUTPERFORMS", "COMPARES"))
#: The edges to a paper's baselines.
RIVALRY = ("OUTPERFORMS", "COMPARES")
#: The confidence from which an IS_A or PART_OF edge makes a variant.
_LIKELY = 0.5


def entity_types(words: Iterable[str]) -> list[str]:
    """The labels that these words mean, or all if there are none.

    >>> entity_types(["benchmarks", "Dataset"])
    ['Benchmark', 'Dataset']
    """
    labels = []
    for word in words:
        if (label := word.title().removesuffix("s")) not in ENTITY_TYPES:
            raise AtlasError(f"{word!r} is not a type; choose from {', '.join(ENTITY_TYPES).lower()}")
        labels.append(label)
    return list(dict.fromkeys(labels or ENTITY_TYPES))


def find_pair(graph: Graph, a: str, b: str) -> tuple[Node, Node]:
    one, other = find(graph, a), find(graph, b)
    if one.id == other.id:
        raise AtlasError(f"{a!r} and {b!r} are the same thing, {one.id}")
    return one, other


def family(graph: Graph, root: Node) -> list[str]:
    """The ids of an entity and of its variants at any depth: its kinds, and for data and tasks its parts too.

    A commoner thing is a variant only if its name shows it, so that one wrong edge cannot bring in a whole field.
    """
    if root.label not in ENTITY_TYPES:
        return [root.id]
    labels = DATA if root.label in DATA else (root.label,)
    relations = ["IS_A", "PART_OF"] if root.label in (*DATA, "Task") else ["IS_A"]
    members, seen = [(root.id, root.caption, root.properties["papers"])], {root.id}
    for parent, parent_name, parent_papers in members:
        for id, label, name, papers in variants(graph, parent, relations, _LIKELY):
            if (
                id not in seen
                and label in labels
                and (papers <= parent_papers or name_key(parent_name) in name_key(name))
            ):
                seen.add(id)
                members.append((id, name, papers))
    return [id for id, _, _ in members]


def papers_on(graph: Graph, ids: Sequence[str]) -> set[str]:
    """The papers that work with any of these entities; if none does, those that name one."""
    working = {paper for id in ids for paper in papers_naming(graph, id, WORKS_WITH)}
    return working or {paper for id in ids for paper in papers_naming(graph, id, RELATIONS)}


def papers_within(graph: Graph, node: Node, with_variants: bool) -> set[str]:
    return papers_on(graph, family(graph, node) if with_variants else [node.id])


def papers_by(graph: Graph, facet: str) -> dict[str, set[str]]:
    """The papers of each "year" or "venue", in order. Those that have none are left out."""
    if facet not in ("year", "venue"):
        raise AtlasError(f"papers are grouped by year or by venue, not by {facet!r}")
    return papers_by_facet(graph, facet)


def facet_value(groups: dict[str, set[str]], facet: str, typed: str | int) -> str:
    """The key of `groups` that the user means."""
    for value in groups:
        if value.casefold() == str(typed).strip().casefold():
            return value
    largest = sorted(sorted(groups, key=lambda value: -len(groups[value]))[:12])
    others = " and others" if len(groups) > 12 else ""
    known = f"the papers have {', '.join(largest)}{others}" if groups else "none has one"
    raise AtlasError(f"no paper has the {facet} {typed!r}; {known}")


def narrowed(graph: Graph, papers: set[str] | None, year: int | None, venue: str | None) -> set[str] | None:
    """Those of the papers that have this year and venue. None stands for all papers."""
    for facet, value in (("year", year), ("venue", venue)):
        if value is not None:
            groups = papers_by(graph, facet)
            own = groups[facet_value(groups, facet, value)]
            papers = own if papers is None else papers & own
    return papers


def topic_scope(graph: Graph, topics: Sequence[str], with_variants: bool) -> tuple[set[str] | None, set[str]]:
    """The papers on any of these topics, or None without a topic; and the ids of the entities that they name."""
    if not topics:
        return None, set()
    from paperatlas.queries.topics.members import within  # loads numpy

    return within(graph, topics, with_variants)


def label_of(id: str) -> str:
    """An entity's label, with which its id begins."""
    return id.partition(":")[0].title()
